import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { inspect } from "./support/inspect";
import { BINARY } from "./support/server";

const bot = (place: number) => `
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { type, legal, moves } = JSON.parse(line);
  if (type === "turn") console.log(legal.at(${place}), "# <i>ply", moves.length);
});`;

function mark(folder: string) {
  const entries = { "Ann <b>Lee_1": bot(0), "Bo Ng_2": bot(-1), "Cy Ito_3": bot(0), "Di Ray_4": "syntax error" };
  for (const [student, code] of Object.entries(entries)) {
    const own = join(folder, "class", `${student}_assignsubmission_file`);
    mkdirSync(own, { recursive: true });
    writeFileSync(join(own, "bot.js"), code);
  }
  const words = "tournament uttt --entries class --against house:random --games 2 --grace 60s --feedback feedback";
  execFileSync(BINARY, words.split(" "), {
    cwd: folder,
    env: { ...process.env, XDG_CACHE_HOME: join(folder, "cache") },
  });
}

test("a tournament's report needs nothing else, and steps through any game", async ({ page }, info) => {
  const folder = info.outputPath();
  mark(folder);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => requests.push(error.message));
  const report = pathToFileURL(join(folder, "feedback/report.html")).href;
  await page.goto(report);

  await expect(page.getByRole("row", { name: "Di Ray" })).toContainText("SyntaxError");
  await expect(page.getByText("identical code: Ann <b>Lee, Cy Ito")).toBeVisible();
  await page.getByRole("button", { name: "Bo Ng" }).click();
  await page.getByLabel("Games of Bo Ng").selectOption({ index: 1 });
  const records = readFileSync(join(folder, "feedback/Bo Ng (2)/games.jsonl"), "utf8").split("\n");
  const { moves } = JSON.parse(records[1] ?? "");
  const caption = page.locator("#caption");
  await expect(caption).toContainText(`${moves.length} of ${moves.length}.`);

  await page.getByRole("button", { name: "First position" }).click();
  const empty = await page.locator("#board").innerText();
  await page.keyboard.press("ArrowRight");
  await expect(caption).toContainText(`${moves[0]} opening`);
  await page.getByRole("slider").fill("6");
  await expect(caption).toContainText(`Bo Ng: ${moves[5]} # <i>ply 5`);
  await expect(page.locator("#board")).not.toHaveText(empty);
  await inspect(page, "report");
  expect(requests).toEqual([report]);
});
