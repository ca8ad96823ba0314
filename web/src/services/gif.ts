// No browser writes GIF, so a library does.
import { GIFEncoder, nearestColorIndex, quantize } from "gifenc";
import { Encoder, type PictureSettings } from "./encoder";
import type { Bytes, Opened } from "./service";

const RESTORE_BACKGROUND = 2;
const LEAST_OPAQUE = 2 ** 31;

/** Floyd and Steinberg's. The index after the last colour's is transparent. */
function dither(rgba: Uint8Array, width: number, colors: number[][]): Uint8Array {
  const indices = new Uint8Array(rgba.length / 4).fill(colors.length);
  const exact = new Map(colors.map(([r = 0, g = 0, b = 0], i) => [(r << 16) | (g << 8) | b, i]));
  const nearest = new Int16Array(2 ** 18).fill(-1);
  const wanted = new Uint8ClampedArray(3);
  // What is owed to this row and to the next, with a pixel to spare at each end.
  let [owed, below] = [new Float32Array(3 * width + 6), new Float32Array(3 * width + 6)];
  const add = (row: Float32Array, at: number, error: number) => (row[at] = (row[at] ?? 0) + error);

  for (let i = 0; i < indices.length; i++) {
    const x = i % width;
    if (x === 0) [owed, below] = [below, owed.fill(0)];
    const [r = 0, g = 0, b = 0, alpha = 0] = [
      rgba[4 * i],
      rgba[4 * i + 1],
      rgba[4 * i + 2],
      rgba[4 * i + 3],
    ];
    if (alpha < 128) continue;
    // A flat colour stays clean.
    const own = exact.get((r << 16) | (g << 8) | b);
    if (own !== undefined) {
      indices[i] = own;
      continue;
    }
    let cell = 0;
    for (let c = 0; c < 3; c++) {
      wanted[c] = (rgba[4 * i + c] ?? 0) + (owed[3 * x + 3 + c] ?? 0);
      cell = (cell << 6) | ((wanted[c] ?? 0) >> 2);
    }
    if (nearest[cell] === -1) nearest[cell] = nearestColorIndex(colors, wanted);
    const color = colors[(indices[i] = nearest[cell] ?? 0)];
    for (let c = 0, at = 3 * x + 3; c < 3; c++, at++) {
      const error = ((wanted[c] ?? 0) - (color?.[c] ?? 0)) / 16;
      add(owed, at + 3, 7 * error);
      add(below, at - 3, 3 * error);
      add(below, at, 5 * error);
      add(below, at + 3, error);
    }
  }
  return indices;
}

class GifEncoder extends Encoder {
  private readonly gif = GIFEncoder();

  constructor(private readonly settings: PictureSettings) {
    super();
  }

  add(delay: number, shared: Bytes): void {
    const { width, height, frames, plays } = this.settings;
    const rgba = new Uint8Array(shared);
    const pixels = new Uint32Array(rgba.buffer);
    const opaque = pixels.filter((pixel) => pixel >= LEAST_OPAQUE);
    const colors = opaque.length > 0 ? quantize(new Uint8Array(opaque.buffer), 255) : [[0, 0, 0]];
    this.gif.writeFrame(dither(rgba, width, colors), width, height, {
      palette: [...colors, [0, 0, 0]],
      delay,
      repeat: frames > 1 && plays === 0 ? 0 : -1,
      dispose: RESTORE_BACKGROUND,
      transparent: true,
      transparentIndex: colors.length,
    });
    this.flush();
  }

  finish(): void {
    this.gif.finish();
    this.flush();
  }

  private flush(): void {
    this.write(this.gif.stream.bytes());
    this.gif.stream.reset();
  }
}

export function openGif(settings: PictureSettings): Opened {
  return [new GifEncoder(settings)];
}
