import { createRequire } from "node:module";
import type { Game } from "boardgame.io";
import { type Board, play } from "./rules.ts";

/** Its entry points are folders, which only `require` can load. */
export const load = createRequire(import.meta.url);

export const game: Game<Board> = {
  name: "table",
  setup: () => ({ crosses: 0, noughts: 0, ply: 0 }),
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark: {
      move: ({ G, playerID }, cell: number) => (play(G, Number(playerID), cell) ? undefined : "INVALID_MOVE"),
      client: false,
    },
  },
};
