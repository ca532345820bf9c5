import { opponents } from "@ui/league/samples";
import type { EntryGames, League } from "@wire";
import { expect, test } from "vitest";
import { namedGames, namedLeague } from "./naming";

test("the house is named as in a lobby, and nobody else is renamed", () => {
  expect(namedLeague({ opponents } as League).opponents[0]?.name).toBe("House (easy)");
  const page = { games: [{ players: ["house:hard", "house:hard v2", "mine.py"] }] } as EntryGames;
  expect(namedGames(page).games[0]?.players).toEqual(["House (hard)", "house:hard v2", "mine.py"]);
});
