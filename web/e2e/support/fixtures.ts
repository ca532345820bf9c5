import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { Server } from "./server";

interface Fixtures {
  /** Every test fails on a console error, unless it adds a pattern here for one that it provokes. */
  provoked: RegExp[];
  /** A page in a browser of its own: another person. */
  newPerson: () => Promise<Page>;
  watchConsole: (context: BrowserContext) => void;
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = new Server();
      await server.start();
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: async ({ server }, use) => {
    await use(server.url);
    await server.dismissBots();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  provoked: ({}, use) => use([]),
  watchConsole: async ({ provoked }, use) => {
    const errors: string[] = [];
    await use((context) => {
      context.on(
        "console",
        (message) => message.type() === "error" && errors.push(`${message.text()} ${message.location().url}`),
      );
      context.on("weberror", (error) => errors.push(String(error.error())));
    });
    expect(errors.filter((error) => !provoked.some((pattern) => pattern.test(error)))).toEqual([]);
  },
  context: async ({ context, watchConsole }, use) => {
    watchConsole(context);
    await use(context);
  },
  newPerson: async ({ browser, baseURL, watchConsole }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async () => {
      const context = await browser.newContext({ baseURL });
      contexts.push(context);
      watchConsole(context);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },
});

export { expect };
