import { LOBBY, MEMBERS } from "@ui/samples";
import type { Lobby } from "@wire";
import { expect, test } from "vitest";
import { targetsIn } from "./targets";

const host = { id: "a", name: "Ann", kind: "human" } as const;
const lobby: Lobby = { ...LOBBY, id: "l", title: "Finals", host, players: MEMBERS };

test("a watcher can report the title, and each name as the lobby shows it, but not the house", () => {
  expect(targetsIn(lobby, undefined)).toEqual([
    { label: "The title “Finals”", lobby: "l" },
    { label: "The name “guest-12”", player: "a", lobby: "l" },
    { label: "The name “minnow”", player: "b", lobby: "l" },
    { label: "The name “pike”", player: "c", lobby: "l" },
  ]);
});

test("a host can report neither their own name nor their own title", () => {
  expect(targetsIn(lobby, "a").map(({ player }) => player)).toEqual(["b", "c"]);
});
