/** A league, its teacher and its students, through the public API. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { call, signUp } from "./parlor.ts";
import { here, many, PARLOR } from "./process.ts";

export interface League {
  id: string;
  state: string;
  games: number;
  jobs: number;
  team: string;
  standings: { entry: string; version: number; team: string }[];
}

export interface Course {
  /** The league's own route, which begins all the others. */
  path: string;
  teacher: string;
  students: string[];
  runnerToken: string;
}

export const starter = (file: string) => readFileSync(here(`../../starters/${file}`), "utf8");

export async function openCourse(url: string, db: string, size: number, settings: object): Promise<Course> {
  const teacher = await signUp(url, "head");
  execFileSync(PARLOR, ["admin", "grant", "head@example.org", "--db", db]);
  const { code } = await call<{ code: string }>(url, "/leagues", teacher, { ruleset: "uttt", ...settings });
  const path = `/leagues/${code.replaceAll(" ", "-")}`;
  const students = await many(size, async (number) => {
    const token = await signUp(url, `pupil${number}`);
    await call(url, `${path}/join`, token, {});
    return token;
  });
  const runner = await call<{ token: string }>(url, `${path}/runners`, teacher, {});
  return { path, teacher, students, runnerToken: runner.token };
}

/** For answers that are not JSON, or that may be refusals. */
export async function send(url: string, method: string, path: string, token: string, body?: string) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: body ?? null });
  return { ok: response.ok, text: await response.text() };
}

export const upload = (url: string, course: Course, token: string, name: string, code: string) =>
  send(url, "POST", `${course.path}/entries?name=${name}`, token, code);

export async function change(url: string, course: Course, settings: object) {
  const answer = await send(url, "PATCH", course.path, course.teacher, JSON.stringify(settings));
  if (!answer.ok) throw new Error(answer.text);
}

export async function until(url: string, course: Course, isReached: (league: League) => boolean) {
  for (;;) {
    const league = await call<League>(url, course.path, course.teacher);
    if (isReached(league)) return league;
    await sleep(200);
  }
}
