import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { Lobby } from "@wire";
import { expect } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { appointAdministrator, test } from "./support/sites";
import {
  button,
  guest,
  link,
  PASSWORD,
  players,
  playOut,
  signUp,
  startLobby,
  status,
  TOP_ROW,
  tapTwice,
} from "./support/steps";
import { openAs, told } from "./support/tables";

const item = (page: Page, text: string) => page.getByRole("listitem").filter({ hasText: text });
const dialog = (page: Page) => page.getByRole("dialog");
const openTab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Administration" }).getByRole("link", { name }).click();

/** Presses an action's button, and says yes to its question. */
async function act(within: Locator, label: string, typed?: string) {
  const page = within.page();
  await button(within, label).click();
  if (typed) await dialog(page).getByRole("textbox").fill(typed);
  await button(dialog(page), label).click();
}

test("a visitor reports a lobby, and an administrator deals with it", async ({ page, newPerson, site, provoked }) => {
  provoked.push(/status of 422/);
  const host = await guest(site, "rudeboy");
  const wanted = { ruleset: "uttt", listed: true, title: "<b>Rude</b> words" };
  const { id, code } = await site.api<Lobby>("lobbies", wanted, host.token);
  const visitor = await openAs(await newPerson(), undefined, "/watch");
  await expect(told(visitor, "Hosted by")).toHaveText(/rudeboy\s*$/);
  await expect(button(visitor, /^Report/)).toHaveCount(0);

  const admin = await appointAdministrator(site);
  await expect(async () => {
    await visitor.reload();
    await expect(told(visitor, "Hosted by")).toHaveText(/rudeboy guest$/, { timeout: 2000 });
  }).toPass();
  await button(visitor, /^Report/).click();
  await dialog(visitor).getByRole("textbox").fill("Not for school");
  await button(dialog(visitor), "Send the report").click();
  await expect(told(visitor, "The administrators will see your report")).toBeVisible();
  await site.api("reports", { player: host.player.id, lobby: id });

  await visitor.goto(`/join/${code?.replaceAll(" ", "-")}`);
  await visitor.getByLabel("Your nickname").fill("Admin");
  await button(visitor, "Take a seat").click();
  await expect(visitor.getByLabel("Your nickname")).toHaveAccessibleDescription(/name/);
  await visitor.getByLabel("Your nickname").fill("ann");
  await button(visitor, "Take a seat").click();
  await expect(players(visitor)).toContainText("annguest");
  await link(visitor, "Rankings").click();

  await openAs(page, admin, "/admin");
  await expect(item(page, "<b>Rude</b> words")).toContainText("Not for school");
  await inspect(page, "admin-reports");
  await act(item(page, "A name"), "Rename", "pupil 7");
  await expect(item(page, "A name")).toHaveCount(0);
  await act(item(page, "A lobby's title"), "Remove the title");
  await expect(told(page, "Nothing is waiting")).toBeVisible();

  await openTab(page, "Lobbies");
  await page.getByLabel("Find any lobby").fill(code ?? "");
  await button(page, "Find").click();
  const found = page.getByRole("list", { name: "Found" });
  await expect(found).toContainText("Hosted by pupil 7 (guest)");
  await inspect(page, "admin-lobbies");
  await act(found, "Close the lobby");
  await expect(found).toContainText("closed by an administrator");
  await expect(told(page, "No lobby is listed")).toBeVisible();
  await expect(told(visitor, "An administrator has closed this lobby")).toBeVisible();

  await openTab(page, "Log");
  await expect(page.getByRole("list", { name: "Log" }).getByRole("listitem")).toContainText([
    "Ms Okafor closed a lobby",
    "Ms Okafor removed the title of the lobby “<b>Rude</b> words”",
    "Ms Okafor renamed rudeboy to pupil 7",
    "The operator made Ms Okafor an administrator",
  ]);
  await inspect(page, "admin-log");
});

