import type { ReactNode } from "react";
import { Badge } from "../basics/Badge";
import { MarkIcon, type MarkName } from "../boards/Mark";
import { SeatIcon } from "../boards/script/Piece";
import { range } from "../text";
import { type Named, PlayerName } from "./PlayerName";
import "./SeatList.css";

export interface SeatView {
  player: Named;
  href?: string;
  mark?: MarkName;
  /** It is shown by its colour in a script's picture. */
  colored?: boolean;
  notes: readonly (string | false | undefined)[];
  clock?: ReactNode;
}

function Token({ seat, view }: { seat: number; view: SeatView }) {
  if (view.mark) return <MarkIcon mark={view.mark} />;
  return view.colored ? <SeatIcon seat={seat} /> : <span className="seat-number">{seat + 1}</span>;
}

export function SeatList({
  seats,
  turn,
  winner,
}: {
  seats: readonly SeatView[];
  turn: number | null;
  winner?: number | null;
}) {
  const row = (seat: number) => {
    const view = seats[seat];
    if (!view) return null;
    return (
      <li key={seat} aria-current={seat === turn || undefined}>
        <Token seat={seat} view={view} />
        <div>
          <PlayerName player={view.player} href={view.href} />
          <p className="muted small">{view.notes.filter(Boolean).join(" · ")}</p>
        </div>
        {seat === winner && <Badge tone="good">Winner</Badge>}
        {view.clock ?? (seat === turn && <Badge tone="warn">To move</Badge>)}
      </li>
    );
  };
  return (
    <ol className="card plain-list seat-list" aria-label="Players">
      {range(seats.length).map(row)}
    </ol>
  );
}
