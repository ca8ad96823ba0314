import { expect } from "@playwright/test";
import { downloadSize } from "./download";
import { run, test, visit } from "./rig";

test("a first visit takes under 2.5 MB", async () => {
  expect(await downloadSize()).toBeLessThan(2_500_000);
});

test("the licences are there, with the sources that they link to", async ({ page, site }) => {
  await page.goto(`${site}licences.html`);
  for (const title of [/^glib2\.0 2\./, /^libplist 2\./, /^LGPL-2\.1$/, /^preact$/])
    await expect(page.locator("summary", { hasText: title })).toHaveCount(1);
  const links = await page.locator("a").allTextContents();
  expect(links.join(" ")).toMatch(/scumble\.tar.*glib2\.0_\S*orig\.tar.*libplist_\S*orig\.tar/);
  for (const name of links) await expect(await page.request.head(`${site}source/${name}`)).toBeOK();
});

test("MyPaint's brushes paint from the start", async ({ page, site }) => {
  await visit(page, site);
  await run(page, { op: "new", width: 100, height: 100, background: null });
  const points = [0, 1, 2, 3].map((step) => [step / 10, 20 + 20 * step, 50, 1]);
  await run(page, { op: "stroke", brush: "classic/pen", radius: 8, color: "#ff0000", points });
  const { rgba } = await run(page, { op: "pixel", x: 50, y: 50 });
  expect((rgba as number[])[3]).toBeGreaterThan(0.5);
});
