import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { test as base } from "./fixtures";
import { Server } from "./server";

/** Its server also offers a copy of the scripts in `e2e/games`, which a test may change. */
export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const games = mkdtempSync(join(tmpdir(), "parlor-games-"));
      cpSync(join(import.meta.dirname, "../games"), games, { recursive: true });
      const server = new Server({ games });
      await server.start();
      await use(server);
      await server.close();
      rmSync(games, { recursive: true });
    },
    { scope: "worker" },
  ],
});

export const board = (page: Page) => page.locator(".script-board");

/** Opens a scripted game's ways to play from the home page. */
export async function pick(page: Page, title: string): Promise<Locator> {
  await page.goto("/");
  await page.getByRole("list", { name: "More games" }).getByRole("button").filter({ hasText: title }).click();
  return page.getByRole("dialog");
}

/** What a screen reader is told of each die in a player's row. */
export function diceOf(page: Page, player: string): Promise<(string | null)[]> {
  const row = board(page).getByRole("group", { name: new RegExp(`^${player},`) });
  return row.locator(".script-cell").evaluateAll((dice) => dice.map((die) => die.ariaLabel));
}
