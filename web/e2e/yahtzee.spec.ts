import type { Game } from "@wire";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { become, button, guests, moves, playOut, startLobby, status } from "./support/steps";

const firstBox = (game: Game) => game.legal.find((move) => move.startsWith("score"));

test("a full table reads on a phone, and ends with the winner's points and no dice", async ({ page, server }) => {
  test.slow();
  const names = ["Ada", "guest-120", "guest-121", "The long-winded team 1", "The long-winded team 2", "leaver"];
  const seated = await guests(server, ...names);
  const [me, leaver] = [seated[1], seated[5]];
  const [id = ""] = (await startLobby(server, { ruleset: "yahtzee" }, seated)).games;
  await playOut(server, id, seated, firstBox, 3);
  await server.api(`games/${id}/forfeit`, { reason: "resign" }, leaver?.token);

  if (me) await become(page, me);
  await page.goto(`/game/${id}`);
  const card = page.getByRole("table", { name: "Scorecard" });
  await expect(card.getByRole("columnheader", { name: "guest-120 You" })).toBeVisible();
  await expect(card.getByRole("columnheader", { name: "leaver House plays" })).toBeVisible();
  const isCut = (name: HTMLElement) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight;
  for (const width of [1360, 360]) {
    await page.setViewportSize({ width, height: 900 });
    for (const name of await card.locator(".short-name").all()) expect(await name.evaluate(isCut)).toBe(false);
  }
  await expect(card.getByText("to go").first()).toBeVisible();
  await expect(moves(page).first()).toHaveText(/^1 dice show [1-6, ]+$/);
  await inspect(page, "yahtzee-six");

  // The house takes its time over the leaver's turns.
  const playOn = async () => {
    const game = await server.api<Game>(`games/${id}`);
    const mover = game.turn === null ? undefined : game.players[game.turn];
    if (mover && mover.id !== leaver?.player.id) await playOut(server, id, seated, firstBox, 1);
    return game.result;
  };
  await expect.poll(playOn, { intervals: [10], timeout: 120_000 }).not.toBeNull();
  const { state, result } = await server.api<Game>(`games/${id}`);
  const points = "totals" in state && state.totals[result?.ranks.indexOf(1) ?? 0];
  await page.reload();
  await expect(status(page)).toContainText(` ${points} points`);
  await expect(button(page, "Roll")).toHaveCount(0);
  await inspect(page, "yahtzee-six-over");
});
