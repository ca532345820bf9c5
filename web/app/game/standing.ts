import type { Action, Game } from "@wire";
import type { TimedAbsence } from "./useCompany";

type Seated = Pick<Game, "turn" | "result" | "forfeits" | "autoplay">;

export const hasForfeited = (game: Pick<Game, "forfeits">, seat: number) =>
  game.forfeits.some((forfeit) => forfeit.seat === seat);

/** Whether the server offers this action to any of these seats. */
export const mayDo = (game: Pick<Game, "actions">, mine: readonly number[], action: Action) =>
  mine.some((seat) => game.actions?.[seat]?.includes(action));

/** Whether the game waits for a move that the holder of these seats is to make themselves. */
export function waitsFor(game: Seated, mine: readonly number[]): boolean {
  const { turn } = game;
  if (turn === null || game.result || !mine.includes(turn)) return false;
  return !hasForfeited(game, turn) && game.autoplay[turn] === "off";
}

/** The seats of those who have left a table, stayed away from it, or handed their game over. */
export function playedByHouse(game: Seated, absences: readonly TimedAbsence[]): number[] {
  const isAtATable = game.autoplay.length > 2;
  const gone = absences.filter(({ rule, deadline }) => rule === "played_for" && deadline <= Date.now());
  return game.autoplay.flatMap((mode, seat) => {
    const hasLeft = isAtATable && hasForfeited(game, seat);
    const isHandedOver = mode === "game" && !game.result;
    return hasLeft || isHandedOver || gone.some((absence) => absence.seat === seat) ? seat : [];
  });
}
