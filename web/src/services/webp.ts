// The browser encodes each frame as a still WebP. Its pixels' chunks are put in a container of our
// own, with the painting's profile and the frames' times.
import { chunk, chunkHead, chunksOf, DO_NOT_BLEND, Flag, littleEndian } from "./webp-chunks";
import { Encoder, type PictureSettings } from "./encoder";
import { type Bytes, imageOf, newCanvas, type Opened } from "./service";

class WebpEncoder extends Encoder {
  private readonly sides: number[];

  constructor(
    private readonly settings: PictureSettings,
    profile: Uint8Array<ArrayBuffer>,
  ) {
    super();
    const { width, height, frames, plays } = settings;
    this.sides = [...littleEndian(width - 1, 3), ...littleEndian(height - 1, 3)];
    const flags = Flag.profile | Flag.alpha | (frames > 1 ? Flag.animation : 0);
    this.writeChunk("RIFF", [new TextEncoder().encode("WEBP")]);
    this.writeChunk("VP8X", [Uint8Array.of(flags, 0, 0, 0, ...this.sides)]);
    this.writeChunk("ICCP", [profile]);
    if (frames > 1) this.writeChunk("ANIM", [Uint8Array.of(0, 0, 0, 0, plays, 0)]);
  }

  async add(milliseconds: number, rgba: Bytes): Promise<void> {
    const { width, height, frames, quality } = this.settings;
    const context = newCanvas(width, height);
    context.putImageData(imageOf(rgba, width), 0, 0);
    // Browsers take a quality of 1 to mean no loss.
    const options = { type: "image/webp", quality: quality ? Math.min(quality, 99) / 100 : 1 };
    const still = await context.canvas.convertToBlob(options);
    if (still.type !== options.type)
      throw new Error("This browser cannot write WebP. Export as PNG, APNG or GIF");
    const chunks = chunksOf(new Uint8Array(await still.arrayBuffer()).subarray(12))
      .filter(({ name }) => ["ALPH", "VP8 ", "VP8L"].includes(name))
      .flatMap(({ name, data }) => chunk(name, [data]));
    const place = [...littleEndian(0, 3), ...littleEndian(0, 3), ...this.sides];
    const head = Uint8Array.of(...place, ...littleEndian(milliseconds, 3), DO_NOT_BLEND);
    if (frames > 1) this.writeChunk("ANMF", [head, ...chunks]);
    else for (const part of chunks) this.write(part);
  }

  finish(): void {
    this.write(chunkHead("RIFF", this.size - 8), 0);
  }

  private writeChunk(name: string, parts: Uint8Array<ArrayBuffer>[]): void {
    for (const part of chunk(name, parts)) this.write(part);
  }
}

export function openWebp(settings: PictureSettings, profile: Bytes): Opened {
  return [new WebpEncoder(settings, new Uint8Array(profile))];
}
