// Every tool, taken up from the bars and worked with the pen.
import { expect } from "@playwright/test";
import { run, settle } from "../rig";
import { devices, line, middleOf, type Painter, test } from "./painter";

test.use(devices["an iPad"]);

const white = [255, 255, 255];
const red = [200, 40, 40];

/** A red square on a layer, from 60 to 180. */
async function addSquare({ page }: Painter): Promise<void> {
  await run(page, { op: "select.rect", rect: [60, 60, 120, 120] });
  await run(page, { op: "layer.fill", color: "#c82828" });
  await run(page, { op: "select.none" });
}

test("the eraser, smudge, eyedropper, fill and colour drop", async ({ painter, page }) => {
  await addSquare(painter);
  await painter.tap("erase");
  await painter.draw(line([120, 40], [120, 200]));
  expect(await painter.pixel(120, 120)).toEqual(white);
  await painter.tap("smudge");
  await painter.draw(line([80, 150], [80, 200]));
  expect(await painter.pixel(80, 183)).not.toEqual(white);
  await painter.tap("undo");

  await painter.tap("fill");
  await painter.draw([[70, 70]]);
  await painter.tap("done");
  expect([await painter.isDark(70, 170), await painter.pixel(170, 170)]).toEqual([true, red]);

  await painter.tap("pick");
  await painter.draw([[170, 170]]);
  const target = painter.inPage([70, 120]);
  await painter.fingers(line(await middleOf(painter.control("color")), target));
  expect(await painter.pixel(70, 170)).toEqual(red);
  await expect(page.locator(".colors")).toHaveCount(0);
});

test("selections, and a transform of one", async ({ painter, page }) => {
  await addSquare(painter);
  const bounds = async () => (await run(page, { op: "select.bounds" }))["rect"] as number[];
  await painter.tap("select");
  const corners = [
    [20, 20],
    [120, 20],
    [120, 200],
    [20, 200],
  ] as const;
  const shapes = {
    Freehand: () => painter.draw([...corners, corners[0]]),
    Ellipse: () => painter.draw(line(corners[0], corners[2])),
    async Polygon() {
      for (const corner of [...corners, corners[0]]) await painter.draw([corner]);
    },
    Rectangle: () => painter.draw(line(corners[0], corners[2])),
  };
  await painter.choose("Wand");
  await painter.draw([[100, 100]]);
  expect(await bounds()).toEqual([60, 60, 120, 120]);
  for (const [shape, draw] of Object.entries(shapes)) {
    await painter.tap("select-none");
    await painter.choose(shape);
    await draw();
    const found = await bounds();
    for (const [index, wanted] of [20, 20, 100, 180].entries())
      expect(Math.abs((found[index] ?? 0) - wanted), shape).toBeLessThanOrEqual(2);
  }

  await painter.tap("transform");
  await painter.draw(line([90, 100], [47, 100]));
  await painter.tap("done");
  expect([await painter.pixel(30, 120), await painter.pixel(100, 120)]).toEqual([red, white]);
});

test("each adjustment previews, and is one step", async ({ painter, page }) => {
  await addSquare(painter);
  const slide = async () => {
    const [x, y] = await middleOf(page.locator(".tool .track").first());
    await painter.dragPen(line([x, y], [x + 30, y]));
  };
  const bend = async () => {
    const [x, y] = await middleOf(page.getByRole("group", { name: "Curves" }));
    await painter.dragPen(line([x, y], [x, y - 50]));
  };
  const push = () => painter.draw(line([150, 120], [220, 120]));
  const uses = {
    "adjust-hsb": slide,
    "adjust-balance": slide,
    "adjust-curves": bend,
    "adjust-gradient-map": slide,
    blur: slide,
    "motion-blur": slide,
    sharpen: slide,
    noise: slide,
    liquify: push,
  };
  for (const [name, use] of Object.entries(uses)) {
    const [before, steps] = [await painter.hash(), await painter.steps()];
    await painter.tap("adjustments");
    await painter.tap(name);
    await use();
    await painter.tap("done");
    expect(await painter.hash(), name).not.toBe(before);
    expect(await painter.steps(), name).toBe(steps + 1);
  }
});

test("clone, gradient, symmetry, guides and crop", async ({ painter, page }) => {
  await addSquare(painter);
  await painter.tap("adjustments");
  await painter.tap("clone");
  const ring = await middleOf(page.locator(".surface.main .overlay path").first());
  const source = painter.inPage([100, 100]);
  await painter.dragPen(line(ring, source));
  await painter.draw(line([20, 220], [60, 220]));
  await painter.tap("done");
  expect(await painter.pixel(40, 220)).toEqual(red);

  await painter.act("Canvas", "symmetry");
  await painter.choose("Vertical");
  await painter.tap("done");
  await painter.act("Canvas", "guides");
  await page.getByRole("combobox", { name: "Guides" }).selectOption({ label: "Grid" });
  await painter.tap("assist");
  await painter.tap("done");
  await expect(page.locator(".surface.main .guides path").first()).toBeAttached();
  await painter.draw(line([20, 30], [100, 38]));
  expect([await painter.isDark(80, 30), await painter.isDark(160, 30)]).toEqual([true, true]);

  await painter.act("Add", "gradient");
  await painter.draw(line([230, 120], [150, 120]));
  await painter.tap("done");
  expect([await painter.isDark(235, 120), await painter.pixel(100, 120)]).toEqual([true, red]);

  await painter.act("Canvas", "crop");
  await painter.draw(line([240, 240], [200, 150]));
  await painter.tap("done");
  await settle(page);
  const { width, height } = await run(page, { op: "info" });
  expect(Math.hypot((width as number) - 200, (height as number) - 150)).toBeLessThan(2);
});

test("a wash flows by the clock until it is dried", async ({ painter, page }) => {
  await page.evaluate(() => scumble.engine.call("activate", "brushes"));
  await page.evaluate(() => scumble.engine.call("send", "brushes", "choose", "watercolor/wash"));
  await painter.key("Escape");
  await painter.draw(line([40, 120], [200, 120]));
  const laid = await painter.hash();
  await expect.poll(() => painter.hash()).not.toBe(laid);
  await painter.tap("dry-paint");
  const dried = await painter.hash();
  await run(page, { op: "paint.wait", seconds: 1 });
  expect(await painter.hash()).toBe(dried);
  expect(await painter.pixel(120, 120)).not.toEqual(white);
});

test("Help opens the guide, with its pictures", async ({ painter, page }) => {
  const opened = page.context().waitForEvent("page");
  await painter.act("Setup", "guide");
  const guide = await opened;
  await expect(guide.getByRole("heading", { name: "A painter's guide" })).toBeVisible();
  await expect(guide.getByRole("img").first()).toHaveJSProperty("naturalWidth", 1582);
});
