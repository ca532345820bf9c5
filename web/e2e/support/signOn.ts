import { type Page, request } from "@playwright/test";
import type { Credentials, NewSignOn, SignOnReturn, SignOnStart } from "@wire";
import { CLIENT, IdentityProvider } from "./provider";
import { Server } from "./server";
import { test as base } from "./sites";
import { button } from "./steps";

/** The flags that give a site this provider. */
export function signOnFlags(provider: IdentityProvider): string[] {
  return ["--oidc-issuer", provider.url, "--oidc-client-id", CLIENT.id, "--oidc-name", "School"];
}

export async function startSite(provider: IdentityProvider): Promise<Server> {
  const site = new Server({ flags: signOnFlags(provider), env: { PARLOR_OIDC_SECRET: CLIENT.secret } });
  await site.start();
  return site;
}

/** Its `site` has single sign-on, by its `provider`. */
export const test = base.extend<{ provider: IdentityProvider }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  provider: async ({}, use) => {
    const provider = new IdentityProvider();
    await provider.listen();
    await use(provider);
    await provider.close();
  },
  site: async ({ provider }, use) => {
    const site = await startSite(provider);
    provider.openFor(site.url);
    await use(site);
    await site.close();
  },
});

/** Answers the provider's page. */
export async function logIn(page: Page, user: string) {
  await page.getByLabel("User", { exact: true }).fill(user);
  await button(page, "Allow").click();
}

/** Does what a browser would at the provider. Resolves to what it would then send to finish. */
export async function visitProvider({ url, key }: SignOnStart, user: string): Promise<SignOnReturn> {
  const browser = await request.newContext();
  const loginPage = await browser.get(url);
  const back = await browser.get(loginPage.url(), { params: { user } });
  await browser.dispose();
  return { key, ...Object.fromEntries(new URL(back.url()).searchParams) };
}

/** A whole sign-on, with no browser. */
export async function signOn(site: Server, user: string, wish: NewSignOn = {}, token?: string) {
  const start = await site.api<SignOnStart>("sign-on", wish, token);
  return site.api<Credentials>("sign-on/finish", await visitProvider(start, user), token);
}
