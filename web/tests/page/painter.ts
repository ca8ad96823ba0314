// Works the page as a painter does: with a pen, fingers, a mouse and keys, through the browser's own
// input, and with controls found by what they say.
import type { CDPSession, Locator, Page } from "@playwright/test";
import { run, settle, test as base, visit } from "../rig";

export type Point = readonly [x: number, y: number];

const handheld = (width: number, height: number) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

export const devices = {
  "an iPad": handheld(1180, 820),
  "an upright iPad": handheld(820, 1180),
  "a narrow Split View": handheld(320, 820),
  "a phone": handheld(390, 844),
  "a phone on its side": handheld(844, 390),
  "a desktop": { viewport: { width: 1440, height: 900 }, hasTouch: false, isMobile: false },
};

/** Of the painting that each test starts with. */
export const SIDE = 240;

interface Pen {
  force?: number;
  tiltX?: number;
  tiltY?: number;
  twist?: number;
}

/** Even steps from one point to another. */
export function line([x0, y0]: Point, [x1, y1]: Point, steps = 6): Point[] {
  return Array.from({ length: steps + 1 }, (_, i) => [
    x0 + ((x1 - x0) * i) / steps,
    y0 + ((y1 - y0) * i) / steps,
  ]);
}

export async function middleOf(locator: Locator): Promise<Point> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator.toString()} does not show.`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export class Painter {
  /** Events carry a clock of their own, so that a busy machine turns no tap into a hold. */
  private clock = Date.now() / 1000;

  constructor(
    readonly page: Page,
    readonly session: CDPSession,
    private readonly hasTouch: boolean,
  ) {}

  /** A white painting at 100%, on which holding still neither picks a colour nor snaps a shape. */
  async start(address: string): Promise<void> {
    await visit(this.page, address);
    const [x, y] = this.corner;
    await this.page.evaluate(
      async ({ x, y }) => {
        scumble.engine.post("setMargins", y, x, y, x);
        for (const hold of ["hold-to-pick", "hold-to-snap"])
          await scumble.engine.call("keep", hold, false);
      },
      { x, y },
    );
    await run(this.page, { op: "new", width: SIDE, height: SIDE });
    await settle(this.page);
  }

  private get corner(): Point {
    const { width = 0, height = 0 } = this.page.viewportSize() ?? {};
    return [(width - SIDE) / 2, (height - SIDE) / 2];
  }

  /** Where a point of the painting lies in the page, until the view is moved. */
  readonly inPage = ([x, y]: Point): Point => [this.corner[0] + x, this.corner[1] + y];

  wait(seconds: number): number {
    return (this.clock += seconds);
  }

  /** In the page. */
  async pen(phase: "hover" | "down" | "move" | "up", [x, y]: Point, pen: Pen = {}): Promise<void> {
    const touches = phase === "down" || phase === "move";
    await this.session.send("Input.dispatchMouseEvent", {
      type: phase === "down" ? "mousePressed" : phase === "up" ? "mouseReleased" : "mouseMoved",
      ...{ x, y, pointerType: "pen", clickCount: 1, timestamp: this.wait(0.008) },
      ...{ button: phase === "hover" ? "none" : "left", buttons: Number(touches) },
      ...{ ...pen, force: touches ? (pen.force ?? 1) : 0 },
    });
  }

  /** In the page. Afterwards the pen is put away. */
  async dragPen(points: readonly Point[], pen: Pen = {}): Promise<void> {
    for (const [index, point] of points.entries()) {
      await this.pen(index === 0 ? "down" : "move", point, pen);
      if (index === points.length - 1) await this.pen("up", point, pen);
    }
    this.wait(2);
    await settle(this.page);
  }

  /** In the painting. */
  async draw(points: readonly Point[], pen: Pen = {}): Promise<void> {
    await this.dragPen(points.map(this.inPage), pen);
  }

  /** In the page: the places of all the fingers that are down. */
  async touch(type: "touchStart" | "touchMove" | "touchEnd", places: readonly Point[] = []) {
    await this.session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
      timestamp: this.wait(0.008),
    });
  }

  /** In the page: each finger has a path, and all are as long. */
  async fingers(...paths: (readonly Point[])[]): Promise<void> {
    for (const step of paths[0]?.keys() ?? []) {
      const places = paths.map((path) => path[step] ?? ([0, 0] as const));
      await this.touch(step === 0 ? "touchStart" : "touchMove", places);
    }
    await this.touch("touchEnd");
    this.wait(1);
    await settle(this.page);
  }

  /** The topmost dialog's, or else the page's. */
  control(name: string): Locator {
    return this.page.locator(`[data-control="${name}"]:visible`).last();
  }

  async tap(target: Locator | string): Promise<void> {
    const locator = typeof target === "string" ? this.control(target) : target;
    await (this.hasTouch ? locator.tap() : locator.click());
    await settle(this.page);
  }

  async choose(title: string): Promise<void> {
    await this.tap(this.page.getByRole("radio", { name: title, exact: true }));
  }

  /** An item of Actions, under one of its tabs. */
  async act(tab: string, item: string): Promise<void> {
    await this.tap("actions");
    await this.choose(tab);
    await this.tap(item);
  }

  /** Types a slider's or a field's number. */
  async enter(control: string, text: string, key = "Enter"): Promise<void> {
    await this.tap(this.control(control).locator(".number-text"));
    await this.page.keyboard.type(text);
    await this.key(key);
  }

  async key(keys: string): Promise<void> {
    await this.page.keyboard.press(keys);
    await settle(this.page);
  }

  /** Red, green and blue of the whole picture, from 0 to 255. */
  async pixel(x: number, y: number): Promise<number[]> {
    const { rgba } = await run(this.page, { op: "pixel", x, y, from: "canvas" });
    return (rgba as number[]).slice(0, 3).map((value) => Math.round(255 * value));
  }

  async isDark(x: number, y: number): Promise<boolean> {
    return (await this.pixel(x, y)).every((value) => value < 100);
  }

  async steps(): Promise<number> {
    return (await run(this.page, { op: "info" }))["undo_steps"] as number;
  }

  async hash(): Promise<string> {
    return (await run(this.page, { op: "hash" }))["hash"] as string;
  }
}

export const test = base.extend<{ painter: Painter }>({
  painter: async ({ page, site, hasTouch }, use) => {
    const painter = new Painter(page, await page.context().newCDPSession(page), hasTouch);
    await painter.start(site);
    await use(painter);
  },
});
