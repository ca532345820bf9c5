// Each test runs its own `parlor stake local`, with the anvil that `npm ci` installs in contracts/.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { type Address, createTestClient, http, parseEther, publicActions, walletActions } from "viem";
import { test as base, expect } from "./support/fixtures";
import { alternate, button, confirm, status, TOP_ROW } from "./support/steps";

const inRepository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PARLOR = process.env.PARLOR_BIN ?? inRepository("target/debug/parlor");
const LOCAL = ["stake", "local", "--chain-port", "0", "--anvil", inRepository("contracts/node_modules/.bin/anvil")];

/** Starts a server, and gives what it printed up to its address. */
type Start = (...words: string[]) => Promise<{ url: string; said: string }>;

async function startLocal(start: Start) {
  const { url, said } = await start(...LOCAL);
  const [, rpc = "", contract = ""] = said.match(/PARLOR_RPC=(\S+) PARLOR_CONTRACT=(\S+)/) ?? [];
  const chain = createTestClient({ mode: "anvil", transport: http(rpc, { timeout: 60_000 }) })
    .extend(publicActions)
    .extend(walletActions);
  const held = () => chain.getBalance({ address: contract as Address });
  return { page: `${url}/stake`, rpc, contract, chain, held };
}

const test = base.extend<{ start: Start; local: Awaited<ReturnType<typeof startLocal>> }>({
  start: async ({ context }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "parlor-stake-"));
    const stops: (() => Promise<unknown>)[] = [];
    await use((...words) => {
      const site = ["--listen", "127.0.0.1:0", "--db", join(folder, `${stops.length}.db`)];
      const child = spawn(PARLOR, [...words, ...site, "--log", "warn"], { stdio: ["ignore", "pipe", "inherit"] });
      const exited = once(child, "exit");
      stops.push(() => Promise.all([exited, child.kill()]));
      return new Promise((resolve, reject) => {
        let said = "";
        exited.then(() => reject(new Error(`parlor stopped after saying: ${said}`)), reject);
        createInterface(child.stdout).on("line", (line) => {
          said += `${line}\n`;
          if (line.startsWith("Parlor is at ")) resolve({ url: line.slice("Parlor is at ".length), said });
        });
      });
    });
    // A page left open would log errors as it polled a server that has gone.
    await Promise.all(context.pages().map((page) => page.close()));
    await Promise.all(stops.map((stop) => stop()));
    rmSync(folder, { recursive: true });
  },
  local: async ({ start }, use) => use(await startLocal(start)),
});

const click = (page: Page, name: string) => button(page, name).click();
const says = (page: Page, text: string) => expect(status(page)).toHaveText(text);
const playAs = (page: Page, index: number) => page.getByLabel("Play account").selectOption({ index });
const stake = (page: Page, verb: "Create" | "Join") => confirm(page, `${verb} for 1 ether`);

