import type { Match } from "@wire";
import { Scroller } from "../basics/Table";
import { classes } from "../classes";
import { range } from "../text";
import type { ResultsProps } from "./CrossTable";
import "./Bracket.css";

/** In em, so that the drawing grows with the type on a projector. */
const BOX = { width: 11, height: 3.6 };
const PITCH = { x: 13.2, y: 4.2 };
const HEADING = 2;

const BANDS = [
  ["winners", "Winners' bracket"],
  ["losers", "Losers' bracket"],
  [null, ""],
] as const;

interface Placed {
  match: Match;
  x: number;
  y: number;
}

/** Puts each round in the order of the matches that its winners go on to, so that few lines cross. */
function untangled(columns: Match[][]): Match[][] {
  return columns.reduceRight<Match[][]>((later, column) => {
    const onward = later.flat();
    const place = ({ winner }: Match) => onward.findIndex((next) => winner !== null && next.players.includes(winner));
    return [column.toSorted((a, b) => place(a) - place(b))].concat(later);
  }, []);
}

/** A column for each round, a band for each bracket, and the final between the two. */
export function layOut(matches: readonly Match[]) {
  const rounds = Math.max(0, ...matches.map((match) => match.round));
  const placed: Placed[] = [];
  const headings: { text: string; y: number }[] = [];
  let top = HEADING;
  for (const [bracket, text] of BANDS) {
    const columns = range(rounds).map((round) =>
      matches.filter((match) => match.bracket === bracket && match.round === round + 1),
    );
    const rows = Math.max(0, ...columns.map((column) => column.length));
    if (rows === 0) continue;
    if (text) {
      headings.push({ text, y: top });
      top += HEADING;
    }
    for (const [round, column] of (bracket ? untangled(columns) : columns).entries()) {
      const share = rows / column.length;
      placed.push(
        ...column.map((match, row) => ({ match, x: round * PITCH.x, y: top + ((row + 0.5) * share - 0.5) * PITCH.y })),
      );
    }
    top += rows * PITCH.y + 0.5;
  }
  const finals = matches.filter((match) => match.bracket === "final");
  placed.push(
    ...finals.map((match) => ({ match, x: (match.round - 1) * PITCH.x, y: (top + HEADING - BOX.height) / 2 })),
  );
  return { placed, headings, rounds, width: Math.max(rounds * PITCH.x - 2, BOX.width), height: top };
}

/** From each match to its winner's next. */
function connectors(placed: readonly Placed[]): string {
  const byRound = placed.toSorted((a, b) => a.match.round - b.match.round);
  return placed
    .map(({ match: { winner, round, bracket }, x, y }) => {
      const next =
        bracket &&
        winner !== null &&
        byRound.find(({ match }) => match.round > round && match.players.includes(winner));
      if (!next) return "";
      const [from, to, bend] = [y + BOX.height / 2, next.y + BOX.height / 2, next.x - 1.1];
      return `M${x + BOX.width} ${from}H${next.x - 2.2}C${bend} ${from} ${bend} ${to} ${next.x} ${to}`;
    })
    .join("");
}

/** Matches round by round: a drawn bracket in an elimination, and plain columns otherwise. */
export function Bracket({ contest: { players, matches }, onOpen }: ResultsProps) {
  const { placed, headings, rounds, width, height } = layOut(matches);
  const box = ({ match, x, y }: Placed) => (
    <button
      key={match.id}
      type="button"
      className={classes("bracket-match", match.state)}
      style={{ left: `${x}em`, top: `${y}em`, width: `${BOX.width}em`, height: `${BOX.height}em` }}
      aria-disabled={!match.game}
      onClick={() => match.game && onOpen(match)}
    >
      <span className="visually-hidden">
        Round {match.round}, {match.state}:{" "}
      </span>
      {match.players.map((player, side) => (
        <span key={player} className={classes("bracket-side", match.winner === player && "won")}>
          <bdi className="clip">{players[player]?.name}</bdi> <b>{match.game ? match.wins[side] : ""}</b>{" "}
        </span>
      ))}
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
          <span key={round} className="muted" style={{ left: `${round * PITCH.x}em` }}>
            {isFinal(round + 1) ? "Final" : `Round ${round + 1}`}
          </span>
        ))}
        {headings.map(({ text, y }) => (
          <strong key={text} style={{ top: `${y}em` }}>
            {text}
          </strong>
        ))}
        {placed.map(box)}
      </div>
    </Scroller>
  );
}
