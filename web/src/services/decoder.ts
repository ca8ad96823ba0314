// Reads an image file with the browser's decoders, which turn it upright and apply its profile.
import { Player, splitters } from "./animation";
import { AvifPlayer, isAnimatedAvif } from "./avif";
import { type Bytes, newCanvas, type Opened } from "./service";

interface Settings {
  name: string;
  type: string;
  /** Its colours may lie outside sRGB. */
  wide: boolean;
  still: boolean;
}

class Decoder {
  constructor(
    private readonly first: ImageBitmap,
    private readonly colorSpace: PredefinedColorSpace,
    private readonly player: Player | AvifPlayer | undefined,
  ) {}

  async nextFrame() {
    return { seconds: await this.player?.advance() };
  }

  /** A strip at a time, since an iPad's canvases are smaller than its photos. */
  readRows({ first, count, stride }: Record<"first" | "count" | "stride", number>, rgba: Bytes) {
    const { width } = this.first;
    const context = newCanvas(width, count, this.colorSpace);
    context.drawImage(
      this.player?.context.canvas ?? this.first,
      0,
      first,
      width,
      count,
      0,
      0,
      width,
      count,
    );
    const { data } = context.getImageData(0, 0, width, count);
    for (let y = 0; y < count; y++)
      rgba.set(data.subarray(4 * width * y, 4 * width * (y + 1)), y * stride);
  }

  close() {
    this.first.close();
    if (this.player instanceof AvifPlayer) this.player.close();
  }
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
  const { frames = [], loops } = (still ? undefined : splitters[name]?.(file)) ?? {};
  const wide =
    settings.wide &&
    newCanvas(1, 1, "display-p3").createImageData(1, 1).colorSpace === "display-p3";
  const colorSpace = wide ? "display-p3" : "srgb";
  const { width, height } = first;
  const canvas = () => newCanvas(width, height, colorSpace);
  const isSequence = !still && name === "HEIC" && isAnimatedAvif(file);
  const avif = isSequence ? await AvifPlayer.open(file, canvas) : undefined;
  const player = avif ?? (frames.length > 1 ? new Player(frames, canvas()) : undefined);
  return [
    new Decoder(first, colorSpace, player),
    {
      ...{ width, height, wide, lacksFrames: isSequence && !avif },
      frames: avif?.track.frameCount ?? frames.length,
      loops: avif ? avif.track.repetitionCount !== 0 : loops,
    },
  ];
}
