import { expect, type Page } from "@playwright/test";
import type { Credentials, Game, Lobby } from "@wire";
import type { Server } from "./server";
import { button, playOut, TOP_ROW } from "./steps";

/** Games of 3×3. */
export const FIRST_WINS = TOP_ROW;
export const SECOND_WINS = ["1,0", "0,0", "1,1", "0,1", "2,2", "0,2"];
export const DRAWN = ["0,0", "1,1", "2,2", "0,1", "2,1", "2,0", "0,2", "1,2", "1,0"];

/** Gives a game's moves, or has both its players crash before any. */
export type Script = (game: Game) => string[] | "no-show";

/** Whoever comes first among these names wins. */
export const inOrder =
  (...names: string[]): Script =>
  ({ players }) => {
    const [first = 0, second = 0] = players.map(({ name }) => names.indexOf(name));
    return first < second ? FIRST_WINS : SECOND_WINS;
  };

export async function crash(server: Server, game: string, player: Credentials | undefined) {
  return server.api<Game>(`games/${game}/forfeit`, { reason: "crash" }, player?.token);
}

/** A game that the lobby has in play, once there is one. Null when its contest is over or waits for the host. */
export async function gameInPlay(server: Server, lobby: string): Promise<Game | null> {
  let found: Game | null = null;
  const look = async () => {
    const { contest } = await server.api<Lobby>(`lobbies/${lobby}`);
    const id = contest?.matches.find((match) => match.state === "playing")?.game;
    const game = id ? await server.api<Game>(`games/${id}`) : null;
    found = game?.result ? null : game;
    return found !== null || contest?.state !== "playing";
  };
  await expect.poll(look, { intervals: [20] }).toBe(true);
  return found;
}

/** Plays a lobby's contest on through the API, for at most `most` games. */
export async function playContest(server: Server, lobby: string, field: Credentials[], script: Script, most = 200) {
  for (let played = 0; played < most; played++) {
    const game = await gameInPlay(server, lobby);
    if (!game) return;
    const line = script(game);
    if (line !== "no-show") {
      await playOut(server, game.id, field, ({ moves }) => line[moves.length]);
      continue;
    }
    for (const { id } of game.players) {
      await crash(
        server,
        game.id,
        field.find(({ player }) => player.id === id),
      );
    }
  }
}

/** Bots with no program. They are never away for long enough to matter, under the clock of `UNHURRIED`. */
export const bots = (server: Server, ...names: string[]) =>
  Promise.all(names.map((name) => server.api<Credentials>("guests", { name, kind: "bot" })));

export const UNHURRIED = { ruleset: "tictactoe", move_time_ms: 3_600_000, bot_move_time_ms: 3_600_000 } as const;

/** From a match's dialog, as the host. */
export async function playAgain(page: Page) {
  await button(page, "Play this match again").click();
  await button(page.getByRole("dialog", { name: "Play this match again?" }), "Play this match again").click();
}
