import type { Contest, Lobby, Member, RulesetInfo, Start } from "@wire";
import { isTournament } from "./contest";
import { usualLineup } from "./lineup";

export interface Rematch {
  players: Member[];
  /** It names no settings, so those that the lobby has for its next start apply. */
  start: Start;
}

type Seats = Pick<RulesetInfo, "fewest_seats" | "most_seats">;

/** The contest's players who are still here. In a single match, the first move passes on. */
function regulars(lobby: Lobby, contest: Contest): Member[] {
  const ids = [...new Set(contest.players.map((player) => player.id))];
  const present = ids.flatMap((id) => lobby.players.find((member) => member.id === id) ?? []);
  return isTournament(contest) ? present : [...present.slice(1), ...present.slice(0, 1)];
}

/** Those whom the lobby would start now, and who had no part in the contest. */
export function newcomers(lobby: Lobby, contest: Contest, seats: Seats): Member[] {
  const played = new Set(contest.players.map((player) => player.id));
  return usualLineup(lobby, seats.most_seats).filter((member) => !played.has(member.id));
}

/** The next start, for the contest's players and any who join them. Null if they are too few. */
export function rematch(lobby: Lobby, contest: Contest, seats: Seats, joining: Member[]): Rematch | null {
  const players = [...regulars(lobby, contest), ...joining];
  // The server seats strangers itself, so that neither can choose who moves first.
  if (lobby.strangers) return players.length === 2 ? { players, start: {} } : null;

  const wasShared = contest.players.length === 2 && contest.players[0]?.id === contest.players[1]?.id;
  const shared_screen = wasShared && players.length === 1 && joining.length === 0;
  if (!shared_screen && players.length < seats.fewest_seats) return null;
  return { players, start: { players: players.map((player) => player.id), shared_screen } };
}
