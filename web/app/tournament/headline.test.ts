import { CONTEST } from "@ui/samples";
import { expect, test } from "vitest";
import { headline } from "./headline";

test.each([
  [1, "guest-12 wins"],
  [3, "guest-12, minnow and pike share first place"],
  [4, "4 players share first place"],
])("%i in first place are named only while they fit", (sharers, expected) => {
  const standings = CONTEST.standings.map((it) => ({ ...it, rank: it.player < sharers ? 1 : sharers + 1 }));
  expect(headline({ ...CONTEST, standings, state: "finished", round: 3, expected_rounds: 3 })).toBe(expected);
});
