// At every size, whatever opens lies within the window and is large enough for a finger.
import { expect, type Page } from "@playwright/test";
import { run, settle, shownAt, visit } from "../rig";
import { devices, line, middleOf, test } from "./painter";

// prettier-ignore
const actions = [
  "actions", "adjustments", "brush-size", "quick-menu", "select", "transform", "fill", "pick",
  "gradient", "text", "crop", "guides", "symmetry", "liquify", "clone", "adjust-hsb",
  "adjust-balance", "adjust-curves", "adjust-gradient-map", "blur", "noise", "export", "resize", "print-setup",
  "about", "layers", "colors", "brushes", "edit-brush", "history", "reference", "preferences",
  "shortcuts", "shapes", "panels", "balloons", "paper", "animation", "gallery", "new",
];

/** What is wrong with the things that can be pressed. */
function faults(page: Page, leastSide: number): Promise<string[]> {
  return page.evaluate((least) => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const targets = top.querySelectorAll(
      "button, a, select, input, textarea:not(.typing), [role=slider]",
    );
    return [...targets].flatMap((target) => {
      if (!target.checkVisibility({ visibilityProperty: true })) return [];
      const { left, right, top, bottom, width, height } = target.getBoundingClientRect();
      const scrolls = target.closest(".scroller") !== null;
      const slides = target.closest(".across, .recent, .presets, .brush-editor .choice") !== null;
      const isCut = [target, ...target.querySelectorAll(".endings .title")].some(
        (part) => part.matches(".title") && part.scrollWidth > part.clientWidth,
      );
      const found = {
        "is too small": Math.min(width, height) < least - 0.5,
        "is off the side": !slides && (left < -0.5 || right > innerWidth + 0.5),
        "is off the end": !scrolls && (top < -0.5 || bottom > innerHeight + 0.5),
        "is cut short": isCut,
      };
      const name = target.getAttribute("aria-label") ?? target.textContent;
      return Object.entries(found).flatMap(([fault, is]) => (is ? [`${name} ${fault}`] : []));
    });
  }, leastSide);
}

for (const [name, device] of Object.entries(devices)) {
  test.describe(name, () => {
    test.use(device);

    test("has room for every bar, menu and dialog", async ({ painter, page }) => {
      await painter.draw(line([30, 60], [210, 180]));
      for (const action of actions) {
        await page.evaluate((name) => scumble.engine.call("activate", name), action);
        await settle(page);
        expect.soft(await faults(page, device.hasTouch ? 44 : 32), action).toEqual([]);
        await painter.key("Escape");
      }
    });

    test("has room for a book", async ({ painter, page }) => {
      const first = page.getByRole("listitem").first();
      await painter.tap("gallery");
      await painter.tap(first.getByRole("button", { name: "More" }));
      await painter.tap("add-to-stack");
      await painter.tap("add");
      const stack = page.getByRole("button", { name: "Stack", exact: true });
      for (const target of [stack, first.locator(".cover"), "page", "export-book"]) {
        await painter.tap(target);
        expect.soft(await faults(page, device.hasTouch ? 44 : 32), String(target)).toEqual([]);
      }
    });
  });
}

test.describe("an iPad", () => {
  test.use(devices["an iPad"]);

  test("keeps the painting fitted as it turns and splits", async ({ page, site }) => {
    await visit(page, site);
    await run(page, { op: "new", width: 1000, height: 1000, background: "#ff0000" });
    for (const { viewport } of [devices["an upright iPad"], devices["a narrow Split View"]]) {
      await page.setViewportSize(viewport);
      await settle(page);
      const [x, y] = await middleOf(page.locator(".fit-area"));
      const half = ((await page.locator(".fit-area").boundingBox())?.width ?? 0) / 2;
      const inside = [x, y + half - 3] as const;
      const outside = [x, y + half + 3] as const;
      await expect.poll(() => shownAt(page, ...inside)).toEqual([255, 0, 0]);
      expect((await shownAt(page, ...outside))[0]).toBeLessThan(60);
    }
  });

  test("keeps a fitted painting still, and above the history and a wet brush's strip", async ({
    page,
    site,
  }) => {
    await visit(page, site);
    await page.evaluate(() => scumble.engine.call("activate", "history"));
    await expect(page.locator(".strip.history")).toBeVisible();
    const area = await page.locator(".fit-area").boundingBox();
    await page.evaluate(async () => {
      await scumble.engine.call("activate", "brushes");
      await scumble.engine.call("send", "brushes", "choose", "watercolor/wash");
    });
    const gap = async () => {
      const strip = await page.locator(".strip.paint").boundingBox();
      return area && strip ? strip.y - area.y - area.height : -1;
    };
    await expect.poll(gap).toBeGreaterThan(0);
    expect(await page.locator(".fit-area").boundingBox()).toEqual(area);
  });

  test("keeps clear of the safe areas and the on-screen keyboard", async ({ painter, page }) => {
    const insets = { top: 24, left: 30, bottom: 20, right: 30 };
    await painter.session.send("Emulation.setSafeAreaInsetsOverride", { insets });
    await painter.act("Add", "text");
    const box = (name: string) => painter.control(name).boundingBox();
    expect((await box("gallery"))?.y).toBeGreaterThanOrEqual(24);
    expect((await box("undo"))?.x).toBe(30);
    await expect(page.getByRole("textbox", { name: "Text" })).toBeFocused();

    await page.evaluate(() => {
      Object.defineProperty(visualViewport, "height", { value: 420 });
      visualViewport?.dispatchEvent(new Event("resize"));
    });
    const size = await box("size");
    expect((size?.y ?? Infinity) + (size?.height ?? 0)).toBeLessThan(420);
    const caret = page.getByRole("textbox", { name: "Text" });
    await expect.poll(async () => (await caret.boundingBox())?.y).toBeLessThan(300);
    expect((await page.locator(".surface.main").boundingBox())?.height).toBe(820);
  });
});

test("a wide screen is given Display P3", async ({ page, site, painter }) => {
  const features = [{ name: "color-gamut", value: "p3" }];
  await painter.session.send("Emulation.setEmulatedMedia", { features });
  await painter.start(site);
  await expect(painter.control("color").locator(".swatch")).toHaveCSS(
    "background-color",
    /display-p3/,
  );
  await run(page, { op: "layer.fill", color: "#ff0000" });
  const middle = painter.inPage([120, 120]);
  // sRGB's red has gone to Display P3 and back, for the screenshot.
  await expect
    .poll(async () => (await shownAt(page, ...middle)).map((value) => Math.round(value / 8)))
    .toEqual([32, 0, 0]);
});

for (const missing of ["OffscreenCanvas", "Worker"]) {
  test(`a browser with no ${missing} is told so`, async ({ page, site }) => {
    await page.addInitScript((name) => Reflect.deleteProperty(window, name), missing);
    await page.goto(site);
    await expect(page.getByRole("alert")).toHaveText(/This browser cannot run Scumble/);
  });
}
