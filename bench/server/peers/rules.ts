/** Tic-tac-toe for the peers, on two bitboards. A finished game starts again at once. */

import { createServer } from "node:net";

const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

export interface Board {
  crosses: number;
  noughts: number;
  /** Counts on through every game; its parity is the mover. */
  ply: number;
}

export const emptyCells = (board: Board) =>
  [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((cell) => !((board.crosses | board.noughts) & (1 << cell)));

export function play(board: Board, seat: number, cell: number) {
  if (seat !== board.ply % 2 || (board.crosses | board.noughts) & (1 << cell)) return false;
  const side = seat === 0 ? "crosses" : "noughts";
  board[side] |= 1 << cell;
  board.ply += 1;
  if (LINES.some((line) => (board[side] & line) === line) || (board.crosses | board.noughts) === 0o777) {
    board.crosses = 0;
    board.noughts = 0;
  }
  return true;
}

export const freePort = () =>
  new Promise<number>((resolve) => {
    const probe = createServer().listen(0, "127.0.0.1", () => {
      const { port } = probe.address() as { port: number };
      probe.close(() => resolve(port));
    });
  });
