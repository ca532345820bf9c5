import type { UtttState } from "@wire";
import { useState } from "react";
import { capitalised, range } from "../../text";
import { type Cell, CellGrid } from "../CellGrid";
import type { BoardProps } from "../family";
import { CELL, centreOf, EXTENT, moveAt, placeName, squareOf } from "./geometry";
import { UtttPicture } from "./UtttPicture";

export function UtttBoard(props: BoardProps<UtttState>) {
  const { state, marks, turn, legal } = props;
  const [pointed, setPointed] = useState<string | null>(null);

  const cells = range(81).map((index): Cell => {
    const [row, column] = [Math.floor(index / 9), index % 9];
    const board = 3 * Math.floor(row / 3) + Math.floor(column / 3);
    const cell = 3 * (row % 3) + (column % 3);
    const [seat, winner] = [state.cells[board]?.[cell] ?? null, state.winners[board] ?? null];
    const owner = winner === null ? "" : ` (won by ${marks[winner]})`;
    const label = `${placeName(board)} board${owner}, ${placeName(cell)} cell, ${seat === null ? "empty" : marks[seat]}`;
    return { move: moveAt(board, cell), label: capitalised(label), ...centreOf(board, cell) };
  });

  return (
    <CellGrid
      {...props}
      label="Board"
      cells={cells}
      extent={EXTENT}
      cellSize={CELL}
      mark={marks[turn ?? 0]}
      onPoint={setPointed}
    >
      <UtttPicture {...props} aimedAt={pointed && legal.includes(pointed) ? squareOf(pointed).cell : undefined} />
    </CellGrid>
  );
}
