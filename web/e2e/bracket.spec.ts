import { bots, FIRST_WINS, playContest, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import { guest, startLobby } from "./support/steps";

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
