// A browser wallet with one account, already connected, whose node is the proxy.
import type { Page } from "@playwright/test";
import type { Address } from "viem";
import { ask, type HostedChain, type RpcAnswer } from "./hostedChain";

export interface TestWallet {
  /** Every method that the page has asked for, in order. */
  asked: string[];
  /** Requests that it does not pass straight on. */
  overrides: Record<string, (params: unknown[]) => Promise<RpcAnswer>>;
  timesAsked: (method: string) => number;
  /** Resolves when the page has an answer to all that it asked. */
  untilIdle: () => Promise<unknown>;
  /** Tells the page of a change made in the wallet. */
  emit: (event: "accountsChanged" | "chainChanged") => Promise<unknown>;
}

export async function installWallet(page: Page, chain: HostedChain, account: Address): Promise<TestWallet> {
  const wallet: TestWallet = {
    asked: [],
    overrides: { eth_accounts: async () => ({ result: [account] }) },
    timesAsked: (method) => wallet.asked.filter((asked) => asked === method).length,
    untilIdle: () => page.waitForFunction(() => Reflect.get(window, "isWalletIdle")()),
    emit: (event) => page.evaluate((event) => dispatchEvent(new Event(`wallet:${event}`)), event),
  };
  await page.exposeFunction("askWallet", ({ method, params = [] }: { method: string; params?: unknown[] }) => {
    wallet.asked.push(method);
    return wallet.overrides[method]?.(params) ?? ask(chain.proxyUrl, method, params);
  });
  await page.addInitScript(`
    let unanswered = 0;
    window.isWalletIdle = () => unanswered === 0;
    window.ethereum = {
      on: (event, listener) => addEventListener("wallet:" + event, listener),
      removeListener: (event, listener) => removeEventListener("wallet:" + event, listener),
      async request(call) {
        unanswered += 1;
        const { result, error } = await askWallet(call);
        unanswered -= 1;
        if (error) throw error;
        return result;
      },
    };
    // A blank page has no storage.
    if (location.protocol === "http:") sessionStorage.setItem("parlor.stake.wallet", "injected");
  `);
  return wallet;
}
