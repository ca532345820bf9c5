import { LOBBY } from "@ui/samples";
import type { Departure } from "@wire";
import { expect, test } from "vitest";
import { forcedClosing, isClosedByHost, ownDeparture, vanishings } from "./news";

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
  expect(forcedClosing(LOBBY)).toBeNull();
  expect(forcedClosing({ ...LOBBY, host_deleted: true })).toContain("runs to its end");
  expect(forcedClosing({ ...LOBBY, host_deleted: true, finished: true })).toContain("has closed");
});

test("the host is not blamed for what an administrator did", () => {
  const closed = { ...LOBBY, finished: true, sanction: "closed" } as const;
  expect(forcedClosing(closed)).toContain("An administrator has closed");
  expect(isClosedByHost(closed)).toBe(false);
  expect(isClosedByHost({ ...closed, sanction: "unlisted" })).toBe(true);
  expect(forcedClosing({ ...LOBBY, host_deleted: true }, { moderated: true })).toContain("deleted or banned");
});
