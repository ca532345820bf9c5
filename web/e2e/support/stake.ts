// Servers and chains for the tests of staked games. Each test has its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { type Address, createTestClient, http, publicActions, walletActions } from "viem";
import { test as base, expect } from "./fixtures";
import { button, confirm, status } from "./steps";

export const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const ANVIL = inRepository("contracts/node_modules/.bin/anvil");
const PARLOR = process.env.PARLOR_BIN ?? inRepository("target/debug/parlor");

/** Runs a program until the test ends. Gives the address that it prints after `lead`, and all it printed up to there. */
export type Run = (program: string, words: string[], lead: string) => Promise<{ url: string; said: string }>;

/** Runs a `parlor` command that serves the site. */
export type Start = (...words: string[]) => ReturnType<Run>;

export const connectTo = (rpc: string) =>
  createTestClient({ mode: "anvil", transport: http(rpc, { timeout: 60_000 }), pollingInterval: 50, cacheTime: 0 })
    .extend(publicActions)
    .extend(walletActions);

async function startLocal(start: Start) {
  const { url, said } = await start("stake", "local", "--chain-port", "0", "--anvil", ANVIL);
  const [, rpc = "", contract = ""] = said.match(/PARLOR_RPC=(\S+) PARLOR_CONTRACT=(\S+)/) ?? [];
  const chain = connectTo(rpc);
  const held = () => chain.getBalance({ address: contract as Address });
  return { page: `${url}/stake`, rpc, contract, chain, held };
}

interface Fixtures {
  folder: string;
  run: Run;
  start: Start;
  local: Awaited<ReturnType<typeof startLocal>>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "parlor-stake-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  run: async ({ browser }, use) => {
    const stops: (() => Promise<unknown>)[] = [];
    await use((program, words, lead) => {
      const child = spawn(program, words, { stdio: ["pipe", "pipe", "inherit"] });
      const exited = once(child, "exit");
      stops.push(() => Promise.all([exited, child.kill()]));
      return new Promise((resolve, reject) => {
        let said = "";
        exited.then(() => reject(new Error(`${program} stopped after saying: ${said}`)), reject);
        createInterface(child.stdout).on("line", (line) => {
          said += `${line}\n`;
          if (line.startsWith(lead)) resolve({ url: line.slice(lead.length), said });
        });
      });
    });
    // A page left open would log errors as it polled a server that has gone.
    const pages = browser.contexts().flatMap((context) => context.pages());
    await Promise.all(pages.map((page) => page.close()));
    await Promise.all(stops.map((stop) => stop()));
  },
  start: async ({ folder, run }, use) => {
    await use((...words) => {
      const site = ["--listen", "127.0.0.1:0", "--db", join(folder, `${crypto.randomUUID()}.db`), "--log", "warn"];
      return run(PARLOR, [...words, ...site], "Parlor is at ");
    });
  },
  local: async ({ start }, use) => use(await startLocal(start)),
});

export const click = (page: Page, name: string) => button(page, name).click();
export const says = (page: Page, text: string) => expect(status(page)).toHaveText(text);
export const stake = (page: Page, verb: "Create" | "Join") => confirm(page, `${verb} for 1 ether`);

export { expect };
