// Keeping up with staked games as the chain goes on, and as it reorganises.
import { openGames, test, text } from "./support/hosted";
import { expect, says } from "./support/stake";
import { link } from "./support/steps";
import { installWallet } from "./support/wallet";

// Each test has its own chain, so they can be shared out among the workers.
test.describe.configure({ mode: "parallel" });

const SEPOLIA = 11_155_111;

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
