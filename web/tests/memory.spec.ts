// Paintings that are many times larger than a heap of 512 MB.
import { expect, type Page } from "@playwright/test";
import type { JsonObject } from "../src/protocol";
import { run, settle } from "./rig";
import {
  activate,
  desktop,
  download,
  hashOf,
  hide,
  kill,
  openTab,
  send,
  test,
} from "./storage-rig";

const heap = "?heap=512";

/** With SCUMBLE_THOROUGH set, every layer is covered, which makes 13 GB and takes minutes. */
const isThorough = process.env["SCUMBLE_THOROUGH"] !== undefined;

function wash(number: number, width: number, height: number): JsonObject {
  const tint = (0x100000 + ((number * 0x3779b1) % 0xefffff)).toString(16);
  const stops = [
    [0, `#${tint}20`],
    [1, `#${tint}60`],
  ];
  return { op: "fill.gradient", from: [number, 0], to: [width, height - number], stops };
}

/** About a fifteenth of a canvas of 4096². */
function band(number: number): JsonObject {
  const y = 150 + 38 * number;
  const points = [
    [0, 0, y, 1],
    [1, 4096, 4096 - y, 1],
  ];
  return { op: "stroke", radius: 100, opacity: 0.5, color: `#${300 + number * 6}480`, points };
}

async function paint(page: Page, commands: JsonObject[]): Promise<string> {
  expect((await page.evaluate(() => scumble.engine.started)).heapMegabytes).toBe(512);
  for (const command of commands) await run(page, command);
  await settle(page);
  expect(await hide(page)).toBe(true);
  return hashOf(page);
}

test.setTimeout(isThorough ? 3_600_000 : 900_000);

test("100 painted layers at 4096² are shown, saved and opened again", async ({ profile, site }) => {
  const layers = Array.from({ length: 100 }, (_, number) => [
    ...(number > 0 ? [{ op: "layer.add" }] : []),
    isThorough ? wash(number, 4096, 4096) : band(number),
  ]);
  let page = await openTab(profile, site + heap);
  const painted = await paint(page, [{ op: "new", width: 4096, height: 4096 }, ...layers.flat()]);
  await kill(page);

  page = await openTab(profile, site + heap);
  expect((await run(page, { op: "info" }))["layers"]).toHaveLength(100);
  expect(await hashOf(page)).toBe(painted);
  await run(page, { op: "undo" });
  expect(await hashOf(page)).not.toBe(painted);
});

test("A4 at 600 dpi is painted, blurred and handed over", async ({ profile, site }) => {
  const page = await openTab(profile, site + heap);
  const painted = await paint(page, [
    { op: "new", width: 4961, height: 7016, dpi: 600 },
    wash(1, 4961, 7016),
    { op: "layer.add" },
    wash(2, 4961, 7016),
    band(0),
    { op: "adjust.blur", sigma: 8 },
  ]);
  await activate(page, "export");
  await send(page, "export", "format", "psd");
  const psd = await download(page, () => send(page, "export", "export", true));
  const [, info] = desktop({ op: "open", path: psd }, { op: "info" });
  expect(info).toMatchObject({ width: 4961, height: 7016 });
  const path = await download(page, () => activate(page, "save-elsewhere"));
  expect(desktop({ op: "open", path }, { op: "hash" })[1]?.["hash"]).toBe(painted);
});
