import { type SeatRange, seatsTwo } from "@ui/game/scriptFacts";
import type { Format, Lobby, Member, Settings } from "@wire";

/** Who plays unless the host says otherwise: everyone, except that a host with two bots leaves the match to them. */
export function usualLineup({ players, host }: Pick<Lobby, "players" | "host">, mostSeats: number): Member[] {
  const others = players.filter((player) => player.id !== host.id);
  const twoBots = others.length === 2 && others.every((player) => player.kind === "bot" && !player.house);
  return twoBots && mostSeats === 2 ? others : players;
}

/** Too many for one game can still play a tournament, if the game is one for two. */
export function mayStart(players: number, seats: SeatRange): boolean {
  return players >= seats.fewest_seats && (players <= seats.most_seats || seatsTwo(seats));
}

/** What the server will make of so many players; null for a single match. */
export function formatFor(players: number, chosen: Format | null, mostSeats: number): Format | null {
  return players <= 2 ? null : (chosen ?? (mostSeats > 2 ? null : "round-robin"));
}

/** What a person with no clock is taken to spend on a move. */
const UNHURRIED_MS = 10_000;

/** The size of a tournament, and its length if every move takes its whole time. */
export function estimate(format: Format, players: readonly Member[], settings: Settings, movesAGame: number) {
  const field = players.length;
  const [pairs, doublings] = [Math.floor(field / 2), Math.ceil(Math.log2(field))];
  const { rounds, matches } = {
    "round-robin": { rounds: field - 1 + (field % 2), matches: (field * (field - 1)) / 2 },
    "double-elimination": { rounds: doublings + Math.ceil(Math.log2(doublings + 1)), matches: 2 * field - 2 },
    swiss: { rounds: doublings, matches: doublings * pairs },
  }[format];
  const waves = Math.max(rounds, Math.ceil(matches / Math.min(pairs, settings.concurrency ?? pairs)));
  const hasPeople = players.some((player) => player.kind === "human");
  const moveMs = hasPeople ? (settings.move_time_ms ?? UNHURRIED_MS) : settings.bot_move_time_ms;
  const { total_time_ms, increment_ms } = settings;
  const gameMs = total_time_ms ? 2 * total_time_ms + movesAGame * increment_ms : movesAGame * moveMs;
  return { rounds, matches, ms: waves * settings.games * gameMs };
}
