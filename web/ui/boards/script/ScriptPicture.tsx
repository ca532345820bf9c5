import type { Cell, Color, Picture } from "@wire";
import { classes } from "../../classes";
import { Piece } from "./Piece";
import { type Grid, isEmpty, linesOf } from "./picture";
import "./ScriptPicture.css";

/** More than this of a row cannot be made out in a small picture. */
const LONGEST_ROW = 8;
const MOST_ROWS = 8;

const sizeOf = (grid: Grid) => grid.cells.flat().length;

/** What stands for the whole picture: its largest grid, or else its rows of pieces. */
function subjectOf(picture: Picture | null | undefined): { cells: Cell[][]; fill?: Color | null; isGrid: boolean } {
  const parts = picture?.parts ?? [];
  const [grid] = parts.filter((part) => part.kind === "grid").toSorted((one, other) => sizeOf(other) - sizeOf(one));
  if (grid && sizeOf(grid) > 0) return { ...grid, isGrid: true };
  const rows = parts.flatMap((part) => (part.kind === "row" ? [part.cells.filter((cell) => cell.shape)] : []));
  const cells = rows.filter((row) => row.length > 0).map((row) => row.slice(0, LONGEST_ROW));
  return { cells: cells.slice(0, MOST_ROWS), isGrid: false };
}

/** A small, square picture of a scripted game. With nothing to draw, it says how far the game has come. */
export function ScriptPicture({ picture, moves }: { picture?: Picture | null; moves: readonly string[] }) {
  const { cells, fill, isGrid } = subjectOf(picture);
  if (cells.length === 0) {
    return (
      <svg className="picture script-picture" aria-hidden="true" viewBox="-50 -50 100 100">
        <rect className="plate" x={-50} y={-50} width={100} height={100} rx={8} />
        <g transform="scale(.6)">
          <Piece cell={{ text: linesOf(picture)[0] ?? `Move ${moves.length}`, color: "muted" }} />
        </g>
      </svg>
    );
  }

  const [width, height] = [100 * Math.max(...cells.map((row) => row.length)), 100 * cells.length];
  const square = (cell: Cell, row: number, column: number) => (
    <g
      key={`${row} ${column}`}
      className={classes(cell.fill && "grounded")}
      data-paint={cell.fill ?? undefined}
      transform={`translate(${100 * column + 50} ${100 * row + 50})`}
    >
      {(isGrid || cell.fill) && (
        <rect className={classes("plate", cell.fill && "filled")} x={-47} y={-47} width={94} height={94} rx={14} />
      )}
      {!isEmpty(cell) && <Piece cell={cell} isOwnerNamed />}
    </g>
  );
  return (
    <svg className="picture script-picture" aria-hidden="true" viewBox={`-10 -10 ${width + 20} ${height + 20}`}>
      <g className={classes(fill && "grounded")} data-paint={fill ?? undefined}>
        {fill && <rect className="plate filled" x={-10} y={-10} width={width + 20} height={height + 20} rx={24} />}
        {cells.flatMap((line, row) => line.map((cell, column) => square(cell, row, column)))}
      </g>
    </svg>
  );
}
