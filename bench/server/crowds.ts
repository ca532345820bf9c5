/** What idle players and spectators cost. */

import { setTimeout as sleep } from "node:timers/promises";
import { Meter } from "./load.ts";
import { isMover, move, onGame, open, seatTwo } from "./parlor.ts";
import { here, many, quantile, run, startParlor } from "./process.ts";

export async function idle() {
  const server = await startParlor();
  const empty = server.memoryMiB();
  const tables = await many(5000, async () => {
    const table = await seatTwo(server.url, { ruleset: "tictactoe", bot_move_time_ms: 3_600_000 });
    await table.start();
    return table;
  });
  const cpuBefore = server.cpuSeconds();
  // Long enough for every socket to be pinged.
  await sleep(60_000);
  const stillOpen = tables.flatMap(({ seats }) => seats).filter(({ socket }) => socket.readyState === socket.OPEN);
  console.log(
    `${stillOpen.length} idle seated players: ${((server.memoryMiB() - empty) / 10).toFixed(1)} MiB a thousand,`,
    `${(((server.cpuSeconds() - cpuBefore) / 60) * 100).toFixed(2)}% of a core`,
  );
  await server.stop();
}

/** The median latency of a few games of UTTT, played at 25 moves a second. */
async function latency(url: string, watchers: number) {
  const meter = new Meter();
  for (let round = 0; round < 5; round++) {
    const { seats, start } = await seatTwo(url, { ruleset: "uttt", bot_move_time_ms: 60_000 });
    const timer = meter.table();
    const [game = ""] = (await start()).games;
    // In a process of their own, so that their work is not counted as the players' wait.
    const crowd = run(process.execPath, ["--import", "tsx", here("main.ts"), "--watch-game", url, game, `${watchers}`]);
    await new Promise((resolve) => crowd.stdout?.once("data", resolve));
    await new Promise<void>((resolve) => {
      for (const { id, socket } of seats) {
        onGame(socket, async (view) => {
          if (view.turn === null) resolve();
          if (!isMover(view, id)) return;
          timer.seen();
          await sleep(30 + 20 * Math.random());
          timer.sent();
          move(socket, view);
        });
      }
      seats[0]?.socket.send(JSON.stringify({ type: "watch_game", game }));
      seats[0]?.socket.send(JSON.stringify({ type: "unwatch_game", game }));
    });
    crowd.kill();
  }
  return quantile(meter.latencies, 0.5);
}

export async function watchGame(url: string, game: string, watchers: number) {
  await many(watchers, () => open(url, [{ type: "watch_game", game }]));
  console.log("watching");
  await sleep(60_000);
}

export async function spectators() {
  const server = await startParlor();
  const [alone, watched] = [await latency(server.url, 0), await latency(server.url, 1000)];
  console.log(
    `median move latency: ${alone.toFixed(2)} ms alone, ${watched.toFixed(2)} ms with 1,000 spectators`,
    `(${(watched / alone).toFixed(2)} times)`,
  );
  await server.stop();
}
