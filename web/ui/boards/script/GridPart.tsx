// biome-ignore-all lint/a11y/useSemanticElements: a table cannot keep its cells square
// biome-ignore-all lint/a11y/useFocusableInteractive: in a grid only the cells take focus
import type { Cell } from "@wire";
import type { CSSProperties } from "react";
import { classes } from "../../classes";
import { range } from "../../text";
import { useRoving } from "../useRoving";
import { nameInGrid } from "./cellNames";
import { cellProps, homeAmong, isOpen, type Offer } from "./offer";
import { PieceIcon } from "./Piece";
import { type Grid, isEmpty, isWordy } from "./picture";
import "./cells.css";
import "./GridPart.css";

interface GridPartProps {
  grid: Grid;
  label: string;
  names: readonly string[];
  offer: Offer;
}

/** A board of squares, or a table of words. It is one tab stop, walked with the arrow keys. */
export function GridPart({ grid, label, names, offer }: GridPartProps) {
  const cells = grid.cells.flat();
  const [height, width] = [grid.cells.length, grid.cells[0]?.length ?? 0];
  const epoch = `${[...offer.legal]} ${offer.suggestion}`;
  const roving = useRoving(cells.length, width, homeAmong(cells, offer), epoch);
  if (cells.length === 0) return null;

  const wordy = isWordy(grid);
  const [hasRows, hasColumns] = [!!grid.rows?.length, !!grid.columns?.length];
  // Where every empty square can be played, a dot in each would say nothing.
  const isDotted = cells.some((cell) => isEmpty(cell) && !isOpen(cell, offer));
  // A move that has no empty square to show it is shown on its piece.
  const movesOnEmpty = new Set(cells.filter(isEmpty).map((cell) => cell.move));
  const isPickable = (cell: Cell) => isOpen(cell, offer) && !movesOnEmpty.has(cell.move);

  const square = (cell: Cell, row: number, column: number) => {
    const stop = roving.item(row * width + column);
    const props = cellProps(cell, nameInGrid(grid, row, column, names), offer, stop.onFocus);
    return (
      <button
        key={column}
        type="button"
        role="gridcell"
        aria-disabled={!isOpen(cell, offer)}
        {...stop}
        {...props}
        className={classes(props.className, isPickable(cell) && "pickable")}
      >
        {wordy && !cell.shape ? (
          <bdi data-paint={cell.color ?? undefined}>{cell.text}</bdi>
        ) : (
          !isEmpty(cell) && <PieceIcon cell={cell} />
        )}
      </button>
    );
  };

  return (
    <div
      className={classes("script-grid", wordy ? "wordy" : "squares", height <= 2 && "strip", isDotted && "dotted")}
      style={{ "--columns": width, "--rows": height } as CSSProperties}
    >
      {hasColumns && <Coordinates className="column-names" labels={grid.columns ?? []} length={width} />}
      {hasRows && <Coordinates className="row-names" labels={grid.rows ?? []} length={height} />}
      <div
        role="grid"
        aria-label={label}
        className={classes(grid.fill && "grounded")}
        data-paint={grid.fill ?? undefined}
      >
        {grid.cells.map((line, row) => (
          <div key={row} role="row">
            {line.map((cell, column) => square(cell, row, column))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** Each cell's name has its coordinates, so these are for the eye only. */
function Coordinates({ className, labels, length }: { className: string; labels: string[]; length: number }) {
  return (
    <div className={className} aria-hidden="true">
      {range(length).map((place) => (
        <span key={place}>{labels[place]}</span>
      ))}
    </div>
  );
}
