/** Servers as child processes, and what Linux says that they use. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
export const PARLOR = process.env.PARLOR_BIN ?? here("../../target/release/parlor");
export const folder = mkdtempSync(join(tmpdir(), "parlor-bench-"));

const children = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(folder, { recursive: true, force: true });
});
process.on("SIGINT", () => process.exit(130));

export function run(command: string, args: string[], stdout: "pipe" | "ignore" = "pipe") {
  const env = { ...process.env, NODE_ENV: "production", PARLOR_STATE_DIR: folder };
  const child = spawn(command, args, { stdio: ["ignore", stdout, "inherit"], env });
  children.add(child);
  return child;
}

export interface Server {
  url: string;
  cpuSeconds(): number;
  memoryMiB(): number;
  signal(name: NodeJS.Signals): void;
  stop(): Promise<unknown>;
}

/** Starts a program whose first line of output ends in its address. */
async function start(command: string, args: string[]): Promise<Server> {
  const child = run(command, args);
  if (!child.stdout) throw new Error(`${command} has no output`);
  const [line] = await once(child.stdout, "data");
  const read = (file: string) => readFileSync(`/proc/${child.pid}/${file}`, "utf8");
  const threads = () => readdirSync(`/proc/${child.pid}/task`);
  return {
    url: String(line).match(/http:\S+/)?.[0] ?? "",
    cpuSeconds: () => threads().reduce((sum, id) => sum + Number.parseInt(read(`task/${id}/schedstat`), 10), 0) / 1e9,
    memoryMiB: () => Number(read("status").match(/VmRSS:\s+(\d+)/)?.[1]) / 1024,
    signal: (name) => child.kill(name),
    stop() {
      child.kill();
      return once(child, "exit");
    },
  };
}

let databases = 0;
export const newDatabase = () => join(folder, `${databases++}.db`);

export const startParlor = (db = newDatabase(), flags = ["--no-rate-limit"], program = PARLOR) =>
  start(program, ["serve", "--listen", "127.0.0.1:0", "--log", "warn", "--db", db, ...flags]);

export const startPeer = (name: string) =>
  start(process.execPath, ["--import", "tsx", here(`peers/${name}-server.ts`)]);

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? Number.NaN;

/** A row for a table, from times in milliseconds. */
export const latencies = (times: number[]) => ({
  "median, ms": +quantile(times, 0.5).toFixed(1),
  "slowest, ms": +Math.max(...times).toFixed(1),
});

/** Does `count` jobs, 50 at a time. */
export async function many<T>(count: number, job: (index: number) => Promise<T>) {
  const results: T[] = [];
  while (results.length < count) {
    const size = Math.min(50, count - results.length);
    results.push(...(await Promise.all(Array.from({ length: size }, (_, at) => job(results.length + at)))));
  }
  return results;
}
