import { Scroller } from "../basics/Table";
import { classes } from "../classes";
import { range } from "../text";
import { BOX_WIDTH, BYE_HEIGHT, connectors, heightOf, layOut, leftOf, type Placed } from "./bracketLayout";
import type { ResultsProps } from "./CrossTable";
import { decisionLabel, hasBegun } from "./decisions";
import "./Bracket.css";

const frame = (left: number, top: number, height: number) => ({
  left: `${left}em`,
  top: `${top}em`,
  width: `${BOX_WIDTH}em`,
  height: `${height}em`,
});

/** Matches round by round: a drawn bracket in an elimination, and plain columns otherwise. */
export function Bracket({ contest: { players, matches, byes }, onOpen }: ResultsProps) {
  const { placed, resting, headings, rounds, width, height } = layOut(matches, byes);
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
          <bdi className="clip">{players[player]?.name}</bdi>{" "}
          {match.winner === player && <span className="visually-hidden">(winner) </span>}
          <b>{match.game ? match.wins[side] : ""}</b>{" "}
        </span>
      ))}
      {decisionLabel(match) && <span className="bracket-caption">{decisionLabel(match)}</span>}
    </button>
  );
  const isFinal = (round: number) => matches.some((match) => match.round === round && match.bracket === "final");
  return (
    <Scroller label="The matches, round by round" className="bracket-frame">
      <div
        className="bracket"
        style={{ width: `${width}em`, height: `${height}em`, fontSize: `clamp(0.7rem, ${99 / width}cqw, 0.9em)` }}
      >
        <svg aria-hidden="true" viewBox={`0 0 ${width} ${height}`}>
          <path d={connectors(placed)} />
        </svg>
        {range(rounds).map((round) => (
          <span key={round} className="muted" style={{ left: `${leftOf(round + 1)}em` }}>
            {isFinal(round + 1) ? "Final" : `Round ${round + 1}`}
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
            style={frame(leftOf(round), top, BYE_HEIGHT)}
          >
            <span className="visually-hidden">Round {round}: </span>
            <bdi className="clip">{players[player]?.name}</bdi> <span className="muted">bye</span>
          </span>
        ))}
      </div>
    </Scroller>
  );
}
