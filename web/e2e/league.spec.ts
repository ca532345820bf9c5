import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import type { Credentials } from "@wire";
import { expect } from "./support/fixtures";
import { inspectBriefly } from "./support/inspect";
import { test } from "./support/sites";
import { button, confirm, link, openCells, signUp, status, submit, tapTwice } from "./support/steps";
import { openAs, told } from "./support/tables";

const starter = (name: string) => readFileSync(join(import.meta.dirname, "../../starters", name), "utf8");
const openTab = (page: Page, name: string) => link(page.getByRole("navigation", { name: "League" }), name).click();
const rowOf = (page: Page, team: string) => page.getByRole("row").filter({ hasText: team });
const games = (page: Page) => page.getByRole("list", { name: "Games" }).getByRole("listitem");

const LOGGING_BOT = starter("bot.py").replace(
  "    return random",
  '    print(len(legal), "to choose from", file=sys.stderr)\n$&',
);

function upload(page: Page, name: string, code: string) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(code) };
  return page.getByLabel("Drop your bot here").setInputFiles(file);
}

async function uploadFolder(page: Page, folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a folder").click();
  await (await chooser).setFiles(folder);
}

async function saved(page: Page, name: string): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await button(page, name).click();
  return readFileSync(await (await download).path());
}

test("a league goes from its making to its marks", async ({ page: staff, newPerson, site, provoked }, info) => {
  // The home page looks for a lobby first.
  provoked.push(/404.*\/lobbies\//);
  const [organiser, ...students] = await Promise.all(
    ["okafor", "ann", "ben", "cat"].map((name) => signUp(site, name, `${name}@example.org`)),
  );
  await site.admin("grant", "okafor@example.org", "--role", "organiser");

  const code = await test.step("an organiser makes it", async () => {
    await openAs(staff, organiser, "/leagues");
    await inspectBriefly(staff, "leagues");
    await button(staff, "New league").click();
    await button(staff, "Make the league").click();
    await expect(staff.getByLabel("Title")).toBeFocused();
    await staff.getByLabel("Title").fill("Search <b>101</b>");
    await staff.getByLabel("Game", { exact: true }).selectOption({ label: "Tic-Tac-Toe" });
    await staff.getByLabel("Deadline").fill(`${new Date().getFullYear() + 2}-03-03T12:00`);
    await inspectBriefly(staff, "league-new");
    await button(staff, "Make the league").click();
    await expect(status(staff)).toHaveText("Search <b>101</b>");
    await staff.getByText("Languages, memory and numbers of games").click();
    await submit(staff, "Save the settings", {
      "Time a move, in ms": "1000",
      "Ladder games to settle": "4",
      "Final games a pair": "2",
      "Final games a fixed opponent": "2",
    });
    await expect(told(staff, "The settings are saved.")).toBeVisible();
    await inspectBriefly(staff, "league-settings");
    return staff.locator(".league-code").innerText();
  });

  const enter = async (student: Credentials | undefined) => {
    const page = await openAs(await newPerson(), student, "/");
    await page.getByLabel("Have a code?").fill(code);
    await button(page, "Join").click();
    await expect(page.getByLabel("Student id")).toBeVisible();
    return page;
  };
  const [ann, ben, cat] = await Promise.all([enter(students[0]), enter(students[1]), enter(students[2])]);

  await test.step("students submit in three languages", async () => {
    await submit(cat, "Join", { "Student id": "s-cat" });
    await upload(cat, "bot.cpp", starter("bot.cpp"));
    await submit(ben, "Join", { "Student id": "s-ben" });
    const folder = { "bot.js": starter("bot.js"), "notes.txt": "Random.", "node_modules/left/out.js": "" };
    await uploadFolder(ben, info.outputPath("mine"), folder);
    await inspectBriefly(ann, "league-join");
    await submit(ann, "Join", { "Student id": "s-ann" });
    await expect(ann.getByRole("timer")).toContainText("days");
    await upload(ann, "bot.py", LOGGING_BOT);
    await expect(told(ann, "Version 1 plays on the ladder")).toBeVisible();
    await expect(button(ann, "Choose a folder")).toBeEnabled();
    await upload(ann, "bot.py", "print(undefined_name)");
    await expect(ann.getByRole("region", { name: "What version 2 printed" })).toContainText("NameError");
    await expect(told(ann, /Version 1 plays.*Version 2 failed/)).toBeVisible();
    await inspectBriefly(ann, "league-bot");

    await link(ben, "Version 1").click();
    const zip = await saved(ben, "Download the code");
    expect(zip.includes("mine/notes.txt")).toBe(true);
    expect(zip.includes("node_modules")).toBe(false);
    await openTab(ben, "Your team");
    await inspectBriefly(ben, "league-team");
    await expect(told(cat, "Version 1 passed its check.")).toBeVisible();
    await cat.close();
  });

  await test.step("one challenges another, and reads her log", async () => {
    await openTab(ann, "Standings");
    await expect(rowOf(ann, "ann")).toContainText(/You.*\d+ ± \d+/);
    await button(ann, "Challenge ben").click();
    await tapTwice(button(ann.getByRole("dialog"), "Challenge"));
    await inspectBriefly(ann, "league-standings");
    await openTab(ann, "Your bot");
    await link(ann, "Version 1").click();
    const challenge = games(ann).filter({ hasText: "Challenge" }).first();
    await expect(challenge).toContainText("Against ben");
    await inspectBriefly(ann, "league-version");
    await challenge.getByRole("link").click();
    const marked = ann.getByRole("region", { name: "Log" }).locator("[aria-current]");
    await expect(marked).toContainText(/\d to choose from/);
    const atTheEnd = await marked.innerText();
    await ann.keyboard.press("ArrowLeft");
    await ann.keyboard.press("ArrowLeft");
    await expect(marked).not.toHaveText(atTheEnd, { useInnerText: true });
    await inspectBriefly(ann, "league-replay");
    await ann.close();
  });

  await test.step("one plays against an entry", async () => {
    await openTab(ben, "Standings");
    await button(ben, "Play cat").click();
    await expect(ben).toHaveURL(/\/game\//);
    await expect(openCells(ben)).not.toHaveCount(0);
    const open = await openCells(ben).count();
    await openCells(ben).first().click();
    // The entry has answered.
    await expect(openCells(ben)).toHaveCount(open - 2);
    await ben.close();
  });

  await test.step("the staff read code, play the final and take the marks", async () => {
    await openTab(staff, "Teams");
    await inspectBriefly(staff, "league-teams");
    await link(staff, "ann").click();
    await inspectBriefly(staff, "league-staff-team");
    await link(staff, "Version 1").click();
    await button(staff, "Read it here").click();
    await expect(staff.getByRole("region", { name: "The code" })).toContainText("to choose from");
    await openTab(staff, "Settings");
    await confirm(staff, "Start the final");
    for (const tab of ["Staff", "Runners", "Marks and files"]) {
      await openTab(staff, tab);
      await inspectBriefly(staff, `league-${tab.toLowerCase().replaceAll(" ", "-")}`);
    }
    const lines = (await saved(staff, "Marks")).toString().trim().split("\n");
    for (const name of ["ann", "ben", "cat"]) {
      expect(lines.filter((line) => line.includes(`s-${name}`))).toEqual([expect.stringContaining(`${name}@`)]);
    }
    await openTab(staff, "Standings");
    // Two games against each of two teams, and two against the house.
    await expect(rowOf(staff, "cat").getByRole("cell", { name: "6", exact: true })).toBeVisible();
  });
});
