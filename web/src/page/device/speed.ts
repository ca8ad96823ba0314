// Times some work on a pad, which leaves the open painting alone.
import type { JsonObject, Surface } from "../../protocol";
import { engine } from "../core/engine";
import type { Rows } from "./capabilities";

const SIDE = 1024;
const BLENDS = ["normal", "multiply", "screen", "overlay", "soft-light", "color", "add", "darken"];

/** Two seconds of a pen at 240 Hz. */
const WAVE = Array.from({ length: 480 }, (_, i) => [
  i / 240,
  32 + 2 * i,
  SIDE / 2 + 300 * Math.sin(i / 30),
  0.8,
]);

async function medianMs(times: number, work: () => Promise<unknown>): Promise<number> {
  const taken: number[] = [];
  while (taken.length < times) {
    const start = performance.now();
    await work();
    taken.push(performance.now() - start);
  }
  return taken.sort((a, b) => a - b)[times >> 1] ?? 0;
}

export async function measureSpeed(pad: Surface): Promise<Rows> {
  const run = (command: JsonObject) => engine.call("run", command, pad);
  const frame = await medianMs(31, () => new Promise(requestAnimationFrame));

  await run({ op: "new", width: SIDE, height: SIDE });
  for (const [index, blend] of BLENDS.entries()) {
    const stops = [
      [0, "#e6394699"],
      [1, "#3a86e866"],
    ];
    await run({ op: "layer.add" });
    await run({ op: "layer.set", blend });
    await run({ op: "fill.gradient", from: [128 * index, 0], to: [SIDE, SIDE], stops });
  }
  const rendering = await medianMs(5, () => run({ op: "look", max: 64 }));
  await run({ op: "layer.add" });
  const stroke = async (brush: string, radius: number) => {
    const reply = await run({ op: "stroke", brush, radius, points: WAVE, render: true });
    return `${(reply["batch_ms_p99"] as number).toFixed(1)} ms a frame, at the 99th percentile`;
  };
  return [
    ["Frames a second", (1000 / frame).toFixed(0)],
    [`Rendering ${BLENDS.length} layers`, `${rendering.toFixed(0)} ms at ${SIDE} × ${SIDE}`],
    ["Pen, 16 px", await stroke("ink/studio-pen", 8)],
    ["Wash, 128 px", await stroke("watercolor/wash", 64)],
  ];
}
