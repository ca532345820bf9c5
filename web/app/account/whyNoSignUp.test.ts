import { expect, test } from "vitest";
import { whyNoSignUp } from "./whyNoSignUp";

test.each([
  ["invited", null, /by invitation/],
  ["closed", null, /not taking new accounts/],
  ["closed", "closed", /not taking new accounts/],
  ["closed", "invited", /by invitation/],
  ["closed", "open", /^Continue with School.*no other way/],
  ["invited", "open", /^Continue with School.*invitation link/],
] as const)("sign-up %s, and by sign-on %s", (sign_up, bySignOn, sentence) => {
  const sign_on = bySignOn && { name: "School", sign_up: bySignOn };
  expect(whyNoSignUp({ sign_up, sign_on })).toMatch(sentence);
});
