import { expect, test } from "./support/fixtures";
import { button, choose, confirm, moves, openCells, play, players, status, tapTwice } from "./support/steps";

test("the variant, the level, the mark and the first move are the player's choice", async ({ page }) => {
  await button(await choose(page, "Tic-Tac-Toe", "5×5, four", "Easy", "O"), "Play the house").click();
  await expect(status(page)).toHaveText("Your move: make four in a row");
  await expect(players(page).last()).toContainText("House (easy)");
  await play(page, "2,2");
  await expect(page.getByRole("gridcell", { name: "Row 3, column 3, O" })).toBeVisible();
  await expect(moves(page)).toHaveCount(2);
  await button(page, "Previous move").click();
  await expect(status(page)).toHaveText("It is your turn. You are looking back at move 1 of 2");
  await expect(page.getByRole("gridcell", { name: /, X$/ })).toHaveCount(0);
  await button(page, "Your turn: back to the game").click();
  await expect(page.getByRole("gridcell", { name: /, X$/ })).toHaveCount(1);
});

test("a player who asks for one turn's help gets the next turn back", async ({ page }) => {
  await button(await choose(page, "Yahtzee", "With jokers", "Easy"), "Play the house").click();
  await button(page, "Play for me").click();
  await button(page, "This turn").click();
  await expect(page.getByText("Round 2 of 13")).toBeVisible();
  await expect(button(page, "Roll 5 dice")).toBeEnabled();
  await expect(moves(page).filter({ hasText: /score.*auto/ })).toHaveCount(1);
});

test("a start number is checked, a hint points at a move, and the house can play it all", async ({
  page,
  provoked,
}) => {
  provoked.push(/422.*\/lobbies/);
  const dialog = await choose(page, "Game of Three", "Hard");
  await dialog.getByLabel("Start number").fill("1");
  await button(dialog, "Play the house").click();
  await expect(dialog.getByRole("alert")).toContainText("2");
  await dialog.getByLabel("Start number").fill("56");
  await button(dialog, "Play the house").click();
  await expect(status(page)).toHaveText("Your move: make 56 divisible by three");

  await button(page, "Hint").click();
  await expect(button(page, "Add +1, suggested")).toBeVisible();
  await button(page, "Play for me").click();
  await button(page, "The rest of the game").click();
  await expect(status(page)).toHaveText("House (hard) wins by reaching 1");
  await expect(moves(page).filter({ hasText: "auto" })).toHaveCount(2);
});

test("an undo asks first, makes the game practice, and takes back one move for a double tap", async ({ page }) => {
  await button(await choose(page, "Tic-Tac-Toe", "5×5, four", "Easy"), "Play the house").click();
  await expect(button(page, "Undo")).toBeDisabled();
  for (const made of [2, 4, 6]) {
    await openCells(page).first().click();
    await expect(moves(page)).toHaveCount(made);
  }
  await confirm(page, "Undo");
  await expect(moves(page)).toHaveCount(4);
  await expect(page.getByText("had a move undone, so it is practice")).toBeVisible();
  await tapTwice(button(page, "Undo"));
  await expect(moves(page)).toHaveCount(2);

  await openCells(page).last().click();
  await expect(moves(page)).toHaveCount(4);
  await button(page, "Previous move").click();
  await expect(page.getByRole("gridcell", { name: /, X$/ })).toHaveCount(2);
  await expect(page.getByRole("gridcell", { name: /^Row 5, column [45], X$/ })).toHaveCount(1);
});
