// Safari decodes only an animation's first frame. So a GIF or a WebP is split into still files, a
// frame in each, and those are laid over one another here.
import { chunk, chunksOf, DISPOSE, DO_NOT_BLEND, Flag, readLittleEndian } from "./webp-chunks";

type File = Uint8Array<ArrayBuffer>;

export interface Frame {
  /** The pieces of a still file. */
  file: File[];
  x: number;
  y: number;
  seconds: number;
  /** It takes the place of what lies under it. */
  replaces: boolean;
  /** What is left in its place after it. */
  leaves: "itself" | "nothing" | "previous";
}

interface Animation {
  frames: Frame[];
  loops: boolean;
}

function splitGif(gif: File): Animation {
  const [EXTENSION, IMAGE, TRAILER, TIMING, APPLICATION] = [0x21, 0x2c, 0x3b, 0xf9, 0xff];
  const number = (at: number, size = 1) => readLittleEndian(gif, at, size);
  const afterColors = (at: number, flags: number) => at + (flags & 0x80 ? 6 << (flags & 7) : 0);
  const afterBlocks = (at: number) => {
    while (number(at) > 0) at += 1 + number(at);
    return at + 1;
  };
  const animation: Animation = { frames: [], loops: false };
  const start = afterColors(13, number(10));
  let timing = gif.subarray(0, 0);
  for (let at = start, end; [EXTENSION, IMAGE].includes(number(at)); at = end) {
    if (number(at) === EXTENSION) {
      end = afterBlocks(at + 2);
      if (number(at + 1) === TIMING) timing = gif.subarray(at, end);
      if (number(at + 1) === APPLICATION)
        animation.loops ||= String.fromCharCode(...gif.subarray(at + 3, at + 11)) === "NETSCAPE";
      continue;
    }
    end = afterBlocks(afterColors(at + 10, number(at + 9)) + 1);
    const disposal = (readLittleEndian(timing, 3, 1) >> 2) & 7;
    const head = [gif.subarray(0, 6), gif.subarray(at + 5, at + 9), gif.subarray(10, start)];
    const image = [Uint8Array.of(IMAGE, 0, 0, 0, 0), gif.subarray(at + 5, end)];
    animation.frames.push({
      file: [...head, timing, ...image, Uint8Array.of(TRAILER)],
      x: number(at + 1, 2),
      y: number(at + 3, 2),
      seconds: readLittleEndian(timing, 4, 2) / 100,
      replaces: false,
      leaves: disposal === 2 ? "nothing" : disposal === 3 ? "previous" : "itself",
    });
    timing = gif.subarray(0, 0);
  }
  return animation;
}

function splitWebp(webp: File): Animation {
  const chunks = chunksOf(webp.subarray(12));
  const named = (wanted: string) => chunks.filter(({ name }) => name === wanted);
  const profile = named("ICCP").flatMap(({ name, data }) => chunk(name, [data]));
  const flags = Uint8Array.of(Flag.alpha | (profile.length > 0 ? Flag.profile : 0), 0, 0, 0);
  const frames = named("ANMF").map(({ data }): Frame => {
    const header = chunk("VP8X", [flags, data.subarray(6, 12)]);
    const manner = readLittleEndian(data, 15, 1);
    return {
      file: chunk("RIFF", [webp.subarray(8, 12), ...header, ...profile, data.subarray(16)]),
      x: 2 * readLittleEndian(data, 0, 3),
      y: 2 * readLittleEndian(data, 3, 3),
      seconds: readLittleEndian(data, 12, 3) / 1000,
      replaces: Boolean(manner & DO_NOT_BLEND),
      leaves: manner & DISPOSE ? "nothing" : "itself",
    };
  });
  return { frames, loops: named("ANIM").some(({ data }) => readLittleEndian(data, 4, 2) !== 1) };
}

/** By the format's name. */
export const splitters: Partial<Record<string, (file: File) => Animation>> = {
  GIF: splitGif,
  WebP: splitWebp,
};

export class Player {
  private next = 0;
  private tidy: (() => void) | undefined;

  constructor(
    private readonly frames: Frame[],
    readonly context: OffscreenCanvasRenderingContext2D,
  ) {}

  /** Shows the next frame, and gives how many seconds it lasts. */
  async advance(): Promise<number> {
    const { context } = this;
    const frame = this.frames[this.next++];
    // Firefox fails on a WebP that reaches its decoder in pieces.
    const file = await new Blob(frame?.file).arrayBuffer();
    const image = await createImageBitmap(new Blob([file])).catch(() => null);
    if (!frame || !image) throw new Error(`The image is damaged at frame ${this.next}`);
    const area = [frame.x, frame.y, image.width, image.height] as const;
    this.tidy?.();
    const previous = frame.leaves === "previous" && context.getImageData(...area);
    if (frame.replaces) context.clearRect(...area);
    context.drawImage(image, frame.x, frame.y);
    image.close();
    this.tidy = () => {
      if (previous) context.putImageData(previous, frame.x, frame.y);
      if (frame.leaves === "nothing") context.clearRect(...area);
    };
    return frame.seconds;
  }
}
