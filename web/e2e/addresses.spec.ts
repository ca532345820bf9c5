import { expect, test } from "./support/fixtures";
import { become, playOut, signUp, startLobby, status, TOP_ROW } from "./support/steps";

test("a query that makes no sense is passed over, on every page that has one", async ({ page, server }) => {
  const [me, rival] = [await signUp(server, "Ada"), await signUp(server, "Bo")];
  const lobby = await startLobby(server, { ruleset: "tictactoe" }, [me, rival]);
  const [game = ""] = lobby.games;
  await playOut(server, game, [me, rival], ({ moves }) => TOP_ROW[moves.length]);
  await become(page, me);

  for (const path of [
    "/my-games?ruleset=chess&outcome=%00",
    `/players/${me.player.id}?ruleset=chess&outcome=best`,
    "/rankings?game=chess&page=-1",
    `/replay/${game}?ply=last`,
    `/tournament/${lobby.id}?contest=99999999999999999999`,
    "/upload?file=%00&game=x&shown=-1",
  ]) {
    await page.goto(path);
    await expect(status(page)).toBeVisible();
    await expect(page.getByText(/^Loading/)).toHaveCount(0);
    await expect(page.getByRole("alert"), path).toHaveCount(0);
  }
});
