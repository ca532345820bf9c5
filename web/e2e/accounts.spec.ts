import type { Me, RankingSize, ServerInfo } from "@wire";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import {
  become,
  button,
  confirm,
  family,
  guest,
  link,
  moves,
  PASSWORD,
  play,
  playOut,
  signUp,
  startLobby,
  status,
  submit,
  TOP_ROW,
} from "./support/steps";

test("a guest signs up, resumes on another device, and at last deletes the account", async ({
  page,
  newPerson,
  provoked,
}) => {
  provoked.push(/401.*\/api\/v1\/(session|me)/);
  const Email = "keeper@example.org";
  await page.goto("/");
  await button(family(page, "Tic-Tac-Toe"), "Play the house").click();
  await play(page, "1,1");
  await expect(moves(page)).toHaveCount(2);
  await link(page, "Sign in").click();
  await submit(page, "Sign up", { Nickname: "keeper", Email, Password: "first password" });
  await expect(page.getByRole("status")).toHaveText("Your account is ready, with your games so far.");

  const phone = await newPerson();
  await phone.goto("/account");
  await expect(
    (await submit(phone, "Sign in", { Email, Password: "not the password" })).getByRole("alert"),
  ).toContainText(/wrong/i);
  await submit(phone, "Sign in", { Password: "first password" });
  await link(phone, "My games").click();
  await phone.getByLabel("Outcome").selectOption("Won");
  await button(phone, "Clear the filters").click();
  await link(phone, "Resume").click();
  await expect(moves(phone)).toHaveCount(2);
  await expect(status(phone)).toHaveText(/^Your move/);

  await submit(page, "Change nickname", { "New nickname": "<b>keeper</b>" });
  await expect(status(page)).toHaveText("<b>keeper</b>");
  await submit(page, "Change password", { "Current password": "first password", "New password": "second password" });
  await expect(page.getByRole("status")).toContainText("Your password is changed");
  await expect(page.getByLabel("New password")).toHaveValue("");
  await phone.reload();
  await expect(link(phone, "Sign in")).toBeVisible();

  await button(page, "Sign out").click();
  await submit(page, "Sign in", { Email, Password: "second password" });
  await submit(page, "Delete for good", { Password: "second password" });
  await expect(page.getByRole("status")).toHaveText("Your account is deleted.");
  await expect(
    (await submit(page, "Sign in", { Email, Password: "second password" })).getByRole("alert"),
  ).toBeVisible();
});

test("a bot's token works until it is revoked", async ({ page, server }) => {
  await become(page, await signUp(server, "maker"));
  await page.goto("/account");
  await submit(page, "Add a bot", { "Bot name": "minnow" });
  const token = await page.getByRole("dialog").locator("pre").innerText();
  expect(await server.api<Me>("me", undefined, token)).toMatchObject({ name: "minnow", kind: "bot" });
  await button(page, "Close").click();
  await confirm(page, "Revoke token");
  await expect(button(page, "New token")).toBeVisible();
  await expect(server.api("me", undefined, token)).rejects.toThrow(/unauthorized/);
  await confirm(page, "Delete");
  await expect(link(page, "minnow")).toHaveCount(0);
});

test("rated games reach the rankings and the profile", async ({ page, server }) => {
  const seated = [await signUp(server, "victor"), await signUp(server, "runner-up")];
  for (const _ of [1, 2]) {
    const [id = ""] = (await startLobby(server, { ruleset: "tictactoe", rated: true }, seated)).games;
    await playOut(server, id, seated, (game) => TOP_ROW[game.moves.length]);
  }
  await page.goto("/rankings");
  const [longest] = await server.api<RankingSize[]>("rankings");
  const { rulesets } = await server.api<ServerInfo>("server");
  const title = rulesets.find(({ name }) => name === longest?.ruleset)?.title ?? "no ruleset";
  await expect(page.getByLabel("Game").locator("option:checked")).toContainText(title, { ignoreCase: true });
  await page.getByLabel("Game").selectOption("Tic-Tac-Toe");
  await expect(page.getByRole("row", { name: /victor/ })).toContainText(/1[67]\d\d\?/);
  await link(page, "victor").click();
  await expect(page.getByText("2 games: 2 won, 0 drawn, 0 lost.")).toBeVisible();
  await expect(page.getByRole("img", { name: /^Rating over 2 games/ })).toBeVisible();
  await expect(link(page, "Replay")).toHaveCount(2);
});

test("a request that finds the token ended signs the device out, with a way back in", async ({
  page,
  server,
  provoked,
}) => {
  provoked.push(/401/);
  const me = await signUp(server, "roamer", "roamer@example.org");
  // A socket would bring the news first.
  await page.routeWebSocket(/ws$/, () => {});
  await become(page, me);
  await page.goto("/account");
  await expect(page.getByText("None yet.")).toBeVisible();
  await server.send("DELETE", "session", undefined, me.token);

  await submit(page, "Add a bot", { "Bot name": "minnow" });
  await expect(link(page, "Sign in")).toBeVisible();
  await expect(page.getByText("ask whoever runs this server to reset it")).toBeVisible();
  await submit(page, "Sign in", { Email: "roamer@example.org", Password: PASSWORD });
  await expect(status(page)).toHaveText("roamer");
});

test("a token that has ended does not stand in the way of a new account", async ({ page, server, provoked }) => {
  provoked.push(/401/);
  const earlier = await signUp(server, "earlier");
  await server.send("DELETE", "session", undefined, earlier.token);
  await become(page, earlier);
  await page.goto("/account");
  await submit(page, "Sign up", { Nickname: "later", Email: "later@example.org", Password: PASSWORD });
  await expect(status(page)).toHaveText("later");
});

for (const [who, lost] of [
  ["guest", 1],
  ["newcomer", 1],
  ["guest", 4],
] as const) {
  test(`a ${who} reaches their account though ${lost} of its answers are lost`, async ({ page, server, provoked }) => {
    provoked.push(/ERR_FAILED|401|409/);
    let answers = 0;
    await page.route("**/api/v1/accounts", async (route) => {
      const response = await route.fetch();
      await (++answers <= lost ? route.abort() : route.fulfill({ response }));
    });
    if (who === "guest") await become(page, await guest(server, "passer-by"));
    await page.goto("/account");
    const Email = `${who}-${lost}@example.org`;
    const form = await submit(page, "Sign up", { Nickname: "stayer", Email, Password: PASSWORD });

    // The page gives up after four tries, and keeps what was typed.
    if (lost === 4) {
      await expect(form.getByRole("alert")).toContainText("cannot be reached", { timeout: 20_000 });
      await button(form, "Sign up").click();
    }
    await expect(status(page)).toHaveText("stayer");
  });
}

test("the longest names fit the account's pages", async ({ page, server }) => {
  const me = await signUp(server, "W".repeat(40), `${"w".repeat(60)}@example.org`);
  await server.api("me/bots", { name: "M".repeat(40) }, me.token);
  await become(page, me);
  await page.goto("/account");
  await inspect(page, "account-long-names");
  await link(page, "Your profile").click();
  await inspect(page, "profile-long-names");
});
