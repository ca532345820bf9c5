import type { Cell, Color, Part, Picture } from "@wire";

/** What can be told from a script's picture. */

export type Grid = Extract<Part, { kind: "grid" }>;
export type Row = Extract<Part, { kind: "row" }>;

const SEAT_COLORS: readonly Color[] = ["seat0", "seat1", "seat2", "seat3", "seat4", "seat5"];

/** Text up to this long can be read in a square of a board. */
const SHORT_TEXT = 4;

export const colorOfSeat = (seat: number) => SEAT_COLORS[seat];

export function seatOfColor(color: Color | null | undefined): number | null {
  return color && SEAT_COLORS.includes(color) ? SEAT_COLORS.indexOf(color) : null;
}

function cellsOfPart(part: Part): Cell[] {
  if (part.kind === "grid") return part.cells.flat();
  return part.kind === "row" ? part.cells : [];
}

export const cellsOf = (picture: Picture | null | undefined) => picture?.parts.flatMap(cellsOfPart) ?? [];

export const isEmpty = (cell: Cell) => !cell.shape && !cell.text;

/** A grid of words is laid out as a table, and any other as a board of squares. */
export const isWordy = (grid: Grid) =>
  grid.cells.flat().some(({ shape, text }) => !shape && [...(text ?? "")].length > SHORT_TEXT);

/** Beside a game of black and white pieces, a colour for each seat would only mislead. */
export function usesSeatColors(picture: Picture | null | undefined): boolean {
  if (!picture) return false;
  const cells = cellsOf(picture);
  const colors = [
    ...picture.parts.map((part) => (part.kind === "grid" ? part.fill : part.color)),
    ...cells.flatMap((cell) => [cell.color, cell.fill]),
  ];
  return colors.some((color) => seatOfColor(color) !== null) || !cells.some((cell) => cell.shape && cell.color);
}

/** Its lines of text, which often say what has just happened. */
export function linesOf(picture: Picture | null | undefined): string[] {
  return picture?.parts.flatMap((part) => (part.kind === "text" && part.text ? part.text : [])) ?? [];
}
