import { expect, test } from "vitest";
import { localPath, nextIn, signInPath } from "./returning";

test("the way back keeps its query and fragment, and is not sent to the server", () => {
  const next = "/lobby/l?a=1&b=2+3#host=secret";
  const { pathname, search, hash } = new URL(signInPath(next), location.origin);
  expect([pathname, search, nextIn(hash)]).toEqual(["/account", "", next]);
});

test.each([
  "",
  "https://example.org/",
  "//example.org",
  "/\\example.org",
  "/\t/example.org",
  "/.//example.org",
  "//",
  "javascript:alert(1)",
])("%j is no path on this site", (path) => expect(localPath(path)).toBeNull());
