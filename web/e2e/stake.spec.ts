// Each test runs its own `parlor stake local`, with the anvil that `npm ci` installs in contracts/.
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { type Address, parseEther } from "viem";
import { inspect } from "./support/inspect";
import { click, expect, says, stake, test } from "./support/stake";
import { alternate, button, link, TOP_ROW } from "./support/steps";

test.describe.configure({ mode: "parallel" });

const playAs = (page: Page, index: number) => page.getByLabel("Play account").selectOption({ index });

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

test("a second browser is another player, and a link keeps to its game", async ({ page, newPerson, local }) => {
  // Both are here before either has done anything.
  const other = await newPerson();
  await page.goto(local.page);
  await other.goto(local.page);
  await expect(other.getByLabel("Play account")).toBeVisible();
  await stake(page, "Create");
  await says(page, "Waiting for an opponent");
  await expect(button(page, "Copy the link to this game")).toBeVisible();
  await inspect(page, "stake-waiting");
  const invitation = await page.locator("pre").innerText();
  await expect(other.getByRole("link", { name: "See the game" })).toBeVisible();
  await other.goto(invitation);
  await stake(other, "Join");
  await alternate([page, other], TOP_ROW);
  await says(other, "X won 1.8 ether with three in a row");

  await link(page, "All games").click();
  await stake(page, "Create");
  await click(page, "Cancel for a refund");
  await says(page, "Cancelled, and the stake returned");
  await other.goto(invitation);
  await says(other, "X won 1.8 ether with three in a row");
  await expect(other.getByText("You lost your stake of 1 ether.")).toBeVisible();
  await expect(other).toHaveURL(/&end=\d+$/);

  const pastGames = (player: Page) => player.getByRole("list", { name: "Your past games" }).getByRole("listitem");
  await link(other, "All games").click();
  await expect(pastGames(other)).toHaveText([/^Lost against 0x7099…79C8 You lost your stake of 1 ether\./]);
  await link(page, "All games").click();
  await expect(pastGames(page)).toHaveText([
    /^Cancelled 1 ether was sent to you/,
    /^Won against .* 1\.8 ether was sent/,
  ]);
  await inspect(page, "stake-past-games");
  await page.getByRole("link", { name: "Look back: Won" }).click();
  await says(page, "You won 1.8 ether with three in a row");

  // A link with only a creator says whose game it shows, and is made exact.
  const { origin, searchParams } = new URL(invitation);
  await other.goto(`${origin}/stake?game=${searchParams.get("game")}`);
  await expect(other.getByText("this is their latest game, and you did not play in it")).toBeVisible();
  await expect(other).toHaveURL(/&tx=0x\w{64}&end=\d+$/);
  await other.goto(invitation.slice(0, -1));
  await expect(other.getByText("This link names no game")).toBeVisible();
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
    await expect(page.getByText("1 ether was credited to you")).toBeVisible();
    await click(page, "Withdraw");
    await expect(page.getByText("That address rejects ether.")).toBeVisible();
    const to = "0x000000000000000000000000000000000000dEaD";
    await page.getByLabel("Send your credit of 1 ether to").fill(to);
    await click(page, "Withdraw");
    await expect.poll(() => local.chain.getBalance({ address: to })).toBe(parseEther("1"));
  });
}
