import { BUNDLED } from "@ui/boards/script/bundled";
import { pythonOn, type System } from "@ui/system";
import { range } from "@ui/text";
import type { Ruleset, ScriptInfo } from "@wire";

/** The commands that make, measure and connect a starter bot. */

export const STARTER_LANGUAGES = ["python", "javascript", "rust", "cpp", "java"] as const;

export const SAMPLE_CODE = "kitten sky lamp";

export interface Starter {
  language: (typeof STARTER_LANGUAGES)[number];
  /** Only Python has such a starter. */
  looksAhead: boolean;
  system: System;
}

function programOf({ language, system }: Starter): { build?: string; run: string } {
  return {
    python: { run: `${pythonOn(system)} bot.py` },
    javascript: { run: "node bot.js" },
    rust: { build: "rustc -O bot.rs", run: "./bot" },
    cpp: { build: "c++ -std=c++17 -O2 -o bot bot.cpp", run: "./bot" },
    java: { run: "java Bot.java" },
  }[language];
}

export function newBotCommands(starter: Starter): string {
  const write = `parlor new-bot --lang ${starter.language}${starter.looksAhead ? " --search" : ""}`;
  const { build } = programOf(starter);
  return build ? `${write}\n${build}` : write;
}

/** A server's own script is not in the reader's `parlor`, so they need its file. */
export const needsFile = ({ name }: Pick<ScriptInfo, "name">) => !BUNDLED.has(name);

export function matchCommand(
  starter: Starter,
  ruleset: Ruleset,
  script?: Pick<ScriptInfo, "name" | "fewest_seats" | "most_seats">,
): string {
  const rules = script && needsFile(script) ? `${ruleset}.js` : ruleset;
  const seats = script ? Math.min(Math.max(script.fewest_seats, 2), script.most_seats) : 2;
  const players = [`"${programOf(starter).run}"`, ...range(seats - 1).map(() => "house:easy")];
  // A bot that looks ahead takes its time over each move.
  const games = starter.looksAhead ? 10 : 100;
  return `parlor match ${rules} ${players.join(" ")} --games ${games} --out games.jsonl`;
}

export function connectCommand(starter: Starter, server: string): string {
  return `parlor connect "${SAMPLE_CODE}" "${programOf(starter).run}" --server ${server}`;
}
