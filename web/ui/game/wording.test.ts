import type { Ending, Forfeit, Leaving, Reason } from "@wire";
import { expect, test } from "vitest";
import { NAMES, NOUGHTS, YAHTZEE } from "../samples";
import { outlookLine } from "./AnalysisPanel";
import { clockFace } from "./Clock";
import { remarkOf } from "./remarks";
import { gameName, resultInBrief, statusLine } from "./wording";

const GAME = { ruleset: "tictactoe", state: NOUGHTS, names: NAMES, turn: null } as const;
const ended = (winner: number | null, reason: Reason) => ({
  winner,
  reason,
  ranks: [winner === 1 ? 2 : 1, winner === 0 ? 2 : 1],
});

const went = (seat: number, leaving?: Leaving): Forfeit => ({ seat, reason: "abandoned", detail: "", leaving });

const by = (ended_by: number, ending: Ending) => ({ ended_by, ending });

test.each([
  [{ turn: 0, result: null, mine: [0] }, "Your move: make three in a row"],
  [{ turn: 1, result: null, mine: [0] }, "minnow to move"],
  [{ turn: 1, result: null, mine: [0, 1] }, "minnow to move: make three in a row"],
  [{ result: ended(1, "time"), mine: [0] }, "minnow wins: you ran out of time"],
  [{ result: ended(0, "crash"), mine: [0] }, "You win: minnow crashed"],
  [{ result: ended(null, "rules") }, "A draw: the board is full"],
  [{ result: ended(null, "abandoned"), forfeits: [] }, "The game was called off"],
  [{ result: ended(null, "abandoned"), remark: "called_off" as const }, "The game was called off"],
  [{ result: ended(null, "abandoned") }, "Nobody wins: the game was not played out"],
  [{ result: ended(null, "crash") }, "Nobody wins: every player forfeited"],
  [{ result: ended(null, "abandoned"), forfeits: [went(0), went(1)] }, "Nobody wins: every player forfeited"],
  [
    { result: ended(1, "abandoned"), forfeits: [went(0, "removed")], mine: [0] },
    "minnow wins: you were removed by the host",
  ],
  [{ result: ended(0, "abandoned"), forfeits: [went(1, "deleted")], mine: [0] }, "You win: minnow was deleted"],
  [{ result: ended(0, "abandoned"), forfeits: [went(1, "left")] }, "guest-12 wins: minnow left"],
  [{ turn: 1, result: null, forfeits: [went(0)], mine: [1] }, "Your move: any move takes the game"],
  [{ turn: 1, result: null, forfeits: [went(0)], mine: [0] }, "minnow must move to take the game"],
  [{ turn: 0, result: null, forfeits: [went(0)], mine: [0] }, "minnow must move to take the game"],
  [{ turn: 0, result: null, forfeits: [went(0)], mine: [0], names: ["a", "b", "c"] }, "The house moves for you"],
  [{ result: ended(null, "resign") }, "A draw, by agreement"],
  [{ result: ended(null, "abandoned"), ...by(0, "aborted"), mine: [0] }, "You called the game off"],
  [{ result: ended(null, "abandoned"), ...by(0, "aborted"), mine: [0, 1] }, "The game was called off"],
  [
    { result: ended(null, "abandoned"), ...by(1, "deserted"), mine: [0] },
    "minnow called the game off: you stayed away",
  ],
  [{ result: ended(0, "abandoned"), ...by(0, "claimed"), mine: [0] }, "You win: minnow stayed away"],
  [{ result: ended(0, "abandoned"), ...by(0, "claimed") }, "guest-12 wins: minnow stayed away"],
])("the status line of %j", (scene, line) => {
  expect(statusLine({ ...GAME, ...scene })).toBe(line);
});

test("a solo game has a score and no winner", () => {
  const solo = { ruleset: "yahtzee", state: YAHTZEE, names: ["guest-12"], turn: null, mine: [0] } as const;
  expect(statusLine({ ...solo, result: { winner: 0, ranks: [1], reason: "rules" } })).toBe("Finished with 24 points");
  expect(statusLine({ ...solo, result: { winner: 0, ranks: [1], reason: "resign" } })).toBe("You resigned");
});

test("a winner at Yahtzee has their own points, though a leaver has more", () => {
  const table = { ruleset: "yahtzee", turn: null } as const;
  const result = { winner: 0, ranks: [1, 3, 2], reason: "rules" as const };
  expect(statusLine({ ...table, state: { ...YAHTZEE, totals: [99, 210, 80] }, names: ["a", "b", "c"], result })).toBe(
    "a wins with 99 points",
  );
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

test("in a list, only the rules or an agreement make a draw", () => {
  const briefs = (["rules", "resign", "time", "abandoned"] as const).map((reason) =>
    resultInBrief({ result: ended(null, reason), names: NAMES }),
  );
  expect(briefs).toEqual(["Draw", "Draw by agreement", "No-show", "No winner"]);
  expect(resultInBrief({ result: ended(null, "abandoned"), names: NAMES, remark: "called_off" })).toBe("Called off");
  expect(resultInBrief({ result: ended(0, "time"), names: NAMES })).toBe("guest-12 won: minnow ran out of time");
});

test("games past a match's number are its tie-break", () => {
  expect([2, 3, 6].map((number) => gameName(number, 2))).toEqual(["game 2", "tie-break game 1", "tie-break game 4"]);
});

test("a file may say anything in a remark", () => {
  const records = [{}, { struck: false }, { struck: true }, { remark: "repeat" }, { remark: "constructor" }];
  expect(records.map(remarkOf)).toEqual([null, null, "struck", "repeat", "unknown"]);
});
