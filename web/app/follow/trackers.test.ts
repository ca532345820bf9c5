import { configureStore } from "@reduxjs/toolkit";
import { CONTEST, LOBBY } from "@ui/samples";
import type { Game, Lobby, OwnLobby, Player } from "@wire";
import { beforeEach, expect, test } from "vitest";
import { following, tidingCame } from "../store/following";
import { GameTracker } from "./GameTracker";
import { LobbyTracker } from "./LobbyTracker";
import { byUrgency } from "./ownGames";
import type { Surroundings } from "./surroundings";

const ME: Player = { id: "me", name: "Me", kind: "human" };
const ANN: Player = { id: "ann", name: "Ann", kind: "human" };
const HOUSE: Player = { id: "house", name: "House", kind: "bot", house: "easy" };
const CLOCK = { move_time_ms: 1000, remaining_ms: 1000 };
const WON: Partial<Game> = { version: 9, turn: null, result: { winner: 0, ranks: [1, 2], reason: "rules" } };

/** Unless changed, a game against Ann in which it is her turn. */
function game(change: Partial<Game> = {}): Game {
  const usual: Partial<Game> = { id: "g", lobby: "l", version: 1, ruleset: "yahtzee", players: [ME, ANN], turn: 1 };
  return { ...usual, forfeits: [], autoplay: [], assisted: true, started_at: 0, ...change } as Game;
}

function lobby(rematch: number[], change: Partial<Lobby> = {}): Lobby {
  const players = [ME, ANN].map((player) => ({ ...player, away: false }));
  const contest = { ...CONTEST, players, rematch, ended_at: 1 };
  return { ...LOBBY, id: "l", host: ANN, players, contest, departures: [], ...change };
}

function scene() {
  const store = configureStore({ reducer: following.reducer });
  const server = { game: game() as Game | "gone" | null, lobby: lobby([]), own: [] as OwnLobby[] };
  const alerts: string[] = [];
  const around: Surroundings = {
    dispatch: store.dispatch,
    tell(tiding, { quietly }) {
      store.dispatch(tidingCame(tiding));
      if (!quietly) alerts.push(tiding.headline);
    },
    tellOfRemoval: (_, tiding) => around.tell(tiding, { quietly: false }),
    readGame: async () => server.game,
    readLobby: async () => server.lobby,
    readOwnLobbies: async () => server.own,
  };
  const lobbies = new LobbyTracker(ME.id, around);
  const games = new GameTracker(ME.id, around, (id) => lobbies.isGuestIn(id));
  const connect = (...sent: Game[]) => {
    games.onFollowing();
    for (const view of sent) games.onGame(view);
    return games.onCaughtUp();
  };
  const banners = () => store.getState().tidings.map(({ text }) => text);
  return { server, games, lobbies, connect, alerts, banners, inPlay: () => Object.keys(store.getState().games) };
}

beforeEach(() => localStorage.clear());

test("a start, a turn and a result are each told once", async () => {
  const { games, connect, alerts, banners } = scene();
  await connect();
  for (const change of [{}, {}, { version: 2, turn: 0 }, { version: 3, turn: 0 }, WON, WON]) games.onGame(game(change));
  expect(alerts).toEqual(["Your game has begun", "Your move", "Game over"]);
  expect(banners()).toEqual(["Yahtzee against Ann is over. You won."]);
});

test("a move takes the banner down, and an overtaken view does not put it back", async () => {
  const { games, connect, banners } = scene();
  await connect(game({ turn: 0 }));
  games.onGame(game({ version: 2 }));
  games.onGame(game({ turn: 0 }));
  expect(banners()).toEqual([]);
});

