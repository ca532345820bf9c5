// The page for staked games, through a wallet whose node throttles, limits searches, loses answers and reorganises.
import type { Page } from "@playwright/test";
import { type Address, type Hex, parseGwei, toHex } from "viem";
import { ask, HostedChain, STAKE } from "./support/hostedChain";
import { inspect } from "./support/inspect";
import { test as base, click, expect, says, stake } from "./support/stake";
import { button, link, openCells, play, tapTwice } from "./support/steps";
import { installWallet } from "./support/wallet";

const test = base.extend<{ chain: HostedChain }>({
  chain: ({ run, start }, use) => use(new HostedChain(run, start)),
});

// Each test has its own chain, so they can be shared out among the workers.
test.describe.configure({ mode: "parallel" });

const SEPOLIA = 11_155_111;
/** The most requests for logs that a search makes before it waits to be asked for more. */
const SEARCH_STEPS = 60;

const text = (page: Page, words: string | RegExp) => page.getByText(words);
const openGames = (page: Page) => page.getByRole("link", { name: "See the game" });
const further = (page: Page) => button(page, "Search further back").first();
const never = () => new Promise<never>(() => {});

async function blocksSearched(page: Page): Promise<number> {
  await expect(further(page)).toBeVisible();
  const progress = await text(page, "There may be older").first().innerText();
  return Number(progress.match(/Searched (\d+) blocks/)?.[1]);
}

test("on a contract 200,000 blocks old behind a 5-block limit, nothing waits for the search", async ({
  page,
  chain,
}) => {
  await chain.deploy();
  const [owner, ann, bob, cy] = chain.accounts;
  const { transactionHash } = await chain.create(ann);
  await chain.create(bob);
  await chain.join(cy, bob);
  await chain.playOut(bob, cy);
  await chain.create(owner);
  await chain.skipTo(200_001);
  await chain.create(cy);
  const url = await chain.serve({ span: 5 });
  const wallet = await installWallet(page, chain, owner);

  // No search is ever answered, so whatever works needs none.
  wallet.overrides.eth_getLogs = never;
  await page.goto(url);
  await expect(link(page, /^Go to the game/)).toBeVisible();
  await expect.poll(() => wallet.asked).toContain("eth_getLogs");
  expect(wallet.asked.indexOf("eth_getLogs")).toBeLessThan(40);
  await click(page, "Withdraw");
  await expect.poll(() => chain.held()).toBe(3n * STAKE);
  await link(page, /^Go to the game/).click();
  await says(page, "Waiting for an opponent");
  await page.goto(`${url}?game=${ann}&tx=${transactionHash}`);
  await says(page, "This game is open: join it as O");

  await page.goto("about:blank");
  await chain.cancel(owner);
  await chain.create(bob);
  await chain.client.mine({ blocks: 20 });
  await page.goto(url);
  await stake(page, "Create");
  await says(page, "Waiting for an opponent");
});

test("a search is bounded, is kept, and takes a throttle for no limit", async ({ page, chain }) => {
  await chain.deploy();
  const [, ann, bob, cy] = chain.accounts;
  await chain.create(ann);
  await chain.skipTo(200_001);
  await chain.create(bob);
  const url = await chain.serve({ span: 5, plain413: true });
  const wallet = await installWallet(page, chain, cy);

  await page.goto(url);
  const first = await blocksSearched(page);
  await expect(openGames(page)).toHaveCount(1);
  expect(first).toBeGreaterThan(200);
  expect(wallet.timesAsked("eth_getLogs")).toBe(SEARCH_STEPS);

  await page.reload();
  expect(await blocksSearched(page)).toBe(2 * first);
  await expect(openGames(page)).toHaveCount(1);

  // The limit is lifted, and the span grows until the oldest game is in reach.
  await chain.set({ span: null });
  await further(page).click();
  await expect(openGames(page)).toHaveCount(2);
  await expect(text(page, /older games/)).toHaveCount(0);

  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await chain.set({ span: 10_000, throttleMethod: "eth_getLogs", throttleNext: 1000 });
  await chain.counts();
  await page.goto(url);
  await expect(text(page, "Your wallet’s node is limiting requests for now.")).toBeVisible();
  await chain.set({ throttleNext: 0 });
  await expect(openGames(page)).toHaveCount(2);
  const { eth_getLogs = 0, throttled = 0 } = await chain.counts();
  // The 200,000 blocks take 21 requests, and a few more try for a wider span.
  expect(eth_getLogs - throttled).toBeLessThanOrEqual(25);
});

