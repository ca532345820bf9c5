import { SETTINGS } from "@ui/samples";
import { range } from "@ui/text";
import type { Member } from "@wire";
import { expect, test } from "vitest";
import { estimate, formatFor, mayStart, usualLineup } from "./lineup";

const host: Member = { id: "host", name: "host", kind: "human", away: false };
const bots = (count: number) =>
  range(count).map((index): Member => ({ id: `${index}`, name: `bot-${index}`, kind: "bot", away: false }));

test("a seated host plays one bot, leaves the match to two, and joins a field of more", () => {
  const lineup = (count: number, seats = 2) =>
    usualLineup({ host, players: [host, ...bots(count)] }, seats).map(({ id }) => id);
  expect(lineup(1)).toEqual(["host", "0"]);
  expect(lineup(2)).toEqual(["0", "1"]);
  expect(lineup(3)).toHaveLength(4);
  expect(lineup(2, 6)).toHaveLength(3);
});

test("more than two make a tournament, unless one table seats them", () => {
  expect([formatFor(2, "swiss", 2), formatFor(3, null, 2), formatFor(3, null, 6), formatFor(3, "swiss", 6)]).toEqual([
    null,
    "round-robin",
    null,
    "swiss",
  ]);
});

test("the size of a tournament of 40 is that of docs/formats.md", () => {
  expect(estimate("round-robin", bots(40), SETTINGS, 10)).toEqual({ rounds: 39, matches: 780, ms: 390_000 });
  expect(estimate("swiss", bots(40), SETTINGS, 10)).toMatchObject({ rounds: 6, matches: 120 });
  expect(estimate("double-elimination", bots(40), SETTINGS, 10)).toMatchObject({ rounds: 9, matches: 78 });
});

test("a limit on matches at once lengthens the estimate", () => {
  expect(estimate("round-robin", bots(40), { ...SETTINGS, concurrency: 1, games: 2 }, 10).ms).toBe(780 * 2 * 10_000);
});

test("more players than a game seats can start only if it is one for two", () => {
  const starts = (fewest_seats: number, most_seats: number) =>
    [1, 2, 3, 4, 5].filter((players) => mayStart(players, { fewest_seats, most_seats }));
  expect([starts(2, 2), starts(3, 4), starts(1, 1)]).toEqual([[2, 3, 4, 5], [3, 4], [1]]);
});
