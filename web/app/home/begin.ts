import type { Level, Lobby, NewLobby, Ruleset, Start } from "@wire";
import { lobbies } from "../net/commands";
import { ensurePlayer } from "../store/identity";

/** Where to go once a lobby has been started. */
export function startedPath(lobby: Lobby): string {
  const game = lobby.games.at(-1);
  return game ? `/game/${game}` : `/lobby/${lobby.id}`;
}

export async function createMatch(lobby: NewLobby): Promise<string> {
  await ensurePlayer();
  return `/lobby/${(await lobbies.create(lobby)).id}`;
}

interface Table {
  level: Level;
  /** How many house players to seat; none for solo play. */
  opponents: number;
  /** The visitor's seat. */
  seat: number;
}

/** Seats the visitor with the house in a new lobby, and starts the game. Resolves to its path. */
export async function playHouse(
  wanted: NewLobby,
  { level, opponents, seat }: Table,
  start: Start = {},
): Promise<string> {
  const me = await ensurePlayer();
  const { id } = await lobbies.create(wanted);
  let lobby = await lobbies.join(id);
  for (let added = 0; added < opponents; added++) lobby = await lobbies.addHouse(id, level);
  const players = lobby.players.filter((player) => player.house).map((player) => player.id);
  return startedPath(await lobbies.start(id, { ...start, players: players.toSpliced(seat, 0, me.id) }));
}

export async function seekStranger(ruleset: Ruleset, rated = false): Promise<string> {
  await ensurePlayer();
  const lobby = await lobbies.quickMatch({ ruleset, rated });
  return lobby.waiting ? `/lobby/${lobby.id}` : startedPath(lobby);
}
