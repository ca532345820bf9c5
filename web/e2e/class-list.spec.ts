import type { League } from "@wire";
import { expect } from "./support/fixtures";
import { inspectBriefly } from "./support/inspect";
import { appointAdministrator, test } from "./support/sites";
import { button, confirm, link, signUp, submit } from "./support/steps";
import { openAs, told } from "./support/tables";

const file = (name: string, buffer: Buffer) => ({ name, mimeType: "text/plain", buffer });

test("a student on a phone is told whose id she typed, and sees what came of her uploads", async ({
  page: staff,
  newPerson,
  site,
}) => {
  const teacher = await appointAdministrator(site);
  const { code } = await site.api<League>("leagues", { ruleset: "tictactoe", title: "Search" }, teacher.token);
  const path = `/league/${code.replaceAll(" ", "-")}`;
  await openAs(staff, teacher, `${path}/files`);
  await staff
    .getByLabel(/Drop a roster here/)
    .setInputFiles(file("class.csv", Buffer.from("name,id\nDee Absent,s2\n")));
  await button(staff.getByRole("dialog"), "Import").click();
  await expect(told(staff, /^1 new student/).first()).toBeVisible();

  const ann = await openAs(await newPerson(), await signUp(site, "ann"), path);
  await ann.setViewportSize({ width: 360, height: 640 });
  await submit(ann, "Join", { "Student id": "s2" });
  await expect(told(ann, "You are Dee Absent on the class list.")).toBeVisible();

  const drop = ann.getByLabel("Drop your bot here");
  await drop.setInputFiles(file("bot.py", Buffer.from("print(undefined_name)")));
  await expect(told(ann, "Version 1 failed its check:")).toBeInViewport();
  await ann.evaluate(() => scrollTo(0, 0));
  await drop.setInputFiles(file("bot.py", Buffer.alloc(9 * 2 ** 20)));
  await expect(told(ann, "That was not submitted.")).toBeInViewport();

  await link(ann, "correct your student id").click();
  await button(ann, "Set student id").click();
  await ann.keyboard.type("s2");
  await ann.keyboard.press("Enter");
  await expect(told(ann, "Your student id is saved.")).toBeVisible();
});

test("a teacher finds an id that stands twice, puts it right, and keeps her unsaved settings", async ({
  page,
  site,
}) => {
  const teacher = await appointAdministrator(site);
  const { code } = await site.api<League>("leagues", { ruleset: "tictactoe", title: "Search" }, teacher.token);
  const slug = code.replaceAll(" ", "-");
  await openAs(page, teacher, `/league/${slug}/files`);
  const roster = Buffer.from("name,id,team\nAnn Ash,s1,Red\nBen Ode,s2,Red\n");
  await page.getByLabel(/Drop a roster here/).setInputFiles(file("class.csv", roster));
  await button(page.getByRole("dialog"), "Import").click();
  await expect(told(page, /^2 new students/).first()).toBeVisible();
  const annie = await signUp(site, "annie");
  const joinAs = (student_id: string) => site.api(`leagues/${slug}/join`, { student_id }, annie.token);
  await joinAs("S1");

  await link(page, "Settings").click();
  await page.reload();
  await page.getByLabel("Title").fill("Games");
  await link(page, "Teams").click();
  await expect(told(page, "The same id twice")).toBeVisible();
  await expect(told(page, "are not saved yet")).toBeVisible();
  await inspectBriefly(page, "league-shared-ids");
  await button(page, "Make them one").click();
  await joinAs("s9");
  await button(page.getByRole("dialog"), "Make them one").click();
  await expect(told(page, "The team annie has changed.")).toBeVisible();
  await joinAs("S1");
  await inspectBriefly(page, "league-merge");
  await button(page.getByRole("dialog"), "Make them one").click();
  await expect(told(page, "annie is now Ann Ash, in the team Red ").first()).toBeVisible();
  await expect(told(page, "The same id twice")).toBeHidden();

  await link(page, "Red").click();
  await button(page.getByRole("listitem").filter({ hasText: "Ben Ode" }), "Move").click();
  await page.getByRole("dialog").getByLabel("Team").selectOption("A team of their own");
  await button(page.getByRole("dialog"), "Move").click();
  await expect(page.getByRole("heading", { name: "Ben Ode", exact: true })).toBeVisible();
  await button(page, "Change the id").click();
  await page.getByRole("textbox", { name: "Student id" }).fill("s22");
  await page.keyboard.press("Enter");
  await expect(told(page, "Student id s22")).toBeVisible();

  await page.goBack();
  await confirm(page, "Separate");
  await expect(told(page, "Choose who stays in the team.")).toBeVisible();
  await page.getByLabel("Who stays in the team").selectOption("The student Ann Ash");
  await button(page.getByRole("dialog"), "Separate").click();
  await expect(page.getByRole("heading", { name: "annie", exact: true })).toBeVisible();

  await link(page, "the settings").click();
  await expect(page.getByLabel("Title")).toHaveValue("Games");
  await button(page, "Discard them").click();
  await expect(page.getByLabel("Title")).toHaveValue("Search");
});
