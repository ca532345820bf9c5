import type { Cell, Shape } from "@wire";
import type { ReactNode } from "react";
import { classes } from "../../classes";
import { PIPS } from "../pips";
import { fitText } from "./fitText";
import { colorOfSeat, seatOfColor } from "./picture";
import "./paints.css";
import "./Piece.css";

/** Each outline, with the width that it has for writing. */
const SHAPES: Record<Shape, { outline: ReactNode; room: number }> = {
  disc: { outline: <circle r={39} />, room: 58 },
  ring: { outline: <circle r={31} />, room: 44 },
  cross: { outline: <path d="M-26-26 26 26M26-26-26 26" />, room: 44 },
  square: { outline: <rect x={-36} y={-36} width={72} height={72} rx={9} />, room: 62 },
  triangle: { outline: <path d="M0-42 41 29H-41z" />, room: 32 },
  diamond: { outline: <path d="M0-42 42 0 0 42-42 0z" />, room: 42 },
  star: { outline: <path d="M0-42 14-17 42-11 22 10 26 38 0 26-26 38-22 10-42-11-14-17z" />, room: 34 },
  die: { outline: <rect x={-41} y={-41} width={82} height={82} rx={18} />, room: 66 },
  card: { outline: <rect x={-34} y={-47} width={68} height={94} rx={8} />, room: 52 },
};
const ROOM_WITH_NO_SHAPE = 84;

/** By seat, so that the seats can be told apart without colour. */
const SEAT_MARKS = [
  "M-15 0a15 15 0 1 0 30 0 15 15 0 1 0-30 0",
  "M-15 0h30M0-15v30",
  "M0-16 15 11h-30z",
  "M-13-13h26v26h-26z",
  "M-14-7h28M-14 7h28",
  "M-15-7 0 9 15-7",
];

function Writing({ text, room }: { text: string; room: number }) {
  const { lines, size } = fitText(text, room);
  return lines.map((line, index) => (
    <text key={index} y={(index - (lines.length - 1) / 2) * size * 1.15} fontSize={size}>
      {line}
    </text>
  ));
}

function Face({ shape, text }: Pick<Cell, "shape" | "text">) {
  if (shape === "die" && !text) return <rect className="back" x={-27} y={-27} width={54} height={54} rx={9} />;
  if (shape === "card" && !text) return <rect className="back" x={-24} y={-37} width={48} height={74} rx={3} />;
  if (!text) return null;
  if (shape !== "die" || !/^[1-6]$/.test(text))
    return <Writing text={text} room={shape ? SHAPES[shape].room : ROOM_WITH_NO_SHAPE} />;
  return PIPS[Number(text) - 1]?.map((place) => (
    <circle key={place} className="pip" cx={((place % 3) - 1) * 21} cy={(Math.floor(place / 3) - 1) * 21} r={7.5} />
  ));
}

interface PieceProps {
  cell: Pick<Cell, "shape" | "text" | "color">;
  /** Its row says whose it is, so it needs no seat's mark in its corner. */
  isOwnerNamed?: boolean;
}

/** What stands in one cell, 100 units wide about the origin of the SVG around it. */
export function Piece({ cell: { shape, text, color }, isOwnerNamed }: PieceProps) {
  const mark = SEAT_MARKS[seatOfColor(color) ?? -1];
  const isLine = shape === "ring" || shape === "cross";
  const isFaced = shape === "die" || shape === "card";
  const isSolid = !!shape && !isLine && !isFaced;
  const look = classes(isLine && "drawn", isFaced && "faced", isSolid && "solid", !shape && "bare");
  return (
    <g className={classes("piece", look)} data-paint={color ?? undefined}>
      {shape && <g className="outline">{SHAPES[shape].outline}</g>}
      <Face shape={shape} text={text} />
      {mark && isSolid && !text && <path className="seat-mark" d={mark} />}
      {mark && shape && !(isSolid && !text) && !isOwnerNamed && (
        <g className="seat-badge" transform="translate(36 -36) scale(.42)">
          <circle r={30} />
          <path className="seat-mark" d={mark} />
        </g>
      )}
    </g>
  );
}

/** A piece on its own, which arrives afresh whenever it changes. */
export function PieceIcon(props: PieceProps) {
  const { shape, text, color } = props.cell;
  return (
    <svg
      key={`${shape} ${color} ${text}`}
      className={classes("piece-icon", shape === "card" && "tall")}
      aria-hidden="true"
      viewBox="-50 -50 100 100"
    >
      <Piece {...props} />
    </svg>
  );
}

/** A seat's colour and mark. Without a `label` it is for the eye only. */
export function SeatIcon({ seat, label }: { seat: number; label?: string }) {
  return (
    <svg className="seat-icon" role="img" aria-label={label} aria-hidden={!label} viewBox="-42 -42 84 84">
      <Piece cell={{ shape: "disc", color: colorOfSeat(seat) }} />
    </svg>
  );
}
