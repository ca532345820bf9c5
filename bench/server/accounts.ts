/** An administrator's search among 100,000 accounts. */

import { execFileSync } from "node:child_process";
import { call, type Guest } from "./parlor.ts";
import { here, newDatabase, PARLOR, quantile, startParlor } from "./process.ts";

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
  const form = { name: "Head", email: "head@example.org", password: "long enough" };
  const { token } = await call<Guest>(first.url, "/accounts", "", form);
  await first.stop();
  execFileSync("python3", [here("add_accounts.py"), db, String(ACCOUNTS)]);
  execFileSync(PARLOR, ["admin", "grant", form.email, "--db", db]);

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
    figures[name] = { "median, ms": +quantile(times, 0.5).toFixed(1), "slowest, ms": +Math.max(...times).toFixed(1) };
  }
  await stop();
  console.table(figures);
}
