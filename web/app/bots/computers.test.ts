import { expect, test } from "vitest";
import { guessPlatform } from "./computers";

test.each([
  ["Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0", "windows-x64"],
  ["Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15", "macos-arm64"],
  ["Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36", "linux-x64"],
  ["Mozilla/5.0 (X11; Linux aarch64; rv:140.0) Gecko/20100101 Firefox/140.0", "linux-arm64"],
  ["", "linux-x64"],
])("%s is taken for %s", (userAgent, platform) => {
  expect(guessPlatform(userAgent)).toBe(platform);
});
