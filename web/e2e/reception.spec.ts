import type { Lobby } from "@wire";
import { FIRST_WINS, playContest, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import { button, guest, guests, link, signUp, startLobby } from "./support/steps";
import { openAs, told } from "./support/tables";

test("a guest who is invited to rated games is asked to sign in first", async ({ page, newPerson, server }) => {
  const host = await signUp(server, "host");
  const { code } = await server.api<Lobby>("lobbies", { ruleset: "uttt", rated: true }, host.token);
  const path = `/join/${code?.replaceAll(" ", "-")}`;
  await page.goto(path);
  await expect(link(page, "Sign in or sign up")).toBeVisible();
  await expect(button(page, "Take a seat")).toHaveCount(0);
  const member = await openAs(await newPerson(), await signUp(server, "member"), path);
  await expect(button(member, "Take a seat")).toBeVisible();
});

test("a removal says what it costs, and nobody waits for a tournament that is over", async ({
  page,
  newPerson,
  server,
}) => {
  const host = await guest(server, "host");
  const field = await guests(server, "ann", "ben", "cat");
  const { id } = await startLobby(server, UNHURRIED, field, host);
  await openAs(page, host, `/lobby/${id}`);
  await button(page, "Remove cat").click();
  await expect(page.getByRole("dialog")).toContainText("already paired goes to the opponent at once");
  await button(page.getByRole("dialog"), "Remove").click();
  await expect(button(page, "Remove cat")).toHaveCount(0);
  await playContest(server, id, field, () => FIRST_WINS);

  const ann = await openAs(await newPerson(), field[0], `/lobby/${id}`);
  await expect(told(ann, "The tournament is over.")).toBeVisible();
  const cat = await openAs(await newPerson(), field[2], `/lobby/${id}`);
  await expect(told(cat, "To take a seat again")).toBeVisible();
  await expect(told(cat, "Waiting for the host")).toHaveCount(0);
});
