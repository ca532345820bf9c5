import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { status } from "./steps";

type Look = readonly [colorScheme: "dark" | "light", width: number];

const EVERY_LOOK: Look[] = [
  ["dark", 360],
  ["light", 360],
  ["dark", 1360],
  ["light", 1360],
];
const OPPOSITE_LOOKS: Look[] = [
  ["dark", 360],
  ["light", 1360],
];

/** For a test that passes many pages: each theme and each width once, unless pictures are wanted. */
export function inspectBriefly(page: Page, name: string) {
  return inspect(page, name, process.env.SCREENSHOTS ? EVERY_LOOK : OPPOSITE_LOOKS);
}

/** Each page is checked in both themes and at both widths. Set SCREENSHOTS to a folder to keep a picture of each. */
export async function inspect(page: Page, name: string, looks = EVERY_LOOK) {
  // Just after a click on a link, the old page is still in view, and would pass for the new one.
  await page.evaluate(() => new Promise<void>((resolve) => requestIdleCallback(() => resolve(), { timeout: 2000 })));
  await expect(status(page)).toBeVisible();
  await expect(page.getByText(/^Loading/)).toHaveCount(0);
  for (const [colorScheme, width] of looks) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(faults, `${name}, ${colorScheme}, ${width}`).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `the width of ${name}`)
      .toBeLessThanOrEqual(width);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/${name}-${colorScheme}-${width}.png`, fullPage: true });
  }
}
