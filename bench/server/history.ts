/** Every reading route with ten thousand stored games, and with a million. */

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Meter } from "./load.ts";
import { call, isMover, type Lobby, move, onGame, parlorTable, seatTwo } from "./parlor.ts";
import { here, many, newDatabase, PARLOR, quantile, startParlor } from "./process.ts";

async function playTenThousand(db: string) {
  const { url, stop } = await startParlor(db);
  await many(199, (index) => parlorTable("tictactoe", "bot", 50)(url, new Meter(), index));
  const { seats, start } = await seatTwo(url, { ruleset: "tictactoe", games: 50, listed: true });
  for (const { id, socket } of seats) onGame(socket, (game) => isMover(game, id) && move(socket, game));
  const { id } = await start();
  while (!(await (await fetch(`${url}/metrics`)).text()).includes("parlor_games_finished_total 10000"))
    await sleep(200);
  const { id: player, token } = seats[0] ?? { id: "", token: "" };
  const lobby = await call<Lobby>(url, `/lobbies/${id}`, token);
  await stop();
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

/** The median time of a job on each of two things, which take turns so that drift affects both alike. */
async function medianTimes<T>(things: T[], repeats: number, job: (thing: T) => Promise<unknown>) {
  const times = things.map(() => [] as number[]);
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [index, thing] of things.entries()) {
      const began = performance.now();
      await job(thing);
      times[index]?.push(performance.now() - began);
    }
  }
  return times.map((each) => quantile(each, 0.5));
}

export async function history() {
  const databases = [newDatabase(), newDatabase()] as const;
  const { routes, token } = await playTenThousand(databases[0]);
  execFileSync(PARLOR, ["backup", "--db", ...databases]);
  execFileSync("python3", [here("multiply.py"), databases[1], "100"]);
  execFileSync("sync", [databases[1]]);

  const figures: Record<string, number[]> = {};
  figures["start and stop, ms"] = await medianTimes([...databases], 9, async (db) => (await startParlor(db)).stop());
  const servers = await Promise.all(databases.map((db) => startParlor(db)));
  for (const [name, path] of Object.entries(routes)) {
    figures[`${name}, ms`] = await medianTimes(servers, 150, async ({ url }) => {
      const response = await fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${token}` } });
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      await response.text();
    });
  }
  figures["make a lobby, join, start, ms"] = await medianTimes(servers, 150, async ({ url }) =>
    (await seatTwo(url, { ruleset: "uttt", bot_move_time_ms: 1e9 })).start(),
  );
  figures["memory, MiB"] = servers.map((server) => server.memoryMiB());
  await Promise.all(servers.map((server) => server.stop()));

  const row = ([few = 0, many = 0]: number[]) => ({
    "10,000": +few.toFixed(2),
    "1,000,000": +many.toFixed(2),
    ratio: +(many / few).toFixed(2),
  });
  console.table(Object.fromEntries(Object.entries(figures).map(([name, pair]) => [name, row(pair)])));
}
