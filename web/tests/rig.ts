// What every test starts from: the site on a server of its own, and ways to work the page.
import { test as base, expect, type Page } from "@playwright/test";
import { serve } from "../serve.js";
import type { Engine } from "../src/client";
import type { JsonObject } from "../src/protocol";

declare global {
  var scumble: { engine: Engine; run(command: JsonObject): Promise<JsonObject> };
}

/** An uncaught error in the page fails the test. */
export const test = base.extend<object, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
    async ({}, use) => {
      const server = await serve();
      await use(server.address);
      server.close();
    },
    { scope: "worker" },
  ],
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export async function run(page: Page, command: JsonObject): Promise<JsonObject> {
  // As text, since Playwright's types cannot follow a recursive one.
  const reply = await page.evaluate(
    async (text) => JSON.stringify(await scumble.run(JSON.parse(text) as JsonObject)),
    JSON.stringify(command),
  );
  return JSON.parse(reply) as JsonObject;
}

/** Waits until the engine has nothing left to do, and has drawn the result. */
export async function settle(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await scumble.engine.call("settle");
  });
}

export async function visit(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await page.locator("[data-screen]").first().waitFor({ state: "attached" });
  await settle(page);
}

/** Draws through points of the page, with a pen. */
export async function penStroke(page: Page, points: [number, number][], force = 1): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const send = (type: "mousePressed" | "mouseMoved" | "mouseReleased", [x, y]: [number, number]) =>
    session.send("Input.dispatchMouseEvent", {
      ...{ type, x, y, pointerType: "pen", button: "left", clickCount: 1 },
      ...(type === "mouseReleased" ? { buttons: 0 } : { buttons: 1, force }),
    });
  for (const [index, point] of points.entries()) {
    await send(index === 0 ? "mousePressed" : "mouseMoved", point);
    if (index === points.length - 1) await send("mouseReleased", point);
  }
  await session.detach();
  await settle(page);
}

/** The red, green and blue that the page shows at a point. */
export async function shownAt(page: Page, x: number, y: number): Promise<number[]> {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, scale: "css" });
  return page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context?.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
    return [...(context?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
  }, Array.from(png));
}
