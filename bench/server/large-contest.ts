/** A round robin of 256: what a round costs at first and at last, and what 200 watchers cost. */

import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { call, isMover, type Lobby, newGuest, onGame, open, seatAll } from "./parlor.ts";
import { here, many, quantile, run, type Server, startParlor } from "./process.ts";

const PLAYERS = 256;
const WATCHERS = 200;
/** The last rounds are played before the watchers, at a pace that keeps the lobby changing. */
const WATCHED_ROUNDS = 10;
const WATCHED_MOVE_MS = 500;
const ROUNDS_A_SAMPLE = 20;
/** The first mover takes the top row. */
const MOVES = ["0,0", "1,0", "0,1", "1,1", "0,2"];

/** Prints the time at which every watcher has seen each title. */
export async function watchLobby(url: string, lobby: string, watchers: number) {
  const seen = new Map<string, number>();
  const watch = async () => {
    const socket = await open(url, [{ type: "watch_lobby", lobby }]);
    let last = "";
    socket.on("message", (data: Buffer) => {
      // Parsing it all would make this process the slow part.
      const title = String(data.subarray(0, 1000)).match(/"title":"([^"]*)"/)?.[1] ?? "";
      if (title === last) return;
      last = title;
      seen.set(title, (seen.get(title) ?? 0) + 1);
      if (seen.get(title) === watchers) console.log(Date.now());
    });
  };
  await Promise.all(Array.from({ length: watchers }, watch));
  console.log("watching");
  await sleep(120_000);
}

async function watch(server: Server, lobby: string, host: string, isOver: () => boolean) {
  const crowd = run(process.execPath, [
    "--import",
    "tsx",
    here("main.ts"),
    "--watch-lobby",
    server.url,
    lobby,
    `${WATCHERS}`,
  ]);
  if (!crowd.stdout) throw new Error("the watchers have no output");
  const lines = createInterface(crowd.stdout);
  await once(lines, "line");
  const began = performance.now();
  const cpuBefore = server.cpuSeconds();
  const delays = [];
  while (!isOver()) {
    const seen = once(lines, "line");
    const changedAt = Date.now();
    const request = { method: "PATCH", headers: { authorization: `Bearer ${host}` }, body: `{"title":"${changedAt}"}` };
    await (await fetch(`${server.url}/api/v1/lobbies/${lobby}`, request)).arrayBuffer();
    delays.push(Number(await seen) - changedAt);
    await sleep(1000 * Math.random());
  }
  const share = (server.cpuSeconds() - cpuBefore) / ((performance.now() - began) / 1000);
  crowd.kill();
  console.log(
    `${WATCHERS} watchers all saw a change after ${quantile(delays, 0.5)} ms (at most ${quantile(delays, 1)}, of ${delays.length});`,
    `with the games, ${(100 * share).toFixed(1)}% of a core`,
  );
}

export async function largeContest() {
  const server = await startParlor();
  const players = await many(PLAYERS, (index) => newGuest(server.url, `player ${index}`));
  const { lobby, seats, start } = await seatAll(
    server.url,
    { ruleset: "tictactoe", bot_move_time_ms: 60_000 },
    players,
  );
  const rounds = PLAYERS - 1;
  /** The server's CPU time at the start, and after each round. */
  const cpu = [server.cpuSeconds()];
  const isWatched = () => cpu.length > rounds - WATCHED_ROUNDS;
  let results = 0;
  for (const { id, socket } of seats) {
    onGame(socket, async (game) => {
      if (game.turn === null && ++results % PLAYERS === 0) cpu.push(server.cpuSeconds());
      if (!isMover(game, id)) return;
      if (isWatched()) await sleep(2 * WATCHED_MOVE_MS * Math.random());
      const ply = game.moves.length;
      socket.send(JSON.stringify({ type: "move", game: game.id, ply, move: MOVES[ply] }));
    });
  }
  await start();
  for (let looks = 0; !isWatched(); looks++) {
    if (looks > 6000) throw new Error("the tournament has stalled");
    await sleep(100);
  }
  const roundMs = (last: number) =>
    ((1000 * ((cpu[last] ?? Number.NaN) - (cpu[last - ROUNDS_A_SAMPLE] ?? Number.NaN))) / ROUNDS_A_SAMPLE).toFixed(1);
  console.log(
    `a round costs ${roundMs(ROUNDS_A_SAMPLE + 1)} ms of CPU at first, and ${roundMs(rounds - WATCHED_ROUNDS)} ms at last`,
  );
  await watch(server, lobby.id, players[0]?.token ?? "", () => cpu.length > rounds);
  const times = [];
  while (times.length < 9) {
    const began = performance.now();
    await call<Lobby>(server.url, `/lobbies/${lobby.id}`);
    times.push(performance.now() - began);
  }
  console.log(`at the end, GET of the lobby takes ${quantile(times, 0.5).toFixed(0)} ms`);
  await server.stop();
}