test("on arrival, only a turn against a person gets a banner, and nothing sounds", async () => {
  const { connect, alerts, banners } = scene();
  await connect(
    game({ id: "hers" }),
    game({ id: "mine", turn: 0 }),
    game({ id: "house", turn: 0, players: [ME, HOUSE] }),
    game({ id: "solo", turn: 0, players: [ME], assisted: false }),
    game({ id: "shared", players: [ME, ME] }),
  );
  expect(banners()).toEqual(["It is your turn in Yahtzee against Ann."]);
  expect(alerts).toEqual([]);
});

test("a game against the house is told if it has a clock, is in a tournament, or another host starts it", async () => {
  const { games, lobbies, connect, alerts } = scene();
  await connect();
  games.onGame(game({ id: "casual", players: [ME, HOUSE] }));
  expect(alerts).toHaveLength(0);
  games.onGame(game({ id: "clocked", players: [ME, HOUSE], clock: CLOCK }));
  games.onGame(game({ id: "tournament", players: [ME, HOUSE], assisted: false }));
  lobbies.onLobby(lobby([]));
  games.onGame(game({ id: "as a guest", players: [ME, HOUSE] }));
  expect(alerts).toHaveLength(3);
});

test("a game that is not sent again is asked about, until the server answers", async () => {
  const { server, connect, alerts, inPlay } = scene();
  await connect(game());
  server.game = null;
  await connect();
  expect(inPlay()).toEqual(["g"]);
  server.game = game(WON);
  await connect();
  expect(alerts).toEqual(["Game over"]);
  expect(inPlay()).toEqual([]);
});

test("a result that came while the tab was closed is told on the next visit only", async () => {
  await scene().connect(game());
  for (const told of [1, 0]) {
    const { server, connect, banners } = scene();
    server.game = game(WON);
    await connect();
    expect(banners()).toHaveLength(told);
  }
});

test("other people's games and old ones are no news", async () => {
  const { games, connect, banners, inPlay } = scene();
  await connect();
  games.onGame(game({ id: "watched", players: [ANN, HOUSE] }));
  games.onGame(game(WON));
  expect([...banners(), ...inPlay()]).toEqual([]);
});

test("an offer that is taken back just goes, and one's own is turned down aloud", async () => {
  const { server, lobbies, alerts, banners } = scene();
  for (const rematch of [[1], []]) {
    server.lobby = lobby(rematch);
    await lobbies.onNews("l");
  }
  expect(banners()).toEqual([]);
  await lobbies.onNews("l");
  expect(alerts).toEqual(["Rematch?", "No rematch"]);
});

test("a removal that was missed is found on catching up", async () => {
  const { server, lobbies, banners } = scene();
  lobbies.onLobby(lobby([]));
  server.lobby = lobby([], { players: [], departures: [{ player: ME.id, leaving: "banned" }] });
  await lobbies.onCaughtUp();
  expect(banners()).toEqual([expect.stringContaining("The host has banned you")]);
});

test("a host with no seat learns on catching up that an administrator closed the lobby", async () => {
  const { server, lobbies, banners } = scene();
  lobbies.onLobby(lobby([], { host: ME, players: [] }));
  server.lobby = lobby([], { host: ME, players: [], finished: true, sanction: "closed" });
  await lobbies.onCaughtUp();
  expect(banners()).toEqual([expect.stringContaining("An administrator has closed")]);
});

test("a host is told once of an unlisting, and then of newcomers again", async () => {
  const { server, lobbies, alerts } = scene();
  server.lobby = lobby([], { host: ME, contest: null, sanction: "unlisted" });
  await lobbies.onNews("l");
  await lobbies.onNews("l");
  expect(alerts).toEqual(["Your lobby was unlisted", "Someone has joined"]);
});

test("games are listed by how much they press", () => {
  const games = [
    game({ id: "waiting" }),
    game({ id: "house", turn: 0, players: [ME, HOUSE] }),
    game({ id: "turn", turn: 0 }),
    game({ id: "clock", turn: 0, clock: CLOCK }),
  ];
  expect(byUrgency(games, ME.id).map(({ id }) => id)).toEqual(["clock", "turn", "house", "waiting"]);
});
