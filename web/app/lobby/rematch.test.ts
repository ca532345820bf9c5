import { CONTEST, LOBBY, MEMBERS, SETTINGS } from "@ui/samples";
import type { Lobby } from "@wire";
import { expect, test } from "vitest";
import { hasNewSettings, mayAskForRematch, newcomers, rematch, rematchOffers } from "./rematch";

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
});

const PEOPLE = members("abc").map((member) => ({ ...member, kind: "human" as const }));
const TABLE = { ...CONTEST, settings: SETTINGS, players: PEOPLE };

test("any player may ask for a rematch of a single match, while all are still there", () => {
  expect(["a", "b", "d"].map((viewer) => mayAskForRematch(LOBBY, TABLE, viewer))).toEqual([true, true, false]);
  expect(mayAskForRematch({ ...LOBBY, players: members("ab") }, TABLE, "a")).toBe(false);
  expect(mayAskForRematch({ ...LOBBY, finished: true }, TABLE, "a")).toBe(false);
  expect(mayAskForRematch(LOBBY, CONTEST, "b")).toBe(false);
});

test("a host who played only bots has nobody to ask, unless it was a quick match", () => {
  const contest = { ...TABLE, players: members("ab") };
  expect(mayAskForRematch(LOBBY, contest, "a")).toBe(false);
  expect(mayAskForRematch({ ...LOBBY, strangers: true }, contest, "a")).toBe(true);
});

test("at a table, a rematch waits for everyone", () => {
  expect(rematchOffers({ ...TABLE, rematch: [1, 0] }, "a")).toMatchObject({
    hasAsked: true,
    offerers: [{ id: "b" }],
    awaited: [{ id: "c" }],
  });
});

test("a new clock makes a new start differ from a rematch", () => {
  expect(hasNewSettings(LOBBY, TABLE)).toBe(false);
  expect(hasNewSettings({ ...LOBBY, settings: { ...SETTINGS, total_time_ms: 60_000 } }, TABLE)).toBe(true);
});
