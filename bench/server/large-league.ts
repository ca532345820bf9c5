/** The pages of a league of 1,000 teams and a million results, while more results come in. */

import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Course, type League, openCourse, send, starter, until, upload } from "./course.ts";
import { call } from "./parlor.ts";
import { folder, here, latencies, many, newDatabase, PARLOR, startParlor } from "./process.ts";

const TEAMS = 1000;
const VERSIONS = 5;
const GAMES = 1_000_000;
const REPEATS = 30;
/** So that the pages are read at every point of a fit of the ratings. */
const BETWEEN_READS_MS = 60;
/** Some fifty cores that play games of 100 ms a move report this often. */
const BETWEEN_RESULTS_MS = 200;
const LANES_OF_A_FLOOD = 32;
const SECONDS_OF_A_FLOOD = 20;

interface Job {
  lease: string;
  kind: string;
  games: number;
}

function randomRecord(): object {
  const out = join(folder, "random.jsonl");
  execFileSync(PARLOR, ["match", "uttt", "house:random", "house:random", "--games", "2", "--out", out], {
    stdio: "ignore",
  });
  return JSON.parse(readFileSync(out, "utf8").split("\n")[0] ?? "");
}

/** A runner that runs no code: it passes every check, and reports one and the same game. */
function standIn(url: string, course: Course, record: object, lanes: number, pauseMs: number) {
  const state = { games: 0, isStopped: false };
  const lane = async () => {
    while (!state.isStopped) {
      const wish = { languages: ["python"], kinds: ["check", "ladder"] };
      const { job } = await call<{ job: Job | null }>(url, "/runner/leases", course.runnerToken, wish);
      if (!job) continue;
      const games = Array.from({ length: job.games }, () => ({ record, forfeits: [], logs: [] }));
      const result = job.kind === "check" ? { type: "ready", takes_openings: true } : { type: "played", games };
      const answer = await send(
        url,
        "POST",
        `/runner/leases/${job.lease}/result`,
        course.runnerToken,
        JSON.stringify(result),
      );
      if (!answer.ok) throw new Error(answer.text);
      state.games += job.games;
      await sleep(pauseMs);
    }
  };
  const running = Promise.all(Array.from({ length: lanes }, lane));
  return async () => {
    state.isStopped = true;
    const games = state.games;
    await running;
    return games;
  };
}

const FLAGS = ["--no-rate-limit", "--runners", "0"];

async function fill(db: string, record: object) {
  const { url, stop } = await startParlor(db, FLAGS);
  const course = await openCourse(url, db, TEAMS, { ladder_games: 10_000, against: ["house:easy"] });
  await many(TEAMS * VERSIONS, (number) =>
    upload(url, course, course.students[number % TEAMS] ?? "", "bot.py", `${starter("bot.py")}# ${number}\n`),
  );
  const stopStandIn = standIn(url, course, record, 4, 0);
  await until(url, course, (league) => league.games > 0 && league.standings.every((it) => it.version === VERSIONS));
  await stopStandIn();
  await stop();
  execFileSync("python3", [here("add_league_games.py"), db, String(GAMES)]);
  return course;
}

async function timed(url: string, path: string, token: string) {
  const began = performance.now();
  const answer = await send(url, "GET", path, token);
  if (!answer.ok) throw new Error(`${path}: ${answer.text}`);
  return performance.now() - began;
}

async function pagesOf(url: string, course: Course): Promise<Record<string, [path: string, token: string]>> {
  const student = course.students[0] ?? "";
  const league = await call<League>(url, course.path, student);
  if (league.games < GAMES || league.standings.length !== TEAMS) throw new Error("the league is not full");
  const entry = `/entries/${league.standings.find(({ team }) => team === league.team)?.entry}`;
  const { games } = await call<{ games: { id: string }[] }>(url, `${entry}/games`, student);
  return {
    "the standings": [course.path, student],
    "a team and its versions": [`${course.path}/teams/${league.team}`, student],
    "an entry's games": [`${entry}/games`, student],
    "one game": [`/league-games/${games[0]?.id}`, student],
    "every team, for the staff": [`${course.path}/teams`, course.teacher],
    "the stuck jobs": [`${course.path}/jobs`, course.teacher],
  };
}

export async function largeLeague() {
  const db = newDatabase();
  const record = randomRecord();
  const course = await fill(db, record);
  const server = await startParlor(db, FLAGS);
  const { url } = server;
  const first = await timed(url, course.path, course.teacher);

  const stopTrickle = standIn(url, course, record, 1, BETWEEN_RESULTS_MS);
  const figures: Record<string, object> = {};
  for (const [name, [path, token]] of Object.entries(await pagesOf(url, course))) {
    const times = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      times.push(await timed(url, path, token));
      await sleep(BETWEEN_READS_MS);
    }
    figures[name] = latencies(times);
  }
  const grades = await timed(url, `${course.path}/grades.csv`, course.teacher);
  await stopTrickle();
  console.table(figures);

  const stopFlood = standIn(url, course, record, LANES_OF_A_FLOOD, 0);
  await sleep(1000 * SECONDS_OF_A_FLOOD);
  console.table({
    "games counted a second, in a flood": Math.round((await stopFlood()) / SECONDS_OF_A_FLOOD),
    "the first standings after a start, ms": Math.round(first),
    "the grades, fitted anew, ms": Math.round(grades),
    "the server's memory, MiB": Math.round(server.memoryMiB()),
    "the database, MiB": Math.round(statSync(db).size / 2 ** 20),
  });
  await server.stop();
}
