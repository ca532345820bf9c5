import type { Bye, Match } from "@wire";
import { range } from "../text";
import { decisionLabel, type Scripted } from "./decisions";

/** In em, so that the drawing grows with the type on a projector. */
export const BOX_WIDTH = 11;
export const COLUMN = 13.2;
export const BYE_HEIGHT = 1.8;
const BOX_HEIGHT = 3.6;
/** The line on which a box says what settled its match. */
const CAPTION = 1.3;
const GAP = 0.6;
const HEADING = 2;

/** More rounds than this, side by side, are too small to read on a projector. */
const MOST_COLUMNS = 8;

const BANDS = [
  ["winners", "Winners' bracket"],
  ["losers", "Losers' bracket"],
  [null, ""],
] as const;

export interface Placed {
  match: Match;
  x: number;
  /** The middle of its box. */
  y: number;
}

/** Rounds that are drawn side by side. */
export interface Strip {
  firstRound: number;
  /** The same in every strip, so that all are drawn to one scale. */
  columns: number;
}

/** Folds a long contest into strips of equal width, to go one below the other. */
export function stripsOf(rounds: number): Strip[] {
  const strips = Math.ceil(rounds / MOST_COLUMNS);
  const columns = Math.ceil(rounds / strips);
  return range(strips).map((strip) => ({ firstRound: strip * columns + 1, columns }));
}

export const leftOf = (round: number, { firstRound }: Strip) => (round - firstRound) * COLUMN;

export const lastRound = (matches: readonly Match[]) => Math.max(0, ...matches.map((match) => match.round));

/** What a box's score does not tell. */
export function captionOf(match: Match, contest: Scripted = {}): string | undefined {
  if (match.state === "playing") return "In play";
  if (match.decision === "games" && match.winner === null) return "Drawn";
  return decisionLabel(match, contest);
}

export const heightOf = (match: Match) => BOX_HEIGHT + (captionOf(match) ? CAPTION : 0);

/** Puts each round in the order of the matches that its winners go on to, so that few lines cross. */
function untangled(columns: Match[][]): Match[][] {
  return columns.reduceRight<Match[][]>((later, column) => {
    const onward = later.flat();
    const place = ({ winner }: Match) => onward.findIndex((next) => winner !== null && next.players.includes(winner));
    return [column.toSorted((a, b) => place(a) - place(b))].concat(later);
  }, []);
}

/** A column for each round, a band for each bracket with the final between the two, and the byes below. */
export function layOut(allMatches: readonly Match[], allByes: readonly Bye[], strip: Strip) {
  const isHere = ({ round }: Match | Bye) => round >= strip.firstRound && round < strip.firstRound + strip.columns;
  const matches = allMatches.filter(isHere);
  const byes = allByes.filter(isHere);
  const rounds = range(strip.columns)
    .map((column) => strip.firstRound + column)
    .filter((round) => round <= lastRound(allMatches));
  const pitch = Math.max(BOX_HEIGHT, ...matches.map(heightOf)) + GAP;
  const placed: Placed[] = [];
  const headings: { text: string; y: number }[] = [];
  let top = HEADING;
  const addHeading = (text: string) => {
    headings.push({ text, y: top });
    top += HEADING;
  };

  for (const [bracket, text] of BANDS) {
    const columns = rounds.map((round) =>
      matches.filter((match) => match.bracket === bracket && match.round === round),
    );
    const rows = Math.max(0, ...columns.map((column) => column.length));
    if (rows === 0) continue;
    if (text) addHeading(text);
    for (const column of bracket ? untangled(columns) : columns) {
      const share = (rows / column.length) * pitch;
      placed.push(
        ...column.map((match, row) => ({ match, x: leftOf(match.round, strip), y: top + (row + 0.5) * share })),
      );
    }
    top += rows * pitch + 0.5;
  }

  const finals = matches.filter((match) => match.bracket === "final");
  // A final may have its strip to itself.
  if (finals.length > 0) top = Math.max(top, HEADING + pitch);
  placed.push(...finals.map((match) => ({ match, x: leftOf(match.round, strip), y: (top + HEADING) / 2 })));

  if (byes.length > 0) addHeading("Byes");
  const resting = byes.map((bye) => {
    const row = byes.filter(({ round }) => round === bye.round).indexOf(bye);
    return { bye, top: top + row * (BYE_HEIGHT + GAP) };
  });
  const height = Math.max(top, ...resting.map((it) => it.top + BYE_HEIGHT + GAP));
  return { placed, resting, headings, rounds, width: strip.columns * COLUMN - 2, height };
}

/** From each match to its winner's next. */
export function connectors(placed: readonly Placed[]): string {
  const byRound = placed.toSorted((a, b) => a.match.round - b.match.round);
  return placed
    .map(({ match: { winner, round, bracket }, x, y }) => {
      if (!bracket || winner === null) return "";
      const next = byRound.find(({ match }) => match.round > round && match.players.includes(winner));
      if (!next) return "";
      const bend = next.x - 1.1;
      return `M${x + BOX_WIDTH} ${y}H${next.x - 2.2}C${bend} ${y} ${bend} ${next.y} ${next.x} ${next.y}`;
    })
    .join("");
}
