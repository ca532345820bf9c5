import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { button, choose, family, moves, status } from "./support/steps";

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element.contains(document.activeElement))) return;
    await page.keyboard.press("Tab");
  }
  throw new Error("The Tab key never reaches it.");
}

async function beginByKeys(page: Page, game: string) {
  await page.goto("/");
  await tabTo(page, button(family(page, game), "Play the house"));
  await page.keyboard.press("Enter");
  await expect(status(page)).toHaveText(/^Your move/);
}

/** Takes each turn with `act` until the game is over. */
async function playToEnd(page: Page, act: () => Promise<void>) {
  const open = page.locator('[data-move]:not([aria-disabled="true"])').first();
  const over = button(page, "Start a new game");
  for (;;) {
    await expect(open.or(over)).toBeVisible();
    if (await over.isVisible()) return;
    const made = await moves(page).count();
    await act();
    await expect(moves(page).nth(made)).toBeAttached();
  }
}

for (const game of ["Tic-Tac-Toe", "Ultimate Tic-Tac-Toe"]) {
  test(`a whole game of ${game} by keyboard`, async ({ page }) => {
    await beginByKeys(page, game);
    await tabTo(page, page.getByRole("grid"));
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await expect(page.locator(":focus")).toHaveAccessibleName(/centre cell, empty|Row 2, column 2, empty/);
    await playToEnd(page, async () => {
      await expect(page.locator(":focus")).toHaveAttribute("aria-disabled", "false");
      await page.keyboard.press("Enter");
    });
    await expect(status(page)).toHaveText(/win|draw/);
  });
}

test("a whole Game of Three by keyboard", async ({ page }) => {
  await beginByKeys(page, "Game of Three");
  await playToEnd(page, async () => {
    const number = Number((await status(page).innerText()).replace(/\D/g, ""));
    await page.keyboard.press("0-+".charAt(number % 3));
  });
  await expect(status(page)).toHaveText(/^You win|wins by reaching 1$/);
});

test("a whole game of solo Yahtzee by keyboard", async ({ page }) => {
  await tabTo(page, button(await choose(page, "Yahtzee", "Solo"), "Play solo"));
  await page.keyboard.press("Enter");
  await expect(button(page, "Roll 5 dice")).toBeEnabled();
  await page.keyboard.press("1");
  await page.keyboard.press("2");
  await expect(button(page, "Roll 3 dice")).toBeEnabled();
  await page.keyboard.press("r");
  await expect(moves(page).nth(1)).toContainText("roll dice 3, 4 and 5");
  await expect(moves(page)).toHaveCount(3);

  await playToEnd(page, async () => {
    await tabTo(page, page.getByRole("table", { name: "Scorecard" }));
    const points = await page.locator(":focus").innerText();
    await page.keyboard.press("Enter");
    if (points !== "0") return;
    await tabTo(page, button(page, "Score zero"));
    await page.keyboard.press("Enter");
  });
  await expect(status(page)).toHaveText(/^Finished with \d+ points?$/);
});
