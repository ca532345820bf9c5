import { MEMBERS, NAMES } from "@ui/samples";
import type { Departure, MatchProgress, Remark } from "@wire";
import { expect, test } from "vitest";
import { matchLine } from "./matchLine";

const MATCH: MatchProgress = {
  id: "m",
  number: 1,
  games: 1,
  wins: [1, 0],
  draws: 0,
  next: null,
  winner: 0,
  decision: "games",
};

function line(change: Partial<MatchProgress>, departures: Departure[] = [], remark?: Remark) {
  const game = { match: { ...MATCH, ...change }, players: MEMBERS.slice(0, 2), forfeits: [], remark };
  return matchLine(game, NAMES, departures);
}

test("a match of one game adds nothing to that game's result", () => {
  expect(line({})).toBeNull();
});

test("a tied match that goes on says why, and then who went through", () => {
  expect(line({ wins: [0, 0], draws: 1, next: "g", winner: null, decision: null })).toBe(
    "The match stands at 0–0, with 1 draw. It goes on with a tie-break game.",
  );
  expect(line({ number: 6, games: 2, wins: [3, 3], winner: 1, decision: "seed" })).toBe(
    "The tie-break ends level at 3–3, so minnow goes through as the better seed.",
  );
});

test("a leader who went between two games loses by walkover", () => {
  expect(line({ games: 5, winner: 1, decision: "walkover" }, [{ player: "a", leaving: "left" }])).toBe(
    "minnow wins the match by walkover: guest-12 left.",
  );
});

test("a struck match has no winner to name", () => {
  expect(line({ games: 2, number: 2 }, [], "struck")).toBeNull();
});
