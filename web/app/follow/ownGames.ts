import { listed } from "@ui/text";
import type { Game, Player } from "@wire";

/** What a game means to one player. */

export const seatOf = (game: Game, player: string) => game.players.findIndex(({ id }) => id === player);

const rivalsOf = (game: Game, player: string) => game.players.filter(({ id }) => id !== player);

export function isTurnOf(game: Game, player: string): boolean {
  const { turn } = game;
  if (turn === null || game.result || game.players[turn]?.id !== player) return false;
  const hasForfeited = game.forfeits.some(({ seat }) => seat === turn);
  return !hasForfeited && game.autoplay[turn] !== "game";
}

/** Whether staying away costs anybody anything. A casual game alone or against the house can wait for ever. */
export function isPressing(game: Game, player: string): boolean {
  const rivals = rivalsOf(game, player);
  if (rivals.length === 0) return false;
  const isRatedOrInTournament = !game.assisted;
  return rivals.some(({ house }) => !house) || isRatedOrInTournament || !!game.clock;
}

/** "against Ann and Bob". */
export function companyOf(game: Game, player: string, nameOf = (rival: Player) => rival.name): string {
  const names = rivalsOf(game, player).map(nameOf);
  if (names.length > 0) return `against ${listed(names)}`;
  return game.players.length > 1 ? "at a shared screen" : "on your own";
}

/** Their turn first, a running clock before none, people before the house, and then the newest. */
export function byUrgency(games: readonly Game[], player: string): Game[] {
  const urgency = (game: Game) => {
    const pressing = Number(isPressing(game, player));
    return isTurnOf(game, player) ? 2 + pressing + Number(!!game.clock) : pressing;
  };
  return games.toSorted((one, other) => urgency(other) - urgency(one) || other.started_at - one.started_at);
}
