import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import type { Credentials, Game, Lobby, NewLobby, Waiting } from "@wire";
import { bots, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import type { Server } from "./support/server";
import {
  alternate,
  become,
  button,
  choose,
  family,
  guest,
  idIn,
  link,
  PASSWORD,
  play,
  playOut,
  signUp,
  startLobby,
  status,
  submit,
  TOP_ROW,
} from "./support/steps";

const news = (page: Page) => page.getByRole("region", { name: "News for you" });
const listed = (page: Page, name: string) => page.getByRole("list", { name, exact: true }).getByRole("listitem");
const icon = (page: Page) => page.locator('link[rel="icon"]');
const annAndBob = (server: Server) => Promise.all([guest(server, "Ann"), guest(server, "Bob")]);

/** Opens a page as somebody, and waits until the server follows them. */
async function arrive(page: Page, person: Credentials, path: string) {
  await become(page, person);
  const opening = page
    .waitForEvent("websocket")
    .then((line) => line.waitForEvent("framereceived", ({ payload }) => JSON.parse(String(payload)).id === 1));
  await page.goto(path);
  await opening;
}

async function startGame(server: Server, seated: Credentials[], wanted: NewLobby = { ruleset: "tictactoe" }) {
  const lobby = await startLobby(server, wanted, seated);
  return { lobby: lobby.id, game: lobby.games[0] ?? "" };
}

const topRow = ({ moves }: Game) => TOP_ROW[moves.length];

async function inspectOnPhone(page: Page, name: string) {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}

/** Returns the function that silences the page's present socket without closing it, as locking a phone does. */
async function lockable(page: Page) {
  let latest = { dead: false };
  await page.routeWebSocket(/\/ws$/, (near) => {
    const line = { dead: false };
    latest = line;
    const far = near.connectToServer();
    far.onMessage((message) => line.dead || near.send(message));
  });
  return () => {
    latest.dead = true;
  };
}

for (const ruleset of ["tictactoe", "uttt", "three", "yahtzee"] as const) {
  test(`someone reading the rankings is present, and is told of a game of ${ruleset}`, async ({ page, server }) => {
    const [ann, bob] = await annAndBob(server);
    await arrive(page, bob, "/rankings");
    const opening = ruleset === "three" ? ["start 999"] : [];
    const { lobby, game } = await startGame(server, [ann, bob], { ruleset, opening });
    await expect(news(page)).toContainText("against Ann has begun.");
    await expect(page).toHaveTitle("Your game has begun · Rankings · Parlor");
    expect((await server.api<Lobby>(`lobbies/${lobby}`)).players[1]?.away).toBe(false);

    const endTurn = ({ legal }: Game) => legal.find((move) => move === "0" || move.startsWith("score")) ?? legal[0];
    await playOut(server, game, [ann], endTurn, 1);
    await expect(news(page)).toContainText("It is your turn");
    await expect(page).toHaveTitle("Your move · Rankings · Parlor");
    await expect(icon(page)).toHaveAttribute("href", "/favicon-waiting.svg");
    await link(news(page), "Go to the game").dblclick();
    await expect(status(page)).toContainText("Your move");
    await expect(news(page)).toBeHidden();

    await page.goBack();
    await expect(news(page)).toContainText("It is your turn");
    await server.api(`games/${game}/forfeit`, { reason: "resign" }, ann.token);
    await expect(news(page)).toContainText("is over. You won.");
    await expect(page).toHaveTitle("Game over · Rankings · Parlor");
  });
}

test("reading the replay of one game of a match does not cost the next", async ({ page, newPerson, server }) => {
  const [ann, bob] = await annAndBob(server);
  const other = await newPerson();
  const { game } = await startGame(server, [ann, bob], { ruleset: "tictactoe", games: 2, move_time_ms: 120_000 });
  await arrive(other, ann, `/game/${game}`);
  await arrive(page, bob, `/game/${game}`);
  await alternate([other, page], TOP_ROW);
  await expect(link(page, "Replay and analysis")).toBeVisible();
  // A click would race the page's own move to the next game.
  await page.goto(`/replay/${game}`);
  await expect(news(page)).toHaveText(/^It is your turn in .* against Ann\. Your clock is running\./);
  await inspectOnPhone(page, "banner");
  await link(news(page), "Go to the game").click();
  await play(page, "1,1");
  await expect(status(other)).toContainText("Your move");
  await expect(icon(page)).toHaveAttribute("href", "/favicon.svg");
});

test("whoever closes the tab finds their turn first on return, and hears what ended", async ({ page, server }) => {
  const [ann, bob] = await annAndBob(server);
  const ending = await startGame(server, [ann, bob]);
  await startGame(server, [bob, ann], { ruleset: "uttt" });
  await startGame(server, [ann, bob], { ruleset: "yahtzee" });
  await startGame(server, [ann, bob], { ruleset: "three" });
  await server.api("lobbies", { ruleset: "uttt", title: "Friday club" }, bob.token);
  await arrive(page, bob, "/");
  await expect(listed(page, "In play")).toHaveCount(4);
  await page.close();

  await playOut(server, ending.game, [ann, bob], topRow);
  const back = await page.context().newPage();
  await back.goto("/");
  await expect(news(back)).toContainText("against Ann is over. You lost.");
  await expect(listed(back, "In play")).toHaveText([/Ultimate.*Your turn/, /waiting for Ann/, /waiting for Ann/]);
  await inspectOnPhone(back, "home");
  await link(back, "My games").click();
  await expect(listed(back, "Your lobbies").first()).toContainText(/Friday club.*You host/);
  await button(news(back), "Dismiss").first().click();
  await button(news(back), "Dismiss").click();
  await expect(back).toHaveTitle("Your move · My games · Parlor");
  await inspectOnPhone(back, "my-games");
});

test("a phone that was locked catches up as it wakes", async ({ page, server }) => {
  const [ann, bob] = await annAndBob(server);
  const { lobby, game } = await startGame(server, [ann, bob]);
  const lock = await lockable(page);
  await become(page, bob);
  await page.goto("/my-games");
  await expect(listed(page, "In play")).toHaveCount(1);
  lock();
  await playOut(server, game, [ann, bob], topRow);
  await server.api(`lobbies/${lobby}/rematch`, { contest: 1 }, ann.token);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  // The heartbeat alone would take more than 20 s.
  await expect(news(page)).toContainText("You lost.", { timeout: 12_000 });
  await expect(news(page)).toContainText("Ann would like a rematch");
  await expect(listed(page, "In play")).toHaveCount(0);
});

test("someone who goes offline is told of their turn once they are back", async ({ page, server, provoked }) => {
  provoked.push(/ERR_INTERNET_DISCONNECTED|WebSocket connection/);
  const [ann, bob] = await annAndBob(server);
  const { game } = await startGame(server, [ann, bob]);
  await arrive(page, bob, "/");
  await page.context().setOffline(true);
  await playOut(server, game, [ann], topRow, 1);
  await page.context().setOffline(false);
  await expect(news(page)).toContainText("It is your turn");
  await expect(page.getByText("Connection lost")).toBeHidden();
});

test("a rematch and a removal reach someone on another page", async ({ page, server }) => {
  const [ann, bob] = await annAndBob(server);
  const { lobby, game } = await startGame(server, [ann, bob]);
  await playOut(server, game, [ann, bob], topRow);
  await arrive(page, bob, "/my-games");
  const rematch = `lobbies/${lobby}/rematch`;

  await server.api(rematch, { contest: 1 }, ann.token);
  await expect(link(news(page), "Answer")).toHaveAttribute("href", `/game/${game}`);
  await expect(listed(page, "Your lobbies")).toContainText("Rematch?");
  await server.send("DELETE", rematch, undefined, ann.token);
  await expect(news(page)).toBeHidden();

  await server.api(rematch, { contest: 1 }, bob.token);
  await server.send("DELETE", rematch, undefined, ann.token);
  await expect(news(page)).toContainText("was turned down");

  await server.send("DELETE", `lobbies/${lobby}/players/${bob.player.id}`, undefined, ann.token);
  await expect(news(page)).toContainText("The host has removed you");
  await expect(listed(page, "Your lobbies")).toHaveCount(0);
});

test("a host on another page is told that a friend has come, and of a draw only while it is offered", async ({
  page,
  server,
}) => {
  const [ann, bob] = await annAndBob(server);
  const lobby = await server.api<Lobby>("lobbies", { ruleset: "tictactoe" }, ann.token);
  const path = `lobbies/${lobby.code}`;
  await server.api(`${path}/join`, {}, ann.token);
  await arrive(page, ann, "/my-games");
  await expect(listed(page, "Your lobbies")).toBeVisible();
  await server.api(`${path}/join`, {}, bob.token);
  await expect(link(news(page), "Go to the lobby")).toHaveAttribute("href", `/lobby/${lobby.id}`);

  const [game] = (await server.api<Lobby>(`${path}/start`, {}, ann.token)).games;
  await server.api(`games/${game}/moves`, { ply: 0, move: "0,0" }, ann.token);
  await server.api(`games/${game}/moves`, { ply: 1, move: "1,1" }, bob.token);
  await server.api(`games/${game}/draw`, {}, bob.token);
  await expect(news(page)).toContainText("You are offered a draw");
  await server.send("DELETE", `games/${game}/draw`, undefined, bob.token);
  await expect(news(page)).not.toContainText("You are offered a draw");
  await expect(news(page)).toContainText("It is your turn");

  await server.api(`games/${game}/draw`, {}, ann.token);
  await server.send("DELETE", `games/${game}/draw`, undefined, bob.token);
  await expect(news(page)).toContainText("no longer stands");
});

test("a host who does not play finds their tournament again", async ({ page, server }) => {
  const host = await guest(server, "Hal");
  const field = await bots(server, "minnow", "pike", "carp");
  const { id } = await startLobby(server, { ...UNHURRIED, format: "round-robin", title: "Pond cup" }, field, host);
  await arrive(page, host, "/");
  await expect(listed(page, "Your lobbies")).toHaveText([/Pond cup.*You host · 3 players · in play/]);
  await link(page, /^Pond cup/).click();
  await expect(page).toHaveURL(`/lobby/${id}`);
});

test("signing in from another tab is not taken for the loss of a seat", async ({ page, context, server }) => {
  const Email = `${crypto.randomUUID()}@example.org`;
  await signUp(server, "keeper", Email);
  const [ann, bob] = await annAndBob(server);
  const { game } = await startGame(server, [ann, bob]);
  await page.goto("/");
  await page.evaluate((token) => localStorage.setItem("parlor.token", token), ann.token);
  await page.goto(`/game/${game}`);
  await play(page, "1,1");

  const tab = await context.newPage();
  await tab.goto("/account");
  await submit(tab, "Sign in", { Email, Password: PASSWORD });
  await expect(link(page, "keeper").first()).toBeVisible();
  // A toast would come within this time, and would still be up. Waiting for it to be gone would prove nothing.
  await page.waitForTimeout(3000);
  expect(await page.getByText("Your seat has moved").count()).toBe(0);
  await server.api(`games/${game}/moves`, { ply: 1, move: "0,0" }, bob.token);
  await expect(news(tab)).toContainText("It is your turn");
});

test("a game left against the house is listed, and does not nag", async ({ page }) => {
  await page.goto("/");
  await button(family(page, "Tic-Tac-Toe"), "Play the house").dblclick();
  await expect(status(page)).toContainText("Your move");
  await link(page, "Play").click();
  await expect(listed(page, "In play")).toHaveText([/Against House/]);
  await page.reload();
  await expect(listed(page, "In play")).toHaveCount(1);
  await expect(page).toHaveTitle("Parlor");
  await expect(news(page)).toHaveCount(0);
  await expect(link(page, "Play for ether")).toHaveCount(0);
});

test("a turn sounds unless muted, and notifies whoever asked", { tag: "@whole-browser" }, async ({ page, server }) => {
  const [ann, bob] = await annAndBob(server);
  const { game } = await startGame(server, [ann, bob]);
  const raised: string[] = [];
  await page.context().grantPermissions(["notifications"]);
  await page.exposeFunction("raised", (what: string) => raised.push(what));
  await page.addInitScript(() => {
    const report = Reflect.get(window, "raised");
    document.hasFocus = () => false;
    OscillatorNode.prototype.start = () => report("sound");
    OscillatorNode.prototype.stop = () => {};
    ServiceWorkerRegistration.prototype.showNotification = (title) => report(title);
  });
  await arrive(page, bob, "/rankings");
  await button(page, "Sound and notifications").click();
  await inspectOnPhone(page, "alerts");
  await playOut(server, game, [ann], topRow, 1);
  await expect.poll(() => raised).toEqual(["sound"]);

  await page.getByLabel("Play a sound").uncheck();
  await page.getByLabel("Show a notification").check();
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await playOut(server, game, [ann, bob], topRow, 2);
  await expect.poll(() => raised).toEqual(["sound", "Your move"]);
});

test("Back, another page or closing the tab ends a search at once", async ({ page, server }) => {
  const waiting = async () => (await server.api<Waiting[]>("quick-match")).length;
  const ways = [() => page.goBack(), () => link(page, "Rankings").click(), () => page.close({ runBeforeUnload: true })];
  await page.goto("/");
  for (const leave of ways) {
    await link(page, "Play").click();
    await button(page, "Find a stranger").dblclick();
    await expect(status(page)).toHaveText("Waiting for a stranger");
    expect(await waiting()).toBe(1);
    const lobby = idIn(page);
    await leave();
    // Silence alone would take the search off the list, but would leave its lobby open.
    await expect.poll(async () => (await server.api<Lobby>(`lobbies/${lobby}`)).finished).toBe(true);
    expect(await waiting()).toBe(0);
  }
});

test("two accounts meet for a rated quick match, which a guest cannot take", async ({ page, newPerson, server }) => {
  const other = await newPerson();
  await arrive(page, await signUp(server, "Cleo"), "/");
  await page.getByLabel("Rated").check();
  await button(page, "Find a stranger").click();
  await other.goto("/");
  await expect(other.getByLabel("Rated")).toBeDisabled();
  await expect(listed(other, "Waiting now")).toContainText(/rated.*Sign in to play/);
  await arrive(other, await signUp(server, "Dov"), "/");
  await button(other, "Play Cleo").click();
  await expect(page).toHaveURL(/\/game\//);
  expect((await server.api<Game>(`games/${idIn(page)}`)).rated).toBe(true);
});

test("a start number is read as people write it", async ({ page }) => {
  const dialog = await choose(page, "Game of Three");
  await dialog.getByLabel("Start number").fill("a lot");
  await button(dialog, "Play the house").click();
  await expect(dialog.getByRole("alert")).toContainText("Type a whole number");
  await dialog.getByLabel("Start number").fill("1,000");
  await button(dialog, "Play the house").click();
  await expect(status(page)).toContainText("make 1,000 divisible");
});

test("the browser finds the app fit to install", { tag: "@whole-browser" }, async ({ page }) => {
  await page.goto("/");
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  for (const { src } of JSON.parse(data ?? "").icons) {
    expect((await page.request.get(src)).headers()["content-type"]).toBe("image/png");
  }
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // Every test runs in a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});
