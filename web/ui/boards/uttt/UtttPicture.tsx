import type { UtttState } from "@wire";
import { classes } from "../../classes";
import { range } from "../../text";
import type { PictureProps } from "../family";
import { Mark, Strike } from "../Mark";
import { BOARD, CELL, centreOf, EXTENT, squareOf } from "./geometry";
import "./UtttPicture.css";

const REACH = BOARD / 2 - 6;
const LINES = [-CELL / 2, CELL / 2].map((at) => `M${at} ${-REACH}V${REACH}M${-REACH} ${at}H${REACH}`).join("");

interface UtttPictureProps extends PictureProps<UtttState> {
  /** The board that the move under the pointer names for the reply. */
  aimedAt?: number;
}

export function UtttPicture({ state, moves, turn, marks, aimedAt }: UtttPictureProps) {
  const lastMove = moves.at(-1);
  const last = lastMove ? squareOf(lastMove) : null;

  const smallBoard = (board: number) => {
    const { x, y } = centreOf(board);
    const winner = state.winners[board] ?? null;
    const closed = state.closed[board];
    const inPlay = turn !== null && !closed && (state.next ?? board) === board;
    const look = [winner !== null && `won-${marks[winner]}`, closed && "closed", inPlay && "in-play"];
    const lastCell = last?.board === board ? centreOf(board, last.cell) : null;
    return (
      <g key={board} className={classes("small-board", ...look, !closed && aimedAt === board && "aimed-at")}>
        <rect x={x - BOARD / 2} y={y - BOARD / 2} width={BOARD} height={BOARD} rx={7} />
        {winner === null && <path className="grid-lines" d={LINES} transform={`translate(${x} ${y})`} />}
        {lastCell && (
          <rect className="last-move" x={lastCell.x - 13.5} y={lastCell.y - 13.5} width={27} height={27} rx={5} />
        )}
        <g className="small-marks">
          {range(9).map((cell) => {
            const seat = state.cells[board]?.[cell] ?? null;
            if (seat === null) return null;
            const fresh = last?.board === board && last.cell === cell;
            return (
              <Mark key={cell} mark={marks[seat]} {...centreOf(board, cell)} radius={7.6} weight={3.2} fresh={fresh} />
            );
          })}
        </g>
        {winner !== null && (
          <Mark mark={marks[winner]} x={x} y={y} radius={28} weight={8.5} fresh={lastCell !== null} />
        )}
      </g>
    );
  };

  return (
    <svg className="picture" aria-hidden="true" viewBox={`0 0 ${EXTENT} ${EXTENT}`}>
      {range(9).map(smallBoard)}
      {state.line && <Strike through={state.line.map((board) => centreOf(board))} weight={5} />}
    </svg>
  );
}
