// What the tests of staked games on a hosted node share.
import type { Page } from "@playwright/test";
import { HostedChain } from "./hostedChain";
import { test as base } from "./stake";

export const test = base.extend<{ chain: HostedChain }>({
  chain: ({ run, start }, use) => use(new HostedChain(run, start)),
});

export const text = (page: Page, words: string | RegExp) => page.getByText(words);
export const openGames = (page: Page) => page.getByRole("link", { name: "See the game" });
