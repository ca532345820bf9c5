import type { Lobby } from "@wire";
import { bots, FIRST_WINS, playContest, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import {
  alternate,
  button,
  confirm,
  createMatch,
  guest,
  link,
  play,
  players,
  startLobby,
  status,
  TOP_ROW,
  takeSeat,
  tapTwice,
} from "./support/steps";
import { openAs, seatAll, told } from "./support/tables";

test("a draw is declined, ignored, taken back and at last agreed", async ({ page: ann, newPerson, server }) => {
  const ben = await newPerson();
  const { lobby } = await seatAll(server, { ruleset: "tictactoe" }, [ann, ben]);
  await play(ann, "0,0");
  await expect(button(ann, "Offer a draw")).toHaveCount(0);
  await play(ben, "1,1");
  await confirm(ann, "Offer a draw");
  await expect(told(ben, "ann offers a draw.")).toBeVisible();
  await inspect(ben, "draw-offer");
  await button(ben, "Decline").click();
  await expect(told(ann, "Your offer of a draw was declined.")).toBeVisible();

  await confirm(ben, "Offer a draw");
  await play(ann, "2,2");
  await expect(told(ben, "Your offer of a draw was declined.")).toBeVisible();
  await confirm(ann, "Offer a draw");
  await button(ann, "Take it back").click();
  await expect(button(ben, "Accept the draw")).toHaveCount(0);
  await expect(told(ann, /offer.* a draw/)).toHaveCount(0);

  await play(ben, "0,1");
  await confirm(ben, "Offer a draw");
  await ann.reload();
  await confirm(ann, "Accept the draw");
  await expect(status(ben)).toHaveText("A draw, by agreement");
  await link(ben, "Replay and analysis").click();
  await expect(status(ben)).toHaveText("A draw, by agreement");
  await ann.goto(`/lobby/${lobby}`);
  await expect(told(ann, "ann: 0 wins · ben: 0 wins · 1 draw")).toBeVisible();
  await expect(told(ann, "Draw by agreement")).toBeVisible();
});

test("the second tap on a dialog's Cancel does not reach the board", async ({ page: ann, newPerson, server }) => {
  const ben = await newPerson();
  await seatAll(server, { ruleset: "tictactoe" }, [ann, ben]);
  await play(ann, "0,0");
  await play(ben, "1,1");
  await button(ann, "Resign").click();
  const cancel = button(ann, "Cancel");
  await cancel.click({ trial: true });
  await ann.evaluate(() => document.addEventListener("click", () => document.body.append("[tap]")));
  const box = await cancel.boundingBox();
  await ann.mouse.dblclick((box?.x ?? 0) + 10, (box?.y ?? 0) + 10);
  await expect(cancel).toBeHidden();
  expect((await ann.locator("body").textContent())?.match(/\[tap\]/g)).toHaveLength(1);
});

test("a game is called off, and a rematch declined and then accepted", async ({ page: ann, newPerson, server }) => {
  const ben = await newPerson();
  const { lobby } = await seatAll(server, { ruleset: "uttt" }, [ann, ben]);
  await confirm(ben, "Call off");
  await expect(status(ann)).toHaveText("ben called the game off");
  await expect(status(ben)).toHaveText("You called the game off");

  await tapTwice(button(ben, "Offer a rematch"));
  await expect(told(ben, "Waiting for ann.")).toBeVisible();
  await expect(told(ann, "ben offers a rematch.")).toBeVisible();
  await inspect(ann, "rematch-offer");
  await button(ann, "Decline").click();
  await expect(told(ben, "The rematch was declined.")).toBeVisible();

  await link(ben, "Lobby").click();
  await expect(told(ben, "The match is over.")).toBeVisible();
  await button(ann, "Offer a rematch").click();
  await tapTwice(button(ben, "Accept the rematch"));
  await expect(status(ben)).toHaveText(/^Your move/);
  await expect(status(ann)).toHaveText("ben to move");
  expect((await server.api<Lobby>(`lobbies/${lobby}`)).contest?.number).toBe(2);
});

test("a rematch against a bot starts at once, for a player who is not the host", async ({ page, server }) => {
  const [host, ann] = [await guest(server, "host"), await guest(server, "ann")];
  const field = [ann, ...(await bots(server, "minnow"))];
  const { id, games } = await startLobby(server, UNHURRIED, field, host);
  await playContest(server, id, field, () => FIRST_WINS);
  await openAs(page, ann, `/game/${games[0]}`);
  await button(page, "Rematch").click();
  await expect(status(page)).toHaveText("minnow to move");
});

test("a total clock is chosen in the lobby, and each move adds to it", async ({ page: ann, newPerson }) => {
  const ben = await newPerson();
  const code = await createMatch(ann, "Tic-Tac-Toe");
  await takeSeat(ann, "ann");
  await ann.getByLabel("Time for the whole game").selectOption("3+2");
  await ben.goto(`/join/${code.replaceAll(" ", "-")}`);
  await expect(told(ben, "Each player has 3 min, plus 2 s a move.")).toBeVisible();
  await takeSeat(ben, "ben");
  await button(ann, "Start match").click();
  await expect(ben.getByRole("timer", { name: "Time left" })).toHaveCount(2);
  await alternate([ann, ben], TOP_ROW.slice(0, 1));
  await expect(players(ben).first().getByRole("timer")).toHaveText("3:02");
  await button(ben, "Previous move").click();
  await expect(status(ben)).toHaveText("It is your turn. You are looking back at move 0 of 1");
  await inspect(ben, "total-clock");
  await button(ben, "Your turn: back to the game").click();
  await expect(status(ben)).toHaveText(/^Your move/);
});

test("a clock says in words that it is low, and then falls", async ({ page: ann, newPerson, server }) => {
  const ben = await newPerson();
  await seatAll(server, { ruleset: "tictactoe", total_time_ms: 12_000 }, [ann, ben]);
  await alternate([ann, ben], TOP_ROW.slice(0, 2));
  await expect(ann.getByRole("timer").first()).toHaveText(/^Low/);
  await expect(ann.getByRole("status")).toContainText("Your time is low");
  await expect(status(ben)).toHaveText("You win: ann ran out of time");
});
