import { expect, test } from "vitest";
import { outlookLine } from "./AnalysisPanel";

const NAMES = ["Ann", "Ben", "Cat"];
const exact = (...values: number[]) => ({ values, exact: true, best: null });

test("even chances are a proven draw only between two players with no dice", () => {
  expect(outlookLine(exact(0.5, 0.5), "chances", NAMES)).toBe("A proven draw.");
  expect(outlookLine(exact(0.5, 0.5), "chances", NAMES, true)).toBe("With the best play: 50% for Ann.");
  expect(outlookLine(exact(0.5, 0.5, 0), "chances", NAMES)).toBe("With the best play: Ann 50%, Ben 50%, Cat 0%.");
});
