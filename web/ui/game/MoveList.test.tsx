import { render, screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import type { Ruleset } from "@wire";
import { expect, test } from "vitest";
import { ignore } from "../samples";
import { MoveList } from "./MoveList";

test.each<[Ruleset, string, string]>([
  ["tictactoe", "0,2", "row 1, column 3"],
  ["uttt", "1,1;0,2", "centre board, top-right cell"],
  ["three", "start 1000", "start with 1,000"],
  ["three", "-1", "add −1"],
  ["yahtzee", "roll 1,3,4", "roll dice 2, 4 and 5"],
  ["yahtzee", "dice 6,1,6,4,6", "dice show 6, 1, 6, 4, 6"],
  ["yahtzee", "score full-house", "score Full house"],
])("%s words %s, with the notation a switch away", async (ruleset, move, words) => {
  render(<MoveList ruleset={ruleset} moves={[move]} ply={1} onSeek={ignore} />);
  await userEvent.click(screen.getByLabelText("Show notation"));
  expect(screen.getByRole("listitem").textContent).toBe(`1 ${move}`);
  await userEvent.click(screen.getByLabelText("Show notation"));
  expect(screen.getByRole("listitem").textContent).toBe(`1 ${words}`);
});
