import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("the wire types match the OpenAPI document", () => {
  const { status, stderr } = spawnSync(process.execPath, ["scripts/generate.mjs", "--check"], { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
