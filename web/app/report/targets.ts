import type { Lobby, NewReport, Player } from "@wire";

/** A name or a title that can be reported. */
export interface Target extends Pick<NewReport, "player" | "lobby"> {
  label: string;
}

type Bearer = Pick<Player, "id" | "name" | "house">;

/** Each of these players once, but for the house and the viewer. `lobby` is where they go by these names. */
export function namesOf(players: readonly Bearer[], viewer: string | undefined, lobby?: string): Target[] {
  const others = players.filter(({ id, house }) => !house && id !== viewer);
  const isFirst = (player: Bearer) => others.find(({ id }) => id === player.id) === player;
  return others.filter(isFirst).map(({ id, name }) => ({ label: `The name “${name}”`, player: id, lobby }));
}

/** A lobby's title, and the names of its players and its host. `played` are those of a game or contest in view. */
export function targetsIn(lobby: Lobby, viewer: string | undefined, played: readonly Bearer[] = []): Target[] {
  const hosts = lobby.host_deleted ? [] : [lobby.host];
  const names = namesOf([...played, ...lobby.players, ...hosts], viewer, lobby.id);
  if (!lobby.title || lobby.host.id === viewer) return names;
  return [{ label: `The title “${lobby.title}”`, lobby: lobby.id }, ...names];
}
