import type { Grade, Ruleset } from "@wire";
import { useEffect, useRef } from "react";
import { Checkbox } from "../basics/Field";
import { variantOf } from "../boards/families";
import { SeatIcon } from "../boards/script/Piece";
import { useRoving } from "../boards/useRoving";
import { classes } from "../classes";
import { useMoveWording } from "./useMoveWording";
import "./MoveList.css";

export const GRADE_SIGNS: Record<Grade, string> = { best: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** Moves of up to this many letters fit two to a line. */
const SHORT_MOVE = 15;

interface MoveListProps {
  ruleset?: Ruleset;
  moves: readonly string[];
  /** How many of them lead to the position in view. */
  ply: number;
  /** The plies at which the house moved for a player. */
  automatic?: readonly number[];
  /** What a bot said with each move. The one for the move in view is shown. */
  comments?: readonly string[] | null;
  grades?: ReadonlyMap<number, Grade>;
  /** Who made each entry, null being chance, for a script whose seats have colours. */
  movers?: readonly (number | null)[] | null;
  names?: readonly string[];
  /** Without it, earlier positions cannot be shown. */
  onSeek?: (ply: number) => void;
}

export function MoveList(props: MoveListProps) {
  const { ruleset, moves, ply, automatic = [], comments, grades, movers, names, onSeek } = props;
  const list = useRef<HTMLOListElement>(null);
  const { word, notation, setNotation } = useMoveWording(ruleset);
  const isScripted = !!ruleset && !variantOf(ruleset);
  // The first move decides, so that the list keeps its shape as it grows.
  const columns = moves[0] && word(moves[0]).length > SHORT_MOVE ? 1 : 2;
  const roving = useRoving(moves.length, columns, Math.max(ply - 1, 0), ply);
  // `scrollIntoView` would move the page too, and take the board out of sight on a phone.
  useEffect(() => {
    const item = list.current?.children[Math.max(ply - 1, 0)];
    if (list.current && item instanceof HTMLElement) list.current.scrollTop = item.offsetTop - 2 * item.offsetHeight;
  }, [ply, notation]);

  const item = (move: string, index: number) => {
    const grade = grades?.get(index);
    // A fault opens at the position before it, where the better move can be shown.
    const faulty = !!grade && grade !== "best";
    const mover = movers?.[index];
    return (
      <li key={index}>
        <button
          type="button"
          aria-current={index === ply - 1 || undefined}
          className={classes(faulty && index === ply && "questioned")}
          aria-disabled={!onSeek || undefined}
          onClick={() => onSeek?.(faulty ? index : index + 1)}
          {...roving.item(index)}
        >
          <small>{index + 1}</small> {mover != null && <SeatIcon seat={mover} label={names?.[mover]} />}
          <span className={classes(mover === null && "muted")}>{word(move)}</span>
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
    <>
      {moves.length === 0 ? (
        <p className="move-list muted">No moves yet.</p>
      ) : (
        <ol ref={list} className={classes("plain-list move-list", columns === 2 && "paired")} aria-label="Moves">
          {moves.map(item)}
        </ol>
      )}
      {comments && (
        <p className="move-comment small" aria-live="polite">
          {comments[ply - 1] && (
            <>
              Comment on move {ply}: <q>{comments[ply - 1]}</q>
            </>
          )}
        </p>
      )}
      {!isScripted && (
        <div className="muted small">
          <Checkbox label="Show notation" checked={notation} onChange={setNotation} />
        </div>
      )}
    </>
  );
}
