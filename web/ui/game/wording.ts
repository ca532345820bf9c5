import type { GameResult, Reason, Ruleset, State } from "@wire";
import { familyOf } from "../boards/families";

interface Told {
  ruleset: Ruleset;
  state: State;
  turn: number | null;
  result: GameResult | null;
  names: readonly string[];
  /** The seats that the viewer holds: none for a watcher, both at a shared screen. */
  mine?: readonly number[];
}

export const FORFEITS: Record<Reason, string> = {
  rules: "lost",
  time: "ran out of time",
  illegal: "made an illegal move",
  crash: "crashed",
  resign: "resigned",
  abandoned: "left the game",
};

/** One line: whose turn it is and what they may do, or who won and why. */
export function statusLine({ ruleset, state, turn, result, names, mine = [] }: Told): string {
  const family = familyOf(ruleset);
  const isYou = (seat: number) => mine.length === 1 && mine[0] === seat;
  if (!result) {
    if (turn === null) return "Over to chance…";
    if (isYou(turn)) return `Your move${family.prompt(state)}`;
    return `${names[turn]} to move${mine.includes(turn) ? family.prompt(state) : ""}`;
  }

  const { winner, reason, ranks } = result;
  if (names.length === 1 && reason === "rules") return `Finished${family.outcome(state, 0)}`;
  if (winner === null && reason === "abandoned") return "The game was called off";
  if (names.length === 1) return `${isYou(0) ? "You" : names[0]} ${FORFEITS[reason]}`;
  if (winner === null) return `A draw${reason === "rules" ? family.outcome(state, null) : ""}`;
  const wins = isYou(winner) ? "You win" : `${names[winner]} wins`;
  if (reason === "rules") return `${wins}${family.outcome(state, winner)}`;
  if (names.length > 2) return `${wins}: the others forfeited`;
  const loser = ranks.findIndex((rank) => rank > 1);
  return `${wins}: ${isYou(loser) ? "you" : names[loser]} ${FORFEITS[reason]}`;
}
