// The app starts, takes a stroke and shows it, in the other two browser engines.
import { expect } from "@playwright/test";
import { test } from "../rig";
import { type Driver, withFirefox, withWebKit } from "./webdriver";

type Point = [x: number, y: number];

async function paint(driver: Driver, url: string): Promise<void> {
  const evaluate = (expression: string) =>
    driver("ExecuteScript", { script: `return ${expression}`, args: [], sandbox: null });
  const shows = (selector: string) =>
    expect.poll(() => evaluate(`!!document.querySelector('${selector}')`)).toBe(true);
  const middleOf = (selector: string) =>
    evaluate(`(({ x, y, width, height }) => [x + width / 2, y + height / 2].map(Math.round))(
      document.querySelector('${selector}').getBoundingClientRect())`) as Promise<Point>;
  const drag = (points: Point[]) => {
    const [first, ...rest] = points.map(([x, y]) => ({ type: "pointerMove", x, y }));
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const mouse = { type: "pointer", id: "mouse", actions: [first, down, ...rest, up] };
    return driver("PerformActions", { actions: [mouse] });
  };
  const shownAt = async (x: number, y: number) =>
    evaluate(`(async () => {
      const image = new Image();
      image.src = "data:image/png;base64,${(await driver("TakeScreenshot")) as string}";
      await image.decode();
      const context = document.createElement("canvas").getContext("2d");
      context.drawImage(image, ${-x}, ${-y});
      return [...context.getImageData(0, 0, 1, 1).data];
    })()`);

  await driver("Navigate", { url });
  await shows("[data-screen]");
  await evaluate(`scumble.engine.call("keep", "hold-to-pick", false)
    .then(() => scumble.run({ op: "new", width: 200, height: 100, background: "#ff8040" }))
    .then(() => scumble.engine.call("settle"))`);
  const [x, y] = await middleOf(".fit-area");
  await drag([-120, -60, 0, 60, 120].map((across) => [x + across, y]));
  await expect.poll(() => shownAt(x, y)).toEqual([0, 0, 0, 255]);
  expect(await shownAt(x, y + 80)).toEqual([255, 128, 64, 255]);

  await drag([await middleOf("[data-control=layers]")]);
  await shows(".layers .thumbnail canvas:not([hidden])");
  await evaluate("navigator.serviceWorker.ready.then(() => null)");
}

for (const [name, withBrowser] of Object.entries({ Firefox: withFirefox, WebKitGTK: withWebKit })) {
  test(`${name} paints`, async ({ site }, info) => {
    await withBrowser(info.outputPath("home"), async (driver) => {
      await paint(driver, site);
      // The second visit comes through the service worker.
      await paint(driver, site);
    });
  });
}
