// Video, through the browser's encoder.
import {
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  StreamTarget,
  type StreamTargetChunk,
  type VideoEncodingConfig,
} from "mediabunny";
import { Encoder } from "./encoder";
import { type Bytes, imageOf, newCanvas, type Opened } from "./service";

interface Settings {
  width: number;
  fileWidth: number;
  fileHeight: number;
  frameRate: number;
  quality: number;
}

/** The engine waits for each step, so an encoder that hangs would take the painting with it. */
async function inTime<T>(step: Promise<T>): Promise<T> {
  const PATIENCE_MS = 60_000;
  let timer;
  const late = new Promise<never>((_, reject) => {
    const sentence = "The browser's video encoder has stopped answering";
    timer = setTimeout(() => reject(new Error(sentence)), PATIENCE_MS);
  });
  try {
    return await Promise.race([step, late]);
  } finally {
    clearTimeout(timer);
  }
}

class Mp4Encoder extends Encoder {
  readonly output: Output;
  private readonly context: OffscreenCanvasRenderingContext2D;
  private readonly source: CanvasSource;
  private ticks = 0;

  constructor(
    private readonly settings: Settings,
    encoding: VideoEncodingConfig,
  ) {
    super();
    const file = new WritableStream<StreamTargetChunk>({
      write: ({ data, position }) => this.write(data.slice(), position),
    });
    // With its index last, the file need not be held in memory.
    const format = new Mp4OutputFormat({ fastStart: false });
    this.output = new Output({ format, target: new StreamTarget(file) });
    this.context = newCanvas(settings.fileWidth, settings.fileHeight);
    this.context.imageSmoothingQuality = "high";
    this.source = new CanvasSource(this.context.canvas, encoding);
    this.output.addVideoTrack(this.source, { frameRate: settings.frameRate });
  }

  async add(_: number, rgba: Bytes): Promise<void> {
    const { width, fileWidth, fileHeight, frameRate } = this.settings;
    const frame = await createImageBitmap(imageOf(rgba, width));
    this.context.drawImage(frame, 0, 0, fileWidth, fileHeight);
    frame.close();
    await inTime(this.source.add(this.ticks++ / frameRate, 1 / frameRate));
  }

  finish(): Promise<void> {
    return inTime(this.output.finalize());
  }

  close(): void {
    if (this.output.state === "started") void this.output.cancel();
  }
}

export async function openMp4(settings: Settings): Promise<Opened> {
  const { fileWidth: width, fileHeight: height, frameRate } = settings;
  const quality = new Quality(settings.quality / 100);
  const wanted = { width, height, frameRate, quality };
  // In the order of how many players take them.
  const codec = await inTime(getFirstEncodableVideoCodec(["avc", "hevc", "vp9", "av1"], wanted));
  if (!codec)
    throw new Error(
      `This browser cannot encode a video of ${width} × ${height}. Try a smaller one, or export ` +
        "an animation as GIF or APNG",
    );
  const encoder = new Mp4Encoder(settings, { codec, quality });
  await encoder.output.start();
  return [encoder];
}
