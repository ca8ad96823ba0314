// The web app's speed in Chromium, beside its peers. bench/web/run builds what this needs.
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../web/serve.js";
import { chromiumOptions, launchChromium } from "../../web/tests/chromium.ts";
import { downloadSize } from "../../web/tests/download.ts";

const built = join(import.meta.dirname, "../../build-web");
const [part, wanted = ""] = process.argv.slice(2);

const ms = (time) => `${time.toFixed(time < 10 ? 2 : 0)} ms`;
const times = (ratio) => `${ratio.toFixed(2)}×`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const spread = (values) =>
  `p50 ${ms(percentile(values, 0.5))}, p99 ${ms(percentile(values, 0.99))}`;
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** What work.c printed, by name. */
function timesOf(lines) {
  const pairs = lines.map((line) => line.split("\t")).filter((pair) => pair.length === 2);
  return new Map(pairs.map(([name, time]) => [name, Number(time)]));
}

async function runProgram([name, ...options]) {
  const { default: start } = await import(`./${name}.js`);
  const lines = [];
  await new Promise((onExit, onAbort) => {
    const print = (line) => lines.push(line);
    start({ arguments: options, print, printErr: print, onExit, onAbort });
  });
  return lines;
}

/** Runs a benchmark that was built as WebAssembly, and gives the lines that it printed. */
async function runInBrowser(page, ...command) {
  const folder = join(built, "engine/bench");
  await writeFile(join(folder, "index.html"), "<!doctype html>");
  const server = await serve({ folder });
  await page.goto(server.address);
  const lines = await page.evaluate(runProgram, command);
  await page.reload();
  server.close();
  return lines;
}

/** The largest canvas does not fit the heap, and only the whole app has the browser's fonts. */
async function tools(page) {
  const options = ["--sizes=512,4096", "--except=Text,Balloons", ...process.argv.slice(3)];
  console.log((await runInBrowser(page, "bench-tools", ...options)).join("\n"));
}

