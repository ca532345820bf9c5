import type { Page } from "@playwright/test";
import type { Credentials } from "@wire";
import { inOrder, playContest, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import {
  alternate,
  become,
  button,
  confirm,
  guest,
  guests,
  link,
  moves,
  PASSWORD,
  play,
  players,
  signUp,
  startLobby,
  status,
  submit,
  TOP_ROW,
} from "./support/steps";

async function open(page: Page, player: Credentials, path: string) {
  await become(page, player);
  await page.goto(path);
  return page;
}

/** Signs in once, so that the page can go on to change who it is. */
async function openOnce(page: Page, { token }: Credentials, path: string) {
  await page.goto("/");
  await page.evaluate((value) => localStorage.setItem("parlor.token", value), token);
  await page.goto(path);
}

async function hostLink(page: Page): Promise<string> {
  await button(page, "Private host link").click();
  const url = await page.getByRole("dialog").locator("pre").innerText();
  await page.keyboard.press("Escape");
  return url;
}

test("a removed player is told that they were removed, and so is their opponent", async ({
  page,
  newPerson,
  server,
}) => {
  const [host, ann, ben] = [await guest(server, "teacher"), await guest(server, "ann"), await guest(server, "ben")];
  const { id, games } = await startLobby(server, { ...UNHURRIED, games: 3 }, [ann, ben], host);
  const stayer = await open(await newPerson(), ann, `/game/${games[0]}`);
  const leaver = await open(await newPerson(), ben, `/game/${games[0]}`);
  await alternate([stayer, leaver], TOP_ROW.slice(0, 2));
  await open(page, host, `/lobby/${id}`);
  await confirm(page, "Remove ben", "Remove");

  await expect(status(leaver)).toHaveText("ann wins: you were removed by the host");
  await expect(status(stayer)).toHaveText("You win: ben was removed by the host");
  await expect(page.getByText("ann wins the match by walkover: ben was removed by the host.")).toBeVisible();
  await expect(stayer.getByText("The host removed a player, so this game counts in its match")).toBeVisible();
  await leaver.reload();
  await expect(leaver.getByText("The host has removed you from this lobby.")).toBeVisible();
  await expect(leaver.getByText("this page will follow")).toHaveCount(0);

  await link(stayer, "Lobby").click();
  await button(page, "Remove ann").click();
  await button(page.getByRole("dialog"), "Cancel").click();
  await expect(players(page)).toHaveCount(1);
  await confirm(page, "Ban ann", "Ban");
  await expect(stayer.getByText("The host has banned you from this lobby.").first()).toBeVisible();
});

test("deleting an account says what will follow, and its opponent is told", async ({ page, newPerson, server }) => {
  const [stayer, leaver] = [await guest(server, "stayer"), await signUp(server, "leaver")];
  const { games } = await startLobby(server, UNHURRIED, [stayer, leaver]);
  await open(page, stayer, `/game/${games[0]}`);
  await play(page, "1,1");
  const other = await open(await newPerson(), leaver, "/account");
  await expect(other.getByText("leave every lobby, and lose any game in play")).toBeVisible();
  await submit(other, "Delete for good", { Password: PASSWORD });

  await expect(status(page)).toHaveText("You win: leaver was deleted");
  await expect(page.getByText("Too few players are left in the lobby to start again.")).toBeVisible();
  await link(page, "Lobby").click();
  await expect(page.getByText("leaver was deleted, and so is no longer here.")).toBeVisible();
});

test("deleting a bot says what will follow, and the standings show it", async ({ page, server }) => {
  const owner = await signUp(server, "owner");
  const bot = await server.api<Credentials>("me/bots", { name: "minnow" }, owner.token);
  const { id } = await startLobby(server, UNHURRIED, [...(await guests(server, "ann", "ben")), bot]);
  await open(page, owner, "/account");
  await button(page, "Delete").click();
  await expect(page.getByRole("dialog")).toContainText(
    "It leaves every lobby, and loses any game that it has in play.",
  );
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(link(page, "minnow")).toHaveCount(0);
  await page.goto(`/tournament/${id}`);
  await expect(page.getByRole("rowheader", { name: "minnow Deleted" })).toBeVisible();
});

test("a deleted host's tournament runs to its end, and says so", async ({ page, server }) => {
  const host = await signUp(server, "teacher");
  const field = await guests(server, "ann", "ben", "cat");
  const { id } = await startLobby(server, { ...UNHURRIED, paced: true }, field, host);
  await page.goto(`/tournament/${id}`);
  await expect(status(page)).toHaveText("Round 1 of 3");
  await server.api("me/delete", { password: PASSWORD }, host.token);
  await expect(page.getByText("The host's account was deleted. What is in play runs to its end")).toBeVisible();
  await playContest(server, id, field, inOrder("ann", "ben", "cat"));
  await expect(status(page)).toHaveText("ann wins");
  await link(page, "Lobby").click();
  await expect(page.getByText("so this lobby has closed")).toBeVisible();
  await expect(page.getByText(/Hosted by|The host has closed/)).toHaveCount(0);
});

for (const way of ["in", "up"]) {
  test(`a guest who signs ${way} keeps their game and their lobby, in a tab left open too`, async ({
    page,
    context,
    server,
  }) => {
    const Email = `signs-${way}@example.org`;
    if (way === "in") await signUp(server, "keeper", Email);
    const [visitor, friend] = [await guest(server, "visitor"), await guest(server, "friend")];
    const { id, games } = await startLobby(server, UNHURRIED, [visitor, friend]);
    await openOnce(page, visitor, `/game/${games[0]}`);
    await play(page, "1,1");
    await expect(moves(page)).toHaveCount(1);

    const tab = await context.newPage();
    await tab.goto("/account");
    await submit(tab, `Sign ${way}`, { ...(way === "up" && { Nickname: "keeper" }), Email, Password: PASSWORD });
    await expect(link(page, "keeper").first()).toBeVisible();
    await server.api(`games/${games[0]}/moves`, { ply: 1, move: "0,0" }, friend.token);
    await play(page, "2,2");
    await expect(moves(page)).toHaveCount(3);

    await link(tab, "My games").click();
    await link(tab, "Resume").click();
    await link(tab, "Lobby").click();
    await expect(tab).toHaveURL(new RegExp(id));
    await expect(tab.getByText("You are the host")).toBeVisible();
    await expect(page.getByText(/signed out|Your seat has moved|no longer in/)).toHaveCount(0);
  });
}

test("a player whose token is ended elsewhere is told, and can still watch", async ({ page, server, provoked }) => {
  provoked.push(/401.*\/api\/v1\/me/);
  const [friend, player] = [await guest(server, "friend"), await signUp(server, "player")];
  const { games } = await startLobby(server, UNHURRIED, [friend, player]);
  await openOnce(page, player, `/game/${games[0]}`);
  await expect(players(page).filter({ hasText: "friend" })).toContainText(/Connected|Away/);
  await server.send("DELETE", "session", undefined, player.token);
  await expect(page.getByText("You have been signed out.").first()).toBeVisible();
  await server.api(`games/${games[0]}/moves`, { ply: 0, move: "0,0" }, friend.token);
  await expect(status(page)).toHaveText("player to move");
});

test("the host link stays the same, and gives back the host's seat in a game", async ({ page, newPerson, server }) => {
  const [host, friend] = [await guest(server, "host"), await guest(server, "friend")];
  const { id } = await startLobby(server, UNHURRIED, [host, friend]);
  await open(page, host, `/lobby/${id}`);
  await link(page, "Lobby").click();
  const url = await hostLink(page);
  expect(await hostLink(page)).toBe(url);

  // The same host in a browser that does not remember the link.
  const laptop = await open(await newPerson(), host, `/lobby/${id}`);
  await link(laptop, "Lobby").click();
  expect(await hostLink(laptop)).not.toBe(url);

  const phone = await newPerson();
  // The socket's news of the seat overtakes the claim's own answer.
  await phone.route("**/claim", async (route) => {
    const response = await route.fetch();
    await expect(status(phone)).toHaveText(/^Your move/);
    await route.fulfill({ response });
  });
  await phone.goto(url);
  await expect(phone.getByText("You are now the host of this lobby, and play as host.").first()).toBeVisible();
  await play(phone, "1,1");
  await expect(status(phone)).toHaveText("friend to move");
  await expect(page.getByText("Your seat has moved to another browser").first()).toBeVisible();
});

test("earlier host links are cancelled only when the host says so", async ({ page, newPerson, server, provoked }) => {
  provoked.push(/403.*\/claim/);
  const host = await guest(server, "host");
  const { id } = await server.api<{ id: string }>("lobbies", UNHURRIED, host.token);
  await open(page, host, `/lobby/${id}`);
  const old = await hostLink(page);
  await button(page, "Private host link").click();
  await button(page, "Cancel earlier links").click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog").locator("pre")).toHaveText(old);
  await button(page, "Cancel earlier links").click();
  await button(page.getByRole("dialog", { name: "Cancel every host link so far?" }), "Cancel earlier links").click();
  await expect(page.getByText("This link is new")).toBeVisible();
  const fresh = await page.getByRole("dialog").locator("pre").innerText();

  const other = await newPerson();
  await other.goto(old);
  await expect(other.getByRole("alert")).toContainText("host link");
  await other.goto(fresh);
  await expect(other.getByText("You are the host")).toBeVisible();
});
