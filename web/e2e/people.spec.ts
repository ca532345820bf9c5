import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import {
  alternate,
  button,
  choose,
  confirm,
  createMatch,
  idIn,
  link,
  moves,
  play,
  players,
  status,
  TOP_ROW,
  takeSeat,
} from "./support/steps";

async function seatTwo(host: Page, friend: Page) {
  const code = await createMatch(host, "Tic-Tac-Toe");
  await takeSeat(host, "<b>host</b>");
  await friend.goto("/");
  await friend.getByLabel("Have a code?").fill(code.toUpperCase());
  await button(friend, "Join").click();
  await takeSeat(friend, "друг 🎲");
  await expect(players(host)).toHaveCount(2);
}

test("two people play while a third watches, then swap seats, then finish", async ({ page: host, newPerson }) => {
  const [friend, watcher] = [await newPerson(), await newPerson()];
  await seatTwo(host, friend);
  await expect(host.getByText("Other machines cannot join")).toContainText(`0.0.0.0:${new URL(host.url()).port}`);
  await expect(friend.getByText("Other machines cannot join")).toHaveCount(0);
  await expect(host.getByRole("img", { name: /QR code for .*\/join\// })).toBeVisible();
  await watcher.goto(`/watch/${idIn(host)}`);
  await expect(players(watcher)).toHaveCount(2);
  await expect(watcher.getByText("Invite with")).toHaveCount(0);

  await button(host, "Start match").click();
  await expect(status(host)).toHaveText("Your move: make three in a row");
  await expect(status(friend)).toHaveText("<b>host</b> to move");
  await expect(host.getByText("Tic-Tac-Toe · 1 watching")).toBeVisible();
  await alternate([host, friend], TOP_ROW);
  await expect(status(host)).toHaveText("You win with three in a row");
  await expect(status(watcher)).toHaveText("<b>host</b> wins with three in a row");
  await expect(friend.getByRole("status")).toContainText("Last move: row 1, column 3");

  await button(host, "Offer a rematch").click();
  await button(friend, "Accept the rematch").click();
  await expect(status(friend)).toHaveText("Your move: make three in a row");
  await expect(status(watcher)).toHaveText("друг 🎲 to move");
  await confirm(friend, "Resign");
  await expect(status(host)).toHaveText("You win: друг 🎲 resigned");
  await confirm(host, "Finish");
  await expect(friend.getByText("The host has closed this lobby.")).toBeVisible();
});

test("a match of two games keeps its score and leads on to the second", async ({ page: host, newPerson }) => {
  const friend = await newPerson();
  await seatTwo(host, friend);
  await host.getByLabel("Games a match").fill("2");
  await host.getByLabel("A person's time a move").selectOption("5 min");
  await button(host, "Start match").click();
  await expect(host.getByRole("timer")).toHaveCount(2);
  await alternate([host, friend], TOP_ROW);
  await expect(friend.getByText("game 2 of 2")).toBeVisible();
  await expect(players(friend).filter({ hasText: "host" })).toContainText("1 win");
  await confirm(friend, "Resign");
  await expect(host.getByText("<b>host</b> wins the match 2–0.")).toBeVisible();
});

test("a game survives a reload and a killed server", async ({ page: host, newPerson, server, provoked }) => {
  provoked.push(/ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE|WebSocket connection/);
  const friend = await newPerson();
  await seatTwo(host, friend);
  await button(host, "Start match").click();
  await alternate([host, friend], TOP_ROW.slice(0, 2));
  await expect(moves(friend)).toHaveCount(2);
  await host.reload();
  await expect(moves(host)).toHaveCount(2);

  await server.kill();
  await expect(friend.getByText("Connection lost")).toBeVisible();
  await play(host, "0,1");
  await server.start();
  await expect(friend.getByText("Connection lost")).toBeHidden();
  await alternate([friend, host], TOP_ROW.slice(3));
  await expect(status(friend)).toHaveText("<b>host</b> wins with three in a row");
});

test("the host locks, bans, and hands the lobby to another browser", async ({ page: host, newPerson }) => {
  const friend = await newPerson();
  await seatTwo(host, friend);
  await confirm(host, "Ban друг 🎲", "Ban");
  await expect(friend.getByText("The host has banned you").first()).toBeVisible();
  await expect(players(friend)).toHaveCount(1);
  await expect(button(friend, "Take a seat")).toHaveCount(0);
  await button(host, "Lift the ban on друг 🎲").click();
  await expect(button(friend, "Take a seat")).toBeVisible();
  await host.getByLabel("Locked").check();
  await expect(friend.getByText("The host has locked this lobby.")).toBeVisible();

  await button(host, "Private host link").click();
  await friend.goto(await host.getByRole("dialog").locator("pre").innerText());
  await expect(friend.getByLabel("Locked")).toBeChecked();
  await expect(friend).not.toHaveURL(/#/);
  await expect(host.getByText("Hosted by друг 🎲")).toBeVisible();
});

test("two people share one screen", async ({ page }) => {
  await button(await choose(page, "Tic-Tac-Toe", "Shared screen"), "Start on this screen").click();
  await alternate([page, page], TOP_ROW);
  await expect(status(page)).toHaveText("X wins with three in a row");
  await button(page, "Start a new game").click();
  await expect(status(page)).toHaveText("X to move: make three in a row");
  await alternate([page, page], TOP_ROW);
  await link(page, "Replay and analysis").click();
  await expect(page.getByText("replay, move 5 of 5")).toBeVisible();
});

test("strangers find each other, and one who tires of waiting takes the house", async ({ page, newPerson }) => {
  const stranger = await newPerson();
  await page.goto("/");
  await button(page, "Find a stranger").click();
  await expect(status(page)).toHaveText("Waiting for a stranger");
  await stranger.goto("/");
  await button(stranger.getByRole("list", { name: "Waiting now" }), /^Play guest/).click();
  await expect(page).toHaveURL(/\/game\//);
  await expect(stranger).toHaveURL(page.url());

  await link(page, "Play").click();
  await button(page, "Find a stranger").click();
  await button(page, "Take the house instead").click();
  await expect(page).toHaveURL(/\/game\//);
  await expect(players(page).filter({ hasText: "House (medium)" })).toBeVisible();
});

test("a wrong code and a wrong address each get a sentence", async ({ page, provoked }) => {
  provoked.push(/404.*\/api\//);
  await page.goto("/");
  await page.getByLabel("Have a code?").fill("no such words");
  await button(page, "Join").click();
  await expect(page.getByRole("alert")).toContainText(/lobby/i);
  await page.goto("/game/nothing");
  await expect(status(page)).toHaveText("There is no such game");
  await link(page, "Back to the games").click();
  await expect(status(page)).toContainText("Pull up a chair.");
});
