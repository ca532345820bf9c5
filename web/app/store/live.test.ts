import type { Game, Me } from "@wire";
import { expect, test } from "vitest";
import { gameArrived, live } from "./live";
import { identified } from "./session";

test("a view that was overtaken on its way is dropped", () => {
  const arrivals = [2, 3, 1].map((version) => gameArrived({ id: "g", version } as Game));
  expect(arrivals.reduce(live.reducer, live.getInitialState()).games.g?.version).toBe(3);
});

test("a scripted game is forgotten when the visitor becomes someone else, and only then", () => {
  const ann = identified({ id: "ann" } as Me);
  const views = [{ id: "open" }, { id: "secret", script: { name: "poker" } }].map((game) =>
    gameArrived({ ...game, version: 1 } as Game),
  );
  const state = [ann, ...views, ann].reduce(live.reducer, live.getInitialState());
  expect(Object.keys(state.games)).toEqual(["open", "secret"]);
  expect(Object.keys(live.reducer(state, identified(null)).games)).toEqual(["open"]);
});
