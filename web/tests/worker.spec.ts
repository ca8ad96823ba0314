import { expect, type Page } from "@playwright/test";
import { penStroke, run, settle, shownAt, test, visit } from "./rig";

// It would answer in place of the route that one test sets up.
test.use({ serviceWorkers: "block" });

const middle = [512, 384] as const;

async function startPainting(page: Page, address: string, background = "#ffffff") {
  await visit(page, address);
  await run(page, { op: "new", width: 600, height: 400, background });
  await settle(page);
}

for (const screen of ["webgl", "2d"]) {
  test(`a pen paints on the ${screen} screen`, async ({ page, site }) => {
    await startPainting(page, `${site}?screen=${screen}`, "#ff8040");
    await expect(page.locator("[data-screen]")).toHaveAttribute("data-screen", screen);
    await expect.poll(() => shownAt(page, ...middle)).toEqual([255, 128, 64]);
    const blank = await run(page, { op: "hash" });

    const across = [-90, -60, -30, 0, 30, 60, 90];
    await penStroke(
      page,
      across.map((x) => [middle[0] + x, middle[1]]),
    );
    await page.mouse.move(0, 400);
    await expect.poll(async () => (await shownAt(page, ...middle))[0]).toBeLessThan(200);

    await run(page, { op: "undo" });
    expect(await run(page, { op: "hash" })).toEqual(blank);
  });
}

test("software GL gives way to the CPU", async ({ page, site }) => {
  await visit(page, site);
  await expect(page.locator("[data-screen]")).toHaveAttribute("data-screen", "2d");
});

test("the picture comes back after each lost GL context", async ({ page, site }) => {
  await page.route("**/worker.js*", async (route) => {
    const response = await route.fetch();
    const spy = `{
      const { getContext } = OffscreenCanvas.prototype;
      OffscreenCanvas.prototype.getContext = function (...all) {
        return (self.lastContext = getContext.apply(this, all));
      };
    }`;
    await route.fulfill({ response, body: spy + (await response.text()) });
  });
  await startPainting(page, `${site}?screen=webgl`);
  const worker = page.workers().find((each) => each.url().endsWith("/worker.js"));
  for (const [background, shown] of [
    ["#00ff00", [0, 255, 0]],
    ["#0000ff", [0, 0, 255]],
  ] as const) {
    await worker?.evaluate("lastContext.getExtension('WEBGL_lose_context').loseContext()");
    await run(page, { op: "new", width: 600, height: 400, background });
    await expect.poll(() => shownAt(page, ...middle)).toEqual(shown);
  }
});

test("a bad command is refused with its reason", async ({ page, site }) => {
  await startPainting(page, site);
  await expect(run(page, { op: "layer.ad" })).rejects.toThrow(/layer\.add/);
  expect(await run(page, { op: "info" })).toMatchObject({ width: 600, height: 400 });
});

test("a file goes out and comes in again", async ({ page, site }) => {
  await startPainting(page, site, "#336699");
  await run(page, { op: "export", path: "/tmp/out.png" });
  await page.evaluate(async () => {
    const bytes = await scumble.engine.call("readFile", "/tmp/out.png");
    await scumble.engine.call("writeFile", "/tmp/in/again.png", bytes);
  });
  await run(page, { op: "new", width: 10, height: 10 });
  await run(page, { op: "open", path: "/tmp/in/again.png" });
  await expect.poll(() => shownAt(page, ...middle)).toEqual([0x33, 0x66, 0x99]);
});

test("a heap that is refused gives way to a smaller one", async ({ page, site }) => {
  await visit(page, `${site}?heap=9000`);
  const { heapMegabytes } = await page.evaluate(() => scumble.engine.started);
  expect(heapMegabytes).toBe(1536);
});