for (const [node, pruned] of [
  ["an archive", false],
  ["a pruned", true],
] as const) {
  test(`a link finds its own game among its creator's others, on ${node} node`, async ({ page, chain }) => {
    await chain.deploy();
    const [, ann, bob] = chain.accounts;
    const { transactionHash } = await chain.create(ann);
    await chain.join(bob, ann);
    await chain.client.mine({ blocks: 150 });
    const { blockNumber } = await chain.playOut(ann, bob);
    const next = await chain.create(ann);
    await chain.client.mine({ blocks: 130 });
    const url = await chain.serve({ span: pruned ? 5 : 1, pruned });
    const wallet = await installWallet(page, chain, bob);

    await page.goto(`${url}?game=${ann}&tx=${transactionHash}`);
    await says(page, "X won 1.8 ether with three in a row");
    await expect(page).toHaveURL(`${url}?game=${ann}&tx=${transactionHash}&end=${blockNumber}`);
    wallet.asked = [];
    await page.reload();
    await expect(text(page, "You lost your stake of 1 ether.")).toBeVisible();
    expect(wallet.timesAsked("eth_getLogs")).toBeLessThanOrEqual(3);

    await page.goto(`${url}?game=${ann}`);
    await expect(page).toHaveURL(`${url}?game=${ann}&tx=${next.transactionHash}`);
    await says(page, "This game is open: join it as O");
    await chain.cancel(ann);
    await chain.create(ann);
    await says(page, "Cancelled, and the stake returned");
  });
}

test("a player's game is back after a reload, and listed if it ends while they are away", async ({ page, chain }) => {
  await chain.deploy();
  const [, ann, bob] = chain.accounts;
  const { transactionHash } = await chain.create(ann);
  await chain.join(bob, ann);
  const url = await chain.serve({ span: 1 });
  const wallet = await installWallet(page, chain, bob);
  await page.goto(`${url}?game=${ann}&tx=${transactionHash}`);
  await says(page, "X to move");

  // For all that the creator's nonce shows, this transaction could have begun another game.
  await chain.client.sendTransaction({ account: ann, to: bob, value: 1n, chain: null });
  await page.reload();
  await says(page, "X to move");
  expect(wallet.timesAsked("eth_getLogs")).toBe(0);

  await page.goto("about:blank");
  await chain.playOut(ann, bob);
  await chain.create(ann);
  await chain.cancel(ann);
  await chain.client.mine({ blocks: 3 * SEARCH_STEPS });
  await page.goto(url);
  await expect(further(page)).toBeVisible();
  await inspect(page, "stake-ended-while-away");
  await link(page, "See the result").click();
  await expect(text(page, "You lost your stake of 1 ether.")).toBeVisible();
  await link(page, "All games").click();
  await expect(page.getByRole("list", { name: "Your past games" })).toContainText("Lost against");
  await expect(link(page, "See the result")).toHaveCount(0);
});

