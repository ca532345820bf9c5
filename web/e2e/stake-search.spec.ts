// Finding staked games and their results, through a wallet whose node throttles and limits searches.
import type { Page } from "@playwright/test";
import { openGames, test, text } from "./support/hosted";
import { STAKE } from "./support/hostedChain";
import { inspect } from "./support/inspect";
import { click, expect, says, stake } from "./support/stake";
import { button, link } from "./support/steps";
import { installWallet } from "./support/wallet";

// Each test has its own chain, so they can be shared out among the workers.
test.describe.configure({ mode: "parallel" });

/** The most requests for logs that a search makes before it waits to be asked for more. */
const SEARCH_STEPS = 60;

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
