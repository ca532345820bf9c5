/** Moves for each second of the server's CPU time, with 200 games at once. */

import { setTimeout as sleep } from "node:timers/promises";
import { Meter, type Table } from "./load.ts";
import { parlorTable } from "./parlor.ts";
import { boardgameTable, colyseusTable } from "./peers/tables.ts";
import { many, quantile, type Server, startParlor, startPeer } from "./process.ts";

const TABLES = 200;
/** A shared machine's speed drifts, so the servers take turns, and medians are reported. */
const ROUNDS = 5;
const WARM_UP_MS = 3000;
const MEASURED_MS = 6000;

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

type Row = Awaited<ReturnType<typeof measure>>;

function medians(rows: Row[]) {
  const median = (name: string) =>
    quantile(
      rows.map((row) => row[name as keyof Row]),
      0.5,
    );
  return Object.fromEntries(Object.keys(rows[0] ?? {}).map((name) => [name, median(name)]));
}

export async function moves() {
  const postgres = process.env.PARLOR_BENCH_POSTGRES;
  const entrants: Record<string, () => Promise<Row>> = {
    Parlor: async () => measure(await startParlor(), parlorTable("tictactoe")),
    Colyseus: async () => measure(await startPeer("colyseus"), colyseusTable),
    "boardgame.io": async () => measure(await startPeer("boardgame"), boardgameTable),
    "Parlor, uttt": async () => measure(await startParlor(), parlorTable("uttt")),
  };
  const rounds: Record<string, Row[]> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, run] of Object.entries(entrants)) rounds[name] = [...(rounds[name] ?? []), await run()];
  }
  // Once only, since a second round would inherit the first's games.
  if (postgres) rounds["Parlor, PostgreSQL"] = [await measure(await startParlor(postgres), parlorTable("tictactoe"))];
  console.table(Object.fromEntries(Object.entries(rounds).map(([name, rows]) => [name, medians(rows)])));
  const rates = (name: string) => (rounds[name] ?? []).map((row) => row["moves a CPU second"]);
  for (const peer of ["Colyseus", "boardgame.io"]) {
    const ratios = rates(peer).map((rate, round) => (rates("Parlor")[round] ?? Number.NaN) / rate);
    const [least, median, most] = [0, 0.5, 1].map((share) => quantile(ratios, share).toFixed(2));
    console.log(`${median} times ${peer} (rounds from ${least} to ${most})`);
  }
}
