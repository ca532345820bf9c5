import { expect, test } from "vitest";
import { Span } from "./Span";

/** How many of these requests a node with this limit refuses. */
function refusalsIn(requests: number, span: Span, limit: number): number {
  let refusals = 0;
  for (let request = 0; request < requests; request++) {
    if (span.blocks <= limit) {
      span.accepted(span.blocks);
    } else {
      span.refused(span.blocks);
      refusals += 1;
    }
  }
  return refusals;
}

test.each([1, 5, 10, 10_000])("under a limit of %i blocks, four requests in five are answered", (limit) => {
  expect(refusalsIn(300, new Span(), limit)).toBeLessThan(60);
});

test("the span grows again once a limit is lifted", () => {
  const span = new Span();
  refusalsIn(20, span, 5);
  refusalsIn(40, span, Number.POSITIVE_INFINITY);
  expect(span.blocks).toBeGreaterThan(10_000);
});
