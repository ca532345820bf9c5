import type { Page } from "@playwright/test";
import type { Game, NewLobby } from "@wire";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { button, choose, confirm, idIn, link, openCells, players, playOut, status, tapTwice } from "./support/steps";
import { OFFLINE, openAs, seatAll, told } from "./support/tables";

const KINDS: NewLobby[] = [
  { ruleset: "tictactoe" },
  { ruleset: "uttt" },
  { ruleset: "three", opening: ["start 6561"] },
  { ruleset: "yahtzee" },
];

/** A control that ends the turn without ending the game. */
function turnEnder(page: Page, ruleset: string) {
  if (ruleset === "three") return page.locator('[data-move="0"][aria-disabled="false"]');
  if (ruleset === "yahtzee") return page.locator('[data-move="score chance"]:not([aria-disabled="true"])');
  return openCells(page).first();
}

const endTheTurn = ({ legal }: Game) => legal.find((move) => move.startsWith("score")) ?? legal.at(-1);

for (const kind of KINDS) {
  test(`${kind.ruleset}: a player taps twice, and the other wanders off, closes the tab and goes offline`, async ({
    page: ann,
    newPerson,
    server,
    provoked,
  }) => {
    provoked.push(OFFLINE);
    const tab = await newPerson();
    const { path } = await seatAll(server, kind, [ann, tab]);
    await link(tab, "Rankings").click();
    await tapTwice(turnEnder(ann, kind.ruleset));
    await expect(status(ann)).toHaveText("ben to move");
    await expect(players(ann).last()).toContainText("Connected");

    await tab.close();
    await expect(told(ann, /ben is away\. In \d+ s you can claim the win/)).toBeVisible();
    await expect(button(ann, "Claim the win")).toHaveCount(0);
    const ben = await tab.context().newPage();
    await ben.goto(path);
    await expect(status(ben)).toHaveText(/^Your move/);
    await expect(told(ann, "ben is away")).toHaveCount(0);

    await ben.context().setOffline(true);
    await turnEnder(ben, kind.ruleset).click();
    await expect(status(ben)).toHaveText(/^Your move is on its way: /);
    await ben.context().setOffline(false);
    await expect(status(ben)).toHaveText("ann to move");
    await expect(status(ann)).toHaveText(/^Your move/);
  });
}

test("a double tap on Roll spends one roll", async ({ page }) => {
  await button(await choose(page, "Yahtzee", "Solo"), "Play solo").click();
  await tapTwice(button(page, "Roll 5 dice"));
  await expect(button(page, "Roll 5 dice")).toBeEnabled();
  await expect(page.getByText("1 roll left")).toBeVisible();
});

test("at a shared screen a double tap leaves the other's move alone, and either seat is taken over", async ({
  page,
  server,
}) => {
  const dialog = await choose(page, "Game of Three", "Shared screen");
  await dialog.getByLabel("Start number").fill("6561");
  await button(dialog, "Start on this screen").click();
  await tapTwice(turnEnder(page, "three"));
  await expect(turnEnder(page, "three")).toBeVisible();
  await expect(status(page)).toHaveText(/^Player 2 to move/);

  await button(page, "Play for me").click();
  await button(page, "The rest of the game").click();
  await expect(status(page)).toHaveText(/^Player 1 to move/);
  await button(page, "Take over").click();
  await expect(button(page, "Play for me")).toBeVisible();
  expect((await server.api<Game>(`games/${idIn(page)}`)).autoplay).toEqual(["off", "off"]);
});

test("whoever resigns at a table is never asked to move again", async ({ page: ann, newPerson, server }) => {
  const [ben, cat] = [await newPerson(), await newPerson()];
  await seatAll(server, { ruleset: "yahtzee" }, [ann, ben, cat]);
  await confirm(ben, "Resign");
  await expect(told(ben, "You resigned, so you are out of this game.")).toBeVisible();
  await ben.evaluate(() => {
    const note = () => document.querySelector("h1")?.textContent.includes("Your move") && console.error("Your move");
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await turnEnder(ann, "yahtzee").click();
  await expect(status(ben)).toHaveText("cat to move");
  await expect(status(cat)).toHaveText(/^Your move/);
});

// The wait is a real minute, so one test spends it on three games at once.
test("after a minute away, a game is claimed, another called off, and a table plays on", async ({
  page: ann,
  newPerson,
  server,
}) => {
  test.slow();
  const leave = async (wanted: NewLobby, stayer: Page, others: number) => {
    const leavers = [];
    for (let added = 0; added < others; added++) leavers.push(await newPerson());
    const table = await seatAll(server, wanted, [stayer, ...leavers]);
    const plies = others === 1 ? 3 : 1;
    await playOut(server, table.game, table.people, endTheTurn, plies);
    await leavers[0]?.close();
    return table;
  };
  const [caller, tablemate] = [await newPerson(), await newPerson()];
  const claimed = await leave({ ruleset: "tictactoe" }, ann, 1);
  await leave({ ruleset: "uttt" }, caller, 1);
  const table = await leave({ ruleset: "yahtzee" }, tablemate, 2);
  await expect(told(tablemate, /ben is away\. In \d+ s the house starts to play for them/)).toBeVisible();
  await inspect(tablemate, "table-wait");

  const minute = { timeout: 90_000 };
  await button(ann, "Wait").click(minute);
  await expect(told(ann, "You are waiting for ben.")).toBeVisible();
  await confirm(ann, "Claim the win");
  await expect(status(ann)).toHaveText("You win: ben stayed away");
  const loser = await openAs(await newPerson(), claimed.people[1], claimed.path);
  await expect(status(loser)).toHaveText("ann wins: you stayed away");

  await expect(button(caller, "Call it off")).toBeVisible(minute);
  await inspect(caller, "claim");
  await confirm(caller, "Call it off");
  await expect(status(caller)).toHaveText("You called the game off: ben stayed away");

  await expect(status(tablemate)).toHaveText("cat to move", minute);
  await expect(told(tablemate, "The house plays for them until they are back.")).toBeVisible();
  const ben = await openAs(await newPerson(), table.people[1], table.path);
  await expect(told(tablemate, "ben is away")).toHaveCount(0);
  await playOut(server, table.game, table.people, endTheTurn, 2);
  await expect(status(ben)).toHaveText(/^Your move/);
  await button(ben, "Roll 5 dice").click();
  await expect(tablemate.getByText("1 roll left")).toBeVisible();
});
