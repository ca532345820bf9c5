import type { Page } from "@playwright/test";
import type { League } from "@wire";
import { expect } from "./support/fixtures";
import { test } from "./support/sites";
import { button, link, signUp } from "./support/steps";
import { openAs } from "./support/tables";

const inMenu = (page: Page, name: string) => link(page.getByRole("banner"), name);

test("a role that is granted in a terminal is in the menu on coming back to the browser", async ({ page, site }) => {
  await openAs(page, await signUp(site, "okafor", "okafor@example.org"), "/");
  await expect(inMenu(page, "okafor")).toBeVisible();
  await expect(inMenu(page, "Leagues")).toHaveCount(0);
  await site.admin("grant", "okafor@example.org");
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(inMenu(page, "Leagues")).toBeVisible();
  await expect(inMenu(page, "Admin")).toBeVisible();
});

test("joining a league puts Leagues in the menu, on a site with no administrator", async ({ page, site }) => {
  const organiser = await signUp(site, "okafor", "okafor@example.org");
  await site.admin("grant", "okafor@example.org", "--role", "organiser");
  const { code } = await site.api<League>("leagues", { ruleset: "tictactoe" }, organiser.token);
  await openAs(page, await signUp(site, "ann"), `/league/${code.replaceAll(" ", "-")}`);
  await expect(button(page, "Join")).toBeVisible();
  await expect(inMenu(page, "Leagues")).toHaveCount(0);
  await button(page, "Join").click();
  await inMenu(page, "Leagues").click();
  await expect(page.getByRole("list", { name: "Leagues" })).toContainText(code);
});
