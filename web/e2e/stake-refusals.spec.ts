// What the page for staked games says when a wallet or the contract refuses, or the contract is not ours.
import { openGames, test } from "./support/hosted";
import { inspect } from "./support/inspect";
import { click, expect, says, stake } from "./support/stake";
import { button } from "./support/steps";
import { installWallet } from "./support/wallet";

// Each test has its own chain, so they can be shared out among the workers.
test.describe.configure({ mode: "parallel" });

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
