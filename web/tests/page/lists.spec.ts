// The panels that have bodies of their own, worked as a painter works them.
import { expect, type Locator, type Page } from "@playwright/test";
import type { JsonObject } from "../../src/protocol";
import { run, settle, shownAt } from "../rig";
import { devices, line, middleOf, type Painter, type Point, test } from "./painter";

const row = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });
const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

async function activate(page: Page, action: string): Promise<void> {
  await page.evaluate((name) => scumble.engine.call("activate", name), action);
  await settle(page);
}

/** From the top down, with a group's layers in brackets. */
async function stack(page: Page): Promise<string> {
  const names = (layers: JsonObject[]): string =>
    layers
      .map(
        ({ name, children }) => `${name as string}${children ? `[${names(children as [])}]` : ""}`,
      )
      .reverse()
      .join(" ");
  return names((await run(page, { op: "info" }))["layers"] as JsonObject[]);
}

async function topLayer(page: Page): Promise<JsonObject | undefined> {
  return ((await run(page, { op: "info" }))["layers"] as JsonObject[]).at(-1);
}

/** The layers C, B and A, in their panel. */
async function showLayers(painter: Painter): Promise<void> {
  await run(painter.page, { op: "layer.set", name: "A" });
  for (const name of ["B", "C"]) await run(painter.page, { op: "layer.add", name });
  await painter.tap("layers");
  await expect(row(painter.page, "A")).toBeVisible();
}

