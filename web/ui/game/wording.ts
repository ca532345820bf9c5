import type { Forfeit, Game, GameResult, Reason, Remark, Ruleset, State } from "@wire";
import { familyOf } from "../boards/families";
import { scoresInWords } from "../boards/script/scores";
import { LEAVINGS } from "../lobby/leaving";

interface Ending extends Pick<Game, "ending" | "ended_by"> {
  result: GameResult | null;
  names: readonly string[];
  /** A record and a list of games do not have these. */
  forfeits?: readonly Forfeit[];
  remark?: Remark | null;
  failure?: string | null;
}

interface Told extends Ending {
  ruleset: Ruleset;
  state: State;
  turn: number | null;
  /** A script's, at the end. */
  scores?: readonly number[] | null;
  /** The seats that the viewer holds: none for a watcher, both at a shared screen. */
  mine?: readonly number[];
}

const FORFEITS: Record<Reason, string> = {
  rules: "lost",
  time: "ran out of time",
  illegal: "made an illegal move",
  crash: "crashed",
  resign: "resigned",
  // True of whoever stayed away, left or was removed, which the reason alone does not tell apart.
  abandoned: "dropped out",
};

/** What follows the name of a player who forfeited, or "you". */
export function forfeitText(
  { reason, leaving }: Pick<Forfeit, "reason" | "leaving">,
  subject: "they" | "you" = "they",
) {
  return leaving ? LEAVINGS[leaving][subject] : FORFEITS[reason];
}

/** The last seat left in a game that the others have forfeited, which wins only by making a move. */
export function awaitedSeat({ result, names, forfeits = [] }: Ending): number | null {
  if (result || forfeits.length === 0 || forfeits.length !== names.length - 1) return null;
  return names.findIndex((_, seat) => !forfeits.some((forfeit) => forfeit.seat === seat));
}

/** On the wire, players who agree to a draw have all resigned, and nobody has won. */
export function isAgreedDraw({ reason, winner, ranks }: GameResult): boolean {
  return reason === "resign" && winner === null && ranks.length > 1;
}

/** Why a game that the rules did not end has no winner. */
function noWinnerCause({ result, names, forfeits, remark, failure }: Ending): keyof typeof NO_WINNER {
  if (remark === "broken" || failure) return "broken";
  if (remark === "called_off") return "called off";
  if (remark === "no_show" || result?.reason !== "abandoned") return "forfeited";
  if (!forfeits) return "unknown";
  return forfeits.length < names.length ? "called off" : "forfeited";
}

const NO_WINNER = {
  broken: "Nobody wins: the game's script failed",
  "called off": "The game was called off",
  forfeited: "Nobody wins: every player forfeited",
  unknown: "Nobody wins: the game was not played out",
};

/** Who called the game off, or claimed it. Null if it ended in any other way. */
function endingLine({ ending, ended_by, names, mine = [] }: Told): string | null {
  if (ended_by == null) return null;
  const isYou = (seat: number) => mine.length === 1 && mine[0] === seat;
  const actor = isYou(ended_by) ? "You" : names[ended_by];
  const absentee = isYou(1 - ended_by) ? "you" : names[1 - ended_by];
  // At a shared screen the seat says nothing of who tapped.
  if (ending === "aborted") return mine.length > 1 ? NO_WINNER["called off"] : `${actor} called the game off`;
  if (ending === "deserted") return `${actor} called the game off: ${absentee} stayed away`;
  if (ending === "claimed") return `${actor} ${isYou(ended_by) ? "win" : "wins"}: ${absentee} stayed away`;
  return null;
}

/** One line: whose turn it is and what they may do, or who won and why. */
export function statusLine(told: Told): string {
  const { ruleset, state, turn, result, names, forfeits = [], mine = [] } = told;
  const family = familyOf(ruleset);
  const isYou = (seat: number) => mine.length === 1 && mine[0] === seat;
  if (!result) {
    const awaited = awaitedSeat(told);
    if (awaited !== null && !isYou(awaited)) return `${names[awaited]} must move to take the game`;
    if (turn === null) return "Over to chance…";
    if (isYou(turn) && turn === awaited) return "Your move: any move takes the game";
    if (isYou(turn) && !forfeits.some(({ seat }) => seat === turn)) return `Your move${family.prompt(state)}`;
    if (isYou(turn)) return "The house moves for you";
    return `${names[turn]} to move${mine.includes(turn) ? family.prompt(state) : ""}`;
  }

  const byPlayer = endingLine(told);
  if (byPlayer) return byPlayer;
  if (isAgreedDraw(result) && told.remark !== "no_show") return "A draw, by agreement";

  const { winner, reason, ranks } = result;
  const outcome = (seat: number | null) =>
    told.scores
      ? scoresInWords(told.scores, seat ?? ranks.indexOf(1), seat === null)
      : family.outcome(state, seat, ranks);
  const forfeited = (seat: number, you: string) => {
    const forfeit = forfeits.find((it) => it.seat === seat) ?? { reason };
    return isYou(seat) ? `${you} ${forfeitText(forfeit, "you")}` : `${names[seat]} ${forfeitText(forfeit)}`;
  };
  if (names.length === 1) {
    if (reason === "rules") return `Finished${outcome(0)}`;
    const cause = noWinnerCause(told);
    return cause === "forfeited" ? forfeited(0, "You") : NO_WINNER[cause];
  }
  if (winner === null) {
    return reason === "rules" ? `A draw${outcome(null)}` : NO_WINNER[noWinnerCause(told)];
  }
  const wins = isYou(winner) ? "You win" : `${names[winner]} wins`;
  if (reason === "rules") return `${wins}${outcome(winner)}`;
  if (names.length > 2) return `${wins}: the others forfeited`;
  const loser = ranks.findIndex((rank) => rank > 1);
  return `${wins}: ${forfeited(loser, "you")}`;
}

const NO_WINNER_IN_BRIEF = {
  broken: "Script failed",
  "called off": "Called off",
  forfeited: "No-show",
  unknown: "No winner",
};

/** A result in a few words, for a list of games. */
export function resultInBrief(ending: Ending & { result: GameResult }): string {
  const { names } = ending;
  const { winner, reason } = ending.result;
  if (names.length === 1 && reason === "rules") return "Finished";
  if (names.length === 1 && noWinnerCause(ending) === "forfeited") return `${names[0]} ${FORFEITS[reason]}`;
  if (isAgreedDraw(ending.result) && ending.remark !== "no_show") return "Draw by agreement";
  if (winner === null) return reason === "rules" ? "Draw" : NO_WINNER_IN_BRIEF[noWinnerCause(ending)];
  if (reason === "rules" || names.length !== 2) return `${names[winner]} won`;
  return `${names[winner]} won: ${names[1 - winner]} ${FORFEITS[reason]}`;
}

/** "game 2" of a match of `games`, and past those "tie-break game 1". */
export function gameName(number: number, games: number): string {
  return number > games ? `tie-break game ${number - games}` : `game ${number}`;
}
