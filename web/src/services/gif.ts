// No browser writes GIF, so a library does.
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { Encoder, type PictureSettings } from "./encoder";
import type { Bytes, Opened } from "./service";

const RESTORE_BACKGROUND = 2;
const LEAST_OPAQUE = 2 ** 31;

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
    const indices = applyPalette(rgba, colors);
    pixels.forEach((pixel, i) => {
      if (pixel < LEAST_OPAQUE) indices[i] = colors.length;
    });
    this.gif.writeFrame(indices, width, height, {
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
