import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Credentials, HostKey, Lobby } from "@wire";
import { expect } from "./support/fixtures";
import { inspect } from "./support/inspect";
import type { Server } from "./support/server";
import { appointAdministrator, invitation, test } from "./support/sites";
import {
  button,
  confirm,
  family,
  link,
  moves,
  PASSWORD,
  play,
  signUp,
  status,
  submit,
  takeSeat,
} from "./support/steps";

const CONTACT = "games@example.org";
const Email = "ada@example.org";

const main = (page: Page) => page.getByRole("main");
const playTheHouse = (page: Page) => button(family(page, "Tic-Tac-Toe"), "Play the house").click();
const signIn = (page: Page, Password = PASSWORD) => submit(page, "Sign in", { Email, Password });

/** Gives the site an administrator and a contact. Resolves to the administrator's token. */
async function takeCharge(site: Server): Promise<string> {
  const { token } = await appointAdministrator(site);
  await site.send("PUT", "admin/site", { name: "", notice: "", contact: CONTACT }, token);
  return token;
}

async function downloadedData(page: Page): Promise<string> {
  const download = page.waitForEvent("download");
  await button(page, "Download my data").click();
  return JSON.stringify(JSON.parse(readFileSync(await (await download).path(), "utf8")));
}

async function signOut(page: Page) {
  await link(page.getByRole("banner"), "ada").click();
  await button(page, "Sign out").click();
  await expect(link(page, "Sign in")).toBeVisible();
}

