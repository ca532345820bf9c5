import type { Game } from "@wire";
import { expect, test } from "./support/fixtures";
import { button, createMatch, idIn, moves, play, players, status } from "./support/steps";

test("the host is offered one bot to play, and sees it leave", async ({ page, server }) => {
  const code = await createMatch(page, "Tic-Tac-Toe");
  await expect(page.getByText(/^parlor connect/)).toContainText(code.split(" ")[0] ?? "");
  await page.getByLabel("A bot's time a move").selectOption("1 min");
  const dismiss = server.connect(code, "plodder");
  await button(page, "Play plodder").click();
  for (const move of ["2,0", "2,1", "2,2"]) await play(page, move);
  await expect(status(page)).toHaveText("You win with three in a row");
  await page.goBack();
  await dismiss();
  await expect(players(page).filter({ hasText: "plodder" })).toContainText("Away");
});

test("two bots are the match, and their game is shown move by move", async ({ page, server }) => {
  const code = await createMatch(page, "Ultimate Tic-Tac-Toe");
  await page.getByLabel("A bot's time a move").selectOption("1 min");
  server.connect(code, "early");
  await expect(button(page, "Play early")).toBeVisible();
  server.connect(code, "late", "last");
  await expect(players(page)).toHaveCount(2);
  await expect(button(page, "Play early")).toHaveCount(0);
  await button(page, "Start match").click();
  await expect(status(page)).toHaveText(/^(early|late) to move$/);
  await expect(status(page)).toHaveText(/wins|draw/);
  const game = await server.api<Game>(`games/${idIn(page)}`);
  expect(game.result?.reason).toBe("rules");
  await expect(moves(page)).toHaveCount(game.moves.length);
});

test("a bot that prints no move loses, and its line is shown as text", async ({ page, server }) => {
  const code = await createMatch(page, "Tic-Tac-Toe");
  await page.getByLabel("A bot's time a move").selectOption("1 min");
  server.connect(code, "babbler", "babble");
  await button(page, "Play babbler").click();
  await play(page, "1,1");
  await expect(status(page)).toHaveText("You win: babbler made an illegal move");
  await expect(page.getByText("<i>thinking</i>")).toBeVisible();
});
