import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Game, ServerInfo } from "@wire";
import { expect } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { board, diceOf, pick, test } from "./support/scripts";
import {
  alternate,
  button,
  downloaded,
  idIn,
  link,
  moves,
  openCells,
  PASSWORD,
  play,
  players,
  playOut,
  signUp,
  startLobby,
  status,
  submit,
  tapTwice,
} from "./support/steps";
import { openAs, seatAll, told } from "./support/tables";

const OVER = /wins?\b|A draw/;
const FACE_DOWN = ["face-down die", "face-down die", "face-down die"];

/** Resolves once the viewer can move, or to false once the game is over. */
async function mayMove(page: Page): Promise<boolean> {
  const over = status(page).filter({ hasText: OVER });
  await openCells(page).or(over).first().waitFor();
  return !(await over.isVisible());
}

test("Connect Four is played by keyboard, and then replayed, analysed and uploaded", async ({ page, newPerson }) => {
  const dialog = await pick(page, "Connect Four");
  await expect(dialog).toContainText("Four in a row");
  await dialog.getByRole("radio", { name: "Shared screen" }).check();
  await button(dialog, "Start on this screen").click();

  await openCells(page).first().focus();
  for (const [ply, key] of ["Home", "End", "Home", "End", "Home", "End", "Home"].entries()) {
    await expect(page.locator(':focus[aria-disabled="false"]')).toBeVisible();
    await page.keyboard.press(key);
    await expect(board(page).locator(".lit")).toHaveCount(6);
    await page.keyboard.press("Enter");
    await expect(moves(page)).toHaveCount(ply + 1);
  }
  await expect(status(page)).toHaveText("Player 1 wins");
  await expect(page.getByRole("gridcell", { name: /column 1, Player 1's disc, highlighted$/ })).toHaveCount(4);

  await link(page, "Replay and analysis").click();
  await button(page, "Analyse this game").click();
  await expect(page.getByRole("img", { name: "Winning chances over the game" })).toBeVisible();
  await button(page, "Previous move").click();
  await openCells(page).and(page.locator('[data-move="4"]')).first().click();
  await expect(told(page, "Trying: 4.")).toBeVisible();
  await inspect(page, "connect-four-replay");

  const buffer = Buffer.from(await downloaded(page, "Download"));
  const reader = await openAs(await newPerson(), undefined, "/upload");
  await reader.locator("input[type=file]").setInputFiles({ name: "game.jsonl", mimeType: "text/plain", buffer });
  await expect(told(reader, "Connect Four · replay, move 7 of 7")).toBeVisible();
  await expect(reader.getByRole("gridcell", { name: /disc/ })).toHaveCount(7);
});

test("Reversi is played on a phone, where a double tap is one move", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const dialog = await pick(page, "Reversi");
  await dialog.getByRole("radio", { name: "Shared screen" }).check();
  await button(dialog, "Start on this screen").click();
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });

  // The shortest game there is.
  const [first, ...rest] = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"];
  await tapTwice(page.locator(`[data-move="${first}"]`));
  await expect(page.getByRole("gridcell", { name: "Row 6, column e, black disc, highlighted" })).toBeVisible();
  expect((await server.api<Game>(`games/${idIn(page)}`)).moves).toEqual([first]);
  await inspect(page, "reversi");
  await page.setViewportSize({ width: 360, height: 640 });
  for (const move of rest) await play(page, move);
  await expect(status(page)).toHaveText("Player 1 wins, 13 to 0");
});

test("the Prisoner's Dilemma is played against the house, which gives hints and no undo", async ({ page }) => {
  const dialog = await pick(page, "Prisoner's Dilemma");
  await expect(dialog.getByRole("radio", { name: "Shared screen" })).toHaveCount(0);
  await dialog.getByRole("radio", { name: "Random" }).check();
  await dialog.getByRole("radio", { name: "2", exact: true }).check();
  await button(dialog, "Play the house").click();

  await expect(moves(page)).toHaveText([/hidden$/]);
  await button(page, "Hint").click();
  await expect(button(page, /, suggested$/)).toBeVisible();
  await expect(button(page, /^(Undo|Previous move)$/)).toHaveCount(0);
  for (let round = 1; round <= 10; round++) {
    await expect(board(page)).toContainText(`Round ${round} of 10`);
    if (round === 5) await page.reload();
    if (round === 6) await inspect(page, "prisoners-dilemma");
    await play(page, "defect");
  }
  await expect(status(page)).toHaveText(/^(You win, \d+ to \d+|A draw at 10 points)$/);
  await expect(moves(page).filter({ hasText: "hidden" })).toHaveCount(0);
  await button(page, "Previous move").click();
  await expect(board(page)).toContainText("Round 10 of 10");
});

