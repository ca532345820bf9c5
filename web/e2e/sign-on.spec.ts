import { writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Device, Me, SignOnStart } from "@wire";
import { expect } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { CLIENT, IdentityProvider, newKey } from "./support/provider";
import { logIn, signOn, signOnFlags, startSite, test, visitProvider } from "./support/signOn";
import { appointAdministrator, invitation } from "./support/sites";
import { button, confirm, family, guest, link, moves, PASSWORD, play, signUp, status, submit } from "./support/steps";

const CONTINUE = "Continue with School";
const KEY = "parlor.sign-on-key";

async function expectRefusal(page: Page, sentence: string) {
  await expect(status(page)).toHaveText("Signing in did not work");
  await expect(page.getByRole("status")).toContainText(sentence);
  await expect(page).toHaveURL("/sign-on");
  expect(await page.evaluate(() => localStorage.getItem("parlor.token"))).toBeNull();
}

/** Every sign-on that the page begins, every address that it is sent back to, and how often it tries to finish. */
async function watchSignOns(page: Page) {
  const seen = { starts: [] as SignOnStart[], returns: [] as URL[], finishes: 0 };
  await page.route("**/api/v1/sign-on", async (route) => {
    const response = await route.fetch();
    seen.starts.push(await response.json());
    await route.fulfill({ response });
  });
  page.on("request", (request) => {
    if (request.url().includes("/sign-on?")) seen.returns.push(new URL(request.url()));
    if (request.url().endsWith("/sign-on/finish")) seen.finishes++;
  });
  return seen;
}

const stateOf = (start: SignOnStart | undefined) => new URL(start?.url ?? "").searchParams.get("state");

test("a browser is refused for a wrong state, an expired token, a wrong audience and a reused code", async ({
  page,
  provider,
  provoked,
}) => {
  provoked.push(/403.*sign-on\/finish/, /503.*sign-on/);
  const seen = await watchSignOns(page);
  const tryAgain = async () => {
    await button(page, "Try again").click();
    await expect(button(page, "Allow")).toBeVisible();
  };

  await page.goto("/sign-on?code=stray&state=stray");
  await expectRefusal(page, "No sign-in is under way in this tab");
  expect(seen.finishes).toBe(0);

  await tryAgain();
  await button(page, "Refuse").click();
  await expectRefusal(page, "School refused the sign-on, or you cancelled it there. It said: The user said <b>no</b>.");
  await inspect(page, "sign-on-refused");
  await page.reload();
  await expectRefusal(page, "No sign-in is under way in this tab");
  expect(seen.finishes).toBe(1);

  // The code is a good one, so the state alone is wrong.
  await tryAgain();
  const { code } = await visitProvider(seen.starts.at(-1) as SignOnStart, "ada@example.org");
  await page.goto(`/sign-on?code=${code}&state=another`);
  await expectRefusal(page, "This answer is not for the sign-on that this browser began");

  await tryAgain();
  provider.forgery = { claims: { exp: Math.floor(Date.now() / 1000) - 3600 } };
  await logIn(page, "ada@example.org");
  await expectRefusal(page, "School sent a token that has expired");

  await tryAgain();
  provider.forgery = { claims: { aud: "another-site" } };
  await logIn(page, "ada@example.org");
  await expectRefusal(page, "School sent a token that is meant for another site");

  // Signing a token again does not in itself spoil it.
  await tryAgain();
  provider.forgery = {};
  await logIn(page, "ada@example.org");
  await expect(status(page)).toHaveText("ada");
  const used = seen.returns.at(-1) as URL;
  await button(page, "Sign out").click();
  await expect(button(page, CONTINUE)).toBeVisible();

  // The code is used again, first with its own key and then in a new sign-on.
  const usedKey = seen.starts.at(-1)?.key ?? "";
  await page.evaluate(([name, key]) => sessionStorage.setItem(name, key), [KEY, usedKey] as const);
  await page.goto(used.href);
  await expectRefusal(page, "This sign-on has been used already");
  await tryAgain();
  await page.goto(`/sign-on?code=${used.searchParams.get("code")}&state=${stateOf(seen.starts.at(-1))}`);
  await expectRefusal(page, "School refused this sign-on's code");

  await provider.close();
  await link(page, "Other ways in").click();
  const before = seen.starts.length;
  await button(page, CONTINUE).click();
  await expect(page.getByRole("alert")).toContainText("School cannot be reached");
  expect(seen.starts).toHaveLength(before + 1);
});

