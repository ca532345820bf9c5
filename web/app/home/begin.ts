import type { Lobby, Me, NewLobby, Ruleset, Start } from "@wire";
import { signInPath } from "../account/returning";
import { lobbies } from "../net/commands";
import { ensurePlayer } from "../store/identity";
import { keepPlan, type Plan, type Table } from "./plan";

/** Where to go once a lobby has been started. */
export function startedPath(lobby: Lobby): string {
  const game = lobby.games.at(-1);
  return game ? `/game/${game}` : `/lobby/${lobby.id}`;
}

async function startWithHouse(me: Me, wanted: NewLobby, { level, opponents, seat }: Table, start: Start) {
  const { id } = await lobbies.create(wanted);
  let lobby = await lobbies.join(id);
  for (let added = 0; added < opponents; added++) lobby = await lobbies.addHouse(id, level);
  const players = lobby.players.filter((player) => player.house).map((player) => player.id);
  return lobbies.start(id, { ...start, players: players.toSpliced(seat, 0, me.id) });
}

/** Resolves to the path to go to, which is that of signing in if the site asks for it first. */
export async function begin(plan: Plan): Promise<string> {
  const me = await ensurePlayer();
  if (!me) {
    keepPlan(plan);
    return signInPath("/begin");
  }
  switch (plan.kind) {
    case "match":
      return `/lobby/${(await lobbies.create(plan.lobby)).id}`;
    case "house":
      return startedPath(await startWithHouse(me, plan.lobby, plan.table, plan.start));
    case "stranger": {
      const lobby = await lobbies.quickMatch({ ruleset: plan.ruleset, rated: plan.rated });
      return lobby.waiting ? `/lobby/${lobby.id}` : startedPath(lobby);
    }
  }
}

export const createMatch = (lobby: NewLobby) => begin({ kind: "match", lobby });

/** Seats the visitor with the house in a new lobby, and starts the game. */
export const playHouse = (lobby: NewLobby, table: Table, start: Start = {}) =>
  begin({ kind: "house", lobby, table, start });

export const seekStranger = (ruleset: Ruleset, rated = false) => begin({ kind: "stranger", ruleset, rated });
