import { listed } from "@ui/text";
import type { GameRecord, Reason } from "@wire";

const CAUSES: Record<Exclude<Reason, "rules">, string> = {
  time: "did not move before the clock ran out",
  illegal: "answered with something that was no legal move",
  crash: "crashed, or quit without answering",
  resign: "resigned",
  abandoned: "left, or stayed away for too long",
};

/** Why a recorded game was lost other than by the rules. Null if it was not. */
export function forfeitReason({ players, moves, result }: GameRecord): string | null {
  if (!result || result.reason === "rules" || result.winner === null) return null;
  const losers = players.filter((_, seat) => seat !== result.winner).map(({ name }) => name);
  const when = moves.length === 0 ? "before the first move" : `after move ${moves.length}`;
  // At a larger table, a record has only the reason of the forfeit that ended the game.
  const who = losers.length === 1 ? losers[0] : "The last of them";
  return `${listed(losers)} forfeited, and the game ended ${when}. ${who} ${CAUSES[result.reason]}.`;
}
