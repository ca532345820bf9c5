/** Moves for each second of the server's CPU time, with 200 games at once. */

import { setTimeout as sleep } from "node:timers/promises";
import { Meter, type Table } from "./load.ts";
import { parlorTable, ratedTournaments } from "./parlor.ts";
import { boardgameTable, colyseusTable } from "./peers/tables.ts";
import { many, quantile, type Server, startParlor, startPeer } from "./process.ts";

const TABLES = 200;
/** A shared machine's speed drifts within seconds, so two servers take turns of this length, each stopped in between. */
const TURN_MS = 500;
const TURNS_A_ROUND = 10;
const ROUNDS = 5;
const WARM_UP_MS = 5000;

interface Entrant {
  name: string;
  start: () => Promise<Server>;
  table: Table;
}

async function enter({ start, table }: Entrant) {
  const [server, meter] = [await start(), new Meter()];
  const stops = await many(TABLES, (index) => table(server.url, meter, index));
  await sleep(WARM_UP_MS);
  server.signal("SIGSTOP");
  const rates: number[] = [];
  const latencies: number[][] = [];
  const began = meter.moves;
  let [moves, cpuSeconds] = [meter.moves, server.cpuSeconds()];
  return {
    rates,
    async takeTurn() {
      meter.restart();
      server.signal("SIGCONT");
      await sleep(TURN_MS);
      server.signal("SIGSTOP");
      latencies.push(meter.latencies);
    },
    endRound() {
      rates.push((meter.moves - moves) / (server.cpuSeconds() - cpuSeconds));
      [moves, cpuSeconds] = [meter.moves, server.cpuSeconds()];
    },
    async leave() {
      const row = {
        "moves a CPU second": Math.round(quantile(rates, 0.5)),
        "moves a second": Math.round((1000 * (moves - began)) / (latencies.length * TURN_MS)),
        "p50 ms": Number(quantile(latencies.flat(), 0.5).toFixed(1)),
        "p99 ms": Number(quantile(latencies.flat(), 0.99).toFixed(1)),
      };
      for (const stop of stops) stop();
      server.signal("SIGCONT");
      await server.stop();
      return row;
    },
  };
}

async function compare(first: Entrant, second: Entrant) {
  // The peer first: PostgreSQL would end the transaction of a Parlor that stood stopped through another's warm-up.
  const peer = await enter(second);
  const sides = [await enter(first), peer] as const;
  for (let round = 0; round < ROUNDS; round++) {
    for (let turn = 0; turn < TURNS_A_ROUND; turn++) for (const side of sides) await side.takeTurn();
    for (const side of sides) side.endRound();
  }
  console.table({ [first.name]: await sides[0].leave(), [second.name]: await sides[1].leave() });
  const ratios = sides[0].rates.map((rate, round) => rate / (sides[1].rates[round] ?? Number.NaN));
  const [least, median, most] = [0, 0.5, 1].map((share) => quantile(ratios, share).toFixed(2));
  console.log(`${median} times ${second.name} (rounds from ${least} to ${most})`);
}

const colyseus = { name: "Colyseus", start: () => startPeer("colyseus"), table: colyseusTable };
const parlor = (name: string, table: Table, start = () => startParlor()) => ({ name, start, table });
const bots = parlor("Parlor, bots", parlorTable("tictactoe"));

async function postgres() {
  const url = process.env.PARLOR_BENCH_POSTGRES;
  if (url) await compare({ ...bots, name: "Parlor, PostgreSQL", start: () => startParlor(url) }, colyseus);
}

/** Beside another build of Parlor, if one is named. */
async function baseline() {
  const other = process.env.PARLOR_BENCH_BASELINE;
  if (other)
    await compare(bots, { ...bots, name: "the baseline", start: () => startParlor(undefined, undefined, other) });
}

export const MOVES: Record<string, () => Promise<void>> = {
  bots: () => compare(bots, colyseus),
  people: () => compare(parlor("Parlor, people", parlorTable("tictactoe", "human")), colyseus),
  uttt: () => compare(parlor("Parlor, uttt", parlorTable("uttt")), colyseus),
  yahtzee: () => compare(parlor("Parlor, yahtzee", parlorTable("yahtzee")), colyseus),
  rated: () => compare(parlor("Parlor, rated tournaments", ratedTournaments), colyseus),
  boardgame: () => compare(bots, { name: "boardgame.io", start: () => startPeer("boardgame"), table: boardgameTable }),
  postgres,
  baseline,
};

export async function moves() {
  for (const benchmark of Object.values(MOVES)) await benchmark();
}
