/** `parlor runner` beside `parlor tournament`, with the same entries, matches and cores. */

import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { change, type League, openCourse, starter, until, upload } from "./course.ts";
import { call } from "./parlor.ts";
import { folder, newDatabase, PARLOR, quantile, run, startParlor } from "./process.ts";

const ENTRIES = 16;
const MATCHES = (ENTRIES * (ENTRIES - 1)) / 2;
const CONCURRENCY = ["--concurrency", "2"];
const ROUNDS = 3;
/** The games of one match, as a league has them by default. */
const GAMES = { ladder: 2, final: 4 };

type Stage = keyof typeof GAMES;

/** Games a second, leaving out the first and last tenth, in which bots are built and tables stand idle. */
async function steadyRate(total: number, count: () => Promise<number>) {
  const reach = async (share: number) => {
    for (;;) {
      const games = await count();
      if (games >= share * total) return { games, at: performance.now() };
      await sleep(100);
    }
  };
  const first = await reach(0.1);
  const last = await reach(0.9);
  return (1000 * (last.games - first.games)) / (last.at - first.at);
}

async function tournamentRate(file: string, stage: Stage) {
  const entries = join(folder, file);
  for (let number = 0; number < ENTRIES; number++) {
    mkdirSync(join(entries, `pupil${number}`), { recursive: true });
    writeFileSync(join(entries, `pupil${number}`, file), starter(file));
  }
  const out = join(folder, "games.jsonl");
  rmSync(out, { force: true });
  const match = ["--format", "round-robin", "--games", String(GAMES[stage]), "--move-time", "100ms"];
  const child = run(
    PARLOR,
    ["tournament", "uttt", "--entries", entries, "--out", out, ...match, ...CONCURRENCY],
    "ignore",
  );
  const ended = once(child, "exit");
  const lines = async () => (existsSync(out) ? readFileSync(out, "utf8").split("\n").length - 1 : 0);
  const rate = await steadyRate(MATCHES * GAMES[stage], lines);
  await ended;
  return rate;
}

async function runnerRates(file: string): Promise<Record<Stage, number>> {
  const db = newDatabase();
  const { url, stop } = await startParlor(db, ["--no-rate-limit", "--runners", "0"]);
  const course = await openCourse(url, db, ENTRIES, { ladder_games: 10_000 });
  for (const token of course.students) await upload(url, course, token, file, starter(file));
  process.env.PARLOR_RUNNER_TOKEN = course.runnerToken;
  const runner = run(PARLOR, ["runner", "--server", url, ...CONCURRENCY], "ignore");
  const games = async () => (await call<League>(url, course.path, course.teacher)).games;

  const checked = await until(url, course, (league) => league.standings.length === ENTRIES);
  const ladder = await steadyRate(MATCHES * GAMES.ladder, async () => (await games()) - checked.games);
  await change(url, course, { deadline_at: Date.now() - 5000 });
  await until(url, course, (league) => league.state !== "open");
  const final = await steadyRate(MATCHES * GAMES.final, games);
  runner.kill();
  await once(runner, "exit");
  await stop();
  return { ladder, final };
}

export async function runner() {
  const figures: Record<string, object> = {};
  for (const file of ["bot.py", "bot.cpp"]) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const ladder = await tournamentRate(file, "ladder");
      const league = await runnerRates(file);
      rounds.push({ league, tournament: { ladder, final: await tournamentRate(file, "final") } });
    }
    for (const stage of ["ladder", "final"] as const) {
      const median = (values: number[]) => +quantile(values, 0.5).toFixed(2);
      const ratios = rounds.map(({ league, tournament }) => league[stage] / tournament[stage]);
      figures[`${file}, ${stage}`] = {
        "runner, games a second": median(rounds.map(({ league }) => league[stage])),
        tournament: median(rounds.map(({ tournament }) => tournament[stage])),
        ratio: median(ratios),
        rounds: ratios.map((ratio) => ratio.toFixed(2)).join(" "),
      };
    }
  }
  console.table(figures);
}
