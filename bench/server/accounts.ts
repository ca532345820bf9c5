/** An administrator's search among 100,000 accounts. */

import { execFileSync } from "node:child_process";
import { call, signUp } from "./parlor.ts";
import { here, latencies, newDatabase, PARLOR, startParlor } from "./process.ts";

const ACCOUNTS = 100_000;
const REPEATS = 50;

/** The newest are looked at first, so the oldest and the missing cost the most. */
const SEARCHES: Record<string, [query: string, found: number]> = {
  "the oldest, by name": ["q=Pupil 000001", 1],
  "the oldest, by part of its address": ["q=000001@school", 1],
  nobody: ["q=zzz", 0],
  "the first page": ["", 50],
  "the staff": ["show=staff", 1],
};

export async function accounts() {
  const db = newDatabase();
  const first = await startParlor(db);
  const token = await signUp(first.url, "head");
  await first.stop();
  execFileSync("python3", [here("add_accounts.py"), db, String(ACCOUNTS)]);
  execFileSync(PARLOR, ["admin", "grant", "head@example.org", "--db", db]);

  const { url, stop } = await startParlor(db);
  const figures: Record<string, object> = {};
  for (const [name, [query, expected]] of Object.entries(SEARCHES)) {
    const times = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const began = performance.now();
      const found = await call<unknown[]>(url, `/admin/players?${query}`, token);
      times.push(performance.now() - began);
      if (found.length !== expected) throw new Error(`${name}: found ${found.length}`);
    }
    figures[name] = latencies(times);
  }
  await stop();
  console.table(figures);
}
