// Pens, fingers, mice and keys on the canvas.
import { expect } from "@playwright/test";
import { run, settle } from "../rig";
import { devices, line, middleOf, type Painter, type Point, test } from "./painter";

const across = (y: number) => line([30, y], [210, y]);

async function paintedHeight({ page }: Painter): Promise<number> {
  return ((await run(page, { op: "transform.bounds" }))["rect"] as number[])[3] ?? 0;
}

test.describe("on an iPad", () => {
  test.use(devices["an iPad"]);

  test("pressure swells the line, and fingers undo and redo it", async ({ painter }) => {
    await painter.tap("brush-size");
    await painter.enter("size", "40");
    await painter.tap("brush-size");
    await painter.draw(across(120), { force: 0.15 });
    const light = await paintedHeight(painter);

    await painter.fingers([[500, 400]], [[580, 400]]);
    expect(await painter.steps()).toBe(0);
    await painter.fingers([[500, 400]], [[560, 380]], [[620, 400]]);
    expect(await paintedHeight(painter)).toBe(light);

    await painter.draw(across(120));
    expect(await paintedHeight(painter)).toBeGreaterThan(1.5 * light);
  });

  test("a palm neither paints nor moves the view", async ({ painter }) => {
    const [first = [0, 0], ...rest] = across(60).map(painter.inPage);
    const palm = line([60, 180], [200, 200]).map(painter.inPage);
    await painter.touch("touchStart", palm.slice(0, 1));
    await painter.pen("down", first);
    for (const [step, point] of rest.entries()) {
      await painter.pen("move", point);
      await painter.touch("touchMove", palm.slice(step + 1, step + 2));
    }
    await painter.pen("up", rest.at(-1) ?? first);
    await painter.touch("touchEnd");
    await painter.draw(across(90));

    expect(await painter.steps()).toBe(2);
    expect([await painter.isDark(120, 60), await painter.isDark(120, 90)]).toEqual([true, true]);
    expect(await paintedHeight(painter)).toBeLessThan(45);
  });

  test("two fingers zoom and turn the painting, and never the page", async ({ painter, page }) => {
    await painter.fingers(line([540, 400], [490, 400]), line([640, 400], [690, 400]));
    await expect(painter.control("zoom")).toHaveText("200%");
    await painter.tap("zoom");

    const [x, y] = painter.inPage([120, 120]);
    const quarterTurn = (from: number) =>
      line([from, 0], [from + Math.PI / 2, 0]).map(([angle]): Point => [
        x + 80 * Math.cos(angle),
        y + 80 * Math.sin(angle),
      ]);
    await painter.fingers(quarterTurn(0), quarterTurn(Math.PI));
    await painter.draw(across(120));
    expect(await paintedHeight(painter)).toBeGreaterThan(170);

    await painter.tap("actions");
    await painter.fingers(line([150, 250], [80, 150]), line([200, 300], [330, 420]));
    await painter.fingers(line([500, 20], [500, 300]));
    expect(await page.evaluate(() => [visualViewport?.scale, scrollX, scrollY])).toEqual([1, 0, 0]);
  });

  test("touches and menus are kept from the browser", async ({ painter, page }) => {
    const refused = await page.locator(".surface.main").evaluate((canvas) =>
      ["touchstart", "touchmove", "contextmenu", "gesturestart"].filter((type) => {
        const Kind = type.startsWith("touch") ? TouchEvent : Event;
        return !canvas.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true }));
      }),
    );
    expect(refused).toHaveLength(4);
    await page.getByRole("heading", { level: 1 }).dblclick();
    expect(await page.evaluate(() => getSelection()?.toString())).toBe("");
    // Scribble takes strokes that begin near a text field.
    await painter.tap("fill");
    await expect(page.locator("input, textarea")).toHaveCount(0);
  });

  test("coalesced samples are painted, and predicted ones only shown", async ({
    painter,
    page,
  }) => {
    const points = (
      [
        [30, 60],
        [120, 20],
        [210, 60],
        [210, 200],
      ] as const
    ).map(painter.inPage);
    // The browser's own input cannot be made to fold or predict particular samples.
    const tips = await page.locator(".surface.main").evaluate(async (canvas, places) => {
      const event = (type: string, index: number, more: PointerEventInit = {}) => {
        const [clientX, clientY] = places[index] ?? [];
        const pen = { pointerType: "pen", pointerId: 7, pressure: 1, buttons: 1 };
        return new PointerEvent(type, { ...pen, clientX, clientY, ...more });
      };
      const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
      const predicted: string[] = [];
      const post = scumble.engine.post.bind(scumble.engine);
      scumble.engine.post = (...call) => {
        predicted.push(...(JSON.stringify(call).match(/prediction/g) ?? []));
        post(...call);
      };
      canvas.dispatchEvent(event("pointerdown", 0));
      await pause();
      const coalescedEvents = [event("pointermove", 1)];
      await pause();
      coalescedEvents.push(event("pointermove", 2));
      const predictedEvents = [event("pointermove", 3)];
      canvas.dispatchEvent(event("pointermove", 2, { coalescedEvents, predictedEvents }));
      canvas.dispatchEvent(event("pointerup", 2, { buttons: 0 }));
      return predicted.length;
    }, points);
    await settle(page);
    expect(tips).toBe(1);
    const [, top = 0, , height = 0] = (await run(page, { op: "transform.bounds" }))[
      "rect"
    ] as number[];
    expect(top).toBeLessThan(40);
    expect(top + height).toBeLessThan(80);
  });

  test("a stroke that the system interrupts is kept", async ({ painter, page }) => {
    for (const [step, point] of across(120).entries())
      await painter.pen(step === 0 ? "down" : "move", painter.inPage(point));
    await page.locator(".surface.main").evaluate((canvas) => {
      const pointerId = [...Array(16).keys()].find((id) => canvas.hasPointerCapture(id));
      canvas.dispatchEvent(new PointerEvent("pointercancel", { pointerId, pointerType: "pen" }));
    });
    await settle(page);
    await expect(painter.control("undo")).not.toHaveAttribute("inert");
    expect(await paintedHeight(painter)).toBeLessThan(12);
  });

  test("This Device reports the pen, the browser and the speed", async ({ painter, page }) => {
    await painter.draw(across(120));
    const before = await painter.hash();
    await painter.act("Setup", "device");
    const row = (name: string) => page.getByRole("row", { name }).getByRole("cell");
    const [x, y] = await middleOf(page.getByRole("img", { name: "Sheet for trying the pen" }));
    await painter.pen("hover", [x - 60, y]);
    await painter.dragPen(line([x - 60, y], [x + 60, y]), {
      force: 0.4,
      tiltX: 30,
      tiltY: -20,
      twist: 75,
    });
    await expect(row("Pressure")).toHaveText("40% (40% to 40%)");
    await expect(row("Tilt to the right")).toHaveText(/^30°/);
    await expect(row("Tilt towards you")).toHaveText(/^-20°/);
    await expect(row("Barrel rotation")).toHaveText(/^75°/);
    await expect(row("Hover")).toHaveText("Yes");
    await expect(row("Window 1")).toHaveText(/^1180 × 820/);

    await painter.tap(page.getByRole("button", { name: "Measure" }));
    await expect(row("Wash")).toHaveText(/\d ms a frame/);
    await painter.tap(page.getByRole("button", { name: "Close" }));
    expect(await painter.hash()).toBe(before);
  });

  test("a hovering pen has the brush's outline", async ({ painter, page }) => {
    const outline = page.locator(".surface.main .overlay path").first();
    await painter.pen("hover", [600, 400]);
    await expect(outline).toBeAttached();
    const [x, y] = await middleOf(outline);
    expect(Math.hypot(x - 600, y - 400)).toBeLessThan(2);
    await expect(page.locator(".surface.main")).toHaveCSS("cursor", "none");
    await painter.pen("hover", [600, 10]);
    await expect(outline).not.toBeAttached();
  });

  test("a hold on the eyedropper opens the quick menu", async ({ painter, page }) => {
    await painter.touch("touchStart", [await middleOf(painter.control("pick"))]);
    await expect(page.locator(".quick-menu .slot")).toHaveCount(6);
    await painter.touch("touchEnd");
    await painter.tap(page.getByRole("button", { name: "New Layer" }));
    expect((await run(page, { op: "info" }))["layers"]).toHaveLength(2);
    await expect(painter.control("pick").getByRole("button")).toHaveAttribute(
      "aria-pressed",
      "false",
    );
  });
});

