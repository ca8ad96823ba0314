// An AVIF's frames depend on each other, so only a browser that has ImageDecoder can give them all.

/** Its first box lists the brands that it conforms to. */
export function isAnimatedAvif(file: Uint8Array<ArrayBuffer>): boolean {
  const size = new DataView(file.buffer).getUint32(0);
  return new TextDecoder("latin1").decode(file.subarray(8, size)).includes("avis");
}

export class AvifPlayer {
  private next = 0;

  private constructor(
    private readonly decoder: ImageDecoder,
    readonly track: ImageTrack,
    readonly context: OffscreenCanvasRenderingContext2D,
  ) {}

  /** Undefined if the browser cannot give more than one frame. */
  static async open(
    data: Uint8Array<ArrayBuffer>,
    canvas: () => OffscreenCanvasRenderingContext2D,
  ) {
    const type = "image/avif";
    if (!("ImageDecoder" in globalThis) || !(await ImageDecoder.isTypeSupported(type)))
      return undefined;
    const decoder = new ImageDecoder({ data, type, preferAnimation: true });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const track = decoder.tracks.selectedTrack;
    if (track && track.frameCount > 1) return new AvifPlayer(decoder, track, canvas());
    decoder.close();
    return undefined;
  }

  /** Shows the next frame, and gives how many seconds it lasts. */
  async advance(): Promise<number> {
    const { image } = await this.decoder.decode({ frameIndex: this.next++ });
    const seconds = (image.duration ?? 0) / 1e6;
    this.context.globalCompositeOperation = "copy";
    this.context.drawImage(image, 0, 0);
    image.close();
    return seconds;
  }

  close(): void {
    this.decoder.close();
  }
}