async function within(locator: Locator, across: number, down: number): Promise<Point> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator.toString()} does not show.`);
  return [box.x + across * box.width, box.y + down * box.height];
}

async function holdUntil(painter: Painter, target: Locator, shown: Locator): Promise<Point> {
  const place = await middleOf(target);
  await painter.touch("touchStart", [place]);
  await expect(shown).toBeVisible();
  return place;
}

/** That of the next stroke. */
async function paintedColor(painter: Painter): Promise<number[]> {
  await painter.page.evaluate(() => scumble.engine.call("send", "colors", "close"));
  await activate(painter.page, "layer-fill");
  return painter.pixel(5, 5);
}

test.describe("an iPad", () => {
  test.use(devices["an iPad"]);

  test("chooses, hides, masks and renames layers", async ({ painter, page }) => {
    await showLayers(painter);
    await painter.tap(button(row(page, "C"), "Show or Hide"));
    expect(await topLayer(page)).toMatchObject({ visible: false });

    await painter.tap(row(page, "B"));
    await painter.tap("mask");
    await expect(row(page, "B")).toHaveClass(/maskActive/);
    await painter.tap(row(page, "B").locator("[data-part=picture]"));
    await expect(row(page, "B")).not.toHaveClass(/maskActive/);

    await holdUntil(painter, row(page, "A"), page.locator(".lifted"));
    await painter.touch("touchEnd");
    await painter.tap("layer-rename");
    await page.getByRole("textbox", { name: "Name" }).fill("<b>Sky");
    await painter.key("Enter");
    await expect(row(page, "<b>Sky")).toHaveText("<b>Sky");
    expect(await stack(page)).toBe("C B <b>Sky");
  });

  test("reorders with a held finger, and groups with the pen", async ({ painter, page }) => {
    await showLayers(painter);
    const from = await holdUntil(painter, row(page, "A"), page.locator(".lifted"));
    for (const point of line(from, await within(row(page, "C"), 0.5, 0.05)))
      await painter.touch("touchMove", [point]);
    await expect(row(page, "C")).toHaveClass(/above/);
    await painter.touch("touchEnd");
    await expect.poll(() => stack(page)).toBe("A C B");

    await run(page, { op: "layer.add", group: true, name: "G" });
    await expect(row(page, "G")).toBeVisible();
    await painter.dragPen(line(await middleOf(row(page, "B")), await middleOf(row(page, "G"))));
    await expect.poll(() => stack(page)).toBe("G[B] A C");
    await painter.tap(button(row(page, "G"), "Fold or Unfold"));
    await expect(row(page, "B")).toHaveCount(0);
  });

  test("holds only the rows in sight, and scrolls to the others", async ({ painter, page }) => {
    await page.evaluate(() =>
      Promise.all(
        Array.from({ length: 200 }, (_, i) => scumble.run({ op: "layer.add", name: `L${i}` })),
      ),
    );
    await run(page, { op: "layer.select", name: "L100" });
    await painter.tap("layers");
    await expect(row(page, "L100")).toBeInViewport();
    expect(await page.getByRole("listitem").count()).toBeLessThan(25);

    // A row that is dragged to the list's end takes the list along.
    const from = await holdUntil(painter, row(page, "L100"), page.locator(".lifted"));
    for (const point of line(from, await within(page.locator(".layer-list"), 0.5, -0.1)))
      await painter.touch("touchMove", [point]);
    await expect(row(page, "L199")).toHaveClass(/above/);
    await painter.touch("touchEnd");
    await expect.poll(async () => (await topLayer(page))?.["name"]).toBe("L100");
  });

  test("tries blend modes, and keeps the last in one step", async ({ painter, page }) => {
    await run(page, { op: "layer.fill", color: "#ff0000" });
    await run(page, { op: "layer.add" });
    await run(page, { op: "layer.fill", color: "#0000ff" });
    await painter.tap("layers");
    const steps = await painter.steps();
    const place = painter.inPage([20, 120]);
    await painter.tap(button(page, /Blend Mode/));
    await painter.tap(button(page, "Multiply"));
    await expect.poll(() => shownAt(page, ...place)).toEqual([0, 0, 0]);
    await painter.tap(button(page, "Screen"));
    await page.touchscreen.tap(...place);
    await expect(button(page, "Blend Mode: Screen")).toBeVisible();
    expect([await painter.steps(), await painter.pixel(5, 5)]).toEqual([steps + 1, [255, 0, 255]]);
  });

  test("picks colours, and keeps them in a palette", async ({ painter, page }) => {
    await painter.tap("color");
    await painter.choose("Square");
    const [hue, square] = [page.locator(".picker.hue"), page.locator(".picker.square")];
    await painter.dragPen(line(await within(hue, 0.9, 0.5), await within(hue, -0.1, 0.5)));
    await painter.fingers(line(await middleOf(square), await within(square, 1.05, -0.05)));
    await painter.choose("Values");
    const hex = page.getByRole("textbox", { name: "Hex" });
    await expect(hex).toHaveValue("#ff0000");
    await hex.fill("nonsense");
    await painter.key("Enter");
    await expect(hex).toHaveAttribute("aria-invalid", "true");
    await hex.fill("123456");
    await painter.key("Enter");

    await painter.choose("Palettes");
    await painter.tap("swatch-add");
    const swatch = button(page.getByRole("group", { name: "Palette" }), "#123456");
    await expect(swatch).toBeInViewport();
    await holdUntil(painter, swatch, painter.control("swatch-remove"));
    await painter.touch("touchEnd");
    await painter.tap("swatch-remove");
    await expect(swatch).toHaveCount(0);
    expect(await paintedColor(painter)).toEqual([0x12, 0x34, 0x56]);
  });

  test("mixes blue and yellow to green on the palette", async ({ painter, page }) => {
    await painter.tap("color");
    await painter.choose("Mixing Palette");
    const pad = page.getByRole("img", { name: "Mixing Palette" });
    const drag = async (from: Point, to: Point) =>
      painter.dragPen(line(await within(pad, ...from), await within(pad, ...to)));
    await painter.tap(button(page, /Ultramarine/));
    await drag([0.44, 0.3], [0.44, 0.7]);
    await painter.tap(button(page, /Lemon Yellow/));
    await drag([0.56, 0.3], [0.56, 0.7]);
    await painter.choose("Mix");
    const across = [0.42, 0.6, 0.42, 0.6, 0.42, 0.6, 0.5];
    const turns = await Promise.all(across.map((x) => within(pad, x, 0.5)));
    await painter.dragPen(turns.flatMap((from, i) => line(from, turns[i + 1] ?? from)));
    const [red = 0, green = 0, blue = 0] = await paintedColor(painter);
    expect(green).toBeGreaterThan(Math.max(red, blue) + 15);
  });

  test("finds a brush, and tries it on the editor's pad", async ({ painter, page }) => {
    await activate(page, "brushes");
    await page.getByRole("textbox", { name: "Search" }).fill("studio pen");
    const brush = page.getByRole("listitem").filter({ hasText: "Studio Pen" });
    await expect(brush.locator("canvas")).toBeVisible();
    await painter.tap(button(brush, "Favourite"));
    await expect(button(brush, "Favourite")).toHaveAttribute("aria-pressed", "true");

    await painter.tap("edit-brush");
    const pad = page.locator(".pad[data-screen]");
    const [middle, hash] = [await middleOf(pad), await painter.hash()];
    const blank = await shownAt(page, ...middle);
    await painter.dragPen(line(await within(pad, 0.2, 0.5), await within(pad, 0.8, 0.5)));
    await expect.poll(() => shownAt(page, ...middle)).not.toEqual(blank);
    await painter.tap("clear");
    await expect.poll(() => shownAt(page, ...middle)).toEqual(blank);
    expect(await painter.hash()).toBe(hash);

    // The sheet fills the pad again once the iPad has been turned.
    await page.setViewportSize(devices["an upright iPad"].viewport);
    await expect.poll(async () => shownAt(page, ...(await within(pad, 0.5, 0.02)))).toEqual(blank);
  });

  test("makes a set and a brush with a tip chosen by its picture", async ({ painter, page }) => {
    await activate(page, "brushes");
    await painter.tap("new");
    await painter.tap("new-brush-set");
    await page.getByRole("textbox").last().fill("Trees");
    await painter.key("Enter");
    await expect(button(page, "Trees")).toHaveAttribute("aria-pressed", "true");
    await painter.tap("new");
    await painter.tap("new-brush");
    await painter.tap("tip");
    await expect(button(page, "Leaf").locator("canvas")).toBeVisible();
    await painter.tap(button(page, "Leaf"));
    await painter.tap("done");
    await expect
      .poll(() => run(page, { op: "brush.show", brush: "Trees/New Brush" }))
      .toMatchObject({ tips: 4 });
  });

  test("chooses the paper by its picture", async ({ painter, page }) => {
    await activate(page, "paper");
    await expect(button(page, "Rough").locator("canvas")).toBeVisible();
    await painter.tap("rough");
    await expect(button(page, "Rough")).toHaveAttribute("aria-current", "true");
    expect(await run(page, { op: "info" })).toMatchObject({ paper: { kind: "rough" } });
  });

  test("makes a canvas from a preset, and goes back through the gallery", async ({
    painter,
    page,
  }) => {
    await run(page, { op: "layer.fill", color: "#00ff00" });
    await painter.tap("gallery");
    const card = page.getByRole("listitem").filter({ hasText: "240 × 240" });
    await painter.tap(button(card, "More"));
    await painter.tap("rename");
    await page.getByRole("textbox", { name: "Name" }).fill("Meadow");
    await painter.key("Enter");
    await painter.tap("new");
    await painter.tap(button(page, /^A5/));
    await painter.tap("create");
    await expect.poll(() => run(page, { op: "info" })).toMatchObject({ width: 1748, height: 2480 });
    await painter.tap("gallery");
    await painter.tap(button(page, "Meadow"));
    await expect.poll(() => painter.pixel(5, 5).catch(() => [])).toEqual([0, 255, 0]);
  });

  test("adds and chooses frames", async ({ painter, page }) => {
    await run(page, { op: "animation.set", enabled: true });
    for (let i = 0; i < 2; i++) await painter.tap("frame-add");
    const frames = page.getByRole("list", { name: "Frames" }).getByRole("button");
    await expect(frames).toHaveCount(3);
    await painter.tap(frames.nth(1));
    await expect(painter.control("position")).toHaveText("Frame 2 of 3");
  });

  test("moves and resizes the reference, and reports on the pen", async ({ painter, page }) => {
    await run(page, { op: "layer.fill", color: "#00ff00" });
    await activate(page, "reference");
    const card = page.locator(".reference > .card");
    const { x = 0, y = 0, width = 0, height = 0 } = (await card.boundingBox()) ?? {};
    for (const handle of ["h2", ".grip"]) {
      const [across, down] = await middleOf(card.locator(handle));
      await painter.fingers(line([across, down], [across + 50, down + 40]));
    }
    const moved = { x: x + 50, y: y + 40, width: width + 50, height: height + 40 };
    await expect.poll(() => card.boundingBox()).toEqual(moved);
    await expect.poll(async () => shownAt(page, ...(await middleOf(card)))).toEqual([0, 255, 0]);

    await activate(page, "preferences");
    const pad = await middleOf(page.locator(".pen-tester .pad[data-screen]"));
    await painter.pen("down", pad, { force: 0.25, tiltX: 30 });
    await expect(painter.control("report")).toHaveText("Pen · pressure 25% · tilt 30°, 0°");
  });
});

test.describe("a desktop", () => {
  test.use({ ...devices["a desktop"], permissions: ["clipboard-read", "clipboard-write"] });

  test("chooses the layer pressed, in a gap, in an indent, or if the mouse slips", async ({
    painter,
    page,
  }) => {
    await showLayers(painter);
    await run(page, { op: "layer.group" });
    await expect(page.locator(".layer-row")).toHaveCount(4);
    const [x, foot] = await within(row(page, "B"), 0.5, 1);
    await page.mouse.click(x, foot + 0.5);
    await expect(row(page, "B")).toHaveClass(/\bactive/);

    const [left, y] = await within(row(page, "C"), 0, 0.5);
    await page.mouse.click(left - 8, y);
    await expect(row(page, "C")).toHaveClass(/\bactive/);

    await page.mouse.move(x, foot - 2);
    await page.mouse.down();
    await page.mouse.move(x, foot + 4);
    await page.mouse.up();
    await expect(row(page, "B")).toHaveClass(/\bactive/);
  });

  test("drags, renames and previews with a mouse", async ({ painter, page }) => {
    await showLayers(painter);
    await page.mouse.move(...(await middleOf(row(page, "C"))));
    await page.mouse.down();
    await page.mouse.move(...(await within(row(page, "A"), 0.5, 0.95)), { steps: 4 });
    await page.mouse.up();
    await expect.poll(() => stack(page)).toBe("B A C");

    await row(page, "B").dblclick();
    await page.getByRole("textbox", { name: "Name" }).fill("Never");
    await painter.key("Escape");
    await row(page, "A").click({ modifiers: ["Control"] });
    await row(page, "A").click({ button: "right" });
    await painter.tap("layer-group");
    await expect.poll(() => stack(page)).toMatch(/\[B A\] C$/);

    const hash = await painter.hash();
    await painter.tap(button(page, /Blend Mode/));
    await button(page, "Multiply").hover();
    await painter.key("Escape");
    expect(await painter.hash()).toBe(hash);
  });

  test("gives an action other keys", async ({ painter, page }) => {
    await activate(page, "shortcuts");
    await page.getByRole("textbox", { name: "Search" }).fill("New Layer");
    await expect(page.locator(".shortcut", { hasText: "Undo" })).toHaveCount(0);
    await painter.tap(button(page, /^New Layer/).first());
    await expect(button(page, /^New Layer/).first()).toContainText("Press the keys");
    await painter.key("Control+Alt+9");
    await expect(button(page, /^New Layer/).first()).toContainText("Ctrl+Alt+9");
    await painter.tap(button(page, "Close"));
    await painter.key("Control+Alt+9");
    expect((await run(page, { op: "info" }))["layers"]).toHaveLength(2);
  });

  test("shares the system's clipboard both ways", async ({ painter, page }) => {
    const clipboardSize = () =>
      page.evaluate(async () => {
        const [item] = await navigator.clipboard.read();
        if (!item?.types.includes("image/png")) return [];
        const { width, height } = await createImageBitmap(await item.getType("image/png"));
        return [width, height];
      });
    await run(page, { op: "select.rect", rect: [10, 10, 30, 20] });
    await run(page, { op: "layer.fill", color: "#ff000080" });
    await painter.key("Control+x");
    await expect.poll(clipboardSize).toEqual([30, 20]);
    // Its own copy goes back where it came from.
    await painter.key("Control+v");
    await expect.poll(() => painter.pixel(12, 12)).toEqual([255, 127, 127]);

    await page.evaluate(async () => {
      const context = new OffscreenCanvas(30, 20).getContext("2d");
      context?.fillRect(0, 0, 30, 20);
      const png = await context?.canvas.convertToBlob();
      if (png) await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
    });
    await activate(page, "paste");
    await expect.poll(() => painter.pixel(120, 120)).toEqual([0, 0, 0]);

    await page.evaluate(() => navigator.clipboard.writeText("Words"));
    await activate(page, "paste");
    await expect(page.getByText("There is no picture on the clipboard.")).toBeVisible();
  });
});
