import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Credentials, Game, Lobby, NewLobby } from "@wire";
import type { Server } from "./server";

export const status = (page: Page) => page.getByRole("heading", { level: 1 });
export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const link = (within: Page | Locator, name: string | RegExp) => within.getByRole("link", { name, exact: true });
export const family = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const players = (page: Page) => page.getByRole("list", { name: "Players" }).getByRole("listitem");
export const moves = (page: Page) => page.getByRole("list", { name: "Moves" }).getByRole("listitem");
export const openCells = (page: Page) => page.locator('[data-move][aria-disabled="false"]');
export const idIn = (page: Page) => new URL(page.url()).pathname.split("/").at(-1) ?? "";

export async function play(page: Page, move: string) {
  await page.locator(`[data-move="${move}"][aria-disabled="false"]`).click();
}

/** Two taps on one spot, far enough apart for the server to answer the first. */
export async function tapTwice(target: Locator) {
  await target.click({ trial: true });
  // The page keeps the time, since a busy test runner could stretch the gap into two separate taps.
  await target.evaluate(async (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const tap = () =>
      document
        .elementFromPoint(x + width / 2, y + height / 2)
        ?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    tap();
    await new Promise((resolve) => setTimeout(resolve, 200));
    tap();
  });
}

/** The two pages make these moves in turn. */
export async function alternate(pages: [Page, Page], line: string[]) {
  for (const [ply, move] of line.entries()) await play(ply % 2 ? pages[1] : pages[0], move);
}

/** Seat 0 wins 3×3 along the top row. */
export const TOP_ROW = ["0,0", "1,0", "0,1", "1,1", "0,2"];

/** From the home page to a new lobby. Resolves to its code. */
export async function createMatch(page: Page, game: string): Promise<string> {
  await page.goto("/");
  await button(family(page, game), "Create match").click();
  return codeOf(page);
}

export const codeOf = (page: Page) => page.getByRole("heading", { name: /^[a-z]+ [a-z]+ [a-z]+$/ }).innerText();

export async function takeSeat(page: Page, name: string) {
  await page.getByLabel("Your nickname").fill(name);
  await button(page, "Take a seat").click();
  await expect(players(page).filter({ hasText: name })).toContainText("You");
}

/** Opens a game's ways to play, and picks these. */
export async function choose(page: Page, game: string, ...choices: string[]): Promise<Locator> {
  await page.goto("/");
  await button(page, `More ways to play ${game}`).click();
  for (const name of choices) await page.getByRole("radio", { name, exact: true }).check();
  return page.getByRole("dialog");
}

export async function confirm(within: Page, name: string, action = name) {
  await button(within, name).click();
  await button(within.getByRole("dialog"), action).click();
}

/** Opens the app as the holder of a token. */
export async function become(page: Page, { token }: Credentials) {
  await page.addInitScript((value) => localStorage.setItem("parlor.token", value), token);
}

export const PASSWORD = "long enough";

export const signUp = (server: Server, name: string, email = `${crypto.randomUUID()}@example.org`) =>
  server.api<Credentials>("accounts", { name, email, password: PASSWORD });

export const guest = (server: Server, name: string) => server.api<Credentials>("guests", { name });

export const guests = (server: Server, ...names: string[]) => Promise.all(names.map((name) => guest(server, name)));

/** Fills in one of the account page's forms, and sends it. */
export async function submit(page: Page, action: string, fields: Record<string, string>) {
  const form = page.getByRole("form", { name: action });
  for (const [label, value] of Object.entries(fields)) await form.getByLabel(label, { exact: true }).fill(value);
  await button(form, action).click();
  return form;
}

/** The text of the file that a link downloads. */
export async function downloaded(page: Page, name: string): Promise<string> {
  const download = page.waitForEvent("download");
  await link(page, name).click();
  return readFileSync(await (await download).path(), "utf8");
}

/** Starts a lobby of these players through the API, the first being its host unless another is named. */
export async function startLobby(
  server: Server,
  wanted: NewLobby,
  seated: Credentials[],
  hosting = seated[0],
): Promise<Lobby> {
  const host = hosting?.token;
  const { id, code } = await server.api<Lobby>("lobbies", wanted, host);
  for (const { token } of seated) await server.api(`lobbies/${code}/join`, {}, token);
  return server.api<Lobby>(`lobbies/${id}/start`, {}, host);
}

/** Plays a game on through the API, for at most `most` moves, each chosen by `pick`. */
export async function playOut(
  server: Server,
  id: string,
  seated: Credentials[],
  pick: (game: Game) => string | undefined,
  most = 500,
): Promise<Game> {
  let game = await server.api<Game>(`games/${id}`);
  for (let made = 0; game.turn !== null && made < most; made++) {
    const mover = game.players[game.turn]?.id;
    const token = seated.find(({ player }) => player.id === mover)?.token;
    game = await server.api<Game>(`games/${id}/moves`, { ply: game.moves.length, move: pick(game) }, token);
  }
  return game;
}
