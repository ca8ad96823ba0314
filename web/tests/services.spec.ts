// Text, foreign images and video in the browser, against ImageMagick, libvips and ffmpeg.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { readPsd } from "ag-psd";
import type { JsonObject } from "../src/protocol";
import { run, test as base, visit } from "./rig";

const test = base.extend({
  page: async ({ page, site }, use) => {
    await visit(page, site);
    await use(page);
  },
});

const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];

/** Runs a program in the test's own folder. Its words are split at spaces. */
function tool(words: string): Buffer {
  const [program = "", ...args] = words.split(" ");
  return execFileSync(program, args, { cwd: test.info().outputPath() });
}

async function open(page: Page, name: string): Promise<JsonObject> {
  await page.evaluate(
    ([path, bytes]) => scumble.engine.call("writeFile", path, Uint8Array.from(bytes)),
    [name, [...readFileSync(test.info().outputPath(name))]] as const,
  );
  return run(page, { op: "open", path: name });
}

async function save(page: Page, op: string, path: string, options = {}): Promise<void> {
  await run(page, { op, path, ...options });
  const bytes = await page.evaluate(
    async (name) => [...(await scumble.engine.call("readFile", name))],
    path,
  );
  writeFileSync(test.info().outputPath(path), Uint8Array.from(bytes));
}

async function pixel(page: Page, x: number, y: number, more = {}): Promise<number[]> {
  const { rgba } = await run(page, { op: "pixel", x, y, ...more });
  return (rgba as number[]).map((value) => Math.round(255 * value));
}

function expectNear(found: Iterable<number>, wanted: number[], tolerance: number): void {
  const near = [...found].map((value, i) =>
    Math.abs(value - (wanted[i] ?? NaN)) <= tolerance ? wanted[i] : value,
  );
  expect(near).toEqual(wanted);
}

test("pictures open upright, in their own colours", async ({ page }) => {
  tool("convert -size 64x150 xc:red xc:blue +append -type TrueColor plain.png");
  tool("convert plain.png -orient RightTop -density 240 -units PixelsPerInch turned.tif");
  tool("vips copy turned.tif turned.jpg");
  await open(page, "turned.jpg");
  expect(await run(page, { op: "info" })).toMatchObject({ width: 150, height: 128, dpi: 240 });
  expectNear(await pixel(page, 140, 10), RED, 3);
  expectNear(await pixel(page, 10, 120), BLUE, 3);

  tool("convert plain.png -colorspace CMYK -interlace JPEG inks.jpg");
  tool("vips copy plain.png plain.gif");
  tool("vips copy plain.png plain.avif");
  tool("vips copy plain.png plain.webp[lossless]");
  for (const name of ["inks.jpg", "plain.gif", "plain.avif", "plain.webp"]) {
    await open(page, name);
    expectNear(await pixel(page, 10, 10), RED, 4);
    expectNear(await pixel(page, 120, 140), BLUE, 4);
  }

  // The red of Display P3 lies outside sRGB, and must not be clipped to it.
  await run(page, {
    op: "new",
    width: 32,
    height: 32,
    profile: "display-p3",
    background: "#ff0000",
  });
  await save(page, "export", "wide.png");
  for (const name of ["wide.jpg", "wide.webp"]) {
    tool(`vips copy wide.png ${name}[Q=100]`);
    await open(page, name);
    await save(page, "export", `${name}.png`);
    expect(tool(`identify -format %[profile:icc] ${name}.png`).toString()).toContain("P3");
    expectNear(await pixel(page, 16, 16), RED, 3);
  }
});

test("an animation opens with its frames and their times", async ({ page }) => {
  tool("convert -size 20x20 -delay 10 xc:red -delay 30 xc:blue -loop 0 two.gif");
  tool("vips copy two.gif[n=-1] two.webp[lossless]");
  for (const name of ["two.gif", "two.webp"]) {
    await open(page, name);
    const layers = (await run(page, { op: "info" }))["layers"] as JsonObject[];
    const colors = layers.map(({ id }) => pixel(page, 5, 5, { layer: id }));
    expect(await Promise.all(colors)).toEqual([RED, BLUE]);
    await save(page, "export.animation", `from-${name}.gif`);
    expect(tool(`identify -format %T, from-${name}.gif`).toString()).toBe("10,30,");
  }
});

