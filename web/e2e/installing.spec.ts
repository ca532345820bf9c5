import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "./support/fixtures";
import { inspectBriefly } from "./support/inspect";
import { test } from "./support/sites";
import { link } from "./support/steps";

const WHEEL = "parlor_games-0.1.0-cp310-abi3-win_amd64.whl";
const ARCHIVE = "parlor-0.1.0-x86_64-pc-windows-msvc.zip";
const SOURCE = "parlor-0.1.0-source.tar.gz";

test.use({ userAgent: "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36" });

test("a visitor is shown the commands for their own computer", async ({ page, site }) => {
  const line = (text: string) => page.getByText(text, { exact: true });
  await page.goto("/");
  await expect(line('parlor connect "kitten sky lamp" "py bot.py"')).toBeVisible();
  await link(page, "Write a bot").click();
  await expect(line("py -m pip install .")).toBeVisible();

  const folder = mkdtempSync(join(tmpdir(), "parlor-packages-"));
  for (const name of [WHEEL, ARCHIVE, SOURCE]) writeFileSync(join(folder, name), `the bytes of ${name}`);
  await page.goto("about:blank");
  await site.restart("--packages", folder);
  await page.goto("/write-a-bot");
  await expect(line(`py -m pip install ${site.url}/api/v1/packages/${WHEEL}`)).toBeVisible();
  await page.getByLabel("One that looks ahead").check();
  await expect(line("parlor new-bot --lang python --search")).toBeVisible();
  await expect(page.getByText('parlor match uttt "py bot.py" house:easy')).toBeVisible();
  await inspectBriefly(page, "installing");

  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "this archive").click()]);
  expect(readFileSync(await download.path(), "utf8")).toBe(`the bytes of ${ARCHIVE}`);

  await page.getByLabel("Your computer").selectOption("macOS, Intel");
  await expect(line(`python3 -m pip install ${site.url}/api/v1/packages/${SOURCE}`)).toBeVisible();
  await expect(page.getByText('parlor match uttt "python3 bot.py" house:easy')).toBeVisible();
  rmSync(folder, { recursive: true });
});

test("on a phone an example keeps its lines, and the keyboard scrolls it", async ({ page }) => {
  await page.goto("/write-a-bot");
  const example = page.getByRole("region", { name: "The example bot" });
  const height = () => example.locator("pre").evaluate((lines) => lines.clientHeight);
  await expect(example).toBeVisible();
  const unwrapped = await height();
  await page.setViewportSize({ width: 360, height: 640 });
  expect(await height()).toBe(unwrapped);
  await page.getByLabel("Copy the example turn").press("Tab");
  await expect(example).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => example.evaluate((block) => block.scrollLeft)).toBeGreaterThan(0);
});
