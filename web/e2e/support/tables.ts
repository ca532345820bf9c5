import type { Page } from "@playwright/test";
import type { Credentials, NewLobby } from "@wire";
import type { Server } from "./server";
import { become, guest, startLobby } from "./steps";

const NAMES = ["ann", "ben", "cat"];

/** What a browser logs while it has no network. */
export const OFFLINE = /ERR_INTERNET_DISCONNECTED|WebSocket connection/;

/** Starts a game of ann, ben and perhaps cat, and opens it for each in one of these pages. */
export async function seatAll(server: Server, wanted: NewLobby, pages: Page[]) {
  const people: Credentials[] = [];
  for (const name of NAMES.slice(0, pages.length)) people.push(await guest(server, name));
  const lobby = await startLobby(server, wanted, people);
  const game = lobby.games[0] ?? "";
  const path = `/game/${game}`;
  for (const [seat, page] of pages.entries()) await openAs(page, people[seat], path);
  return { lobby: lobby.id, game, path, people };
}

export async function openAs(page: Page, person: Credentials | undefined, path: string): Promise<Page> {
  if (person) await become(page, person);
  await page.goto(path);
  return page;
}

/** Text on the page itself, and not its echo for screen readers. */
export const told = (page: Page, text: string | RegExp) =>
  page.getByText(text).and(page.locator(":not([role=status])"));
