import type { Game } from "@wire";
import { expect, test } from "vitest";
import { gameArrived, live } from "./live";

test("a view that was overtaken on its way is dropped", () => {
  const arrivals = [2, 3, 1].map((version) => gameArrived({ id: "g", version } as Game));
  expect(arrivals.reduce(live.reducer, live.getInitialState()).games.g?.version).toBe(3);
});
