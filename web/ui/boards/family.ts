import type { Picture, Player, Ruleset, State } from "@wire";
import type { ComponentType } from "react";
import type { MarkName } from "./Mark";

/** What a small picture of a game needs. */
export interface PictureProps<S = State> {
  state: S;
  /** Every entry so far, chance included. */
  moves: readonly string[];
  turn: number | null;
  /** By seat. */
  marks: readonly MarkName[];
  /** What a script has drawn of this position. */
  picture?: Picture | null;
}

export interface BoardProps<S = State> extends PictureProps<S> {
  /** By seat. */
  names: readonly string[];
  /** By seat, for a board that lists names to mark the guests among them. */
  players?: readonly Pick<Player, "guest">[];
  /** The seats that the viewer holds. */
  mine?: readonly number[];
  /** The seats that the house plays for, because their players have gone. */
  housePlayed?: readonly number[];
  /** The game has ended here, which a position does not show after a forfeit. */
  over?: boolean;
  /** The moves on offer: empty unless the viewer may move now. */
  legal: readonly string[];
  /** A move to point out, from a hint or an analysis. */
  suggestion?: string | null;
  /** A move that has been sent and not yet answered. */
  pending?: string | null;
  onMove: (move: string) => void;
}

export interface Variant {
  ruleset: Ruleset;
  /** Its full name, and its name among the family's other variants. */
  title: string;
  label: string;
  /** What it adds to the family's rules. */
  rule?: string;
}

/** How the games of a ruleset are drawn and worded. */
export interface Presentation<S = State> {
  /** Whether seats are drawn as X and O. */
  marked: boolean;
  /** The chance entry that opens a game, where its creator may choose it. */
  opening?: { label: string; entry: (typed: string) => string };
  /** How many random moves usually open a game between bots. A game of chance needs none. */
  openingPlies?: number;
  /** Roughly how many moves two players make in a game, for estimates of time. */
  typicalMoves: number;
  Board: ComponentType<BoardProps<S>>;
  Picture: ComponentType<PictureProps<S>>;
  /** What follows "Your move": ", in the top-left board". */
  prompt: (state: S) => string;
  /** A move or a chance entry as people say it, counting from 1. */
  describe: (move: string) => string;
  /** How a game that ran its course was decided: " with three in a row". */
  outcome: (state: S, winner: number | null, ranks?: readonly number[]) => string;
}

/** The built-in rulesets that share a board, with all that the app says about them. */
export interface Family<S = State> extends Presentation<S> {
  title: string;
  blurb: string;
  variants: readonly [Variant, ...Variant[]];
  rules: readonly string[];
  /** Its picture on the home page. */
  Cover: ComponentType;
}

/** The server pairs each ruleset with its own state, which the wire type does not record. */
export function defineFamily<S extends State>(family: Family<S>): Family {
  return family as unknown as Family;
}