test("a guest signs on and keeps their game, and deletes the account with no password", async ({
  page,
  site,
  provoked,
}) => {
  provoked.push(/403.*me\/delete/, /401/);
  const seen = await watchSignOns(page);
  await page.goto("/");
  await button(family(page, "Tic-Tac-Toe"), "Play the house").click();
  await play(page, "1,1");
  await expect(moves(page)).toHaveCount(2);
  await link(page, "Sign in").click();
  await inspect(page, "entrance-sign-on");

  // Back from the provider finds the button ready for another go.
  await button(page, CONTINUE).click();
  await expect(button(page, "Allow")).toBeVisible();
  await page.goBack();
  await button(page, CONTINUE).dblclick();
  // This user has no email address.
  await logIn(page, "noor");
  await expect(page.getByText("You sign in with School.")).toBeVisible();
  expect([seen.starts.length, seen.finishes]).toEqual([2, 1]);
  await expect(link(page, "Sign in")).toHaveCount(0);
  await expect(button(page, "Change password")).toHaveCount(0);
  await link(page, "My games").click();
  await expect(link(page, "Resume")).toBeVisible();

  await page.goto(String(seen.returns.at(-1)));
  await expect(status(page)).toHaveText("You are signed in");
  expect(seen.finishes).toBe(1);

  // The server's answer once ten minutes have passed.
  const error = { code: "forbidden", message: "Sign on again first." };
  await page.route("**/me/delete", (route) => route.fulfill({ status: 403, json: { error } }), { times: 1 });
  await page.goto("/account");
  await confirm(page, "Delete for good");
  await expect(page.getByRole("alert")).toContainText(error.message);
  await button(page, "Sign on again").click();
  await logIn(page, "noor");
  await expect(page.getByText("You sign in with School.")).toBeVisible();
  const token = (await page.evaluate(() => localStorage.getItem("parlor.token"))) ?? "";
  await expect.poll(() => site.api<Device[]>("me/devices", undefined, token)).toHaveLength(1);
  await confirm(page, "Delete for good");
  await expect(page.getByRole("status")).toHaveText("Your account is deleted.");
});

test("accounts are joined by linking, and never by their address", async ({ page, site, provider, provoked }) => {
  provoked.push(/403.*sign-on/, /409.*sign-on\/finish/);
  const Email = "ada@example.org";
  const holder = await signUp(site, "holder", Email);
  const namesake = await signOn(site, Email);
  expect(namesake.player.id).not.toBe(holder.player.id);
  await expect(site.send("DELETE", "me/sign-on", undefined, namesake.token)).rejects.toThrow("has no password");

  await page.goto("/account");
  await submit(page, "Sign in", { Email, Password: PASSWORD });
  const linkWith = (password: string) => submit(page, "Link to School", { "Your password here": password });
  await expect((await linkWith("not the password")).getByRole("alert")).toContainText("not your current password");
  await linkWith(PASSWORD);
  await logIn(page, Email);
  await expect(status(page)).toHaveText("Your account was not linked");
  await expect(page.getByRole("status")).toContainText("already belongs to another account");
  await link(page, "Back to your account").click();
  await linkWith(PASSWORD);
  await logIn(page, "lovelace@example.org");
  await expect(page.getByRole("status")).toHaveText("Your account is linked.");
  expect((await signOn(site, "lovelace@example.org")).player.id).toBe(holder.player.id);
  await confirm(page, "Unlink");
  await expect(button(page, "Link to School")).toBeVisible();
  expect((await signOn(site, "lovelace@example.org")).player.id).not.toBe(holder.player.id);

  // With no guests, an invitation and then a game's button both lead through the provider.
  await button(page, "Sign out").click();
  await expect(button(page, CONTINUE)).toBeVisible();
  await site.restart(...signOnFlags(provider), "--no-guests", "--sign-up", "closed", "--oidc-sign-up", "invited");
  await page.goto(await invitation(site));
  await expect(button(page, CONTINUE)).toBeVisible();
  await expect(button(page, "Sign up")).toHaveCount(0);
  await button(page, CONTINUE).click();
  await logIn(page, "invited@example.org");
  await link(page, "invited").click();
  await button(page, "Sign out").click();
  await link(page, "Play").click();
  await button(family(page, "Tic-Tac-Toe"), "Play the house").click();
  await button(page, CONTINUE).click();
  await logIn(page, "invited@example.org");
  await expect(status(page)).toHaveText(/^Your move/);
});

/** What a site says when its provider never answers. */
async function answerToSilence(): Promise<unknown> {
  const silent = new IdentityProvider();
  await silent.listen();
  const site = await startSite(silent);
  const answer = await site.api("sign-on", {}).catch(String);
  await Promise.all([site.close(), silent.close()]);
  return answer;
}

