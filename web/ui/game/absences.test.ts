import { expect, test } from "vitest";
import { absenceLine } from "./absences";

const AWAY = { name: "ben", rule: "claim", seconds: 0, isTheirTurn: true, isOpponent: true } as const;

test.each([
  [{ seconds: 42 }, "ben is away. In 42 s you can claim the win or call the game off."],
  [{ isTheirTurn: false }, "ben has gone. Once it is their turn, you can claim the win or call the game off."],
  [{ isOpponent: false }, "ben has gone, so their opponent can claim the win or call the game off."],
  [{ rule: "played_for" as const }, "ben is away. The house plays for them until they are back."],
  [
    { rule: "forfeit" as const, seconds: 5 },
    "ben is away. They have 5 s to come back, or they lose when it is their turn.",
  ],
  [{ rule: "unknown" as const }, "ben is away."],
])("the line for %j", (change, line) => {
  expect(absenceLine({ ...AWAY, ...change })).toBe(line);
});
