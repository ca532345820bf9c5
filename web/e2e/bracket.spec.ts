import type { Lobby } from "@wire";
import { bots, FIRST_WINS, playContest, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { become, button, guest, startLobby } from "./support/steps";

test("a bracket of 40 fits a projector, and tells long names apart", async ({ page, server }) => {
  test.slow();
  const names = Array.from({ length: 40 }, (_, index) => `The long-winded team ${index + 1} of the north`);
  const field = await bots(server, ...names);
  const wanted = { ...UNHURRIED, format: "double-elimination", opening_plies: 0 } as const;
  const lobby = await startLobby(server, wanted, field, await guest(server, "host"));
  await playContest(server, lobby.id, field, () => FIRST_WINS);

  await page.goto(`/tournament/${lobby.id}`);
  const bracket = page.getByRole("region", { name: "The matches, round by round" });
  await expect(bracket.getByText("Final", { exact: true }).first()).toBeVisible();
  for (const width of [1360, 1920]) {
    await page.setViewportSize({ width, height: 1080 });
    expect(await bracket.evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/bracket-of-40-${width}.png`, fullPage: true });
  }

  const inFullView = await bracket
    .locator(".short-name")
    .evaluateAll((all) => all.filter((name) => name.scrollWidth <= name.clientWidth).map((name) => name.textContent));
  expect(new Set(inFullView).size).toBe(names.length);
});

test("on a phone, a double tap cannot strike a match, and byes are in view", async ({ page, server }) => {
  const [host, field] = [await guest(server, "host"), await bots(server, "north", "south", "east")];
  const lobby = await startLobby(server, { ...UNHURRIED, format: "double-elimination", opening_plies: 0 }, field, host);
  await playContest(server, lobby.id, field, () => FIRST_WINS);
  const matches = async () => (await server.api<Lobby>(`lobbies/${lobby.id}`)).contest?.matches;
  const before = await matches();

  await become(page, host);
  await page.goto(`/tournament/${lobby.id}`);
  await inspect(page, "bracket-of-3");
  await page.setViewportSize({ width: 360, height: 900 });
  await expect(page.getByRole("rowheader").getByText(/bye/).first()).toBeInViewport({ ratio: 1 });

  // Time stands still for the page's animations, so that the tap is a second one however slow the machine.
  const session = await page.context().newCDPSession(page);
  await session.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await button(page, /^Round 1, finished/).click();
  await button(page, "Play this match again").click();
  const question = page.getByRole("dialog", { name: "Play this match again?" });
  await button(question, "Play this match again").click({ force: true });
  await expect(question).toContainText(`strikes ${before?.length} finished matches`);
  expect(await matches()).toEqual(before);

  await session.send("Animation.setPlaybackRate", { playbackRate: 1 });
  await button(question, "Play this match again").click();
  await expect.poll(matches).not.toEqual(before);
});
