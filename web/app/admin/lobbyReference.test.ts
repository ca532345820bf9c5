import { expect, test } from "vitest";
import { lobbyReference } from "./lobbyReference";

test.each([
  [" Kitten sky, lamp ", { lobby: "kitten-sky-lamp" }],
  ["aB3_x", { lobby: "aB3_x" }],
  ["https://games.example/join/kitten-sky-lamp", { lobby: "kitten-sky-lamp" }],
  ["https://games.example/lobby/aB3#host=key", { lobby: "aB3" }],
  ["games.example/tournament/aB3?contest=2", { lobby: "aB3" }],
  ["https://games.example/replay/g7?ply=4", { game: "g7" }],
  [" ? ", null],
])("%s refers to %j", (typed, reference) => {
  expect(lobbyReference(typed)).toEqual(reference);
});