test("an administrator finds a cheat, bans them and voids their games, and then loses the role", async ({
  page,
  site,
  provoked,
}) => {
  provoked.push(/status of 403/);
  const admin = await appointAdministrator(site);
  const pair = [await signUp(site, "cheat", "cheat@school.example"), await signUp(site, "ben")];
  const { games } = await startLobby(site, { ruleset: "tictactoe", rated: true }, pair);
  await playOut(site, games[0] ?? "", pair, ({ moves }) => TOP_ROW[moves.length]);

  await openAs(page, admin, "/admin/players");
  await expect(item(page, "ben")).toBeVisible();
  await inspect(page, "admin-players");
  await page.getByLabel("Search").fill("cheat@");
  await expect(page).toHaveURL(/q=cheat/);
  await expect(link(page, "ben")).toHaveCount(0);
  await link(page, "cheat").click();

  const controls = page.getByRole("list", { name: "What you can do" });
  await act(controls, "Make a reset link");
  await expect(dialog(page)).toContainText(/http\S+#\S+/);
  await button(dialog(page), "Done").click();
  await act(controls, "Ban", "Used an engine");
  await expect(told(page, "The reason:")).toContainText("Used an engine");
  await expect(site.api("session", { email: "cheat@school.example", password: PASSWORD })).rejects.toThrow("banned");
  await act(controls, "Void rated games");
  await expect(told(page, "Voided 1 game of cheat.")).toBeVisible();
  await inspect(page, "admin-player");
  await act(controls, "Pardon");
  await expect(controls).toContainText("Free to play");

  const other = await signUp(site, "head", "head@school.example");
  await site.admin("grant", "head@school.example");
  await site.send("PUT", `admin/players/${admin.player.id}/role`, { role: null }, other.token);
  await page.goBack();
  await expect(status(page)).toHaveText("This page is for administrators");
  await expect(link(page, "Admin")).toHaveCount(0);
});

test("an administrator names the site, invites a class and adds a game", async ({ page, site, provoked }) => {
  provoked.push(/status of 422/);
  await openAs(page, await appointAdministrator(site), "/admin/site");
  await page.getByLabel("Name", { exact: true }).fill("Hillside School Games Club");
  await page.getByLabel("Notice", { exact: true }).fill("<i>Finals</i> are on Friday.");
  await page.getByLabel("Contact", { exact: true }).fill("games@school.example");
  await button(page, "Save the changes").click();
  await button(dialog(page), "Save").click();
  await expect(page).toHaveTitle("Site · Admin · Hillside School Games Club");
  await expect(page.getByRole("complementary")).toHaveText("<i>Finals</i> are on Friday.");
  await expect(link(page, "games@school.example")).toHaveAttribute("href", "mailto:games@school.example");
  await inspect(page, "admin-site");

  await openTab(page, "Invitations");
  await expect(told(page, "nobody needs an invitation")).toBeVisible();
  await page.getByLabel("Whom it is for").fill("Year 9");
  await page.getByLabel("Accounts it can make").fill("30");
  await button(page, "Make an invitation").click();
  await tapTwice(button(dialog(page), "Make the link"));
  await expect(dialog(page)).toContainText(site.url);
  await button(dialog(page), "Done").click();
  await expect(item(page, "Year 9")).toHaveText([/0 of 30 used/]);
  await inspect(page, "admin-invitations");
  await act(item(page, "Year 9"), "Cancel the link");
  await expect(item(page, "Year 9")).toContainText("Cancelled");

  await openTab(page, "Games");
  const upload = async (source: string) => {
    await page
      .getByLabel("Choose a script")
      .setInputFiles({ name: "safe.js", mimeType: "text/javascript", buffer: Buffer.from(source) });
    await button(dialog(page), "Upload").click();
  };
  const source = readFileSync(join(import.meta.dirname, "games/safe.js"), "utf8");
  await upload(source.replace("export const legal", "const legal"));
  await expect(dialog(page).getByRole("alert")).toContainText("legal");
  await button(dialog(page), "Cancel").click();
  await upload(source);
  await act(item(page, "Uploaded"), "Retire");
  await expect(item(page, "Uploaded")).toContainText("Retired");
  await inspect(page, "admin-games");

  await openTab(page, "Health");
  await expect(page.getByRole("definition").filter({ hasText: "SQLite" })).toBeVisible();
  await inspect(page, "admin-health");
});
