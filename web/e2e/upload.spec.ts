import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { button, link, moves, status, TOP_ROW } from "./support/steps";

function record(names: string[], moves = TOP_ROW, result: unknown = null): string {
  return JSON.stringify({ format: 1, ruleset: "tictactoe", players: names.map((name) => ({ name })), moves, result });
}

async function upload(page: Page, text: string) {
  await page.goto("/upload");
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });
}

test("a file survives reload and a new tab, and Back finds its list unfolded", async ({ page, context }) => {
  await upload(page, `${record(["Ada", "Bo"])}\n`.repeat(150));
  await button(page, "Show more").click();
  await link(page, "Game 140").click();
  await expect(status(page)).toBeInViewport();

  const tab = await context.newPage();
  await tab.goto(page.url());
  await expect(status(tab)).toHaveText("Ada wins with three in a row");
  await link(tab, "All games").click();
  await expect(link(tab, "Game 140")).toBeVisible();

  await page.goBack();
  await expect(link(page, "Game 140")).toBeVisible();
  await page.reload();
  await expect(link(page, "Game 140")).toBeVisible();
});

test("the browser keeps only the latest five files, and says so of the others", async ({ page }) => {
  const addresses: string[] = [];
  for (const number of [1, 2, 3, 4, 5, 6]) {
    await upload(page, record([`player ${number}`, "Bo"]));
    await expect(status(page)).toHaveText(new RegExp(`^player ${number} wins`));
    addresses.push(page.url());
  }
  await page.goto(addresses[1] ?? "");
  await expect(status(page)).toHaveText(/^player 2 wins/);
  await page.goto(addresses[0] ?? "");
  await expect(page.getByText("This browser does not have that file")).toBeVisible();
});

test("a forfeit is explained, and names cannot hide or turn the line around", async ({ page }) => {
  await upload(page, record(["\u202eAda", "\u3164"], ["0,0"], { winner: 0, ranks: [1, 2], reason: "illegal" }));
  await expect(status(page)).toHaveText("Ada wins: Unnamed made an illegal move");
  await expect(page.getByText("after move 1. Unnamed answered with something that was no legal move.")).toBeVisible();
  await inspect(page, "upload-forfeit");
});

test("a file that is too large is refused in the page", async ({ page }) => {
  await upload(page, " ".repeat(10 * 1024 * 1024));
  await expect(page.getByRole("alert")).toContainText("That file is 10 MB, and the limit is 8 MB.");
});

test("a bot's comments are shown as text, and its opening is not graded", async ({ page }) => {
  const comments = ["", "", "<b>depth 3</b>", "", ""];
  await upload(page, JSON.stringify({ ...JSON.parse(record(["Ada", "Bo"])), opening_plies: 2, comments }));
  await page.getByRole("slider").fill("3");
  await expect(page.getByText("Comment on move 3: <b>depth 3</b>")).toBeVisible();
  await button(page, "Analyse this game").click();
  await expect(moves(page).nth(2).getByRole("img")).toHaveAccessibleName("best");
  await expect(moves(page).nth(1).getByRole("img")).toHaveCount(0);
  await inspect(page, "upload-comment");
});
