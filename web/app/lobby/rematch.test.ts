import { CONTEST, LOBBY, MEMBERS, SETTINGS } from "@ui/samples";
import type { Lobby } from "@wire";
import { expect, test } from "vitest";
import { newcomers, rematch } from "./rematch";

const TWO_SEATS = { fewest_seats: 2, most_seats: 2 };
const members = (ids: string) => [...ids].flatMap((id) => MEMBERS.filter((member) => member.id === id));

/** Players are written as their ids, a letter each. The host is `a`, and `b` and `c` are bots. */
function next(played: string, here: string, change: Partial<Lobby> = {}, settings = SETTINGS) {
  const contest = { ...CONTEST, settings, players: members(played) };
  const lobby = { ...LOBBY, ...change, players: members(here) };
  return rematch(lobby, contest, TWO_SEATS, newcomers(lobby, contest, TWO_SEATS))?.start;
}

test("it names no settings, and the first move passes on", () => {
  expect(next("ab", "ab")).toEqual({ players: ["b", "a"], shared_screen: false });
});

test("a tournament keeps its seeds, without leavers and with newcomers last", () => {
  expect(next("cba", "acd", {}, CONTEST.settings)?.players).toEqual(["c", "a", "d"]);
});

test("a seated host who left the match to two bots does so again", () => {
  expect(next("bc", "abc")?.players).toEqual(["c", "b"]);
});

test("a screen is shared again until somebody comes to play", () => {
  expect(next("aa", "a")).toEqual({ players: ["a"], shared_screen: true });
  expect(next("aa", "ab")).toEqual({ players: ["a", "b"], shared_screen: false });
});

test("there is no next start with too few players", () => {
  expect(next("ab", "a")).toBeUndefined();
  expect(next("ab", "a", { strangers: true })).toBeUndefined();
});

test("strangers choose nothing", () => {
  expect(next("ab", "ab", { strangers: true })).toEqual({});
});
