import { use, useMemo } from "react";
import { ShortName } from "../basics/ShortName";
import { Scroller } from "../basics/Table";
import { classes } from "../classes";
import { GuestTag, GuestTagsContext } from "../game/GuestTag";
import { toldApart } from "../names";
import {
  BOX_WIDTH,
  BYE_HEIGHT,
  captionOf,
  connectors,
  heightOf,
  lastRound,
  layOut,
  leftOf,
  type Placed,
  type Strip,
  stripsOf,
} from "./bracketLayout";
import type { ResultsProps } from "./CrossTable";
import { hasBegun } from "./decisions";
import "./Bracket.css";

/** About how many letters of a name fit in a box: alone, and beside a guest's tag. */
const NAME_ROOM = 14;
const TAGGED_NAME_ROOM = 9;

const frame = (left: number, top: number, height: number) => ({
  left: `${left}em`,
  top: `${top}em`,
  width: `${BOX_WIDTH}em`,
  height: `${height}em`,
});

/** Matches round by round: a drawn bracket in an elimination, and plain columns otherwise. */
export function Bracket(props: ResultsProps) {
  const { players, matches } = props.contest;
  const hasTags = use(GuestTagsContext) && players.some(({ guest }) => guest);
  const room = hasTags ? TAGGED_NAME_ROOM : NAME_ROOM;
  const shortNames = useMemo(
    () =>
      toldApart(
        players.map(({ name }) => name),
        room,
      ),
    [players, room],
  );
  return (
    <Scroller label="The matches, round by round" className="bracket-frame">
      {stripsOf(lastRound(matches)).map((strip) => (
        <Rounds key={strip.firstRound} {...props} strip={strip} shortNames={shortNames} />
      ))}
    </Scroller>
  );
}

interface RoundsProps extends ResultsProps {
  strip: Strip;
  shortNames: readonly string[];
}

function Rounds({ contest: { players, matches, byes, scripted }, strip, shortNames, onOpen }: RoundsProps) {
  const { placed, resting, headings, rounds, width, height } = layOut(matches, byes, strip);
  const name = (player: number) => (
    <>
      <ShortName name={players[player]?.name} short={shortNames[player]} />
      <GuestTag player={players[player]} />
    </>
  );
  const box = ({ match, x, y }: Placed) => (
    <button
      key={match.id}
      type="button"
      className={classes("bracket-match", match.state)}
      style={frame(x, y - heightOf(match) / 2, heightOf(match))}
      aria-disabled={!hasBegun(match)}
      onClick={() => hasBegun(match) && onOpen(match)}
    >
      <span className="visually-hidden">
        Round {match.round}, {match.state}:{" "}
      </span>
      {match.players.map((player, side) => (
        <span key={player} className={classes("bracket-side", match.winner === player && "won")}>
          {name(player)} {match.winner === player && <span className="visually-hidden">(winner) </span>}
          <b>{match.game ? match.wins[side] : ""}</b>{" "}
        </span>
      ))}
      {captionOf(match) && <span className="bracket-caption">{captionOf(match, { scripted })}</span>}
    </button>
  );
  const isFinal = (round: number) => matches.some((match) => match.round === round && match.bracket === "final");
  return (
    <div
      className="bracket"
      style={{ width: `${width}em`, height: `${height}em`, fontSize: `clamp(0.7rem, ${99 / width}cqw, 0.9em)` }}
    >
      <svg aria-hidden="true" viewBox={`0 0 ${width} ${height}`}>
        <path d={connectors(placed)} />
      </svg>
      {rounds.map((round) => (
        <span key={round} className="muted" style={{ left: `${leftOf(round, strip)}em` }}>
          {isFinal(round) ? "Final" : `Round ${round}`}
        </span>
      ))}
      {headings.map(({ text, y }) => (
        <strong key={text} style={{ top: `${y}em` }}>
          {text}
        </strong>
      ))}
      {placed.map(box)}
      {resting.map(({ bye: { round, player }, top }) => (
        <span
          key={`${round} ${player}`}
          className="bracket-side bracket-bye"
          style={frame(leftOf(round, strip), top, BYE_HEIGHT)}
        >
          <span className="visually-hidden">Round {round}: </span>
          {name(player)} <span className="muted">bye</span>
        </span>
      ))}
    </div>
  );
}
