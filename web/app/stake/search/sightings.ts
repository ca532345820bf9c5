// Storage holds only a creator's latest game. These tell, with no logs, whether two looks at it saw the same one.
import type { StakedGame } from "../games";

/** A creator's stored game as of a block. */
export interface Sighting {
  block: number;
  game: StakedGame | null;
  /** How many transactions the creator had sent. Null for an account with code, whose count proves nothing. */
  nonce: number | null;
}

/** The transactions that a game took from its creator, after the one that created it. */
export function creatorTransactions(game: StakedGame): number {
  return game.phase === "cancelled" ? 1 : Math.ceil(game.cells.length / 2);
}

/** True only when it is certain that no game was created between the two. */
export function isSameGame(earlier: Sighting, later: Sighting): boolean {
  if (!later.game) return false;
  // Every move sets the deadline afresh, so one that stands means that nothing has happened.
  if (later.game.phase === "playing" && later.game.deadline === earlier.game?.deadline) return true;
  if (earlier.nonce === null || later.nonce === null) return false;
  // A new game would have taken one transaction more: its creation.
  return later.nonce - earlier.nonce <= creatorTransactions(later.game);
}
