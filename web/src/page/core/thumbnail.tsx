import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Json } from "../../protocol";
import { engine } from "./engine";
import { usePanel } from "./panels";

const CACHE_BYTES = 16 << 20;

/** So that rows that scroll back into sight are not drawn again. Oldest first. */
const cache = new Map<string, ImageData>();
let cachedBytes = 0;
let lastJob = 0;

function remember(key: string, image: ImageData): void {
  if (cache.has(key)) return;
  cache.set(key, image);
  cachedBytes += image.data.length;
  for (const [oldKey, old] of cache) {
    if (cachedBytes <= CACHE_BYTES) break;
    cache.delete(oldKey);
    cachedBytes -= old.data.length;
  }
}

/** Asks for one picture at a time, so that a steady drag still shows something. */
class Loader {
  picture: Json | undefined;
  private size = [0, 0];
  private shown = "";
  private job = 0;
  private canvas: HTMLCanvasElement | null = null;

  constructor(private readonly panel: string) {}

  /** Gives a function that ends it. */
  start(frame: HTMLElement): () => void {
    this.canvas = frame.querySelector("canvas");
    const observer = new ResizeObserver(() => {
      this.size = [frame.clientWidth, frame.clientHeight];
      void this.refresh();
    });
    observer.observe(frame);
    return () => {
      observer.disconnect();
      this.canvas = null;
      if (this.job) engine.post("cancelThumbnail", this.job);
    };
  }

  async refresh(): Promise<void> {
    const [width = 0, height = 0] = this.size.map((side) => Math.round(side * devicePixelRatio));
    const key = JSON.stringify([this.panel, width, height, this.picture]);
    if (!this.canvas || this.job || key === this.shown || !width || !height) return;
    let image = cache.get(key) ?? null;
    if (!image && this.picture != null) {
      this.job = ++lastJob;
      image = await engine.call("thumbnail", this.job, this.panel, this.picture, width, height);
      this.job = 0;
      if (image) remember(key, image);
    }
    this.shown = key;
    this.draw(image, width, height);
    await this.refresh();
  }

  private draw(image: ImageData | null, roomWide: number, roomHigh: number): void {
    if (!this.canvas) return;
    this.canvas.hidden = !image;
    if (!image) return;
    const { width, height, colorSpace } = image;
    const scale = 100 * Math.min(roomWide / width, roomHigh / height);
    Object.assign(this.canvas, { width, height });
    this.canvas.style.width = `${(scale * width) / roomWide}%`;
    this.canvas.style.height = `${(scale * height) / roomHigh}%`;
    this.canvas.getContext("2d", { colorSpace })?.putImageData(image, 0, 0);
  }
}

interface Props {
  /** As the panel described it. */
  picture: Json | undefined;
  /** Its style gives it its size. With "checkered", transparency shows as checks. */
  class?: string;
}

/** A picture that its panel has described, drawn to fit at the screen's own scale. */
export function Thumbnail({ picture, class: names = "" }: Props) {
  const { name } = usePanel();
  const frame = useRef<HTMLSpanElement>(null);
  const loader = useMemo(() => new Loader(name), [name]);
  useLayoutEffect(() => (frame.current ? loader.start(frame.current) : undefined), [loader]);
  useLayoutEffect(() => {
    loader.picture = picture;
    void loader.refresh();
  });
  return (
    <span ref={frame} class={`thumbnail ${names}`}>
      <canvas hidden />
    </span>
  );
}