test("an ending is final only after its confirmations, and a reorganisation leaves no ghost", async ({
  page,
  chain,
}) => {
  await chain.deploy({ id: SEPOLIA, moveSeconds: 200 });
  const [, ann, bob] = chain.accounts;
  const { transactionHash } = await chain.create(ann);
  await chain.cancel(ann);
  const url = await chain.serve();
  await installWallet(page, chain, bob);

  await page.goto(`${url}?game=${ann}&tx=${transactionHash}`);
  await says(page, "The game has ended: confirming the result");
  await expect(text(page, "It is final after 3 more blocks.")).toBeVisible();
  await chain.reorganise(1, "lost");
  await says(page, "This game is open: join it as O");
  await link(page, "All games").click();
  await expect(openGames(page)).toHaveCount(1);
  await chain.reorganise(2, "lost");
  await expect(text(page, "Nobody else is waiting")).toBeVisible();
  await page.goBack();
  await expect(text(page, "This game is not on the chain")).toBeVisible();

  const again = await chain.create(ann);
  await chain.cancel(ann);
  await chain.client.mine({ blocks: 3 });
  await page.goto(`${url}?game=${ann}&tx=${again.transactionHash}`);
  await says(page, "Cancelled, and the stake returned");
});

test("waiting on a one-day clock takes under one request in 4 s, and none in a hidden tab", async ({ page, chain }) => {
  await chain.deploy({ id: SEPOLIA });
  const [, ann, bob] = chain.accounts;
  const { transactionHash } = await chain.create(ann);
  await chain.join(bob, ann);
  const url = await chain.serve();
  const wallet = await installWallet(page, chain, bob);
  await page.clock.install();
  await page.goto(`${url}?game=${ann}&tx=${transactionHash}`);
  await says(page, "X to move");

  /** The requests made while the page's clock passes five minutes and the chain goes on. */
  const requestsInFiveMinutes = async () => {
    wallet.asked = [];
    for (let seconds = 0; seconds < 300; seconds += 10) {
      await chain.client.mine({ blocks: 1 });
      await page.clock.fastForward(10_000);
      await wallet.untilIdle();
    }
    return wallet.asked.length;
  };
  const inSight = await requestsInFiveMinutes();
  expect(inSight).toBeGreaterThan(6);
  expect(inSight).toBeLessThanOrEqual(300 / 4);

  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  // Polls already under way may finish.
  expect(await requestsInFiveMinutes()).toBeLessThanOrEqual(10);
  await chain.playOut(ann, bob);
  await chain.client.mine({ blocks: 3 });
  await setHidden(false);
  await says(page, "X won 1.8 ether with three in a row");
});

test("a transaction cancelled in the wallet is no success, and one sped up is", async ({ page, chain }) => {
  await chain.deploy();
  const [, ann] = chain.accounts;
  const url = await chain.serve({ span: 5 });
  const wallet = await installWallet(page, chain, ann);
  await chain.client.setAutomine(false);
  let sent: object | null = null;
  wallet.overrides.eth_sendTransaction = async (params) => {
    const answer = await ask(chain.proxyUrl, "eth_sendTransaction", params);
    sent = params[0] as object;
    return answer;
  };
  const replace = async (changes: { to?: Address; data?: Hex; value?: Hex }) => {
    await expect.poll(() => sent).not.toBeNull();
    const fees = { maxFeePerGas: toHex(parseGwei("100")), maxPriorityFeePerGas: toHex(parseGwei("50")) };
    const { result } = await ask(chain.proxyUrl, "eth_sendTransaction", [{ ...sent, ...fees, ...changes }]);
    sent = null;
    await chain.client.mine({ blocks: 12 });
    return result;
  };

  await page.goto(url);
  await stake(page, "Create");
  await replace({ to: ann, data: "0x", value: "0x0" });
  await expect(page.getByRole("alert")).toHaveText(/cancelled or replaced in your wallet/);
  await expect(page).toHaveURL(url);

  await stake(page, "Create");
  const spedUp = await replace({});
  await says(page, "Waiting for an opponent");
  await expect(page).toHaveURL(`${url}?game=${ann}&tx=${spedUp}`);
  expect(await chain.held()).toBe(STAKE);
});

