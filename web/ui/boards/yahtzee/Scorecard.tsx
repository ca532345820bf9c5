import type { YahtzeeCard, YahtzeeState } from "@wire";
import type { ReactNode } from "react";
import { ShortName } from "../../basics/ShortName";
import { classes } from "../../classes";
import { GuestTag } from "../../game/GuestTag";
import { toldApart } from "../../names";
import { count } from "../../text";
import type { BoardProps } from "../family";
import { useRoving } from "../useRoving";
import { BONUS_AT, type Box, LOWER, scoredBox, UPPER } from "./boxes";
import "./Scorecard.css";

interface ScorecardProps extends Omit<BoardProps<YahtzeeState>, "onMove"> {
  onScore: (box: string) => void;
}

/** About how many letters of a name fit at the head of a column. */
const NAME_ROOM = 12;

export function Scorecard(props: ScorecardProps) {
  const { state, names, mine = [], housePlayed = [], legal, suggestion, onScore } = props;
  const turn = props.over ? null : props.turn;
  const open = [...UPPER, ...LOWER].map((box) => box.id).filter((id) => legal.includes(`score ${id}`));
  const roving = useRoving(open.length, open.length, 0, state.round);
  const shortNames = toldApart(names, NAME_ROOM);
  const columns = state.cards.map((card, seat) => {
    // Alone or at a shared screen, every column is the viewer's.
    const own = names.length > 1 && mine.length === 1 && mine[0] === seat;
    const byHouse = housePlayed.includes(seat);
    const className = classes(seat === turn && "to-move", own && "own", byHouse && "by-house");
    return { card, seat, own, byHouse, className };
  });

  const entry = ({ id, name }: Box, card: YahtzeeCard, seat: number) => {
    const written = card.boxes[id];
    const points = seat === turn ? state.options[id] : undefined;
    if (written != null) return <b>{written}</b>;
    if (points === undefined) return null;
    if (scoredBox(props.pending) === id) return <i className="would-score scoring">{points}</i>;
    const suggested = scoredBox(suggestion) === id;
    if (!open.includes(id)) return <i className={classes("would-score", suggested && "suggested")}>{points}</i>;
    return (
      <button
        type="button"
        className={classes("would-score", points > 0 && "scoring", suggested && "suggested")}
        data-move={`score ${id}`}
        aria-label={`Score ${count(points, "point")} in ${name}${suggested ? ", suggested" : ""}`}
        onClick={() => onScore(id)}
        {...roving.item(open.indexOf(id))}
      >
        {points}
      </button>
    );
  };

  const row = (name: string, note: string, cell: (card: YahtzeeCard, seat: number) => ReactNode, kind?: string) => (
    <tr key={name} className={kind}>
      <th scope="row">
        {name} <small>{note}</small>
      </th>
      {columns.map(({ card, seat, className }) => (
        <td key={seat} className={className}>
          {cell(card, seat)}
        </td>
      ))}
    </tr>
  );
  const boxRow = (box: Box) => row(box.name, box.note, (card, seat) => entry(box, card, seat));

  return (
    <table className={classes("scorecard", columns.length > 3 && "crowded")} aria-label="Scorecard">
      <thead>
        <tr>
          <th scope="col">Box</th>
          {columns.map(({ seat, own, byHouse, className }) => (
            <th key={seat} scope="col" className={className}>
              <ShortName name={names[seat]} short={shortNames[seat]} />
              <GuestTag player={props.players?.[seat]} />
              {own && <span className="column-note"> You</span>}
              {byHouse && <span className="column-note"> House plays</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {UPPER.map(boxRow)}
        {row("Sum", "", (card) => card.upper, "summary")}
        {row("Bonus", `35 for a sum of ${BONUS_AT}`, bonus, "summary")}
        {LOWER.map(boxRow)}
        {state.cards.some((card) => card.extra > 0) &&
          row("Yahtzee bonus", "100 each", (card) => card.extra, "summary")}
        {row("Total", "", (card) => card.total, "total")}
      </tbody>
    </table>
  );
}

function bonus(card: YahtzeeCard) {
  if (card.bonus > 0 || UPPER.every((box) => card.boxes[box.id] != null)) return card.bonus;
  return (
    <span className="bonus-progress" style={{ backgroundSize: `${(100 * card.upper) / BONUS_AT}% 3px, 100% 3px` }}>
      {BONUS_AT - card.upper}
      <span> to go</span>
    </span>
  );
}
