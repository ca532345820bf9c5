import type { Grade } from "@wire";
import { useEffect, useRef } from "react";
import { useRoving } from "../boards/useRoving";
import { classes } from "../classes";
import "./MoveList.css";

export const GRADE_SIGNS: Record<Grade, string> = { best: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

interface MoveListProps {
  moves: readonly string[];
  /** How many of them lead to the position in view. */
  ply: number;
  /** The plies at which the house moved for a player. */
  automatic?: readonly number[];
  grades?: ReadonlyMap<number, Grade>;
  onSeek: (ply: number) => void;
}

export function MoveList({ moves, ply, automatic = [], grades, onSeek }: MoveListProps) {
  const list = useRef<HTMLOListElement>(null);
  const roving = useRoving(moves.length, 2, Math.max(ply - 1, 0), ply);
  // `scrollIntoView` would move the page too, and take the board out of sight on a phone.
  useEffect(() => {
    const item = list.current?.children[Math.max(ply - 1, 0)];
    if (list.current && item instanceof HTMLElement) list.current.scrollTop = item.offsetTop - 2 * item.offsetHeight;
  }, [ply]);

  if (moves.length === 0) return <p className="move-list muted">No moves yet.</p>;
  const item = (move: string, index: number) => {
    const grade = grades?.get(index);
    // A fault opens at the position before it, where the better move can be shown.
    const faulty = !!grade && grade !== "best";
    return (
      <li key={index}>
        <button
          type="button"
          aria-current={index === ply - 1 || undefined}
          className={classes(faulty && index === ply && "questioned")}
          onClick={() => onSeek(faulty ? index : index + 1)}
          {...roving.item(index)}
        >
          <small>{index + 1}</small> <span className="clip">{move}</span>
          {automatic.includes(index) && <i title="The house made this move for the player"> auto</i>}
          {grade && (
            <b className={classes("grade", grade)} role="img" aria-label={grade} title={grade}>
              {GRADE_SIGNS[grade]}
            </b>
          )}
        </button>
      </li>
    );
  };
  return (
    <ol ref={list} className="plain-list move-list" aria-label="Moves">
      {moves.map(item)}
    </ol>
  );
}
