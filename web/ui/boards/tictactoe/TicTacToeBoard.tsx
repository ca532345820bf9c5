import type { TicTacToeState } from "@wire";
import { classes } from "../../classes";
import { range } from "../../text";
import { CellGrid } from "../CellGrid";
import type { BoardProps, PictureProps } from "../family";
import { Mark, Strike } from "../Mark";
import "./TicTacToeBoard.css";

const CELL = 100;

function cellsOf({ size, cells }: TicTacToeState) {
  return cells.map((seat, index) => {
    const [row, column] = [Math.floor(index / size), index % size];
    return { seat, row, column, move: `${row},${column}`, x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
  });
}

export function TicTacToePicture({ state, moves, marks }: PictureProps<TicTacToeState>) {
  const extent = state.size * CELL;
  const cells = cellsOf(state);
  const lines = range(state.size - 1).map((line) => {
    const at = (line + 1) * CELL;
    return `M${at} 6V${extent - 6}M6 ${at}H${extent - 6}`;
  });
  return (
    <svg className="picture" aria-hidden="true" viewBox={`0 0 ${extent} ${extent}`}>
      <path className="grid-lines" d={lines.join("")} strokeWidth={3.5} />
      {cells.map(({ seat, move, x, y }, index) => {
        if (seat === null) return null;
        const fresh = move === moves.at(-1);
        return (
          <g key={move} className={classes("square", state.line && !state.line.includes(index) && "aside")}>
            {fresh && <rect x={x - 42} y={y - 42} width={84} height={84} rx={12} />}
            <Mark mark={marks[seat]} x={x} y={y} radius={26} weight={10} fresh={fresh} />
          </g>
        );
      })}
      {state.line && <Strike through={state.line.flatMap((index) => cells[index] ?? [])} weight={5} />}
    </svg>
  );
}

export function TicTacToeBoard(props: BoardProps<TicTacToeState>) {
  const { state, marks, turn } = props;
  const cells = cellsOf(state).map((cell) => ({
    ...cell,
    label: `Row ${cell.row + 1}, column ${cell.column + 1}, ${cell.seat === null ? "empty" : marks[cell.seat]}`,
  }));
  return (
    <CellGrid {...props} label="Board" cells={cells} extent={state.size * CELL} cellSize={CELL} mark={marks[turn ?? 0]}>
      <TicTacToePicture {...props} />
    </CellGrid>
  );
}
