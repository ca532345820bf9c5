import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Lobby } from "@wire";
import { playAgain } from "./support/contests";
import { expect, test } from "./support/fixtures";
import { button, codeOf, confirm, idIn, link, players, status, takeSeat } from "./support/steps";

async function host(page: Page, format: string) {
  await page.goto("/tournaments");
  await button(page, "Host a tournament").click();
  await page.getByLabel("Title").fill(`${format} cup`);
  await page.getByLabel("Game", { exact: true }).selectOption("Tic-Tac-Toe");
  await page.getByRole("radio", { name: format }).check();
  await page.getByLabel("Listed").check();
  await button(page, "Open the lobby").click();
  await page.getByLabel("A bot's time a move").selectOption("1 min");
}

test("a host paces a round robin of bots, replays a match and runs it again", async ({ page, newPerson, server }) => {
  await host(page, "Round robin");
  const code = await codeOf(page);
  for (const name of ["north", "south", "=1+1"]) server.connect(code, name, name === "south" ? "last" : "first");
  await expect(players(page)).toHaveCount(3);
  await page.getByText("More settings").click();
  await page.getByLabel("Pace the rounds").check();
  await expect(page.getByText(/^Round robin of 3: 3 matches in 3 rounds\. About /)).toBeVisible();
  await button(page, "Start tournament").click();

  await expect(status(page)).toHaveText("Round 2 waits for the host");
  await button(page, "Next round").click();
  await expect(status(page)).toHaveText("Round 3 waits for the host");
  await button(page, "Next round").click();
  await expect(page.getByText("3 of 3 matches played")).toBeVisible();
  await expect(status(page)).toHaveText(/wins|share first place/);

  const contest = async () => (await server.api<Lobby>(`lobbies/${idIn(page)}`)).contest;
  const games = async () => (await contest())?.matches.map((match) => match.game);
  const before = await games();
  await button(page, /^north .* against south$/).click();
  await playAgain(page);
  await expect.poll(games).not.toEqual(before);
  await expect.poll(async () => (await contest())?.state).toBe("finished");
  const download = page.waitForEvent("download");
  await link(page, "Standings CSV").click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("north");

  const spectator = await newPerson();
  await spectator.goto("/tournaments");
  await link(spectator, "Watch Round robin cup").click();
  await expect(spectator.getByRole("region", { name: "Standings" }).getByRole("rowheader")).toHaveCount(3);
  await expect(button(spectator, "Run it again")).toHaveCount(0);
  await button(spectator, /^south .* against north$/).click();
  await link(spectator, "Game 2").click();
  await expect(spectator.getByText(/replay, move \d+/)).toBeVisible();

  await button(page, "Run it again").click();
  await expect(status(page)).toHaveText("Round 2 waits for the host");
});

test("an elimination takes a person to their game, pauses, and goes on without them", async ({ page, newPerson }) => {
  await host(page, "Double elimination");
  const person = await newPerson();
  await person.goto(`/join/${(await codeOf(page)).replaceAll(" ", "-")}`);
  await takeSeat(person, "dawdler");
  await page.getByLabel("House level").selectOption("Random");
  for (const seated of [2, 3, 4]) {
    await button(page, "Add the house").click();
    await expect(players(page)).toHaveCount(seated);
  }
  await button(page, "Start tournament").click();
  await expect(status(person)).toHaveText(/^Your move/);
  await expect(button(person, "Play for me")).toHaveCount(0);
  await expect(link(page, /dawdler/)).toBeVisible();

  await button(page, "Pause").click();
  await expect(status(page)).toHaveText(/^Paused in round 1/);
  await page.getByText("Remove or ban a player").click();
  await confirm(page, "Remove dawdler", "Remove");
  await button(page, "Resume").click();
  await expect(status(page)).toHaveText(/^House .* wins$/, { timeout: 120_000 });
  await expect(page.getByRole("row", { name: /dawdler/ })).toContainText("Removed");
  await expect(page.getByText("Losers' bracket")).toBeVisible();
  await expect(page.getByText("Final", { exact: true }).first()).toBeVisible();
});
