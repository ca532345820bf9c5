import type { Page } from "@playwright/test";
import type { Credentials, Format, Game, Lobby, Ruleset } from "@wire";
import { bots, crash, DRAWN, inOrder, playContest, type Script, UNHURRIED } from "./support/contests";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { become, button, guests, playOut, signUp, startLobby, status, TOP_ROW } from "./support/steps";

async function visit(page: Page, path: string, name = path.slice(1)) {
  await page.goto(path);
  await inspect(page, name);
}

/** Varied play that is the same on every run. */
const wander = ({ legal, moves }: Game) => legal[(moves.length * 7 + 3) % legal.length];

test("the first page loads at most 150 kB of compressed script", async ({ page }) => {
  await page.goto("/");
  await expect(status(page)).toContainText("Pull up a chair.");
  const sizes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .map((script) => script.encodedBodySize),
  );
  expect(Math.min(...sizes)).toBeGreaterThan(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(150_000);
});

test("the pages of a game are accessible and fit a phone", async ({ page, server }) => {
  const [me, rival] = [
    await signUp(server, "guest-12"),
    await server.api<Credentials>("guests", { name: "minnow", kind: "bot" }),
  ];
  await become(page, me);
  const scenes: [Ruleset, number][] = [
    ["uttt", 38],
    ["tictactoe-5x5-4", 6],
    ["three", 2],
    ["yahtzee", 0],
  ];
  for (const [ruleset, most] of scenes) {
    const opening = ruleset === "three" ? ["start 560"] : [];
    const lobby = await startLobby(
      server,
      { ruleset, opening, games: 3, listed: true, move_time_ms: 300_000, bot_move_time_ms: 300_000 },
      [me, rival],
    );
    const id = lobby.games[0] ?? "";
    await playOut(server, id, [me, rival], ruleset === "three" ? (game) => (game.turn ? "-1" : "+1") : wander, most);
    await visit(page, `/game/${id}`, `game-${ruleset}`);
    if (ruleset !== "uttt") continue;
    for (let next: string | null = id; next; ) {
      const ended: Game = await server.api(
        `games/${next}/forfeit`,
        { reason: "crash", detail: "exit status 1" },
        rival.token,
      );
      next = ended.match.next;
    }
    await page.goto(`/replay/${id}?ply=30`);
    await button(page, "Analyse this game").click();
    await expect(page.getByRole("region", { name: "Faults" })).toBeVisible();
    await inspect(page, "replay");
    await visit(page, `/game/${id}`, "game-over");
  }
  await visit(page, "/watch");
  await visit(page, "/my-games");
});

test("the pages of a lobby and a tournament are accessible and fit a phone", async ({ page, newPerson, server }) => {
  const host = await signUp(server, "teacher");
  const field = await guests(
    server,
    "minnow",
    "pike",
    "perch",
    "<b>carp</b>",
    "a team with a really very long name, yes",
  );
  await become(page, host);
  for (const format of ["round-robin", "double-elimination"] satisfies Format[]) {
    const { id, code } = await server.api<Lobby>(
      "lobbies",
      { ruleset: "tictactoe", format, title: "Class cup", listed: true },
      host.token,
    );
    for (const { token } of field) await server.api(`lobbies/${code}/join`, {}, token);
    if (format === "round-robin") {
      await page.goto(`/lobby/${id}`);
      await page.getByText("More settings").click();
      await inspect(page, "lobby");
      await visit(await newPerson(), `/join/${code?.replaceAll(" ", "-")}`, "invited");
    }
    await server.api(`lobbies/${id}/start`, {}, host.token);
    const inPlay = async () =>
      (await server.api<Lobby>(`lobbies/${id}`)).contest?.matches.find((match) => match.state === "playing")?.game;
    const played = new Set<string | null | undefined>([null, undefined]);
    for (let matches = 0; matches < 6; matches++) {
      await expect.poll(async () => played.has(await inPlay())).toBe(false);
      const game = (await inPlay()) ?? "";
      played.add(game);
      await playOut(server, game, field, ({ moves }) => TOP_ROW[moves.length]);
    }
    await visit(page, `/tournament/${id}`, format);
  }
  await visit(page, "/tournaments");
});

test("the pages of results that need explaining are accessible and fit a phone", async ({ page, server }) => {
  const host = await signUp(server, "teacher");
  const field = await bots(server, "minnow", "pike", "perch", "sleeper", "snorer");
  const script: Script = (game) => {
    const names = game.players.map(({ name }) => name);
    if (names.every((name) => name.startsWith("s"))) return "no-show";
    return names.includes("minnow") && names.includes("pike")
      ? DRAWN
      : inOrder("minnow", "pike", "perch", "sleeper", "snorer")(game);
  };
  const wanted = { ...UNHURRIED, title: "Class cup", format: "double-elimination" } as const;
  const { id, code } = await startLobby(server, wanted, field, host);
  await playContest(server, id, field, script);
  await server.api(`lobbies/${id}/start`, { format: "round-robin", games: 2 }, host.token);
  await playContest(server, id, field, script, 9);
  await server.send("DELETE", `lobbies/${id}/players/${field[2]?.player.id}`, undefined, host.token);
  await playContest(server, id, field, script, 3);
  await server.api(`lobbies/${id}/stop`, {}, host.token);
  await server.api(`lobbies/${code}/join`, {}, field[2]?.token);

  await become(page, host);
  await visit(page, `/tournament/${id}?contest=1`, "earlier-contest");
  await button(page, /better seed$/)
    .first()
    .click();
  await inspect(page, "tie-break");
  await visit(page, `/tournament/${id}?contest=2`, "stopped-contest");

  const pair = field.slice(0, 2).map(({ player }) => player.id);
  const { games } = await server.api<Lobby>(`lobbies/${id}/start`, { players: pair, games: 2 }, host.token);
  await crash(server, games.at(-1) ?? "", field[0]);
  await visit(page, `/game/${games.at(-1)}`, "awaited-answer");
  await crash(server, games.at(-1) ?? "", field[1]);
  await playContest(server, id, field, inOrder("pike", "minnow"));
  await visit(page, `/tournament/${id}?contest=3`, "single-match");
  await visit(page, `/lobby/${id}`, "lobby-results");
  await button(page, "Private host link").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await inspect(page, "host-link");
});

test("the other pages are accessible and fit a phone", async ({ page, server }) => {
  await visit(page, "/", "home");
  await button(page, "More ways to play Tic-Tac-Toe").click();
  await inspect(page, "ways-to-play");
  await page.keyboard.press("Escape");
  await button(page, "Find a stranger").click();
  await expect(status(page)).toHaveText("Waiting for a stranger");
  await inspect(page, "waiting");
  await button(page, "Stop waiting").click();
  for (const path of ["/account", "/write-a-bot", "/upload", "/nowhere"]) await visit(page, path);

  const keeper = await signUp(server, "angler");
  const seated = [
    await signUp(server, "pike"),
    await server.api<Credentials>("me/bots", { name: "perch" }, keeper.token),
  ] as const;
  for (const _ of [1, 2, 3]) {
    const { games } = await startLobby(server, { ...UNHURRIED, ruleset: "tictactoe-5x5-4", rated: true }, [...seated]);
    await playOut(server, games[0] ?? "", [...seated], ({ legal }) => legal[0]);
  }
  await become(page, seated[0]);
  await visit(page, "/account", "signed-in");
  await visit(page, "/rankings?game=tictactoe-5x5-4", "rankings");
  await visit(page, `/players/${seated[0].player.id}`, "profile");
});