test("an animated AVIF opens with all its frames", async ({ page }) => {
  tool("convert -size 32x32 xc:red xc:blue xc:blue frame-%d.png");
  tool("ffmpeg -v error -r 5 -i frame-%d.png -c:v libaom-av1 -crf 0 -pix_fmt yuv420p moving.avif");
  await open(page, "moving.avif");
  const layers = (await run(page, { op: "info" }))["layers"] as JsonObject[];
  expect(layers).toHaveLength(3);
  expectNear(await pixel(page, 5, 5, { layer: layers[0]?.["id"] }), RED, 30);
  expectNear(await pixel(page, 5, 5, { layer: layers[2]?.["id"] }), BLUE, 30);
  await save(page, "export.animation", "from-avif.gif");
  const delays = tool("identify -format %T, from-avif.gif").toString().split(",");
  expect(delays.reduce((sum, delay) => sum + Number(delay), 0)).toBe(60);
});

test("frames that hold only changes are put together as ImageMagick does", async ({ page }) => {
  const patch = (dispose: string, place: string, color: string) =>
    `-dispose ${dispose} -page 12x8${place} -size 4x4 xc:${color}`;
  const patches = [
    "-dispose None -size 12x8 xc:red",
    patch("Previous", "+2+2", "blue"),
    patch("Background", "+4+0", "lime"),
    patch("None", "+8+4", "yellow"),
    patch("None", "+6+2", "none"),
  ];
  tool(`convert -delay 10 ${patches.join(" ")} parts.gif`);
  // libwebp finds the changes again, in its own way.
  tool("convert parts.gif -coalesce -append png32:strip.png");
  tool("vips copy strip.png parts.webp[lossless,min-size,page-height=8]");
  for (const name of ["parts.gif", "parts.webp"]) {
    await open(page, name);
    await save(page, "export.animation", `${name}.gif`);
    const flat = (file: string) =>
      tool(`convert ${file} -coalesce -background gray -alpha remove -depth 8 rgb:-`).subarray(
        0,
        4 * 12 * 8 * 3,
      );
    expect([...flat(`${name}.gif`)], name).toEqual([...flat("parts.gif")]);
  }
});

test("a GIF of many colours is dithered", async ({ page }) => {
  tool(
    "convert -size 128x128 gradient:red-blue ( gradient:black-lime -rotate 90 ) -compose plus -composite -depth 8 many.png",
  );
  await open(page, "many.png");
  await save(page, "export", "many.gif");
  const blurred = (file: string) => tool(`convert ${file} -blur 0x2 -shave 8 -depth 8 rgb:-`);
  expectNear(blurred("many.gif"), [...blurred("many.png")], 4);
});

test("what cannot be read is refused in a sentence", async ({ page }) => {
  tool("convert -size 200x200 plasma: whole.jpg");
  tool("vips copy whole.jpg photo.heic");
  tool("vips copy whole.jpg whole.webp");
  for (const type of ["jpg", "webp"]) {
    const whole = readFileSync(test.info().outputPath(`whole.${type}`));
    const kept = type === "jpg" ? whole.length / 2 : 24;
    writeFileSync(test.info().outputPath(`cut.${type}`), whole.subarray(0, kept));
    await expect(open(page, `cut.${type}`)).rejects.toThrow("The image is damaged");
  }
  await expect(open(page, "photo.heic")).rejects.toThrow("This browser cannot read this HEIC file");
  await open(page, "whole.webp");
});

