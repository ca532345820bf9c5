import { entry, opponents, team } from "@ui/league/samples";
import type { EntryGames, League } from "@wire";
import { expect, test } from "vitest";
import { namedGames, namedLeague, numberedTeam } from "./naming";

test("the house is named as in a lobby, and nobody else is renamed", () => {
  expect(namedLeague({ opponents } as League).opponents[0]?.name).toBe("House (easy)");
  const page = { games: [{ players: ["house:hard", "house:hard v2", "mine.py"] }] } as EntryGames;
  expect(namedGames(page).games[0]?.players).toEqual(["House (hard)", "house:hard v2", "mine.py"]);
});

test("the staff's own opponents count from 1, and a team keeps its numbers", () => {
  const versions = (of_staff: boolean) =>
    numberedTeam({ ...team, of_staff, entries: [entry(4), entry(2)] }).entries.map(({ version }) => version);
  expect(versions(true)).toEqual([2, 1]);
  expect(versions(false)).toEqual([4, 2]);
});
