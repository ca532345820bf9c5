import { expect, test } from "vitest";
import { readStartNumber } from "./startNumber";

test.each(["1000", " 1,000 ", "1.000", "1 000", "1\u202f000", "1'000", "01000", "１０００"])(
  "%s is a thousand",
  (typed) => {
    expect(readStartNumber(typed)).toBe("1000");
  },
);

test.each(["", "1", "0", "-5", "2.5", "1,00", "1e3", "0x10", "ten", "9007199254740992"])("%s is refused", (typed) => {
  expect(readStartNumber(typed)).toBeNull();
});