test("animations are written as GIF, WebP and MP4", async ({ page }) => {
  await run(page, { op: "new", width: 161, height: 120, background: null });
  await run(page, { op: "animation.set", enabled: true, frame_rate: 10 });
  await run(page, { op: "layer.fill", color: "#cc3311" });
  await run(page, { op: "layer.set", hold: 2 });
  await run(page, { op: "animation.add_frame" });
  await run(page, { op: "animation.add_frame" });
  await run(page, { op: "layer.fill", color: "#2288ee" });
  const [first, last] = [
    [0xcc, 0x33, 0x11],
    [0x22, 0x88, 0xee],
  ] as const;

  for (const name of ["a.gif", "a.webp"]) {
    await save(page, "export.animation", name);
    expect(tool(`vipsheader -f delay ${name}[n=-1]`).toString().trim()).toBe("300 100 100");
    const at = (y: number) =>
      tool(`vips getpoint ${name}[n=-1] 80 ${y}`).toString().trim().split(" ").map(Number);
    expect([at(60), at(180)[3], at(300)]).toEqual([[...first, 255], 0, [...last, 255]]);
  }

  await save(page, "export.animation", "a.mp4");
  const facts = "ffprobe -v error -of csv=p=0 -show_entries stream=width,height,duration a.mp4";
  expect(tool(facts).toString().trim()).toBe("162,120,0.500000");
  const frames = tool("ffmpeg -v error -i a.mp4 -vf format=rgb24,crop=1:1 -f rawvideo -");
  expectNear(frames, [...first, ...first, ...first, 255, 255, 255, ...last], 5);

  await save(page, "export.timelapse", "making.mp4");
  const end = tool("ffmpeg -v error -i making.mp4 -vf format=rgb24,crop=1:1 -f rawvideo -");
  expectNear(end.subarray(-3), [...last], 8);

  await run(page, { op: "new", width: 33, height: 20, background: "#cc3311" });
  await save(page, "export", "still.webp", { quality: 80 });
  expectNear(tool("convert still.webp -crop 1x1+32+19 -depth 8 rgb:-"), [...first], 4);
});

