import type { League } from "@wire";
import { expect } from "./support/fixtures";
import { appointAdministrator, test } from "./support/sites";
import { button, link, signUp, submit } from "./support/steps";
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