test("the server checks the provider's word, and who may come in", async ({ site, provider }) => {
  // This takes 8 s, so it runs beside the rest.
  const silence = answerToSilence();
  const begin = () => site.api<SignOnStart>("sign-on", {});
  const ada = await signOn(site, "ada@example.org");

  await test.step("PKCE ties a code to its sign-on", async () => {
    const [mine, theirs] = [await begin(), await begin()];
    const bare = new URL(mine.url);
    expect(bare.searchParams.get("code_challenge_method")).toBe("S256");
    bare.searchParams.delete("code_challenge");
    bare.searchParams.delete("code_challenge_method");
    expect((await fetch(bare, { redirect: "manual" })).headers.get("location")).toMatch(/invalid_request.*PKCE/);
    const { code } = await visitProvider(theirs, "ada@example.org");
    const stolen = site.api("sign-on/finish", { key: mine.key, state: stateOf(mine), code });
    await expect(stolen).rejects.toThrow("School refused this sign-on's code");
  });

  await test.step("a token must be the provider's, and for this sign-on", async () => {
    for (const [forgery, sentence] of [
      [{ claims: { nonce: "another" } }, "belongs to another sign-on"],
      [{ claims: { iss: `${provider.url}/another` } }, "is from another provider"],
      [{ key: newKey() }, "is not signed with the provider's key"],
    ] as const) {
      provider.forgery = forgery;
      await expect(signOn(site, "ada@example.org")).rejects.toThrow(sentence);
    }
  });

  await test.step("rotated keys need no restart", async () => {
    provider.openFor(site.url);
    expect((await signOn(site, "ada@example.org")).player.id).toBe(ada.player.id);
  });

  await test.step("a banned account stays out", async () => {
    const { token } = await appointAdministrator(site);
    const { player } = await signOn(site, "rude@example.org");
    await site.send("PUT", `admin/players/${player.id}/ban`, { reason: "Rude titles" }, token);
    await expect(signOn(site, "rude@example.org")).rejects.toThrow(/Rude titles.*"site_ban":true/);
  });

  const former = await guest(site, "passer-by");
  await test.step("the domain rule takes only verified addresses of that very domain", async () => {
    await site.restart(...signOnFlags(provider), "--oidc-domain", "example.org", "--no-guests");
    for (const user of ["eve@example.com", "eve@evil-example.org", "eve@example.org.example.com"])
      await expect(signOn(site, user), user).rejects.toThrow("only for email addresses at example.org");
    for (const user of ["unverified@example.org", "no-address"])
      await expect(signOn(site, user), user).rejects.toThrow("has not verified yours");
    const { token } = await signOn(site, "bo@EXAMPLE.org", {}, former.token);
    expect(await site.api<Me>("me", undefined, token)).toMatchObject({ id: former.player.id, no_password: true });
  });

  await test.step("sign-up by invitation, or closed, holds for sign-on too", async () => {
    await site.restart(...signOnFlags(provider), "--sign-up", "invited");
    await expect(signOn(site, "cy@example.org")).rejects.toThrow("needs an invitation");
    const invite = (await invitation(site)).split("/").at(-1);
    expect((await signOn(site, "cy@example.org", { invite })).player.name).toBe("cy");
    await expect(signOn(site, "di@example.org", { invite })).rejects.toThrow("is used up");
    await site.restart(...signOnFlags(provider), "--oidc-sign-up", "closed");
    await expect(signOn(site, "di@example.org")).rejects.toThrow("makes no new accounts");
    expect((await signOn(site, "ada@example.org")).player.id).toBe(ada.player.id);
  });

  await test.step("the secret may come from a file, and a wrong one is named", async () => {
    const file = test.info().outputPath("secret");
    site.options.env = {};
    const signOnWith = async (secret: string) => {
      writeFileSync(file, `${secret}\n`);
      await site.restart(...signOnFlags(provider), "--oidc-secret-file", file);
      return signOn(site, "ada@example.org");
    };
    await expect(signOnWith("another")).rejects.toThrow("does not accept this site's client id or secret");
    expect((await signOnWith(CLIENT.secret)).player.id).toBe(ada.player.id);
  });

  await test.step("a provider that goes down, or hangs, is named", async () => {
    const back = await visitProvider(await begin(), "ada@example.org");
    await provider.close();
    await expect(site.api("sign-on/finish", back)).rejects.toThrow(/unavailable.*School cannot be reached/);
    expect(await silence).toMatch(/unavailable.*School did not answer in time/);
  });
});