test("a site stops taking guests, and lets people in by invitation", async ({ page, site, provoked }) => {
  provoked.push(/401/, /40[34].*invites/, /WebSocket|ERR_CONNECTION/);
  const host = await takeCharge(site);
  await page.goto("/");
  await playTheHouse(page);
  await play(page, "1,1");
  await expect(moves(page)).toHaveCount(2);
  const game = new URL(page.url()).pathname;
  await link(page, "Sign in").click();
  expect(await downloadedData(page)).toContain(game.split("/").at(-1));

  await site.restart("--no-guests", "--sign-up", "invited");
  await page.goto("/account");
  await expect(status(page)).toHaveText("Sign in to play");
  await expect(page.getByText("Accounts here are by invitation")).toContainText(CONTACT);
  await expect(page.getByRole("form")).toHaveCount(1);
  await inspect(page, "entrance-invited");

  // The guest's token has ended, and still brings their game along.
  await page.goto("/invite/mistyped");
  await expect(main(page)).toContainText("This invitation is wrong");
  const invite = await invitation(site);
  await page.goto(invite);
  await inspect(page, "invitation");
  await submit(page, "Sign up", { Nickname: "ada", Email, Password: PASSWORD });
  await expect(page).toHaveURL("/");
  await page.goto(game);
  await expect(status(page)).toHaveText(/^Your move/);
  await page.goto(invite);
  await expect(status(page)).toHaveText("You have an account already");
  await button(page, "Sign out").click();
  await expect(main(page)).toContainText("This invitation is used up");

  // Each way to play leads to signing in, and then on.
  await page.goto("/tournaments");
  await button(page, "Host a tournament").first().click();
  await submit(page, "Open the lobby", { Title: "Spring cup" });
  await signIn(page);
  await expect(status(page)).toHaveText("Spring cup");
  await expect(page.getByText("On this site a bot needs a token")).toBeVisible();

  await signOut(page);
  await link(page, "Play").click();
  await button(page, "Find a stranger").click();
  await signIn(page);
  await expect(page).toHaveURL(/\/lobby\//);

  await signOut(page);
  const lobby = await site.api<Lobby>("lobbies", { ruleset: "tictactoe" }, host);
  await page.goto(`/join/${lobby.code?.replaceAll(" ", "-")}`);
  await link(page, "Sign in to take a seat").click();
  await signIn(page);
  await takeSeat(page, "ada");

  await signOut(page);
  const { key } = await site.api<HostKey>(`lobbies/${lobby.id}/host-key`, {}, host);
  await page.goto(`/lobby/${lobby.id}#host=${key}`);
  await signIn(page);
  await expect(page.getByText("You are the host")).toBeVisible();

  await signOut(page);
  await site.restart("--no-guests", "--sign-up", "closed");
  await page.goto(`/watch/${lobby.id}`);
  await expect(page.getByText("Hosted by ada")).toBeVisible();
  await link(page, "Write a bot").click();
  await expect(page.getByText("On this site a bot needs a token")).toBeVisible();
  await button(page, "Create match").click();
  await expect(page.getByText("This site is not taking new accounts")).toContainText(CONTACT);
});

test("an account resets its password, ends its devices, takes its data, and is banned", async ({
  page,
  site,
  provoked,
}) => {
  provoked.push(/401/, /403.*session/, /404.*password-reset/);
  const administrator = await takeCharge(site);
  const first = await signUp(site, "ada", Email);
  const ada = `admin/players/${first.player.id}`;
  const bot = await site.api<Credentials>("me/bots", { name: "minnow" }, first.token);
  await site.send("PUT", `admin/players/${bot.player.id}/ban`, { reason: "" }, administrator);

  await page.goto("/account");
  await expect(page.getByText("Forgot your password?")).toContainText(CONTACT);
  const { url } = await site.api<{ url: string }>(`${ada}/password-reset`, {}, administrator);
  await page.goto(url);
  await expect(page.getByLabel("Email")).toHaveValue(Email);
  await inspect(page, "password-reset");
  const password = "a new password";
  await submit(page, "Set the password", { "New password": password });
  await expect(page).toHaveURL("/account");
  await page.goto(url);
  await expect(main(page)).toContainText("This link is wrong, used, replaced");

  const signInFrom = async (userAgent: string): Promise<Credentials> => {
    const options = { data: { email: Email, password }, headers: { "User-Agent": userAgent } };
    return (await page.request.post("/api/v1/session", options)).json();
  };
  const laptop = await signInFrom("Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:133.0) Gecko/20100101 Firefox/133.0");
  const script = await signInFrom("curl/8.5.0");
  await page.goto("/account");
  const devices = page.getByRole("list", { name: "Devices" }).getByRole("listitem");
  await expect(devices).toHaveCount(3);
  await expect(page.getByRole("listitem").filter({ hasText: "minnow" })).toContainText("Banned");
  await expect(button(page, "New token")).toHaveCount(0);
  await inspect(page, "account-devices");
  await confirm(page, "End the sign-in of Firefox on Windows", "End sign-in");
  await expect(devices).toHaveText([/This device/, /^curl/]);
  await expect(site.api("me", undefined, laptop.token)).rejects.toThrow("unauthorized");
  await confirm(page, "End all others");
  await expect(devices).toHaveText([/This device/]);
  await expect(site.api("me", undefined, script.token)).rejects.toThrow("unauthorized");
  expect(await downloadedData(page)).toContain(Email);

  // The news comes over the socket, on whatever page is open.
  await link(page, "Play").click();
  await playTheHouse(page);
  await expect(status(page)).toHaveText(/^Your move/);
  await site.send("PUT", `${ada}/ban`, { reason: "Rude <b>titles</b>" }, administrator);
  const notice = page.getByRole("alert").first();
  await expect(notice).toContainText("banned you from this site. The reason given is: Rude <b>titles</b>");
  await expect(notice).toContainText(CONTACT);
  await expect(page.getByText("Connection lost")).toHaveCount(0);

  const attempts: string[] = [];
  page.on("request", (request) => request.url().endsWith("/guests") && attempts.push("a new guest"));
  await page.goto("/");
  page.on("websocket", () => attempts.push("a socket"));
  await expect(notice).toContainText("Rude <b>titles</b>");
  await playTheHouse(page);
  await expect(page.getByRole("alert").filter({ hasText: "banned you" })).toHaveCount(2);
  await link(page, "Sign in").click();
  await inspect(page, "banned");
  expect(attempts).toEqual([]);

  await button(page, "Sign out").click();
  const refusal = (await signIn(page, password)).getByRole("alert");
  await expect(refusal).toContainText("Rude <b>titles</b>");
  await expect(refusal).toContainText(CONTACT);
  await site.send("DELETE", `${ada}/ban`, undefined, administrator);
  await signIn(page, password);
  await expect(status(page)).toHaveText("ada");
});
