import type { Contest, Lobby, Start } from "@wire";

export const isLive = (contest: Contest | null) =>
  !!contest && contest.state !== "finished" && contest.state !== "stopped";

export const isTournament = (contest: Contest | null) => !!contest?.settings.format;

/** Names a lobby's latest start among the places that a viewer has visited. */
export const contestKey = (lobby: Lobby) => `${lobby.id}/${lobby.contest?.number}`;

/** The game that a player has in play. */
export function gameOf(contest: Contest | null, player: string | undefined): string | null {
  const isTheirs = (index: number) => contest?.players[index]?.id === player;
  return contest?.matches.find((match) => match.state === "playing" && match.players.some(isTheirs))?.game ?? null;
}

/** The latest start once more, for those still here. In a single match, the first move passes on. */
export function rematch(lobby: Lobby, contest: Contest): Start {
  const ids = [...new Set(contest.players.map((player) => player.id))];
  const present = ids.filter((id) => lobby.players.some((member) => member.id === id));
  const players = isTournament(contest) ? present : [...present.slice(1), ...present.slice(0, 1)];
  return { ...contest.settings, players, shared_screen: ids.length < contest.players.length };
}
