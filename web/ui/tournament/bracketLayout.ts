import type { Bye, Match } from "@wire";
import { range } from "../text";
import { decisionLabel } from "./decisions";

/** In em, so that the drawing grows with the type on a projector. */
export const BOX_WIDTH = 11;
export const COLUMN = 13.2;
export const BYE_HEIGHT = 1.8;
const BOX_HEIGHT = 3.6;
/** The line on which a box says what settled its match. */
const CAPTION = 1.3;
const GAP = 0.6;
const HEADING = 2;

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

export const leftOf = (round: number) => (round - 1) * COLUMN;

export const heightOf = (match: Match) => BOX_HEIGHT + (decisionLabel(match) ? CAPTION : 0);

/** Puts each round in the order of the matches that its winners go on to, so that few lines cross. */
function untangled(columns: Match[][]): Match[][] {
  return columns.reduceRight<Match[][]>((later, column) => {
    const onward = later.flat();
    const place = ({ winner }: Match) => onward.findIndex((next) => winner !== null && next.players.includes(winner));
    return [column.toSorted((a, b) => place(a) - place(b))].concat(later);
  }, []);
}

/** A column for each round, a band for each bracket with the final between the two, and the byes below. */
export function layOut(matches: readonly Match[], byes: readonly Bye[]) {
  const rounds = Math.max(0, ...matches.map((match) => match.round));
  const pitch = Math.max(BOX_HEIGHT, ...matches.map(heightOf)) + GAP;
  const placed: Placed[] = [];
  const headings: { text: string; y: number }[] = [];
  let top = HEADING;
  const addHeading = (text: string) => {
    headings.push({ text, y: top });
    top += HEADING;
  };

  for (const [bracket, text] of BANDS) {
    const columns = range(rounds).map((round) =>
      matches.filter((match) => match.bracket === bracket && match.round === round + 1),
    );
    const rows = Math.max(0, ...columns.map((column) => column.length));
    if (rows === 0) continue;
    if (text) addHeading(text);
    for (const column of bracket ? untangled(columns) : columns) {
      const share = (rows / column.length) * pitch;
      placed.push(...column.map((match, row) => ({ match, x: leftOf(match.round), y: top + (row + 0.5) * share })));
    }
    top += rows * pitch + 0.5;
  }

  const finals = matches.filter((match) => match.bracket === "final");
  placed.push(...finals.map((match) => ({ match, x: leftOf(match.round), y: (top + HEADING) / 2 })));

  if (byes.length > 0) addHeading("Byes");
  const resting = byes.map((bye) => {
    const row = byes.filter(({ round }) => round === bye.round).indexOf(bye);
    return { bye, top: top + row * (BYE_HEIGHT + GAP) };
  });
  const height = Math.max(top, ...resting.map((it) => it.top + BYE_HEIGHT + GAP));
  return { placed, resting, headings, rounds, width: Math.max(rounds * COLUMN - 2, BOX_WIDTH), height };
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
