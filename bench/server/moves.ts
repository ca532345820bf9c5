/** Moves for each second of the server's CPU time, with 200 games at once. */

import { setTimeout as sleep } from "node:timers/promises";
import { Meter, type Table } from "./load.ts";
import { parlorTable } from "./parlor.ts";
import { boardgameTable, colyseusTable } from "./peers/tables.ts";
import { many, quantile, type Server, startParlor, startPeer } from "./process.ts";

const TABLES = 200;
const WARM_UP_MS = 3000;
const MEASURED_MS = 8000;

async function measure(server: Server, table: Table) {
  const meter = new Meter();
  const stops = await many(TABLES, (index) => table(server.url, meter, index));
  await sleep(WARM_UP_MS);
  Object.assign(meter, { moves: 0, latencies: [] });
  const cpuBefore = server.cpuSeconds();
  await sleep(MEASURED_MS);
  const row = {
    "moves a CPU second": Math.round(meter.moves / (server.cpuSeconds() - cpuBefore)),
    "moves a second": Math.round((1000 * meter.moves) / MEASURED_MS),
    "p50 ms": Number(quantile(meter.latencies, 0.5).toFixed(1)),
    "p99 ms": Number(quantile(meter.latencies, 0.99).toFixed(1)),
  };
  for (const stop of stops) stop();
  await server.stop();
  return row;
}

export async function moves() {
  const postgres = process.env.PARLOR_BENCH_POSTGRES;
  const rows = {
    Parlor: await measure(await startParlor(), parlorTable("tictactoe")),
    Colyseus: await measure(await startPeer("colyseus"), colyseusTable),
    "boardgame.io": await measure(await startPeer("boardgame"), boardgameTable),
    "Parlor, uttt": await measure(await startParlor(), parlorTable("uttt")),
    ...(postgres && { "Parlor, PostgreSQL": await measure(await startParlor(postgres), parlorTable("tictactoe")) }),
  };
  console.table(rows);
  for (const peer of ["Colyseus", "boardgame.io"] as const) {
    console.log(`${(rows.Parlor["moves a CPU second"] / rows[peer]["moves a CPU second"]).toFixed(2)} times ${peer}`);
  }
}
