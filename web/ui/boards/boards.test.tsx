import { render, screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { expect, test, vi } from "vitest";
import { NOUGHTS, SEATED, THREE, YAHTZEE, YAHTZEE_LEGAL } from "../samples";
import { familyOf } from "./families";
import { ThreeBoard } from "./three/ThreeBoard";
import { TicTacToeBoard } from "./tictactoe/TicTacToeBoard";
import { UTTT_SAMPLE } from "./uttt/sample";
import { UtttBoard } from "./uttt/UtttBoard";
import { YahtzeeBoard } from "./yahtzee/YahtzeeBoard";

test("a board is one tab stop, and only a legal cell takes a move", async () => {
  const onMove = vi.fn();
  render(<TicTacToeBoard {...SEATED} state={NOUGHTS} legal={["0,2", "1,2"]} onMove={onMove} />);
  await userEvent.keyboard("{Tab}{ArrowLeft}{Enter}{ArrowRight}{ArrowDown}{Enter}{Tab}");
  expect(onMove.mock.calls).toEqual([["1,2"]]);
  expect(document.activeElement).toBe(document.body);
});

test("a cell of the ultimate board names its board first, rows before columns", async () => {
  const onMove = vi.fn();
  render(<UtttBoard {...SEATED} state={UTTT_SAMPLE} legal={["1,0;0,2"]} onMove={onMove} />);
  await userEvent.click(screen.getByLabelText("Middle-left board, top-right cell, empty"));
  expect(onMove.mock.calls).toEqual([["1,0;0,2"]]);
});

test("the keys of Three do nothing out of turn", async () => {
  const onMove = vi.fn();
  const { rerender } = render(<ThreeBoard {...SEATED} state={THREE} onMove={onMove} />);
  await userEvent.keyboard("0");
  rerender(<ThreeBoard {...SEATED} state={THREE} legal={["-1", "0", "+1"]} onMove={onMove} />);
  await userEvent.keyboard("-");
  expect(onMove.mock.calls).toEqual([["-1"]]);
});

test("Yahtzee rolls the dice that are not held, and asks before a zero", async () => {
  const onMove = vi.fn();
  render(<YahtzeeBoard {...SEATED} state={YAHTZEE} legal={YAHTZEE_LEGAL} onMove={onMove} />);
  await userEvent.keyboard("123r");
  await userEvent.click(screen.getByLabelText("Score 0 points in Ones"));
  expect(onMove.mock.calls).toEqual([["roll 3,4"]]);
  await userEvent.click(screen.getByText("Score zero"));
  expect(onMove).toHaveBeenLastCalledWith("score ones");
});

test("Yahtzee names the winner's points, though the house scored more for a leaver", () => {
  const { outcome } = familyOf("yahtzee");
  expect(outcome({ ...YAHTZEE, totals: [210, 99, 80] }, 1, [3, 1, 2])).toBe(" with 99 points");
  expect(outcome({ ...YAHTZEE, totals: [210, 99, 99] }, null, [3, 1, 1])).toBe(" at 99 points");
});

test("a scorecard marks the viewer's column, and one that the house plays", () => {
  render(<YahtzeeBoard {...SEATED} state={YAHTZEE} mine={[0]} housePlayed={[1]} />);
  const headings = screen.getAllByRole("columnheader").map((heading) => heading.textContent);
  expect(headings).toEqual(["Box", "guest-12 You", "minnow House plays"]);
});

test("a game of Yahtzee that is over has no dice to roll", () => {
  render(<YahtzeeBoard {...SEATED} state={YAHTZEE} over />);
  expect(screen.queryAllByRole("button")).toEqual([]);
});

test("a move that is on its way is drawn in its cell", () => {
  render(<TicTacToeBoard {...SEATED} state={NOUGHTS} pending="0,2" />);
  const drawn = screen.getAllByRole("gridcell").filter((cell) => cell.querySelector("svg"));
  expect(drawn.map((cell) => cell.dataset.move)).toEqual(["0,2"]);
});
