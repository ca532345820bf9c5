import type { Reason } from "@wire";
import { expect, test } from "vitest";
import { NAMES, NOUGHTS, YAHTZEE } from "../samples";
import { outlookLine } from "./AnalysisPanel";
import { clockFace } from "./Clock";
import { statusLine } from "./wording";

const GAME = { ruleset: "tictactoe", state: NOUGHTS, names: NAMES, turn: null } as const;
const ended = (winner: number | null, reason: Reason) => ({
  winner,
  reason,
  ranks: [winner === 1 ? 2 : 1, winner === 0 ? 2 : 1],
});

test.each([
  [{ turn: 0, result: null, mine: [0] }, "Your move: make three in a row"],
  [{ turn: 1, result: null, mine: [0] }, "minnow to move"],
  [{ turn: 1, result: null, mine: [0, 1] }, "minnow to move: make three in a row"],
  [{ result: ended(1, "time"), mine: [0] }, "minnow wins: you ran out of time"],
  [{ result: ended(0, "crash"), mine: [0] }, "You win: minnow crashed"],
  [{ result: ended(null, "rules") }, "A draw: the board is full"],
  [{ result: ended(null, "abandoned") }, "The game was called off"],
])("the status line of %j", (scene, line) => {
  expect(statusLine({ ...GAME, ...scene })).toBe(line);
});

test("a solo game has a score and no winner", () => {
  const solo = { ruleset: "yahtzee", state: YAHTZEE, names: ["guest-12"], turn: null, mine: [0] } as const;
  expect(statusLine({ ...solo, result: { winner: 0, ranks: [1], reason: "rules" } })).toBe("Finished with 24 points");
  expect(statusLine({ ...solo, result: { winner: 0, ranks: [1], reason: "resign" } })).toBe("You resigned");
});

test("only an exact verdict is called proven", () => {
  expect(outlookLine({ values: [0, 1], exact: true, best: null }, "chances", NAMES)).toBe("A proven win for minnow.");
  expect(outlookLine({ values: [0, 1], exact: false, best: null }, "chances", NAMES)).toBe(
    "An estimate: 100% for minnow.",
  );
});

test("a clock shows tenths only near the end, and never less than nothing", () => {
  expect([86_400_000, 119_001, 10_000, 9400, -300].map(clockFace)).toEqual(["24 h", "2:00", "0:10", "9.4", "0.0"]);
});
