import type { League } from "@wire";
import { expect, test } from "vitest";
import { drop } from "./runnerActions";

test("dropping a check warns that the version is lost", () => {
  const job = { id: "job", kind: "check" as const, entries: [], problem: "" };
  expect(drop({} as League, job).consequence).toMatch(/fails its check/);
});
