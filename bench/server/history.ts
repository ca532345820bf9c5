/** Every reading route with ten thousand stored games, and with a million. */

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Meter } from "./load.ts";
import { call, isMover, type Lobby, move, onGame, parlorTable, seatTwo } from "./parlor.ts";
import { here, many, newDatabase, quantile, startParlor } from "./process.ts";

async function playTenThousand(db: string) {
  const { url, stop } = await startParlor(db);
  await many(199, (index) => parlorTable("tictactoe", 50)(url, new Meter(), index));
  const { seats, start } = await seatTwo(url, { ruleset: "tictactoe", games: 50, listed: true });
  for (const { id, socket } of seats) onGame(socket, (game) => isMover(game, id) && move(socket, game));
  const { id } = await start();
  while (!(await (await fetch(`${url}/metrics`)).text()).includes("parlor_games_finished_total 10000"))
    await sleep(200);
  const lobby = await call<Lobby>(url, `/lobbies/${id}`);
  await stop();
  const { id: player, token } = seats[0] ?? { id: "", token: "" };
  const routes = {
    me: "/me",
    profile: `/players/${player}`,
    "my games": `/players/${player}/games`,
    "my games, filtered": `/players/${player}/games?outcome=draw`,
    rankings: "/rankings/tictactoe",
    "listed lobbies": "/lobbies",
    "quick match": "/quick-match",
    lobby: `/lobbies/${lobby.code}`,
    stats: `/lobbies/${id}/stats`,
    records: `/lobbies/${id}/records`,
    standings: `/lobbies/${id}/standings.csv`,
    match: `/matches/${lobby.contest?.matches[0]?.id}`,
    game: `/games/${lobby.games[7]}`,
    analysis: `/games/${lobby.games[7]}/analysis`,
  };
  return { routes, token };
}

async function measure(db: string, routes: Record<string, string>, token: string) {
  const began = performance.now();
  const server = await startParlor(db);
  const figures: Record<string, number> = { "start, ms": performance.now() - began };
  const time = async (name: string, job: () => Promise<unknown>) => {
    const times = [];
    for (let repeat = 0; repeat < 150; repeat++) {
      const sent = performance.now();
      await job();
      times.push(performance.now() - sent);
    }
    figures[`${name}, ms`] = quantile(times, 0.5);
  };
  for (const [name, path] of Object.entries(routes)) {
    await time(name, async () => {
      const response = await fetch(`${server.url}/api/v1${path}`, { headers: { authorization: `Bearer ${token}` } });
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      await response.text();
    });
  }
  await time("make a lobby, join, start", async () =>
    (await seatTwo(server.url, { ruleset: "uttt", bot_move_time_ms: 1e9 })).start(),
  );
  figures["memory, MiB"] = server.memoryMiB();
  await server.stop();
  return figures;
}

export async function history() {
  const db = newDatabase();
  const { routes, token } = await playTenThousand(db);
  const small = await measure(db, routes, token);
  execFileSync("python3", [here("multiply.py"), db, "100"]);
  const large = await measure(db, routes, token);
  const row = (few: number, many = 0) => ({
    "10,000": +few.toFixed(2),
    "1,000,000": +many.toFixed(2),
    ratio: +(many / few).toFixed(2),
  });
  console.table(Object.fromEntries(Object.entries(small).map(([name, few]) => [name, row(few, large[name])])));
}
