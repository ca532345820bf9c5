import { expect, test } from "vitest";
import { backoff, paceOf } from "./pacing";

const ETHEREUM = 1;

test("the pause is in proportion to the clock, within bounds", () => {
  const pauses = [30, 600, 86_400].map((seconds) => paceOf("game", ETHEREUM, seconds).pauseMs);
  expect(pauses).toEqual([2000, 6000, 30_000]);
});

test("back-off grows with jitter, and leaves several tries within a move's time", () => {
  const pace = paceOf("game", ETHEREUM, 600);
  expect(backoff(pace, 1)).toBeLessThanOrEqual(backoff(pace, 2));
  expect(backoff(pace, 2)).not.toBe(backoff(pace, 2));
  expect(backoff(pace, 10_000)).toBeLessThanOrEqual(60_000);
});
