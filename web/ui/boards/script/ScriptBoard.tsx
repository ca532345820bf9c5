import type { Part } from "@wire";
import { type CSSProperties, useState } from "react";
import type { BoardProps } from "../family";
import { GridPart } from "./GridPart";
import { MoveButtons } from "./MoveButtons";
import type { Offer } from "./offer";
import { SeatIcon } from "./Piece";
import { cellsOf, seatOfColor } from "./picture";
import { RowPart } from "./RowPart";
import { stateText } from "./stateText";
import { useKeyboardCarry } from "./useKeyboardCarry";
import "./ScriptBoard.css";

/** The board of every scripted game: its picture, or else its state, and a button for any move that has no cell. */
export function ScriptBoard(props: BoardProps<unknown>) {
  const { state, picture, names, legal, suggestion, pending, over, onMove } = props;
  const [pointed, onPoint] = useState<string | null>(null);
  const offer: Offer = { legal: new Set(legal), suggestion, pending, pointed, onPoint, onMove };
  const board = useKeyboardCarry(legal.length > 0 ? `${props.moves.length} ${legal}` : "");

  const drawn = new Set(cellsOf(picture).map((cell) => cell.move));
  const undrawn = [...offer.legal].filter((move) => !drawn.has(move));
  // The last buttons stay, out of use, until the next turn, so that the page does not jump with every move.
  const [buttons, setButtons] = useState(undrawn);
  if (legal.length > 0 && buttons.join("\n") !== undrawn.join("\n")) setButtons(undrawn);
  const hasTurnsToCome = !over && !props.mine?.some((seat) => props.housePlayed?.includes(seat));
  // A replay offers moves even where a forfeit ended the game.
  const hasButtons = buttons.length > 0 && (hasTurnsToCome || legal.length > 0);

  const parts = picture?.parts ?? [];
  const grids = parts.filter(({ kind }) => kind === "grid");
  const draw = (part: Part, index: number) => {
    // Counted among its own kind, so that a line of text that comes and goes leaves the board in place.
    const place = parts.slice(0, index).filter(({ kind }) => kind === part.kind).length;
    const key = `${part.kind} ${place}`;
    if (part.kind === "row") return <RowPart key={key} row={part} names={names} offer={offer} />;
    if (part.kind === "grid") {
      const label = grids.length > 1 ? `Board ${place + 1}` : "Board";
      return <GridPart key={key} grid={part} label={label} names={names} offer={offer} />;
    }
    const seat = seatOfColor(part.color);
    return (
      <p key={key} className="script-text" data-paint={part.color ?? undefined}>
        {seat !== null && <SeatIcon seat={seat} label={names[seat]} />} <bdi>{part.text}</bdi>
      </p>
    );
  };

  const shares = { "--grids": Math.max(grids.length, 1), "--lines": parts.length - grids.length };
  return (
    <div ref={board} className="script-board" style={shares as CSSProperties}>
      {picture ? (
        parts.map(draw)
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section className="script-state" aria-label="The state of the game" tabIndex={0}>
          <pre>{stateText(state)}</pre>
        </section>
      )}
      {hasButtons && <MoveButtons moves={buttons} offer={offer} />}
    </div>
  );
}
