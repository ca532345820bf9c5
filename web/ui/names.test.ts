import { expect, test } from "vitest";
import { toldApart } from "./names";
import { range } from "./text";

test("names that are short, or differ from the start, are left whole", () => {
  const names = ["guest-120", "guest-121", "An uncommonly long name"];
  expect(toldApart(names, 14)).toEqual(names);
});

test.each([
  ["at the end", range(40).map((number) => `The long-winded team ${number}`)],
  ["in the middle", range(40).map((number) => `Department of ${number} minimax players`)],
  ["in two places", ["Alpha 1", "Alpha 2", "Bravo 1", "Bravo 2"].map((end) => `Team Rocket ${end}`)],
  ["by their length", ["The long-winded team", "The long-winded team 2"]],
])("long names that differ %s still differ once shortened", (_, names) => {
  const short = toldApart(names, 14);
  expect(new Set(short).size).toBe(names.length);
  expect(short.filter((name) => name.length > 14)).toEqual([]);
});
