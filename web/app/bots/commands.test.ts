import { expect, test } from "vitest";
import { matchCommand, newBotCommands, type Starter } from "./commands";

const RUST: Starter = { language: "rust", looksAhead: false, system: "linux" };

test("a starter that has to be compiled comes with the command for that", () => {
  expect(newBotCommands(RUST)).toBe("parlor new-bot --lang rust\nrustc -O bot.rs");
});

test.each([
  [1, 1, 'kalah.js "./bot"'],
  [1, 4, 'kalah.js "./bot" house:easy'],
  [3, 4, 'kalah.js "./bot" house:easy house:easy'],
])("a site's own script for %i to %i players is played as %s", (fewest_seats, most_seats, table) => {
  const command = matchCommand(RUST, "kalah", { name: "kalah", fewest_seats, most_seats });
  expect(command).toBe(`parlor match ${table} --games 100 --out games.jsonl`);
});
