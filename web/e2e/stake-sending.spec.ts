// Transactions for staked games that are replaced, delayed, overtaken or never answered.
import { type Address, type Hex, parseGwei, toHex } from "viem";
import { test, text } from "./support/hosted";
import { ask, STAKE } from "./support/hostedChain";
import { click, expect, says, stake } from "./support/stake";
import { button, link, openCells, play, tapTwice } from "./support/steps";
import { installWallet } from "./support/wallet";

// Each test has its own chain, so they can be shared out among the workers.
test.describe.configure({ mode: "parallel" });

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
