import { LOBBY } from "@ui/samples";
import type { Departure } from "@wire";
import { expect, test } from "vitest";
import { hostDeletion, ownDeparture, vanishings } from "./news";

test("a removed player is told so, and is still out of the contest after joining again", () => {
  const removed = { ...LOBBY, departures: [{ player: "d", leaving: "removed" } as const] };
  const out = "You are out of this tournament for good.";
  expect(ownDeparture(removed, "d")).toBe(`The host has removed you from this lobby. ${out}`);
  expect(ownDeparture(LOBBY, "d")).toBe(out);
  expect(ownDeparture(removed, "a")).toBeNull();
  expect(ownDeparture(removed, undefined)).toBeNull();
});

test("those who remain are told of deletions, by name where one is left", () => {
  const departures: Departure[] = [
    { player: "a", leaving: "left" },
    { player: "b", leaving: "revoked" },
    { player: "z", leaving: "deleted" },
  ];
  expect(vanishings({ ...LOBBY, departures }).map(({ text }) => text)).toEqual([
    "minnow had its token revoked, and so is no longer here.",
    "A player was deleted, and so is no longer here.",
  ]);
});

test("a deleted host's lobby is first to close, and then closed", () => {
  expect(hostDeletion(LOBBY)).toBeNull();
  expect(hostDeletion({ ...LOBBY, host_deleted: true })).toContain("runs to its end");
  expect(hostDeletion({ ...LOBBY, host_deleted: true, finished: true })).toContain("has closed");
});