/** work.c's painting as near as 8 bits go. Reading often keeps a canvas on the CPU. */
function renderWithCanvas() {
  const modes = "source-over multiply screen overlay source-over soft-light color-dodge difference";
  const context = () =>
    new OffscreenCanvas(2048, 2048).getContext("2d", { willReadFrequently: true });
  const layers = Array.from({ length: 16 }, (_, seed) => {
    const layer = context();
    const image = new ImageData(2048, 2048);
    for (let i = 0; i < image.data.length; i++)
      image.data[i] =
        i % 4 === 3 ? 51 + (((i >> 6) + seed) % 204) : ((i >> 5) * (seed + 1) + i) & 255;
    layer.putImageData(image, 0, 0);
    return layer.canvas;
  });
  const result = context();
  let best = Infinity;
  for (let run = 0; run < 6; run++) {
    const start = performance.now();
    Object.assign(result, { globalAlpha: 1, globalCompositeOperation: "copy", fillStyle: "white" });
    result.fillRect(0, 0, 2048, 2048);
    for (const [index, layer] of layers.entries()) {
      result.globalAlpha = 0.8;
      result.globalCompositeOperation = modes.split(" ")[index % 8];
      result.drawImage(layer, 0, 0);
    }
    result.getImageData(0, 0, 1, 1);
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

async function engine(page) {
  const program = join(built, "native/bench/bench-web-work");
  const native = timesOf(execFileSync(program, [wanted], { encoding: "utf8" }).split("\n"));
  const web = timesOf(await runInBrowser(page, "bench-web-work", wanted));
  const compare = (title, names) => {
    const [ours, peer] = [web, native].map((side) => sum(names.map((name) => side.get(name))));
    row(title, ms(ours), `native 128-bit, ${ms(peer)}`, `${times(ours / peer)} its time`, "1.25×");
  };

  if (web.has("render")) {
    compare("Mixed render, 2048² × 16", ["render"]);
    compare("The same on one thread", ["render on one thread"]);
    const peer = await page.evaluate(renderWithCanvas);
    for (const name of ["render", "render on one thread"]) {
      const ours = web.get(name);
      row(
        `The same ${name}`,
        ms(ours),
        `Canvas 2D, ${ms(peer)}`,
        `${times(peer / ours)} as fast`,
        "2×",
      );
    }
  }
  if (web.has("wet paper"))
    row("A frame of 1024² of wet paper", ms(web.get("wet paper")), "", "", "16.7 ms");
  const ratio = (name) => web.get(name) / native.get(name);
  const strokes = [...web.keys()].filter((name) => name.includes("radius"));
  if (strokes.length > 0) compare(`All ${strokes.length / 2} brushes, radii 8 and 64`, strokes);
  const worstFirst = strokes.toSorted((a, b) => ratio(b) - ratio(a));
  if (wanted) for (const name of worstFirst) compare(name, [name]);
  else compare(`The greatest loss, ${worstFirst[0]}`, [worstFirst[0]]);
}

/** Gives the time since the visit began. */
async function visit(page, address) {
  await page.goto(address, { waitUntil: "commit" });
  await page.locator("[data-screen]").first().waitFor({ state: "attached" });
  return page.evaluate(async () => {
    do await scumble.engine.call("settle");
    while (!(await scumble.run({ op: "info" }).catch(() => false)));
    return performance.now();
  });
}

async function paintLayers() {
  await scumble.run({ op: "new", width: 2048, height: 2048 });
  for (let layer = 0; layer < 100; layer++) {
    if (layer > 0) await scumble.run({ op: "layer.add" });
    // Opaque paint above would hide the pen's, and leave nothing to draw.
    await scumble.run({ op: "layer.set", opacity: layer === 49 ? 1 : 0.2 });
    const points = Array.from({ length: 40 }, (_, i) => {
      return [i / 60, 100 + 47 * i, 1024 + 700 * Math.sin(i / 6 + layer), 1];
    });
    const color = [(layer % 5) / 4, (layer % 7) / 6, (layer % 3) / 2];
    await scumble.run({ op: "stroke", brush: "ink/studio-pen", radius: 60, color, points });
  }
  await scumble.run({ op: "layer.select", layer: 50 });
}

/** A timer that is due at once is late by the length of whatever task came before it. */
function watchTasks() {
  globalThis.longestTask = 0;
  const channel = new MessageChannel();
  let sent = 0;
  channel.port1.onmessage = () => {
    globalThis.longestTask = Math.max(globalThis.longestTask, performance.now() - sent);
  };
  let last = performance.now();
  setInterval(() => {
    sent = performance.now();
    globalThis.longestTask = Math.max(globalThis.longestTask, sent - last - 4);
    last = sent;
    channel.port2.postMessage(0);
  }, 4);
}

async function pen(page, address) {
  await visit(page, address);
  await page.evaluate(paintLayers);
  await page.evaluate(() => scumble.engine.call("send", "side-bar", "size", 64));
  // Until the layers have been saved.
  await page.waitForTimeout(5000);
  const session = await page.context().newCDPSession(page);
  const send = (type, step) =>
    session.send("Input.dispatchMouseEvent", {
      ...{ type, x: 330 + step * 1.5, y: 420 + 200 * Math.sin(step / 20), force: 1 },
      ...{ pointerType: "pen", button: "left", buttons: Number(type !== "mouseReleased") },
    });
  await page.evaluate(watchTasks);
  await page.evaluate(() => scumble.engine.call("takeLatencies"));
  for (let stroke = 0; stroke < 5; stroke++) {
    await send("mousePressed", 0);
    for (let step = 1; step <= 360; step++) {
      void send("mouseMoved", step);
      await new Promise((resolve) => setTimeout(resolve, 1000 / 240));
    }
    await send("mouseReleased", 360);
    await page.waitForTimeout(300);
  }
  const latencies = await page.evaluate(() => scumble.engine.call("takeLatencies"));
  const screen = await page.locator("[data-screen]").first().getAttribute("data-screen");
  row(`Pen event to submitted frame, ${screen} screen`, spread(latencies), "", "", "p99 4 ms");
  row("The page's longest task meanwhile", ms(await page.evaluate("longestTask")), "", "", "16 ms");
}

/** From each key until the letter is drawn, as a paragraph grows. */
async function typing(page, address) {
  await visit(page, address);
  await page.evaluate(async () => {
    await scumble.run({ op: "new", width: 4096, height: 4096 });
    await scumble.engine.call("activate", "text");
    await scumble.engine.call("send", "text", "size", 10);
    await scumble.engine.call("send", "text", "wrap-width", 2000);
    await scumble.engine.call("settle");
    await scumble.engine.call("takeLatencies");
  });
  const words = "The quick brown fox jumps over the lazy dog. ";
  for (const title of ["a first line", "after 1000 characters"]) {
    await page.keyboard.type(words, { delay: 80 });
    const latencies = await page.evaluate(() => scumble.engine.call("takeLatencies"));
    row(`A key to submitted frame, ${title}`, spread(latencies), "", "", "16 ms");
    await page.keyboard.insertText(words.repeat(22));
    await page.waitForTimeout(500);
    await page.evaluate(() => scumble.engine.call("takeLatencies"));
  }
}

async function visits(page, address) {
  row("First visit, as gzip", `${((await downloadSize()) / 1e6).toFixed(2)} MB`, "", "", "2.5 MB");
  const later = [];
  for (let count = 0; count < 6; count++) {
    await page.goto("about:blank");
    const time = await visit(page, address);
    if (count > 0) later.push(time);
    await page.waitForTimeout(1500);
  }
  row("A later visit, to a paintable canvas", ms(percentile(later, 0.5)), "", "", "1 s");
}

const profile = await mkdtemp(join(tmpdir(), "scumble-bench-"));
const browser = await launchChromium(profile, {
  // Compositing on an emulated GPU would take most of two cores.
  ...chromiumOptions(false),
  viewport: { width: 1180, height: 820 },
  deviceScaleFactor: 2,
});
const site = await serve();
try {
  console.log(`\nThe web app: ${cpus()[0].model}, ${cpus().length} threads\n`);
  if (part !== "tools") {
    row("Work", "Scumble", "Peer", "Ratio", "Target");
    row("---", "--:", "---", "--:", "--:");
  }
  const parts = [engine, visits, pen, typing, tools];
  for (const measure of parts.filter(({ name }) => (part ? name === part : name !== "tools"))) {
    const page = await browser.newPage();
    await measure(page, site.address);
    await page.close();
  }
} finally {
  site.close();
  await browser.close();
  await rm(profile, { recursive: true });
}
