import type { Page } from "@playwright/test";
import type { Lobby } from "@wire";
import { bots, DRAWN, FIRST_WINS, gameInPlay, inOrder, playAgain, playContest, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import { become, button, confirm, downloaded, guest, guests, link, startLobby, status } from "./support/steps";

const standing = (page: Page, name: string) =>
  page.getByRole("region", { name: "Standings" }).getByRole("row", { name: new RegExp(name) });
const contests = (page: Page) => page.getByRole("list", { name: "Contests" }).getByRole("listitem");

test("a tournament keeps its page and files when it is run again, with new settings and a newcomer", async ({
  page,
  newPerson,
  server,
}) => {
  const host = await guest(server, "teacher");
  const field = await guests(server, "ann", "ben", "cat");
  const { id, code } = await startLobby(server, UNHURRIED, field, host);
  await playContest(server, id, field, inOrder("ann", "ben", "cat"));
  const marker = await newPerson();
  await marker.goto(`/tournament/${id}`);
  await expect(marker).toHaveURL(/\?contest=1$/);
  const standings = await downloaded(marker, "Standings CSV");

  const late = await guest(server, "dan");
  await server.api(`lobbies/${code}/join`, {}, late.token);
  await become(page, host);
  await page.goto(`/lobby/${id}`);
  await page.getByLabel("Tournament format").selectOption("Swiss");
  await expect(page.getByText(/^Swiss of 4/)).toBeVisible();
  await link(page, "Standings").click();
  await expect(page.getByText("dan will play too.")).toBeVisible();
  await button(page, "Run it again").click();
  await expect(page).toHaveURL(/\?contest=2$/);
  await expect(page.getByText("Swiss · contest 2")).toBeVisible();
  await expect(standing(page, "dan")).toBeVisible();

  await expect(marker.getByText("The lobby has gone on to contest 2.")).toBeVisible();
  await playContest(server, id, [...field, late], inOrder("dan", "cat", "ben", "ann"));
  await expect(status(page)).toHaveText("dan wins");
  await expect(status(marker)).toHaveText("ann wins");
  await marker.reload();
  await expect(standing(marker, "ann")).toContainText("Winner");
  expect(await downloaded(marker, "Standings CSV")).toBe(standings);
  expect(await downloaded(marker, "Matches CSV")).not.toContain("dan");
  expect(JSON.parse(await downloaded(marker, "JSON")).ranking.players).toEqual(["ann", "ben", "cat"]);
  expect((await downloaded(marker, "Records")).trim().split("\n")).toHaveLength(3);

  await link(page, "Lobby").click();
  await expect(contests(page)).toHaveText([/^Contest 2dan winsSwiss/, /^Contest 1ann winsRound robin/]);
  await link(page, "Contest 1").click();
  await button(page, "ann won 1–0 against ben").click();
  await expect(status(page)).toHaveText("ann wins with three in a row");
  await link(page, "Results").click();
  await expect(page).toHaveURL(/\?contest=1$/);
  await expect(link(page, "Go to the latest")).toBeVisible();
  await expect(button(page, "Run it again")).toHaveCount(0);
  await expect(page.getByText("Remove or ban a player")).toHaveCount(0);
});

test("single matches have pages too, which the lobby lists twenty at a time", async ({ page, server, provoked }) => {
  provoked.push(/404.*\/contests\/99/);
  const seated = await guests(server, "ann", "ben");
  const { id } = await startLobby(server, { ...UNHURRIED, games: 2 }, seated);
  await playContest(server, id, seated, inOrder("ben", "ann"));
  for (let start = 2; start <= 21; start++) {
    await server.api(`lobbies/${id}/start`, { games: 1 }, seated[0]?.token);
    await playContest(server, id, seated, () => DRAWN);
  }
  await page.goto(`/lobby/${id}`);
  await expect(contests(page)).toHaveCount(20);
  await expect(contests(page).first()).toContainText("A tied match");
  await button(page, "Show earlier contests").click();
  await link(page, "Contest 1").click();
  await expect(status(page)).toHaveText("ben wins");
  await expect(page.getByText("ben wins the match 2–0.")).toBeVisible();
  await expect(link(page, /^Game \d$/)).toHaveCount(2);

  await page.goto(`/tournament/${id}?contest=99`);
  await expect(status(page)).toHaveText("There is no such contest");
  await page.goto(`/tournament/${id}?contest=first`);
  await expect(page).toHaveURL(/\?contest=21$/);
});

test("a new game has the settings made meanwhile, and a newcomer unless the host says not", async ({
  page,
  server,
}) => {
  const [host, friend, late] = [await guest(server, "ann"), await guest(server, "ben"), await guest(server, "cat")];
  const { id, code } = await startLobby(server, UNHURRIED, [host, friend]);
  await become(page, host);
  await page.goto(`/lobby/${id}`);
  await expect(status(page)).toHaveText(/^Your move/);
  await server.send("PATCH", `lobbies/${id}`, { games: 2 }, host.token);
  await server.api(`lobbies/${code}/join`, {}, late.token);
  await playContest(server, id, [host, friend], () => FIRST_WINS);
  await expect(page.getByText("cat will play too, which makes it a tournament.")).toBeVisible();
  await button(page, "Same players only").click();
  await expect(page.getByText("game 1 of 2")).toBeVisible();
  await playContest(server, id, [host, friend], () => FIRST_WINS);

  await button(page, "Start a new game").click();
  const names = async () => (await server.api<Lobby>(`lobbies/${id}`)).contest?.players.map(({ name }) => name);
  await expect.poll(names).toEqual(["ann", "ben", "cat"]);
});

test("a Swiss in which nobody turns up has a bye, no points and no winner", async ({ page, server }) => {
  const field = await bots(server, "ant", "bee", "cod");
  const { id } = await startLobby(server, { ...UNHURRIED, format: "swiss" }, field);
  await playContest(server, id, field, () => "no-show");
  await page.goto(`/tournament/${id}`);
  await expect(status(page)).toHaveText("Nobody wins");
  await expect(page.getByText("and have won or drawn a game")).toBeVisible();
  await expect(standing(page, "cod")).toContainText(/Absent\s+0.*1 bye, 1 no-show/i, { useInnerText: true });
  await expect(page.getByText("Round 1: cod bye")).toBeVisible();
  await button(page, /^Round 1.*No-show$/).click();
  await expect(page.getByRole("dialog")).toContainText("Nobody wins the match: nobody turned up.");
  await expect(page.getByRole("dialog")).toContainText("it counts for nobody");
  await link(page, "Game 1").click();
  await expect(status(page)).toHaveText("Nobody wins: every player forfeited");
});

test("a tied elimination match shows its tie-break, and who goes through and why", async ({ page, server }) => {
  const field = await guests(server, "ann", "ben", "cat", "dan");
  const { id } = await startLobby(server, { ...UNHURRIED, format: "double-elimination", games: 2, paced: true }, field);
  await playContest(server, id, field, (game) => {
    const isAnns = game.players.some(({ name }) => name === "ann");
    return isAnns || game.match.number <= 2 ? DRAWN : inOrder("cat", "ben")(game);
  });
  await page.goto(`/tournament/${id}`);
  await expect(standing(page, "ann")).toContainText("1 win as the better seed");
  await expect(button(page, /cat \(winner\) 2.*Tie-break$/)).toBeVisible();
  await button(page, /ann \(winner\) 0.*Tied: better seed$/).click();
  await expect(page.getByRole("dialog")).toContainText("ann goes through as the better seed.");
  await link(page, "Tie-break game 4").click();
  await page.goto(page.url().replace("/replay/", "/game/"));
  await expect(page.getByText("Tic-Tac-Toe · tie-break game 4")).toBeVisible();
  await expect(page.getByText("ann goes through as the better seed.")).toBeVisible();
});

test("a removal makes a walkover and byes, a replay strikes, and a stop is no draw", async ({ page, server }) => {
  const host = await guest(server, "teacher");
  const field = await guests(server, "ann", "ben", "cat", "dan");
  const { id } = await startLobby(server, { ...UNHURRIED, games: 2, concurrency: 1 }, field, host);
  // One whole match, and the first game of the next.
  const first = await gameInPlay(server, id);
  await playContest(server, id, field, () => FIRST_WINS, 3);
  const [stayer, leaver] = (await gameInPlay(server, id))?.players.map(({ name }) => name) ?? [];
  await become(page, host);
  await page.goto(`/tournament/${id}`);
  await page.getByText("Remove or ban a player").click();
  await button(page, `Remove ${leaver}`).click();
  await expect(page.getByRole("dialog")).toContainText("are out of this tournament for good");
  await button(page.getByRole("dialog"), "Remove").click();

  await expect(standing(page, `${leaver}`)).toContainText("Removed");
  await expect(page.getByRole("cell", { name: "bye", exact: true })).toHaveCount(2);
  await button(page, `${stayer} won by walkover against ${leaver}`).click();
  await expect(page.getByRole("dialog")).toContainText(`It cannot be played again, since ${leaver} was removed`);
  await expect(button(page, "Play this match again")).toHaveCount(0);
  await page.keyboard.press("Escape");

  await button(page, /drew 1–1/)
    .first()
    .click();
  await playAgain(page);
  await expect(button(page, /drew 1–1/)).toHaveCount(0);
  await expect(button(page, /playing 0–0/)).toHaveCount(2);
  const calledOff =
    (await button(page, /playing 0–0/)
      .first()
      .getAttribute("aria-label")) ?? "";
  await confirm(page, "Stop");
  await expect(status(page)).toHaveText("Stopped by the host");
  await button(page, calledOff.replace("playing", "was stopped at")).click();
  await expect(page.getByRole("dialog")).toContainText("It counts for nobody.");
  await expect(page.getByRole("dialog").getByRole("cell")).toHaveText("Called off");
  await page.keyboard.press("Escape");

  const records = await downloaded(page, "Records");
  await page.goto(`/replay/${first?.id}`);
  await expect(page.getByText("The host had this match played again, so this game counts nowhere.")).toBeVisible();
  await page.goto("/upload");
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(records) });
  await expect(page.getByText(/^\d games, 2 struck$/)).toBeVisible();
  await expect(page.getByRole("row", { name: /^Game 1 / })).toContainText("StruckContest 1, round 1");
  await expect(page.getByRole("cell", { name: "Draw" })).toHaveCount(0);
  await link(page, "Game 1").click();
  await expect(page.getByText("so this game counts nowhere.")).toBeVisible();
});
