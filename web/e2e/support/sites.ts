import type { Credentials } from "@wire";
import { test as base } from "./fixtures";
import { Server } from "./server";
import { signUp } from "./steps";

/** Each of its tests has a `site` of its own, which it may restart with other flags. */
export const test = base.extend<{ site: Server }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const site = new Server();
    await site.start();
    await use(site);
    await site.close();
  },
  baseURL: ({ site }, use) => use(site.url),
});

/** Sign-up has to be open. */
export async function appointAdministrator(site: Server): Promise<Credentials> {
  const administrator = await signUp(site, "Ms Okafor", "okafor@example.org");
  await site.admin("grant", "okafor@example.org");
  return administrator;
}

/** The path of a new invitation, for one account. */
export async function invitation(site: Server): Promise<string> {
  const printed = await site.admin("invite");
  return printed.match(/\/invite\/\S+/)?.[0] ?? printed;
}
