import { act, renderHook } from "@testing-library/react";
import { range } from "@ui/text";
import type { Frames, Game } from "@wire";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { games } from "../net/commands";
import { usePlayback } from "./usePlayback";

const gameAt = (ply: number) => ({ moves: range(ply).map(String), players: [{}, {}] }) as Game;
const pass = (ms: number) => act(() => vi.advanceTimersByTimeAsync(ms));

function follow(ply: number) {
  return renderHook((game) => usePlayback(game, false, 4000), { initialProps: gameAt(ply) });
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(games, "frames").mockImplementation(
    async ({ moves }) => ({ moves, frames: range(moves.length + 1).map((ply) => ({ ply })) }) as Frames,
  );
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a single move shows at once, with no request", async () => {
  const { result, rerender } = follow(3);
  rerender(gameAt(4));
  await pass(1);
  expect(result.current.frame?.ply).toBe(4);
  expect(games.frames).not.toHaveBeenCalled();
});

test("a burst of moves is shown one by one", async () => {
  const { result, rerender } = follow(0);
  rerender(gameAt(5));
  const shown = new Set<number | undefined>();
  for (const _ of range(60)) {
    shown.add(result.current.frame?.ply);
    await pass(50);
  }
  expect([...shown]).toEqual([0, 1, 2, 3, 4, 5]);
});

test("a position that waits for chance is not dwelt on", async () => {
  vi.mocked(games.frames).mockResolvedValue({ frames: [{ ply: 1, turn: null }] } as Frames);
  const { result, rerender } = follow(0);
  rerender(gameAt(2));
  await pass(1);
  await pass(1);
  expect(result.current.frame?.ply).toBe(2);
});

test("a viewer who looks back stays there while the game goes on", async () => {
  const { result, rerender } = follow(3);
  act(() => result.current.seek(1));
  rerender(gameAt(4));
  await pass(1000);
  expect(result.current.frame?.ply).toBe(1);
  act(() => result.current.catchUp());
  expect(result.current.frame?.ply).toBe(4);
});

test("when the positions in between cannot be had, it shows the game as it stands", async () => {
  vi.mocked(games.frames).mockRejectedValue(new Error("refused"));
  const { result, rerender } = follow(0);
  rerender(gameAt(5));
  await pass(1);
  expect(result.current.frame?.ply).toBe(5);
});

test("an undo shows at once, and the positions that it took back are forgotten", async () => {
  const { result, rerender } = follow(4);
  rerender(gameAt(2));
  expect([result.current.frame?.ply, result.current.reached]).toEqual([2, 2]);
  rerender({ ...gameAt(5), moves: ["0", "1", "a", "b", "c"] });
  await pass(1);
  act(() => result.current.catchUp());
  expect(games.frames).toHaveBeenCalledWith(expect.objectContaining({ moves: ["0", "1", "a", "b", "c"] }));
});

test("a hidden game in play shows only its latest position, and can be looked through once it is over", async () => {
  const sight = { hidden: true, seat: 1 };
  const script = { name: "poker", sha256: "5a", source: "export {}" };
  const { result, rerender } = renderHook((game) => usePlayback(game, true, 4000, sight), { initialProps: gameAt(2) });
  rerender(gameAt(6));
  act(() => result.current.seek(1));
  expect([result.current.frame?.ply, result.current.browsing]).toEqual([6, false]);
  await pass(1000);
  expect(games.frames).not.toHaveBeenCalled();

  rerender({ ...gameAt(6), script, result: { winner: 0, ranks: [1, 2], reason: "rules" } });
  act(() => result.current.seek(1));
  await pass(1);
  expect(result.current.frame?.ply).toBe(1);
  expect(games.frames).toHaveBeenCalledWith(
    expect.objectContaining({ seat: 1, script: { name: "poker", sha256: "5a" } }),
  );
});
