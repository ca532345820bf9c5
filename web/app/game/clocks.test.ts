import { MEMBERS, SETTINGS } from "@ui/samples";
import { expect, test } from "vitest";
import { clockOf } from "./clocks";

const GAME = { players: MEMBERS, turn: 0, result: null, forfeits: [], receivedAt: 1000 };

test("a total runs for the mover, rests for the others, and is none of the house's concern", () => {
  const clock = { move_time_ms: 5000, remaining_ms: 60_000, increment_ms: 2000 };
  const game = { ...GAME, clock, time_left_ms: [60_000, 90_000, 1, 1] };
  const [mover, other, , house] = MEMBERS.map((_, seat) =>
    clockOf(game, seat, { ...SETTINGS, total_time_ms: 180_000 }),
  );
  expect(mover).toEqual({ ms: 60_000, deadline: 61_000, total: true, lowMs: 30_000 });
  expect(other).toMatchObject({ ms: 90_000, deadline: undefined });
  expect(house).toBeUndefined();
});

test("by the move, a person with no limit has no clock while a bot has its own", () => {
  const game = { ...GAME, clock: null };
  expect(clockOf(game, 0, SETTINGS)).toBeUndefined();
  expect(clockOf(game, 1, SETTINGS)).toMatchObject({ ms: 1000, deadline: undefined });
});
