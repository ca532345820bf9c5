import Bowser from "bowser";

const LONGEST_NAME = 40;

/** "Firefox on Windows", or for a program the first word of what it calls itself. */
export function deviceName(userAgent: string): string {
  const program = userAgent.trim().split(/[\s/]/, 1)[0];
  if (!program) return "An unknown device";
  const { browser, os } = Bowser.parse(userAgent);
  const isBrowser = program === "Mozilla";
  const name = isBrowser ? browser.name || "A browser" : program;
  return [name.slice(0, LONGEST_NAME), os.name].filter(Boolean).join(" on ");
}
