import { render, screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import type { Picture } from "@wire";
import { expect, test, vi } from "vitest";
import { SEATED } from "../../samples";
import { range } from "../../text";
import { familyOf, titleOf } from "../families";
import { scripted } from ".";
import { groupMoves } from "./moveGroups";
import { usesSeatColors } from "./picture";
import { ScriptBoard } from "./ScriptBoard";
import { bids, CHOICES, COLUMNS, DICE, FOUR, REVERSI, REVERSI_LEGAL } from "./samples";
import { scoresInWords } from "./scores";
import { stateText } from "./stateText";

const AT = { ...SEATED, state: null };
const buttons = () => screen.queryAllByRole("button").map((button) => button.textContent);

test("a cell plays its move only while that is legal", async () => {
  const onMove = vi.fn();
  render(<ScriptBoard {...AT} picture={FOUR} legal={["2"]} onMove={onMove} />);
  await userEvent.click(screen.getByLabelText("Row 1, column 1, empty"));
  await userEvent.click(screen.getByLabelText("Row 6, column 2, guest-12's disc"));
  expect(onMove.mock.calls).toEqual([["2"]]);
});

test("the pointer lights every cell that shares a move", async () => {
  const { container } = render(<ScriptBoard {...AT} picture={FOUR} legal={COLUMNS} />);
  await userEvent.hover(screen.getByLabelText("Row 1, column 5, empty"));
  expect([...container.querySelectorAll<HTMLElement>(".lit")].map((cell) => cell.dataset.move)).toEqual([..."555555"]);
});

test("a grid is one tab stop, which rests on the first legal move", async () => {
  const onMove = vi.fn();
  render(<ScriptBoard {...AT} picture={REVERSI} legal={REVERSI_LEGAL} onMove={onMove} />);
  await userEvent.keyboard("{Tab}{Enter}{ArrowDown}{Enter}{ArrowDown}{Enter}{Tab}");
  expect(onMove.mock.calls).toEqual([["c3"], ["c5"]]);
  expect(document.activeElement).toBe(document.body);
});

test("the keyboard comes back to buttons that were gone between turns", async () => {
  const onMove = vi.fn();
  const turn = <ScriptBoard {...AT} picture={{ parts: [CHOICES] }} legal={["cooperate", "defect"]} onMove={onMove} />;
  const { rerender } = render(turn);
  await userEvent.keyboard("{Tab}{ArrowRight}{Enter}");
  rerender(<ScriptBoard {...AT} picture={{ parts: [] }} />);
  rerender(turn);
  await userEvent.keyboard("{Enter}");
  expect(onMove.mock.calls).toEqual([["defect"], ["cooperate"]]);
});

test("a row in a seat's colour is named after its player, and tells a face from a back", () => {
  render(<ScriptBoard {...AT} picture={DICE} />);
  const labels = (name: string) =>
    [...screen.getByRole("group", { name }).querySelectorAll(".script-cell")].map((cell) => cell.ariaLabel);
  expect(labels("guest-12, You")).toEqual(["die 2", "die 5", "die 5"]);
  expect(labels("minnow, Seat 2")).toEqual(range(3).map(() => "face-down die"));
});

test("only a move with no cell gets a button, which stays out of use while the viewer has turns to come", async () => {
  const onMove = vi.fn();
  const { rerender } = render(<ScriptBoard {...AT} picture={FOUR} legal={["1", "pass"]} />);
  expect(buttons()).toEqual(["pass"]);
  rerender(<ScriptBoard {...AT} picture={FOUR} onMove={onMove} />);
  await userEvent.click(screen.getByText("pass"));
  expect(onMove).not.toHaveBeenCalled();
  rerender(<ScriptBoard {...AT} picture={FOUR} mine={[0]} housePlayed={[0]} />);
  expect(buttons()).toEqual([]);
  rerender(<ScriptBoard {...AT} picture={FOUR} over />);
  expect(buttons()).toEqual([]);
  rerender(<ScriptBoard {...AT} picture={FOUR} over legal={["pass"]} />);
  expect(buttons()).toEqual(["pass"]);
});

test("many moves are picked in two steps, and a hint opens at its own", async () => {
  const onMove = vi.fn();
  const board = { ...AT, picture: DICE, legal: ["liar", ...bids(30)], onMove };
  const { rerender } = render(<ScriptBoard {...board} />);
  await userEvent.click(screen.getByRole("radio", { name: "bid 12" }));
  expect(buttons()).toEqual([...range(6).map((face) => `bid 12 ${face + 1}`), "liar"]);
  rerender(<ScriptBoard {...board} suggestion="bid 4 2" />);
  await userEvent.click(screen.getByRole("button", { name: "bid 4 2, suggested" }));
  expect(onMove.mock.calls).toEqual([["bid 4 2"]]);
});

test("grouping loses no move, whatever its words", () => {
  const moves = [...bids(5), "constructor", "bid", "bid 9", "bid a b c", ...range(40).map((n) => `take ${n}`)];
  const { menus, loose } = groupMoves(moves);
  const grouped = menus.flatMap(({ groups }) => groups.flatMap((group) => group.moves));
  expect(grouped).toHaveLength(31);
  expect([...grouped, ...loose].toSorted()).toEqual(moves.toSorted());
});

test("whatever a script writes stays text", () => {
  const text = '<img src="x">';
  const cells = [
    { text, move: text },
    { shape: "card" as const, text },
  ];
  const picture: Picture = {
    parts: [
      { kind: "text", text },
      { kind: "row", label: text, cells },
      { kind: "grid", columns: [text, text], cells: [cells] },
    ],
  };
  const { container } = render(<ScriptBoard {...AT} picture={picture} legal={[text, `${text} 2`]} />);
  expect(container.querySelector("img")).toBeNull();
  expect(screen.getAllByText(text).length).toBeGreaterThanOrEqual(6);
});

test("a state is written as JSON that keeps a board's rows", () => {
  const state = { board: range(3).map(() => [null, null, "x", 12]), last: { by: 0 }, none: [] };
  expect(JSON.parse(stateText(state))).toEqual(state);
  expect(stateText(state).split("\n")).toContain('    [null, null, "x", 12],');
});

test("seats have colours unless the pieces have others", () => {
  const empty: Picture = { parts: [{ kind: "grid", fill: "blue", cells: [[{}]] }] };
  expect([FOUR, empty, DICE, REVERSI, null].map(usesSeatColors)).toEqual([true, true, true, false, false]);
});

test.each([
  [[24, 40], 1, false, ", 40 to 24"],
  [[-2.5, -7], 0, false, ", −2.5 to −7"],
  [[30, 30], 0, true, " at 30 points"],
  [[3, 9, 4], 1, false, " with 9 points"],
  [[1], 0, false, " with 1 point"],
  [[1, -1], 0, false, ""],
  [[1, 2, 0], 1, false, ""],
])("the scores %j are worded", (scores, seat, isDraw, words) => {
  expect(scoresInWords(scores, seat, isDraw)).toBe(words);
});

test("a script may have any name", () => {
  expect(familyOf("constructor")).toBe(scripted);
  expect(titleOf({ ruleset: "constructor" })).toBe("constructor");
  expect(titleOf({ ruleset: "kalah", script: { name: "kalah", title: "Kalah" } })).toBe("Kalah");
});
