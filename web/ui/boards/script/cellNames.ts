import type { Cell, Color } from "@wire";
import { capitalised } from "../../text";
import { type Grid, seatOfColor } from "./picture";

/** What a screen reader says of a cell. */

function adjective(color: Color | null | undefined, names: readonly string[]): string | null {
  const seat = seatOfColor(color);
  if (seat !== null) return `${names[seat] ?? `seat ${seat + 1}`}'s`;
  return color && color !== "ink" && color !== "muted" ? color : null;
}

function contents({ shape, text, color, fill }: Cell, names: readonly string[]): string {
  const isFaceDown = (shape === "die" || shape === "card") && !text;
  const thing = (shape || text) && [adjective(color, names), isFaceDown && "face-down", shape, text];
  const ground = adjective(fill, names);
  return `${thing ? thing.filter(Boolean).join(" ") : "empty"}${ground ? `, on ${ground} ground` : ""}`;
}

export const nameInRow = (cell: Cell, names: readonly string[]) => cell.label || contents(cell, names);

export function nameInGrid(grid: Grid, row: number, column: number, names: readonly string[]): string {
  const cell = grid.cells[row]?.[column] ?? {};
  const place = `row ${grid.rows?.[row] || row + 1}, column ${grid.columns?.[column] || column + 1}`;
  return cell.label || capitalised(`${place}, ${contents(cell, names)}`);
}