test("in Liar's Dice each page has only its own dice until the end", async ({ page: ann, newPerson, server }) => {
  const [ben, watcher] = [await newPerson(), await newPerson()];
  const { game, path, people } = await seatAll(server, { ruleset: "liars-dice" }, [ann, ben]);
  await watcher.goto(path);

  const ownDice = async (seat: number) => {
    const { state } = await server.api<{ state: { dice: number[][] } }>(
      `games/${game}`,
      undefined,
      people[seat]?.token,
    );
    return state.dice[seat]?.map((face) => `die ${face}`);
  };
  await expect(status(ann)).toHaveText("Your move");
  const [anns, bens] = [await ownDice(0), await ownDice(1)];
  for (const [page, hands, faces] of [
    [ann, [anns, FACE_DOWN], 3],
    [ben, [FACE_DOWN, bens], 3],
    [watcher, [FACE_DOWN, FACE_DOWN], 0],
  ] as const) {
    await expect.poll(async () => [await diceOf(page, "ann"), await diceOf(page, "ben")]).toEqual(hands);
    await expect(board(page).locator(".piece:has(.pip)")).toHaveCount(faces);
    await expect(moves(page).filter({ hasText: /die \d/ })).toHaveCount(faces);
  }
  await expect(openCells(watcher).or(watcher.getByRole("radio"))).toHaveCount(0);
  await inspect(ann, "liars-dice");

  // Whoever opens a round bids the most that there is, and is called.
  for (;;) {
    const { turn, result } = await server.api<Game>(`games/${game}`);
    if (result) break;
    const [bidder, caller] = turn === 0 ? [ann, ben] : [ben, ann];
    await expect(board(bidder)).toContainText("No bid yet");
    await mayMove(bidder);
    if (await bidder.getByRole("radio").count()) await bidder.getByRole("radio").last().check();
    await openCells(bidder).last().click();
    await play(caller, "liar");
    await expect(openCells(caller).and(button(caller, "liar"))).toHaveCount(0);
    await expect(
      moves(caller)
        .filter({ hasText: /bid|liar/ })
        .last(),
    ).toContainText("liar");
  }
  await expect(status(watcher)).toHaveText(/^(ann|ben) wins$/);
  await expect(moves(watcher).filter({ hasText: "?" })).toHaveCount(0);

  await expect(link(watcher, "Replay")).toBeVisible();
  await watcher.goto(`/replay/${game}?ply=6`);
  await expect.poll(() => diceOf(watcher, "ben")).toEqual(FACE_DOWN);
  await watcher.getByLabel("Seen by").selectOption({ label: "ben" });
  await expect.poll(() => diceOf(watcher, "ben")).toEqual(bens);
  await expect(told(watcher, /^This game has no analysis/)).toBeVisible();
  await expect(button(watcher, /^(Analyse this game|Play on from here)$/)).toHaveCount(0);
});

test("signing in or out in another tab changes whose dice a page shows", async ({ page, context, server }) => {
  const email = `${crypto.randomUUID()}@example.org`;
  const seated = [await signUp(server, "ann", email), await signUp(server, "ben")];
  const [game] = (await startLobby(server, { ruleset: "liars-dice" }, seated)).games;
  await page.goto(`/game/${game}`);
  await expect.poll(() => diceOf(page, "ann")).toEqual(FACE_DOWN);

  const account = await openAs(await context.newPage(), undefined, "/account");
  await submit(account, "Sign in", { Email: email, Password: PASSWORD });
  await expect(status(page)).toHaveText("Your move");
  await expect(board(page).locator(".piece:has(.pip)")).toHaveCount(3);

  await account.goto("/account");
  await button(account, "Sign out").click();
  await expect(status(page)).toHaveText("ann to move");
  await expect.poll(() => diceOf(page, "ann")).toEqual(FACE_DOWN);
  await expect(board(page).getByRole("button")).toHaveCount(0);
});