test.describe("text", () => {
  /** Gives the reply, and the box of the ink as ImageMagick finds it. */
  async function set(page: Page, settings: JsonObject) {
    await run(page, { op: "new", width: 600, height: 300 });
    const common = { op: "text", x: 20, y: 20, size: 60, font: "DejaVu Sans" };
    const reply = await run(page, { ...common, ...settings });
    await save(page, "export", "text.png");
    const ink = tool("convert text.png -format %@ info:").toString().split(/[x+]/).map(Number);
    const [width = 0, height = 0, left = 0, top = 0] = ink;
    return { reply, left, top, right: left + width, bottom: top + height };
  }

  test("lies where the font's own metrics put it", async ({ page }) => {
    // In DejaVu Sans an em has 2048 units, the ascent 1901 and a line 2384. An H is 1493 high,
    // runs from 201 to 1339, and advances by 1540.
    const unit = 60 / 2048;
    const plain = await set(page, { text: "HH\nH", line_spacing: 1.5, letter_spacing: 10 });
    expectNear(
      [plain.left, plain.top, plain.right - 10, plain.bottom],
      [201, 1901 - 1493, 1540 + 1339, 1901 + 1.5 * 2384].map((units) => 20 + units * unit),
      1.5,
    );
    expect(plain.reply["font"]).toBe("DejaVu Sans");

    const wrapped = await set(page, { text: "HH HH HH", width: 250, align: "right" });
    expectNear([wrapped.right, wrapped.bottom], [270 - 201 * unit, 20 + (1901 + 2384) * unit], 1.5);
    expect((await set(page, { text: "H".repeat(9), width: 100 })).right).toBeLessThan(120);

    const bold = await set(page, { text: "HH", font: "DejaVu Sans Bold" });
    expect(bold.right).toBeGreaterThan(plain.right - 10 + 5);
    expect((await set(page, { text: "H", font: 'No "Such Font' })).reply["font"]).toBe("Sans");
  });

  test("runs from right to left where its script does", async ({ page }) => {
    // The bar ends the paragraph, so it lies at the left, and it alone reaches below the line.
    const { left, bottom } = await set(page, { text: "אב|" });
    expect(await pixel(page, left + 2, bottom - 3)).toEqual([0, 0, 0, 255]);
  });

  test("has runs, which keep their order among words of the other direction", async ({ page }) => {
    const unit = 60 / 2048;
    const runs = [{ start: 1, end: 2, size: 120, bold: true }];
    const mixed = await set(page, { text: "HH", runs });
    // In the bold face an H ends at 1526.
    expectNear(
      [mixed.right, mixed.bottom],
      [20 + (1540 + 2 * 1526) * unit, 20 + 2 * 1901 * unit],
      1.5,
    );

    const colors = [{ start: 2, end: 3, color: "#0000ff" }];
    const { left } = await set(page, { text: "אב█ █", color: "#ff0000", runs: colors });
    expect([await pixel(page, left + 20, 55), await pixel(page, left + 90, 55)]).toEqual([
      RED,
      BLUE,
    ]);

    const justified = await set(page, { text: "H H H HHHH", width: 250, align: "justify" });
    expectNear([justified.right], [270 - 201 * unit], 1.5);
  });

  test("stands upright in columns", async ({ page }) => {
    const column = { font: "IPAGothic", size: 100, direction: "vertical", width: 300, height: 220 };
    // The numeral one is a level stroke, and the long vowel's mark is one that turns.
    const level = await set(page, { ...column, text: "一一一", leading: 150 });
    expectNear([level.left, level.top, level.right, level.bottom], [70, 62, 320, 174], 8);
    const turned = await set(page, { ...column, text: "ー" });
    expectNear([turned.left, turned.top, turned.right, turned.bottom], [265, 25, 275, 115], 8);
  });

  test("takes an imported font, also after a reload", async ({ page, site }) => {
    // DejaVu Serif under a name that no system has.
    const file = readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", "latin1");
    const own = file.replaceAll("Deja", "Pear").replaceAll("D\0e\0j\0a", "P\0e\0a\0r");
    await page.evaluate(
      (bytes) =>
        scumble.engine.call(
          "writeFile",
          "a.ttf",
          Uint8Array.from(bytes, (c) => c.charCodeAt(0)),
        ),
      own,
    );
    const { right } = await set(page, { text: "Quay", font: "DejaVu Serif" });
    const text = { text: "Quay", font: "PearVuSerif" };
    expect((await set(page, text)).reply["missing_fonts"]).toEqual(["PearVuSerif"]);
    await run(page, { op: "font.import", path: "a.ttf" });
    for (const reloads of [false, true]) {
      if (reloads) await visit(page, site);
      expect(await set(page, text)).toMatchObject({ right, reply: { font: "PearVu Serif" } });
    }
  });

  test("goes into a PSD that ag-psd reads", async ({ page }) => {
    const runs = [{ start: 2, end: 4, size: 30, color: "#ff0000", bold: true }];
    await set(page, { text: "😀(b)\nc", font: "DejaVu Sans", width: 300, runs, new_layer: true });
    await save(page, "export", "text.psd");
    const skips = { skipLayerImageData: true, skipCompositeImageData: true };
    const psd = readPsd(readFileSync(test.info().outputPath("text.psd")), skips);
    expect(psd.children?.at(-1)?.text).toMatchObject({
      text: "😀(b)\nc",
      shapeType: "box",
      styleRuns: [
        { length: 3, style: { fontSize: 60, font: { name: "DejaVuSans" } } },
        { length: 2, style: { font: { name: "DejaVuSans-Bold" }, fillColor: { r: 255, g: 0 } } },
        { length: 2, style: { fontSize: 60 } },
      ],
    });
  });

  test("leaves emoji their own colours", async ({ page }) => {
    const { left, right } = await set(page, { text: "█🟥", color: "#0000ff" });
    expect(await pixel(page, left + 10, 55)).toEqual(BLUE);
    const [red = 0, , blue = 0, alpha] = await pixel(page, right - 30, 55);
    expect([red > 200, blue < 100, alpha]).toEqual([true, true, 255]);
  });
});
