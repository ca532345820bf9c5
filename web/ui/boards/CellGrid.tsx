// biome-ignore-all lint/a11y/useSemanticElements: the cells lie over a picture, where a table cannot be laid out
// biome-ignore-all lint/a11y/useFocusableInteractive: in a grid only the cells take focus
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { classes } from "../classes";
import { range } from "../text";
import { Mark, type MarkName, type Point } from "./Mark";
import { useRoving } from "./useRoving";
import "./CellGrid.css";

export interface Cell extends Point {
  move: string;
  label: string;
}

interface CellGridProps {
  label: string;
  /** Row by row; a square number of them. */
  cells: readonly Cell[];
  /** The width of the picture and of one cell, in the picture's units. */
  extent: number;
  cellSize: number;
  legal: readonly string[];
  /** The mover's mark, shown faintly under the pointer. */
  mark: MarkName | undefined;
  suggestion?: string | null;
  pending?: string | null;
  onMove: (move: string) => void;
  onPoint?: (move: string | null) => void;
  /** The picture. */
  children: ReactNode;
}

/** Lays a button over each cell of a square picture. */
export function CellGrid(props: CellGridProps) {
  const { cells, extent, cellSize, legal, suggestion, onPoint } = props;
  const side = Math.sqrt(cells.length);
  const offer = legal.join(" ");
  const home = cells.findIndex((cell) => legal.includes(cell.move));
  const roving = useRoving(cells.length, side, Math.max(home, 0), offer);
  const grid = useRef<HTMLDivElement>(null);
  const percent = (units: number) => `${(100 * units) / extent}%`;

  // The next move may be far from the last, so the keyboard is carried to it.
  const carryFocus = useEffectEvent(() => {
    const focused = grid.current?.querySelector<HTMLElement>(":focus-visible");
    if (focused && !legal.includes(focused.dataset.move ?? "")) roving.focus(home);
  });
  useEffect(() => {
    if (offer) carryFocus();
  }, [offer]);

  const button = (cell: Cell, index: number) => {
    const open = legal.includes(cell.move);
    const suggested = cell.move === suggestion;
    const pending = cell.move === props.pending;
    return (
      <button
        key={cell.move}
        type="button"
        role="gridcell"
        className={classes("cell", suggested && "suggested", pending && "pending")}
        style={{ left: percent(cell.x - cellSize / 2), top: percent(cell.y - cellSize / 2), width: percent(cellSize) }}
        data-move={cell.move}
        aria-label={suggested ? `${cell.label}, suggested` : cell.label}
        aria-disabled={!open}
        onClick={() => open && props.onMove(cell.move)}
        onPointerEnter={(event) => onPoint?.(event.pointerType === "mouse" ? cell.move : null)}
        onPointerLeave={() => onPoint?.(null)}
        {...roving.item(index)}
      >
        {(open || suggested || pending) && (
          <svg aria-hidden="true" viewBox="0 0 100 100">
            <Mark mark={props.mark} x={50} y={50} radius={26} weight={9} />
          </svg>
        )}
      </button>
    );
  };

  return (
    <div className="cell-grid">
      {props.children}
      <div ref={grid} role="grid" aria-label={props.label}>
        {range(side).map((row) => (
          <div key={row} role="row">
            {cells.slice(row * side, (row + 1) * side).map((cell, column) => button(cell, row * side + column))}
          </div>
        ))}
      </div>
    </div>
  );
}
