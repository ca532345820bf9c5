import type { Contest, Lobby, Member, RulesetInfo, Start } from "@wire";
import { isTournament } from "./contest";
import { mayStart, usualLineup } from "./lineup";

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

/** The next start, for the contest's players and any who join them. Null if the game cannot take so many, or so few. */
export function rematch(lobby: Lobby, contest: Contest, seats: Seats, joining: Member[]): Rematch | null {
  const players = [...regulars(lobby, contest), ...joining];
  const wasShared = contest.players.length === 2 && contest.players[0]?.id === contest.players[1]?.id;
  const shared_screen = wasShared && players.length === 1 && joining.length === 0;
  if (!shared_screen && !mayStart(players.length, seats)) return null;
  return { players, start: { players: players.map((player) => player.id), shared_screen } };
}

/** The settings that change how a single match is played. */
const TERMS = [
  "games",
  "move_time_ms",
  "bot_move_time_ms",
  "total_time_ms",
  "increment_ms",
  "on_timeout",
  "opening",
  "mark",
  "rated",
] as const;

/** Whether the lobby's next start would differ from a rematch, which keeps the contest's own settings. */
export function hasNewSettings(lobby: Lobby, contest: Contest): boolean {
  return TERMS.some((term) => String(lobby.settings[term]) !== String(contest.settings[term]));
}

/** Whether this viewer can ask for a rematch of the contest, once it is over. */
export function mayAskForRematch(lobby: Lobby, contest: Contest, viewer: string | undefined): boolean {
  const { players } = contest;
  const areAllHere = players.every(({ id }) => lobby.players.some((member) => member.id === id));
  if (lobby.finished || isTournament(contest) || !areAllHere || !players.some(({ id }) => id === viewer)) return false;
  // A host with no person to ask simply starts again.
  const hasPeopleToAsk = players.some(({ id, kind }) => kind === "human" && id !== viewer);
  return hasPeopleToAsk || lobby.strangers || viewer !== lobby.host.id;
}

/** Where a rematch stands for this viewer. Bots are always willing. */
export function rematchOffers({ players, rematch: asked }: Contest, viewer: string | undefined) {
  const others = players.flatMap((player, index) =>
    player.kind === "human" && player.id !== viewer ? { ...player, hasAsked: asked.includes(index) } : [],
  );
  return {
    hasAsked: asked.some((index) => players[index]?.id === viewer),
    offerers: others.filter((player) => player.hasAsked),
    awaited: others.filter((player) => !player.hasAsked),
  };
}
