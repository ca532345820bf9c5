import { YAHTZEE } from "@ui/samples";
import type { Game } from "@wire";
import { expect, test } from "vitest";
import { tableStatus } from "./tableStatus";

const GAME: Partial<Game> = {
  ruleset: "yahtzee",
  moves: ["a", "b", "c"],
  turn: 0,
  result: null,
  forfeits: [],
  autoplay: ["off", "off", "off"],
};

function status(change: Partial<Game>, ply = 3, scene: { browsing?: boolean; pending?: string } = {}) {
  const game = { ...GAME, ...change } as Game;
  const frame = { ply, turn: 0, legal: [], state: YAHTZEE, result: null };
  return tableStatus({
    game,
    names: ["ann", "ben", "cat"],
    mine: [0],
    frame,
    reached: 3,
    browsing: false,
    pending: null,
    ...scene,
  });
}

test("it is the viewer's move only at the latest position", () => {
  expect(status({})).toMatch(/^Your move/);
  expect(status({}, 2)).toBe("ann to move");
});

test("whoever has forfeited, or handed the game over, is not asked to move", () => {
  const forfeits = [{ seat: 0, reason: "resign" as const, detail: "" }];
  expect([status({ forfeits }), status({ forfeits }, 2), status({ autoplay: ["game", "off", "off"] })]).toEqual(
    Array(3).fill("The house moves for you"),
  );
});

test("a viewer who looks back is told when the game waits for them", () => {
  expect(status({}, 1, { browsing: true })).toBe("It is your turn. You are looking back at move 1 of 3");
  expect(status({ turn: 1 }, 1, { browsing: true })).toBe("Looking back at move 1 of 3");
});

test("a move that has not arrived is named", () => {
  expect(status({}, 3, { pending: "score chance" })).toMatch(/^Your move is on its way: .*Chance/);
});