async function expectAccessible(page: Page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

test("without a chain, the page says so, and shows visitors no commands", async ({ page }) => {
  await page.goto("/stake");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This server has no games for ether");
  await expect(page.locator("pre")).toHaveCount(0);
  await expectAccessible(page);
});

test("two play accounts play a whole game, and the owner withdraws the fees", async ({ page, context, local }) => {
  await page.goto(local.page);
  await stake(page, "Create");
  await says(page, "Waiting for an opponent");

  const other = await context.newPage();
  await other.goto(local.page);
  await playAs(other, 2);
  await expect(other.getByRole("link", { name: "See the game" })).toBeVisible();
  await expectAccessible(other);
  await other.getByRole("link", { name: "See the game" }).click();
  await stake(other, "Join");
  await alternate([page, other], TOP_ROW);
  await says(page, "You won 1.8 ether with three in a row");
  await other.reload();
  await says(other, "X won 1.8 ether with three in a row");
  await expect(page.getByText(/has 10000\.79\d* ether/)).toBeVisible();
  await expect(other.getByText(/has 9998\.99\d* ether/)).toBeVisible();
  await expectAccessible(page);
  expect(await local.held()).toBe(parseEther("0.2"));

  await playAs(page, 0);
  await click(page, "Withdraw");
  await expect.poll(local.held).toBe(0n);
});

test("a game is cancelled, and another won on time", async ({ page, local }) => {
  await page.goto(local.page);
  await stake(page, "Create");
  await click(page, "Cancel for a refund");
  await says(page, "Cancelled, and the stake returned");
  expect(await local.held()).toBe(0n);

  await page.getByRole("link", { name: "All games" }).click();
  await page.getByRole("radio", { name: "O" }).check();
  await stake(page, "Create");
  await says(page, "Waiting for an opponent");
  await playAs(page, 2);
  await stake(page, "Join");
  await says(page, "O to move");
  await local.chain.increaseTime({ seconds: 90_000 });
  await click(page, "Claim 1.8 ether");
  await says(page, "You won 1.8 ether on time");
  expect(await local.held()).toBe(parseEther("0.2"));
});

for (const standard of ["EIP-6963", "EIP-1193"]) {
  test(`an ${standard} wallet switches chain, declines, pays once and withdraws a credit`, async ({
    page,
    start,
    local,
  }) => {
    const { url } = await start("serve", "--stake-chain", "31337", "--stake-contract", local.contract);
    const account = (await local.chain.getAddresses())[3] as Address;
    const wallet = { isConnected: false, chain: "0x1", declines: true };
    await page.exposeFunction("askWallet", async (call: { method: string; params?: [{ chainId: string }] }) => {
      if (call.method === "eth_requestAccounts") wallet.isConnected = true;
      if (/accounts$/i.test(call.method)) return { result: wallet.isConnected ? [account.toLowerCase()] : [] };
      if (call.method === "wallet_switchEthereumChain") wallet.chain = call.params?.[0].chainId ?? "";
      if (/chain(Id)?$/i.test(call.method)) return { result: wallet.chain };
      if (call.method === "eth_sendTransaction" && wallet.declines) return { error: { code: 4001, message: "No" } };
      return (await page.request.post(local.rpc, { data: { jsonrpc: "2.0", id: 1, ...call } })).json();
    });
    await page.addInitScript(`
      const provider = { request: (call) => askWallet(call).then(({ result, error }) => (error ? Promise.reject(error) : result)) };
      const detail = { info: { name: "Test Wallet", rdns: "test.wallet" }, provider };
      const announce = () => dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail }));
      ${standard === "EIP-6963" ? 'addEventListener("eip6963:requestProvider", announce)' : "window.ethereum = provider"};
    `);

    await page.goto(`${url}/stake`);
    await click(page, standard === "EIP-6963" ? "Connect Test Wallet" : "Connect your wallet");
    await expect(page.getByText("Your wallet is on chain 1, but these games are on chain 31337.")).toBeVisible();
    await click(page, "Switch chain");
    await expect(page.getByLabel("Play account")).toBeHidden();
    await stake(page, "Create");
    await expect(page.getByText("You declined in your wallet")).toBeVisible();

    wallet.declines = false;
    await local.chain.setAutomine(false);
    await stake(page, "Create");
    const sent = () => local.chain.getTransactionCount({ address: account, blockTag: "pending" });
    await expect.poll(sent).toBe(1);
    await page.reload();
    await stake(page, "Create");
    await expect(page.getByText("Your last transaction is still unconfirmed")).toBeVisible();
    await local.chain.mine({ blocks: 1 });
    await local.chain.setAutomine(true);
    await page.getByRole("link", { name: "Go to the game" }).click();
    await says(page, "Waiting for an opponent");
    expect([await sent(), await local.held()]).toEqual([1, parseEther("1")]);

    // Code that always reverts makes the account reject its refund.
    await local.chain.setCode({ address: account, bytecode: "0x60006000fd" });
    await click(page, "Cancel for a refund");
    await click(page, "Withdraw");
    await expect(page.getByText("That address rejects ether.")).toBeVisible();
    const to = "0x000000000000000000000000000000000000dEaD";
    await page.getByLabel("Send your credit of 1 ether to").fill(to);
    await click(page, "Withdraw");
    await expect.poll(() => local.chain.getBalance({ address: to })).toBe(parseEther("1"));
  });
}
