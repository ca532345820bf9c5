import type { ReactNode } from "react";
import { Badge } from "../basics/Badge";
import { MarkIcon, type MarkName } from "../boards/Mark";
import { range } from "../text";
import { type Named, PlayerName } from "./PlayerName";
import "./SeatList.css";

export interface SeatView {
  player: Named;
  href?: string;
  mark?: MarkName;
  notes: readonly (string | false | undefined)[];
  clock?: ReactNode;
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
        {view.mark ? <MarkIcon mark={view.mark} /> : <span className="seat-number">{seat + 1}</span>}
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
