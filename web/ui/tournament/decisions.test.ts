import type { Match } from "@wire";
import { expect, test } from "vitest";
import { CONTEST, TROUBLED_CONTEST } from "../samples";
import { matchVerdict, verdictOf } from "./decisions";

test("every way in which a match can end has its sentence", () => {
  expect(TROUBLED_CONTEST.matches.map((match) => matchVerdict(TROUBLED_CONTEST, match))).toEqual([
    "guest-12 wins the match by walkover: House (hard) was removed by the host.",
    "minnow wins the tie-break, and goes through 3–1.",
    "The tie-break ends level at 3–3, so guest-12 goes through as the better seed.",
    "Nobody wins the match: nobody turned up.",
    "The match was stopped at 1–1. It counts for nobody.",
  ]);
});

test.each([
  [{}, "guest-12 wins the match 2–0."],
  [{ draws: 1, no_shows: 2 }, "guest-12 wins the match 2–0, with 1 draw and 2 no-shows."],
  [{ winner: null, wins: [1, 1] }, "The match is tied at 1–1."],
  [{ winner: null, decision: "unknown" }, "The match has no winner."],
  [{ players: [0, 1, 3], wins: [1, 0, 3] }, "guest-12 wins the match: House (hard) was removed by the host."],
  [{ state: "playing", decision: null }, null],
] satisfies [Partial<Match>, string | null][])("the verdict on a match with %j", (change, verdict) => {
  const verdicts = CONTEST.matches.slice(0, 1).map((match) => matchVerdict(CONTEST, { ...match, ...change }));
  expect(verdicts).toEqual([verdict]);
});

test("where a script may have failed, nobody is said to have stayed away", () => {
  const match = { names: ["Ann", "Ben"], wins: [0, 0], draws: 0, no_shows: 2, departures: [], scripted: true };
  expect(verdictOf({ ...match, winner: null, decision: "no_show" })).toBe(
    "Nobody wins the match: no game was played out.",
  );
  expect(verdictOf({ ...match, wins: [1, 0], winner: 0, decision: "games" })).toBe(
    "Ann wins the match 1–0, with 2 games with no result.",
  );
});
