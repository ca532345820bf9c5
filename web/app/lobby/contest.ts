import type { Contest } from "@wire";

export const isLive = (contest: Contest | null) =>
  !!contest && contest.state !== "finished" && contest.state !== "stopped";

export const isTournament = (contest: Contest | null) => !!contest?.settings.format;

/** What people call it. */
export const contestNoun = (contest: Contest | null) => (isTournament(contest) ? "tournament" : "match");

/** The lasting address of a contest, which also names it among the places that a viewer has visited. */
export const contestPath = (lobby: string, number: number) => `/tournament/${lobby}?contest=${number}`;

/** Whether a player is in a contest that is under way, and has not gone from it. */
export function isContending(contest: Contest | null, player: string): boolean {
  if (!contest || !isLive(contest)) return false;
  const hasGone = contest.departures.some((departure) => departure.player === player);
  return !hasGone && contest.players.some(({ id }) => id === player);
}

/** The game that a player has in play. */
export function gameOf(contest: Contest | null, player: string | undefined): string | null {
  const isTheirs = (index: number) => contest?.players[index]?.id === player;
  return contest?.matches.find((match) => match.state === "playing" && match.players.some(isTheirs))?.game ?? null;
}
