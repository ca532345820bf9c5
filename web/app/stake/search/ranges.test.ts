import { expect, test } from "vitest";
import { gapsIn, withRange } from "./ranges";

const range = (from: number, to: number) => ({ from, to });

test("ranges that touch are joined", () => {
  const ranges = [range(0, 4), range(10, 14), range(30, 34)];
  expect(withRange(ranges, range(5, 9))).toEqual([range(0, 14), range(30, 34)]);
  expect(withRange(ranges, range(16, 20))).toEqual([range(0, 4), range(10, 14), range(16, 20), range(30, 34)]);
});

test("the gaps are what is left of the whole", () => {
  const ranges = [range(0, 4), range(10, 14), range(30, 34)];
  expect(gapsIn(ranges, range(2, 20))).toEqual([range(5, 9), range(15, 20)]);
  expect(gapsIn(ranges, range(10, 14))).toEqual([]);
});
