// Reads an image file with the browser's decoders, which turn it upright and apply its profile.
import { type Bytes, newCanvas, type Opened } from "./service";

interface Settings {
  name: string;
  type: string;
  /** Its colours may lie outside sRGB. */
  wide: boolean;
  still: boolean;
}

class Decoder {
  private frame: VideoFrame | undefined;

  constructor(
    private readonly first: ImageBitmap,
    private readonly colorSpace: PredefinedColorSpace,
    private readonly animation: ImageDecoder | undefined,
  ) {}

  async seek(frameIndex: number) {
    this.frame?.close();
    this.frame = (await this.animation?.decode({ frameIndex }))?.image;
    return { seconds: (this.frame?.duration ?? 0) / 1e6 };
  }

  /** A strip at a time, since an iPad's canvases are smaller than its photos. */
  readRows({ first, count, stride }: Record<"first" | "count" | "stride", number>, rgba: Bytes) {
    const { width } = this.first;
    const context = newCanvas(width, count, this.colorSpace);
    context.drawImage(this.frame ?? this.first, 0, first, width, count, 0, 0, width, count);
    const { data } = context.getImageData(0, 0, width, count);
    for (let y = 0; y < count; y++)
      rgba.set(data.subarray(4 * width * y, 4 * width * (y + 1)), y * stride);
  }

  close() {
    this.first.close();
    this.frame?.close();
    this.animation?.close();
  }
}

/** By the blocks that say how often it plays. */
function isAnimated(file: Uint8Array): boolean {
  const head = new TextDecoder("latin1").decode(file.subarray(0, 1024));
  const animationFlag = 2;
  return head.startsWith("WEBPVP8X", 8)
    ? Boolean((file[20] ?? 0) & animationFlag)
    : head.includes("NETSCAPE2.0");
}

async function openAnimation(data: Uint8Array<ArrayBuffer>, type: string) {
  if (typeof ImageDecoder === "undefined" || !(await ImageDecoder.isTypeSupported(type)))
    return undefined;
  const decoder = new ImageDecoder({ data, type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  return decoder;
}

export async function openDecoder(settings: Settings, bytes: Bytes): Promise<Opened> {
  const { name, type, still } = settings;
  const file = new Uint8Array(bytes);
  const first = await createImageBitmap(new Blob([file], { type })).catch((cause: unknown) => {
    const reason = ["HEIC", "TIFF"].includes(name)
      ? `This browser cannot read this ${name} file. Convert it to PNG or JPEG first`
      : "The image is damaged, or too large for this browser";
    throw new Error(reason, { cause });
  });
  const animation = still ? undefined : await openAnimation(file, type);
  const track = animation?.tracks.selectedTrack;
  const wide =
    settings.wide &&
    newCanvas(1, 1, "display-p3").createImageData(1, 1).colorSpace === "display-p3";
  return [
    new Decoder(first, wide ? "display-p3" : "srgb", animation),
    {
      ...{ width: first.width, height: first.height, wide },
      frames: track?.frameCount ?? 1,
      loops: track?.repetitionCount !== 0,
      losesFrames: !still && !animation && isAnimated(file),
    },
  ];
}
