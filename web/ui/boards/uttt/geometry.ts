import type { Point } from "../Mark";

export const CELL = 32;
export const BOARD = 3 * CELL;
const GAP = 6;
/** Room for the outline of the board in play. */
const MARGIN = 1;
export const EXTENT = 3 * BOARD + 2 * GAP + 2 * MARGIN;

const PLACES = "top-left top-middle top-right middle-left centre middle-right bottom-left bottom-middle bottom-right";

/** The name of a board, or of a cell in one. */
export const placeName = (index: number) => PLACES.split(" ")[index];

const pair = (index: number) => `${Math.floor(index / 3)},${index % 3}`;

export const moveAt = (board: number, cell: number) => `${pair(board)};${pair(cell)}`;

export function squareOf(move: string): { board: number; cell: number } {
  const [R = 0, C = 0, r = 0, c = 0] = move.split(/[,;]/).map(Number);
  return { board: 3 * R + C, cell: 3 * r + c };
}

/** The centre of a cell; by default, of its board. */
export function centreOf(board: number, cell = 4): Point {
  const along = (big: number, small: number) => MARGIN + big * (BOARD + GAP) + (small + 0.5) * CELL;
  return { x: along(board % 3, cell % 3), y: along(Math.floor(board / 3), Math.floor(cell / 3)) };
}
