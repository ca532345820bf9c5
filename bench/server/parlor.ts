/** Parlor's public API, as a bot would use it. */

import { once } from "node:events";
import WebSocket from "ws";
import { type Meter, pick, type Table } from "./load.ts";

export interface Guest {
  token: string;
  player: { id: string };
}
export interface Lobby {
  id: string;
  code: string;
  games: string[];
  players: unknown[];
  contest: { state: string; started_at: number; ended_at: number | null; matches: { id: string }[] } | null;
}
interface Game {
  id: string;
  version: number;
  moves: string[];
  legal: string[];
  turn: number | null;
  players: { id: string }[];
}

export async function call<T>(url: string, path: string, token = "", body?: object): Promise<T> {
  const response = await fetch(`${url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: body ? JSON.stringify(body) : null,
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return (await response.json()) as T;
}

/** Resolves once every command has been answered. */
export async function open(url: string, commands: object[]) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/v1/ws`, { perMessageDeflate: false });
  await once(socket, "open");
  await new Promise<void>((resolve) => {
    let unanswered = commands.length;
    const listener = (data: Buffer) => {
      if (!String(data).startsWith('{"type":"ok"') || --unanswered > 0) return;
      socket.off("message", listener);
      resolve();
    };
    socket.on("message", listener);
    for (const command of commands) socket.send(JSON.stringify(command));
  });
  return socket.on("error", () => {});
}

export type Kind = "bot" | "human";

export const newGuest = (url: string, name: string, kind: Kind = "bot") =>
  call<Guest>(url, "/guests", "", { name, kind });

/** Returns the token of a new account, whose address is its name at example.org. */
export async function signUp(url: string, name: string) {
  const form = { name, email: `${name}@example.org`, password: "long enough" };
  return (await call<Guest>(url, "/accounts", "", form)).token;
}

/** Two guests with a socket each in a new lobby, which `start` sets going. */
export async function seatTwo(url: string, settings: object, kind: Kind = "bot") {
  return seatAll(url, settings, [await newGuest(url, "first", kind), await newGuest(url, "second", kind)]);
}

/** The first of the players is the host. */
export async function seatAll(url: string, settings: object, players: Guest[]) {
  const host = players[0]?.token;
  const lobby = await call<Lobby>(url, "/lobbies", host, settings);
  const seats = [];
  for (const { token, player } of players) {
    await call(url, `/lobbies/${lobby.code}/join`, token, {});
    const socket = await open(url, [
      { type: "hello", token },
      { type: "play", lobby: lobby.id },
    ]);
    seats.push({ id: player.id, token, socket });
  }
  return { lobby, seats, start: () => call<Lobby>(url, `/lobbies/${lobby.id}/start`, host, {}) };
}

export function onGame(socket: WebSocket, listener: (game: Game) => void) {
  socket.on("message", (data) => {
    const message = JSON.parse(String(data));
    if (message.type === "error") throw new Error(message.error.message);
    if (message.type === "game") listener(message.game);
  });
}

export const isMover = (game: Game, id: string) => game.turn !== null && game.players[game.turn]?.id === id;

export const move = (socket: WebSocket, game: Game) =>
  socket.send(JSON.stringify({ type: "move", game: game.id, ply: game.moves.length, move: pick(game.legal) }));

/** Has each seat move as soon as it may, until the returned function is called. */
export function playAtOnce(seats: { id: string; socket: WebSocket }[], meter: Meter) {
  /** For each game, the move under way: its timer, and who made it in which version. */
  const sent = new Map<string, { timer: ReturnType<Meter["table"]>; mover: string; version: number }>();
  for (const { id, socket } of seats) {
    onGame(socket, (game) => {
      const last = sent.get(game.id);
      // A move is seen by whoever has the next one to make, or at the end, by the opponent.
      const isAwaited = game.turn === null ? last?.mover !== id : isMover(game, id);
      if (last && isAwaited && game.version > last.version) {
        last.timer.seen();
        sent.delete(game.id);
      }
      if (!isMover(game, id)) return;
      const timer = last?.timer ?? meter.table();
      sent.set(game.id, { timer, mover: id, version: game.version });
      timer.sent();
      move(socket, game);
    });
  }
  return () => {
    for (const { socket } of seats) socket.removeAllListeners("message").terminate();
  };
}

/** Everyone has a clock, too long to run out. */
const CLOCKS = { bot_move_time_ms: 30_000, move_time_ms: 30_000 };

export const parlorTable =
  (ruleset: string, kind: Kind = "bot", games = 10_000): Table =>
  async (url, meter) => {
    const { seats, start } = await seatTwo(url, { ruleset, games, ...CLOCKS }, kind);
    const stop = playAtOnce(seats, meter);
    await start();
    return stop;
  };

/** Each fourth table starts a rated round robin of eight bots, which has four games in play. */
export const ratedTournaments: Table = async (url, meter, index) => {
  if (index % 4 !== 0) return () => {};
  const bots = [];
  for (let number = 0; number < 8; number++) {
    const account = { name: "owner", email: `${index}-${number}@example.org`, password: "long enough" };
    const owner = await call<Guest>(url, "/accounts", "", account);
    bots.push(await call<Guest>(url, "/me/bots", owner.token, { name: `bot ${number}` }));
  }
  const { seats, start } = await seatAll(url, { ruleset: "tictactoe", games: 200, rated: true, ...CLOCKS }, bots);
  const stop = playAtOnce(seats, meter);
  await start();
  return stop;
};