test.describe("on a desktop", () => {
  test.use(devices["a desktop"]);

  test("the mouse and the keys work as in the desktop app", async ({ painter, page }) => {
    const drag = async (from: Point, to: Point, button: "left" | "middle" = "left") => {
      const [start, end] = [painter.inPage(from), painter.inPage(to)];
      await page.mouse.move(...start);
      await page.mouse.down({ button });
      await page.mouse.move(...end, { steps: 4 });
      await page.mouse.up({ button });
      await settle(page);
    };
    await drag([30, 60], [210, 60]);
    expect(await painter.isDark(120, 60)).toBe(true);
    await painter.key("Control+z");
    expect(await painter.steps()).toBe(0);

    // A button that was clicked must not take the space bar.
    await painter.tap("smudge");
    await painter.key("b");
    await page.keyboard.down("Space");
    await drag([100, 100], [100, 130]);
    await page.keyboard.up("Space");
    await drag([100, 100], [100, 120], "middle");
    await drag([30, 150], [210, 150]);
    expect([await painter.steps(), await painter.isDark(120, 100)]).toEqual([1, true]);

    await painter.key("]");
    await expect(painter.control("brush-size")).not.toHaveText("7.0");
    await page.mouse.wheel(0, -120);
    await expect(painter.control("zoom")).not.toHaveText("100%");
    await painter.key("Control+0");
    await expect(painter.control("zoom")).toHaveText("100%");
    await painter.key("Tab");
    await expect(painter.control("undo")).toBeHidden();
    await painter.tap(page.getByRole("button", { name: "Show Interface" }));
    await expect(painter.control("undo")).toBeVisible();
  });

  test("a menu that a key opened is worked by keys", async ({ painter, page }) => {
    for (const key of ["a", "ArrowDown", "ArrowDown", "Enter"]) await painter.key(key);
    await expect(page.getByRole("toolbar", { name: "Curves" })).toBeVisible();
    await painter.key("Escape");
    await expect(page.getByRole("toolbar", { name: "Curves" })).toBeHidden();
  });
});

test.describe("with Apple's keyboard", () => {
  test.use({
    ...devices["a desktop"],
    userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15",
  });

  test("Command stands for Ctrl", async ({ painter }) => {
    await painter.draw(across(120));
    await painter.key("Control+z");
    expect(await painter.steps()).toBe(1);
    await painter.key("Meta+z");
    expect(await painter.steps()).toBe(0);
    await expect(painter.control("redo").getByRole("button")).toHaveAttribute(
      "title",
      "Redo (⇧⌘Z)",
    );
  });
});
