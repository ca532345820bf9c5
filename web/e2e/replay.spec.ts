import { readFileSync } from "node:fs";
import type { Credentials } from "@wire";
import { expect, test } from "./support/fixtures";
import { button, link, moves, play, playOut, startLobby, status, TOP_ROW } from "./support/steps";

test("a replay steps, scrubs, plays, grades, branches and downloads", async ({ page, server }) => {
  const seated = await Promise.all(["cross", "nought"].map((name) => server.api<Credentials>("guests", { name })));
  const [id = ""] = (await startLobby(server, { ruleset: "tictactoe" }, seated)).games;
  await playOut(server, id, seated, (game) => TOP_ROW[game.moves.length]);
  await page.goto(`/game/${id}`);
  await link(page, "Replay and analysis").click();
  await button(page, "Go to the start").click();
  await expect(status(page)).toHaveText("cross to move");
  await button(page, "Play").click();
  await expect(status(page)).toHaveText("cross wins with three in a row");
  await page.getByRole("slider").fill("1");
  await expect(page).toHaveURL(/ply=1$/);
  await page.reload();
  await expect(status(page)).toHaveText("nought to move");

  await button(page, "Analyse this game").click();
  await expect(moves(page).nth(1).getByRole("img")).toHaveAccessibleName("blunder");
  await button(page, "Go to the end").click();
  await moves(page).nth(1).getByRole("button").click();
  await expect(page.getByText("A proven draw.")).toBeVisible();
  await expect(page.getByRole("gridcell", { name: "Row 2, column 2, empty, suggested" })).toBeVisible();
  await expect(page.getByText("Better is “row 2, column 2”.")).toBeVisible();
  await page.getByLabel("Show notation").check();
  await expect(page.getByText("Better is “1,1”.")).toBeVisible();
  await page.getByLabel("Show notation").uncheck();
  await status(page).click();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("A proven win for cross.")).toBeVisible();

  const download = page.waitForEvent("download");
  await link(page, "Download").click();
  expect(JSON.parse(readFileSync(await (await download).path(), "utf8")).moves).toEqual(TOP_ROW);

  await play(page, "2,2");
  await expect(page.getByText("Trying: row 3, column 3.")).toBeVisible();
  await button(page, "Play on from here").click();
  await expect(page.getByRole("dialog")).toContainText("It is practice");
  await button(page, "Start the game").click();
  await expect(page.getByText("so it is practice and counts in no record or rating")).toBeVisible();
  await expect(status(page)).toHaveText("Your move: make three in a row");
  await expect(moves(page)).toHaveText([/row 1, column 1/, /row 2, column 1/, /row 3, column 3/]);
  await expect(page.getByRole("gridcell", { name: "Row 3, column 3, X" })).toBeVisible();
});

test("a Yahtzee score is split into expectation, luck and mistakes, and other rolls can be tried", async ({
  page,
  server,
}) => {
  const seated = [await server.api<Credentials>("guests", { name: "hasty" })];
  const [id = ""] = (await startLobby(server, { ruleset: "yahtzee" }, seated)).games;
  const { state } = await playOut(server, id, seated, (game) => game.legal.find((move) => move.startsWith("score")));
  await page.goto(`/replay/${id}`);
  await button(page, "Analyse this game").click();
  const cells = page.getByRole("region", { name: "Where the scores came from" }).getByRole("cell");
  await expect(cells).toHaveText(["245.9", /^[+−]/, /^−/, String("totals" in state && state.totals[0])], {
    timeout: 120_000,
  });

  await page.getByRole("slider").fill("1");
  await button(page, "Roll 5 dice").click();
  await expect(page.getByText(/^Trying: roll all five, then dice show [1-6, ]{13}\.$/)).toBeVisible();
  await button(page, "Roll 5 dice").click();
  await expect(page.getByText(/^Trying: roll .* then roll .* then dice /)).toBeVisible();
  await button(page, "Undo").click();
  await expect(button(page, "Roll 5 dice")).toBeEnabled();
});

test("an uploaded file offers its games, and names its damaged line", async ({ page }) => {
  const record = (name: string, moves: string[]) =>
    JSON.stringify({ format: 1, ruleset: "tictactoe", players: [{ name }, { name: "other" }], moves, result: null });
  const lines = [
    record("first", TOP_ROW.slice(0, 2)),
    record("damaged", ["0,0", "0,0"]),
    record("<b>third</b>", TOP_ROW),
  ];
  await page.goto("/upload");
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(lines.join("\r\n")) });
  await expect(page.getByText(/^Line 2: /)).toBeVisible();
  await link(page, "Game 2").click();
  await page.reload();
  await expect(status(page)).toHaveText("<b>third</b> wins with three in a row");
  await button(page, "Analyse this game").click();
  await expect(page.getByText("A proven win for <b>third</b>.")).toBeVisible();
  await page.goBack();
  await expect(link(page, "Game 1")).toBeVisible();
});