test("a lost answer is looked up on the chain, and a double tap pays once", async ({ page, chain }) => {
  await chain.deploy();
  const [, ann] = chain.accounts;
  const url = await chain.serve({ dropSendAnswers: 1 });
  const wallet = await installWallet(page, chain, ann);

  await page.goto(url);
  await click(page, "Create for 1 ether");
  await tapTwice(button(page.getByRole("dialog"), "Create for 1 ether"));
  await says(page, "Waiting for an opponent");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect([wallet.timesAsked("eth_sendTransaction"), await chain.held()]).toEqual([1, STAKE]);

  // This time the wallet gives up, and its transaction reaches the chain only afterwards.
  let delayed: unknown[] = [];
  wallet.overrides.eth_sendTransaction = async (params) => {
    delayed = params;
    return { error: { code: -32603, message: "Failed to fetch" } };
  };
  await tapTwice(button(page, "Cancel for a refund"));
  await expect(page.getByRole("alert")).toHaveText(/the chain shows no transaction so far/);
  await ask(chain.proxyUrl, "eth_sendTransaction", delayed);
  await says(page, "Cancelled, and the stake returned");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(wallet.timesAsked("eth_sendTransaction")).toBe(2);
});

test("a transaction is still awaited after a reload, and the refusal of a second goes when it lands", async ({
  page,
  chain,
}) => {
  await chain.deploy();
  const [, ann, bob] = chain.accounts;
  const url = await chain.serve();
  const wallet = await installWallet(page, chain, ann);
  const untilSent = (nonce: number) =>
    expect.poll(() => chain.client.getTransactionCount({ address: ann, blockTag: "pending" })).toBe(nonce);
  const waiting = text(page, "Waiting for your last transaction");
  await chain.client.setAutomine(false);

  await page.goto(url);
  await stake(page, "Create");
  await untilSent(1);
  await page.reload();
  await expect(waiting).toBeVisible();
  await chain.client.mine({ blocks: 1 });
  await expect(waiting).toHaveCount(0);

  await chain.client.setAutomine(true);
  await chain.join(bob, ann);
  await chain.client.setAutomine(false);
  await link(page, /^Go to the game/).click();
  await play(page, "1,1");
  await says(page, "Sending your move");
  await untilSent(2);
  await page.reload();
  await play(page, "0,0");
  await expect(page.getByRole("alert")).toHaveText(/still unconfirmed/);
  await chain.client.mine({ blocks: 1 });
  await says(page, "O to move");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(wallet.timesAsked("eth_sendTransaction")).toBe(2);
});

test("the list says whose move it is in a player's games, and who is out of time", async ({ page, chain }) => {
  await chain.deploy({ moveSeconds: 3600 });
  const [, ann, bob] = chain.accounts;
  await chain.create(ann);
  await chain.create(bob);
  const url = await chain.serve();
  await installWallet(page, chain, ann);
  const rows = page.getByRole("listitem").filter({ has: link(page, /^Go to the game/) });

  await page.goto(url);
  await expect(rows).toHaveText([/free/]);
  await chain.join(bob, ann);
  await chain.join(ann, bob);
  await expect(rows).toHaveText([/Your move/, /Their move/]);
  await chain.client.increaseTime({ seconds: 3601 });
  await chain.client.mine({ blocks: 1 });
  await expect(rows).toHaveText([/Out of time/, /Claim your win/]);
});

test("a wallet's refusals are explained, in sight on a phone, until they are mended", async ({ page, chain }) => {
  await chain.deploy();
  const [owner, ann, bob, cy] = chain.accounts;
  for (const creator of [owner, bob, cy]) await chain.create(creator);
  const url = await chain.serve();
  const wallet = await installWallet(page, chain, ann);
  const refuse = (code: number) => async () => ({ error: { code, message: "No" } });
  const alert = page.getByRole("alert");
  wallet.overrides = {
    eth_accounts: async () => ({ result: [] }),
    eth_requestAccounts: refuse(-32002),
    eth_chainId: async () => ({ result: "0x1" }),
    wallet_switchEthereumChain: refuse(4902),
    eth_sendTransaction: refuse(4001),
  };

  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(url);
  await click(page, "Connect your wallet");
  await expect(alert).toHaveText(/already asking you/);
  wallet.overrides.eth_accounts = async () => ({ result: [ann] });
  await wallet.emit("accountsChanged");
  await expect(alert).toHaveCount(0);

  await click(page, "Switch chain");
  await expect(alert).toHaveText(/does not know that chain/);
  delete wallet.overrides.eth_chainId;
  await wallet.emit("chainChanged");
  await expect(alert).toHaveCount(0);

  await expect(openGames(page)).toHaveCount(3);
  await stake(page, "Create");
  await expect(alert).toHaveText(/You declined/);
  await expect(alert).toBeInViewport();
});

