import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const BINARY = resolve(process.env.PARLOR_BIN ?? join(import.meta.dirname, "../../../target/debug/parlor"));
const BOT = join(import.meta.dirname, "bot.mjs");

async function end(child: ChildProcess | undefined, signal: NodeJS.Signals) {
  if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
  const exited = once(child, "exit");
  child.kill(signal);
  await exited;
}

interface Options {
  /** A folder of scripts to offer beside the bundled ones. */
  games?: string;
  /** Further flags for `parlor serve`. */
  flags?: string[];
  /** Further variables for its environment. */
  env?: Record<string, string>;
}

/** The real server on a port and a database of its own, and the bots connected to it. */
export class Server {
  url = "";
  private folder = mkdtempSync(join(tmpdir(), "parlor-e2e-"));
  private database = join(this.folder, "parlor.db");
  private process: ChildProcess | undefined;
  private bots: ChildProcess[] = [];

  constructor(public options: Options = {}) {}

  /** After `kill`, comes back at the same address. */
  async start() {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const { games, flags = [], env } = this.options;
    const args = ["serve", "--listen", listen, "--db", this.database, "--no-rate-limit", ...flags];
    if (games) args.push("--games", games);
    const child = spawn(BINARY, args, { stdio: ["ignore", "pipe", "pipe"], env: { ...process.env, ...env } });
    this.process = child;
    let log = "";
    child.stderr.on("data", (text) => {
      log = (log + text).slice(-4000);
    });
    this.url = await new Promise((found, failed) => {
      createInterface(child.stdout).once("line", (line) => found(new URL(line.match(/http\S+/)?.[0] ?? line).origin));
      child.once("error", failed);
      child.once("close", () => failed(new Error(`The server did not start:\n${log}`)));
    });
  }

  kill() {
    return end(this.process, "SIGKILL");
  }

  /** Comes back at the same address, with the same database and these flags. */
  async restart(...flags: string[]) {
    await this.kill();
    this.options = { ...this.options, flags };
    await this.start();
  }

  /** Runs `parlor admin` on this server's database. Resolves to what it prints. */
  async admin(...args: string[]): Promise<string> {
    const { stdout } = await promisify(execFile)(BINARY, ["admin", ...args, "--db", this.database]);
    return stdout;
  }

  /** Runs `parlor connect` with a real program. Resolves, when called, once that bot is gone. */
  connect(code: string, name: string, manner: "first" | "last" | "babble" = "first") {
    const player = `"${process.execPath}" "${BOT}" ${manner}`;
    // The runner keeps its tokens under the user's home, which a test must leave alone.
    const home = {
      HOME: this.folder,
      XDG_STATE_HOME: this.folder,
      XDG_CONFIG_HOME: this.folder,
      XDG_DATA_HOME: this.folder,
      XDG_CACHE_HOME: this.folder,
    };
    const child = spawn(BINARY, ["connect", code, player, "--server", this.url, "--name", name], {
      stdio: "ignore",
      env: { ...process.env, ...home },
    });
    this.bots.push(child);
    return () => end(child, "SIGTERM");
  }

  async dismissBots() {
    await Promise.all(this.bots.splice(0).map((bot) => end(bot, "SIGTERM")));
  }

  async close() {
    await this.dismissBots();
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Calls the API, to set a scene or to check what a page claims. */
  async api<T>(path: string, body?: unknown, token?: string): Promise<T> {
    return this.send<T>(body === undefined ? "GET" : "POST", path, body, token);
  }

  /** As `api`, by any method. */
  async send<T>(method: string, path: string, body?: unknown, token?: string): Promise<T> {
    const response = await fetch(`${this.url}/api/v1/${path}`, {
      method,
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return (response.status === 204 ? undefined : await response.json()) as T;
  }
}
