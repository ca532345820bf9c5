import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (names: string[]) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

const wholeBrowser = process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]);
/** The same engine with no toolbar to draw for each visitor. It cannot notify, or install an app. */
const headlessShell = process.env.CHROMIUM ?? onPath(["chromium-headless-shell"]) ?? wholeBrowser;
const NEEDS_THE_WHOLE_BROWSER = /@whole-browser/;

const launch = (executablePath: string | undefined) => ({
  launchOptions: {
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  },
});

export default defineConfig({
  testDir: "e2e",
  // Each has a server of its own, and much of a test is waiting.
  workers: 3,
  forbidOnly: true,
  reporter: "list",
  // Generous, since nothing here asserts on speed and the machine may be busy.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1360, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "shell", grepInvert: NEEDS_THE_WHOLE_BROWSER, use: launch(headlessShell) },
    { name: "whole", grep: NEEDS_THE_WHOLE_BROWSER, use: launch(wholeBrowser) },
  ],
});
