import type { Game } from "@wire";
import { expect, test } from "vitest";
import { storedToken } from "../storage";
import { store } from "../store/store";
import { showAnswer } from "./showAnswer";

test("an answer that was made for a player who has since signed out is not shown", async () => {
  storedToken.set("ann's");
  await showAnswer(async () => ({ id: "g", version: 1 }) as Game);
  await showAnswer(async () => {
    storedToken.set(null);
    return { id: "g", version: 2 } as Game;
  });
  expect(store.getState().live.games.g?.version).toBe(1);
});
