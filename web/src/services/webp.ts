// The browser encodes each frame as a still WebP. Its pixels' chunks are put in a container of our
// own, with the painting's profile and the frames' times.
import { Encoder, type PictureSettings } from "./encoder";
import { type Bytes, imageOf, newCanvas, type Opened } from "./service";

const Flag = { profile: 0x20, alpha: 0x10, animation: 0x02 } as const;
const DO_NOT_BLEND = 2;

function littleEndian(value: number, size: number): number[] {
  return Array.from({ length: size }, (_, i) => (value >>> (8 * i)) & 0xff);
}

function chunkHead(name: string, size: number): Uint8Array {
  return Uint8Array.of(...new TextEncoder().encode(name), ...littleEndian(size, 4));
}

function* pixelChunks(file: ArrayBuffer): Generator<Uint8Array> {
  for (let at = 12; at < file.byteLength;) {
    const size = new DataView(file).getUint32(at + 4, true);
    const chunk = new Uint8Array(file, at, 8 + size + (size % 2));
    if (["ALPH", "VP8 ", "VP8L"].includes(String.fromCharCode(...chunk.subarray(0, 4))))
      yield chunk;
    at += chunk.length;
  }
}

class WebpEncoder extends Encoder {
  private readonly sides: number[];

  constructor(
    private readonly settings: PictureSettings,
    profile: Uint8Array,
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
    const chunks = [...pixelChunks(await still.arrayBuffer())];
    const place = [...littleEndian(0, 3), ...littleEndian(0, 3), ...this.sides];
    const head = Uint8Array.of(...place, ...littleEndian(milliseconds, 3), DO_NOT_BLEND);
    if (frames > 1) this.writeChunk("ANMF", [head, ...chunks]);
    else for (const chunk of chunks) this.write(chunk);
  }

  finish(): void {
    this.write(chunkHead("RIFF", this.size - 8), 0);
  }

  private writeChunk(name: string, parts: Uint8Array[]): void {
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    for (const part of [chunkHead(name, size), ...parts, new Uint8Array(size % 2)])
      this.write(part);
  }
}

export function openWebp(settings: PictureSettings, profile: Bytes): Opened {
  return [new WebpEncoder(settings, new Uint8Array(profile))];
}
