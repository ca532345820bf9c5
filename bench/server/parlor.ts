/** Parlor's public API, as a bot would use it. */

import { once } from "node:events";
import WebSocket from "ws";
import { pick, type Table } from "./load.ts";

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

/** Two guests with a socket each in a new lobby, which `start` sets going. */
export async function seatTwo(url: string, settings: object) {
  const guest = (name: string) => call<Guest>(url, "/guests", "", { name, kind: "bot" });
  const guests = [await guest("first"), await guest("second")] as const;
  const lobby = await call<Lobby>(url, "/lobbies", guests[0].token, settings);
  const seats = [];
  for (const { token, player } of guests) {
    await call(url, `/lobbies/${lobby.code}/join`, token, {});
    const socket = await open(url, [
      { type: "hello", token },
      { type: "play", lobby: lobby.id },
    ]);
    seats.push({ id: player.id, token, socket });
  }
  return { lobby, seats, start: () => call<Lobby>(url, `/lobbies/${lobby.id}/start`, guests[0].token, {}) };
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

export const parlorTable =
  (ruleset: string, games = 10_000): Table =>
  async (url, meter) => {
    const { seats, start } = await seatTwo(url, { ruleset, games, bot_move_time_ms: 30_000 });
    const timer = meter.table();
    for (const { id, socket } of seats) {
      onGame(socket, (game) => {
        if (game.moves.length > 0 && game.players[game.moves.length % 2]?.id === id) timer.seen();
        if (!isMover(game, id)) return;
        timer.sent();
        move(socket, game);
      });
    }
    await start();
    return () => {
      for (const { socket } of seats) socket.removeAllListeners("message").terminate();
    };
  };
