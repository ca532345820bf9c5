import { CONTEST, SETTINGS } from "@ui/samples";
import type { Match } from "@wire";
import { expect, test } from "vitest";
import { headline } from "./headline";

test.each([
  [[], "Nobody wins"],
  [[1], "minnow wins"],
  [[0, 1, 2], "guest-12, minnow and pike share first place"],
  [[0, 1, 2, 3], "4 players share first place"],
])("the winners %j are named, while they fit", (winners, expected) => {
  expect(headline({ ...CONTEST, winners, state: "finished" })).toBe(expected);
});

test.each([
  ["games", [0, 1], "A tied match"],
  ["no_show", [], "Nobody wins"],
  ["walkover", [0], "guest-12 wins by walkover"],
] satisfies [Match["decision"], number[], string][])("a single match settled by %s", (decision, winners, expected) => {
  const matches = CONTEST.matches.slice(0, 1).map((match) => ({ ...match, decision }));
  expect(
    headline({
      ...CONTEST,
      settings: SETTINGS,
      state: "finished",
      players: CONTEST.players.slice(0, 2),
      matches,
      winners,
    }),
  ).toBe(expected);
});

test("a stopped contest has no winner, whoever led", () => {
  expect(headline({ ...CONTEST, state: "stopped" })).toBe("Stopped by the host");
});