test("the board takes no second move while the first cannot be read back", async ({ page, chain }) => {
  await chain.deploy();
  const [, ann, bob] = chain.accounts;
  const { transactionHash } = await chain.create(ann);
  await chain.join(bob, ann);
  const url = await chain.serve();
  const wallet = await installWallet(page, chain, ann);
  wallet.overrides.eth_sendTransaction = async (params) => {
    await chain.set({ throttleMethod: "eth_call", throttleNext: 1000 });
    return ask(chain.proxyUrl, "eth_sendTransaction", params);
  };

  await page.goto(`${url}?game=${ann}&tx=${transactionHash}`);
  await play(page, "1,1");
  await expect(text(page, "limiting requests for now")).toBeVisible();
  // A poll is tried three times, so by now those that followed the move have failed.
  wallet.asked = [];
  await expect.poll(() => wallet.timesAsked("eth_call")).toBeGreaterThan(3);
  expect(await openCells(page).count()).toBe(0);
  await chain.set({ throttleNext: 0 });
  await says(page, "O to move");
  await expect(text(page, "Waiting for the transaction")).toHaveCount(0);
});

test("a stake that lands in the creator's next game leads there", async ({ page, chain }) => {
  await chain.deploy();
  const [, ann, bob] = chain.accounts;
  const { transactionHash } = await chain.create(ann);
  const url = await chain.serve();
  const wallet = await installWallet(page, chain, bob);
  wallet.overrides.eth_sendTransaction = async (params) => {
    await chain.cancel(ann);
    await chain.create(ann);
    return ask(chain.proxyUrl, "eth_sendTransaction", params);
  };
  await page.goto(`${url}?game=${ann}&tx=${transactionHash}`);
  await stake(page, "Join");
  await says(page, "X to move");
  expect(page.url()).not.toContain(transactionHash);
});

test("other code than ours is warned of, and older Nethermind's refusals are explained", async ({ page, chain }) => {
  await chain.deploy();
  const [owner, ann, bob] = chain.accounts;
  await chain.create(ann);
  await chain.join(bob, ann);
  await chain.playOut(ann, bob);
  const url = await chain.serve({ nethermind: true });
  const wallet = await installWallet(page, chain, owner);

  await page.goto(url);
  await page.getByLabel("Send 0.2 ether of fees to").fill(`0x${"0".repeat(40)}`);
  await click(page, "Withdraw");
  await expect(page.getByRole("alert")).toHaveText("Ether sent to the zero address would be lost.");

  const ours = await chain.client.getCode({ address: chain.contract });
  await chain.client.setCode({ address: chain.contract, bytecode: `${ours ?? "0x"}00` });
  await stake(page, "Create");
  await expect(page.getByRole("alert")).toHaveText(/no longer Parlor’s, so nothing was sent/);
  await page.reload();
  await expect(page.getByRole("alert")).toHaveText(/This is not Parlor’s contract/);
  await expect(button(page, "Create for 1 ether")).toBeDisabled();
  await inspect(page, "stake-other-code");
  expect(wallet.timesAsked("eth_sendTransaction")).toBe(0);
  await page.getByLabel("I trust this contract").check();
  await stake(page, "Create");
  await says(page, "Waiting for an opponent");
});
