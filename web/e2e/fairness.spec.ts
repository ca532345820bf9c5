import type { Credentials, Game, Lobby, Rankings } from "@wire";
import { crash, FIRST_WINS, gameInPlay, playContest, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import type { Server } from "./support/server";
import {
  become,
  button,
  choose,
  confirm,
  createMatch,
  guest,
  idIn,
  link,
  moves,
  openCells,
  players,
  signUp,
  startLobby,
  status,
  takeSeat,
} from "./support/steps";

const botOf = (server: Server, owner: Credentials, name: string) =>
  server.api<Credentials>("me/bots", { name }, owner.token);

test("after a forfeit, both seats are told that the other must move to win", async ({ page, newPerson, server }) => {
  const [quitter, heir] = [await guest(server, "quitter"), await guest(server, "heir")];
  const [id = ""] = (await startLobby(server, UNHURRIED, [quitter, heir])).games;
  // A person who is present wins at once, so this one has to be away.
  await become(page, quitter);
  await page.goto(`/game/${id}`);
  await expect(players(page).filter({ hasText: "heir" })).toContainText("Away");
  await crash(server, id, quitter);
  await expect(status(page)).toHaveText("heir must move to take the game");
  await expect(page.getByText("You crashed. Nobody wins without turning up, so heir takes")).toBeVisible();
  await expect(openCells(page)).toHaveCount(0);

  const other = await newPerson();
  await become(other, heir);
  await other.goto(`/game/${id}`);
  await expect(status(other)).toHaveText("Your move: any move takes the game");
  await expect(other.getByText("make one move and the game is yours")).toBeVisible();
  await openCells(other).first().click();
  await expect(status(other)).toHaveText("You win: quitter crashed");
  await expect(status(page)).toHaveText("heir wins: you crashed");
});

test("a rated game in which a player never moved says that it does not count", async ({ page, server }) => {
  const [mover, sleeper] = [await signUp(server, "mover"), await signUp(server, "sleeper")];
  const [id = ""] = (await startLobby(server, { ...UNHURRIED, rated: true }, [mover, sleeper])).games;
  await server.api(`games/${id}/moves`, { ply: 0, move: "1,1" }, mover.token);
  await server.api(`games/${id}/forfeit`, { reason: "abandoned" }, sleeper.token);
  await become(page, mover);
  for (const path of [`/game/${id}`, `/replay/${id}`, "/my-games"]) {
    await page.goto(path);
    await expect(page.getByText("A player never moved, so this game counts in its match, but in no")).toBeVisible();
    await expect(page.getByText("· rated")).toHaveCount(0);
  }
});

test("a host with a stake is told why they cannot steer, and may remove only their own bot", async ({
  page,
  server,
}) => {
  const host = await signUp(server, "owner");
  const field = [await botOf(server, host, "own-bot"), await signUp(server, "rival"), await signUp(server, "third")];
  const { id } = await startLobby(server, { ...UNHURRIED, rated: true, paced: true }, field, host);
  await playContest(server, id, field, () => FIRST_WINS);
  await become(page, host);
  await page.goto(`/tournament/${id}`);
  await expect(page.getByText("You have a stake in these rated games")).toBeVisible();
  await expect(button(page, /^(Pause|Stop)$/)).toHaveCount(0);
  await button(page, /won 1–0/).click();
  await expect(page.getByRole("dialog")).toContainText("You have a stake");
  await expect(button(page, "Play this match again")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await button(page, "Next round").click();
  await expect(status(page)).toHaveText("Round 2 of 3");

  await link(page, "Lobby").click();
  await expect(button(page, /^Remove /)).toHaveCount(1);
  await expect(button(page, /^(Stop|Close the lobby)$/)).toHaveCount(0);
  await confirm(page, "Remove own-bot", "Remove");
  await expect(players(page)).toHaveCount(2);
});

test("strangers are promised no start number, and have no say over each other", async ({ page, server }) => {
  const dialog = await choose(page, "Game of Three");
  await dialog.getByLabel("Start number").fill("3");
  await dialog.getByRole("radio", { name: "A stranger" }).check();
  await expect(dialog.getByLabel("Start number")).toHaveCount(0);
  await button(dialog, "Find a stranger").click();
  await expect(status(page)).toHaveText("Waiting for a stranger");
  const stranger = await guest(server, "stranger");
  const { id, games } = await server.api<Lobby>("quick-match", { ruleset: "three" }, stranger.token);
  await expect(page).toHaveURL(/\/game\//);

  await link(page, "Lobby").click();
  await expect(page.getByText("neither player can stop a game")).toBeVisible();
  await expect(button(page, /^(Stop|Remove.*|Ban.*|Close the lobby|Add the house)$/)).toHaveCount(0);
  await expect(page.getByLabel("Games a match")).toHaveCount(0);
  await server.api(`games/${games[0]}/forfeit`, { reason: "resign" }, stranger.token);
  await button(page, "Offer a rematch").click();
  await server.api(`lobbies/${id}/rematch`, { contest: 1 }, stranger.token);
  await expect(page).toHaveURL(/\/game\//);
  expect(idIn(page)).toBe((await gameInPlay(server, id))?.id);
});

test("whoever stops waiting just as a stranger comes is taken to the game", async ({ page, server, provoked }) => {
  provoked.push(/409.*\/finish/);
  await button(await choose(page, "Tic-Tac-Toe", "A stranger"), "Find a stranger").click();
  await expect(status(page)).toHaveText("Waiting for a stranger");
  const stranger = await guest(server, "stranger");
  await page.route("**/finish", async (route) => {
    await server.api("quick-match", { ruleset: "tictactoe" }, stranger.token);
    await route.continue();
  });
  await button(page, "Stop waiting").click();
  await expect(page.getByText("A stranger has just come, so your game is on.").first()).toBeVisible();
  await expect(page).toHaveURL(/\/game\//);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a host asks for random openings, and the game begins with one", async ({ page, server }) => {
  await createMatch(page, "Ultimate Tic-Tac-Toe");
  await takeSeat(page, "opener");
  await page.getByText("More settings").click();
  await page.getByLabel("Random openings").selectOption("2 moves");
  await button(page, "Add the house").click();
  await expect(players(page)).toHaveCount(2);
  await button(page, "Start match").click();
  await expect(status(page)).toHaveText(/^Your move/);
  await expect(moves(page)).toHaveCount(2);
  expect((await server.api<Game>(`games/${idIn(page)}`)).remark).toBeUndefined();
});

test("the rankings come in pages, numbered on, with each bot's owner", async ({ page, server }) => {
  const ruleset = "tictactoe-5x5";
  const owners = [await signUp(server, "north"), await signUp(server, "south"), await signUp(server, "east")];
  // An account has at most 50 bots, and two of one account are not rated against each other.
  for (let pair = 0; pair < 51; pair++) {
    const keepers = owners.filter((_, index) => index !== pair % 3);
    const seated = await Promise.all(keepers.map((owner) => botOf(server, owner, `${owner.player.name}-${pair}`)));
    const [id] = (await startLobby(server, { ...UNHURRIED, ruleset, rated: true }, seated)).games;
    for (const [ply, { token }] of seated.entries())
      await server.api(`games/${id}/moves`, { ply, move: `0,${ply}` }, token);
    await server.api(`games/${id}/forfeit`, { reason: "resign" }, seated[0]?.token);
  }
  await expect.poll(async () => (await server.api<Rankings>(`rankings/${ruleset}?page=2`)).ratings.length).toBe(2);

  await page.goto(`/rankings?game=${ruleset}`);
  await expect(page.getByRole("rowheader")).toHaveCount(100);
  await link(page, "Next page").click();
  await expect(page).toHaveURL(/page=2$/);
  await page.reload();
  await expect(page.locator("tbody tr")).toHaveText([/^101(\w+)-\d+BotKept by \1/, /^102/]);
  await expect(link(page, "Next page")).toHaveCount(0);
  await link(page, "Previous page").click();
  await expect(page.getByRole("rowheader")).toHaveCount(100);
  await page.goto(`/rankings?game=${ruleset}&page=9`);
  await expect(page.getByText("The ratings end before this page")).toBeVisible();
});
