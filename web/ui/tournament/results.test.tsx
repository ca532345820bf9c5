import { render, screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import { CONTEST } from "../samples";
import { layOut } from "./Bracket";
import { CrossTable } from "./CrossTable";

test("a cross-table tells each result from both sides, and opens it", async () => {
  const onOpen = vi.fn();
  render(<CrossTable contest={CONTEST} onOpen={onOpen} />);
  expect(screen.getByLabelText("pike won 2–0 against House (hard)").textContent).toBe("2–0");
  await userEvent.click(screen.getByLabelText("House (hard) lost 0–2 against pike"));
  expect(onOpen).toHaveBeenCalledWith(CONTEST.matches[3]);
});

test("a bracket gives every match a place of its own, with the losers below the winners", () => {
  const { placed } = layOut(CONTEST.matches);
  const heights = (bracket: string) => placed.filter(({ match }) => match.bracket === bracket).map(({ y }) => y);
  expect(new Set(placed.map(({ x, y }) => `${x} ${y}`)).size).toBe(CONTEST.matches.length);
  expect(Math.min(...heights("losers"))).toBeGreaterThan(Math.max(...heights("winners")));
});