test("a script with no picture is played as text, and outlives its file", async ({ page, server }) => {
  const title = "<b>Pebbles</b> & a very, very, very long title";
  const dialog = await pick(page, title);
  await expect(dialog.getByRole("group", { name: "Opponent" }).getByRole("radio")).toHaveCount(2);
  await dialog.getByRole("radio", { name: "A friend or bot" }).check();
  await button(dialog, "Create match").click();
  await expect(told(page, /^This game takes 3 to 4 players/)).toBeVisible();
  await expect(page.getByLabel("Tournament format")).toHaveCount(0);
  await expect(told(page, '<img src="x"')).toBeVisible();
  expect(await downloaded(page, "Download the game's script")).toContain('export const name = "constructor"');

  await button(await pick(page, title), "Play the house").click();
  await expect(players(page)).toHaveCount(3);
  await expect(page.getByRole("region", { name: "The state of the game" })).toContainText('"note": "<img src=');
  await mayMove(page);
  await inspect(page, "script-plain");
  while (await mayMove(page)) {
    const made = await moves(page).count();
    await openCells(page).first().click();
    await expect(moves(page).nth(made)).toBeVisible();
  }
  await expect(status(page)).toContainText("with 10 points");
  await expect(page.locator("main").locator("img, h1 b, p b")).toHaveCount(0);

  rmSync(join(server.options.games ?? "", "constructor.js"));
  const offered = async () => (await server.api<ServerInfo>("server")).scripts.map(({ name }) => name);
  await expect.poll(offered).not.toContain("constructor");
  await page.goto("/my-games");
  await expect(page.getByRole("list", { name: "Games" })).toContainText(title);
  await link(page, "Replay").click();
  await button(page, "Analyse this game").click();
  await expect(page.locator(".line-chart > svg .line")).toHaveCount(3);
  await expect(button(page, "Play on from here")).toHaveCount(0);
});

test("a script that throws ends its game, and blames no player", async ({ page: ann, newPerson, server }) => {
  const ben = await newPerson();
  const { game, people } = await seatAll(server, { ruleset: "safe", games: 2 }, [ann, ben]);
  await expect(board(ann)).toContainText("<i>Dialled</i>: 0");
  await alternate([ann, ben], ["dial 7", "dial 21", "dial 13", "dial 4"]);
  await expect(status(ann)).toHaveText("Nobody wins: the game's script failed");
  await expect(told(ann, "The match stands at 0–0, with 1 game with no result.")).toBeVisible();

  const { match } = await server.api<Game>(`games/${game}`);
  await playOut(server, match.next ?? "", people, ({ legal }) => legal[0]);
  await ann.goto(`/replay/${game}`);
  await expect(status(ann)).toHaveText("Nobody wins: the game's script failed");
  await expect(told(ann, /safe, line \d+.*<u>The alarm<\/u> went off/)).toBeVisible();
  await expect(told(ann, /the game is not rated/)).toBeVisible();
});

test("strangers meet at a script, and its rated games are watched, ranked and listed", async ({ page, server }) => {
  const [ann, ben] = [await signUp(server, "ann"), await signUp(server, "ben")];
  const [game = ""] = (await startLobby(server, { ruleset: "connect-four", rated: true, listed: true }, [ann, ben]))
    .games;
  const stack = ({ turn }: Game) => (turn === 0 ? "4" : "5");
  await playOut(server, game, [ann, ben], stack, 3);
  await page.goto("/");
  await expect(page.locator(".mini-board", { hasText: "ann – ben" }).locator(".piece")).toHaveCount(3);
  await inspect(page, "home-scripts");

  await playOut(server, game, [ann, ben], stack);
  await page.goto("/rankings?game=connect-four");
  await link(page.getByRole("region", { name: "Ratings" }), "ann").click();
  await expect(page.getByRole("heading", { name: "Connect Four" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Games" })).toContainText("Connect Four · rated");

  await server.api("quick-match", { ruleset: "reversi" }, ben.token);
  await page.goto("/");
  await expect(page.getByRole("list", { name: "Waiting now" })).toContainText("waits for Reversi");
  await button(page, "Play ben").click();
  await expect(page.getByRole("gridcell", { name: /disc/ })).toHaveCount(4);
});
