// One ScuStudio and its canvas: runs its timers, and redraws what it asks for once a frame.
import { type Path, pathKinds, type Surface } from "../protocol";
import { emit } from "./events";
import { LatencyMeter } from "./latency";
import type { Module, Pointer } from "./module";
import type { Screen } from "./screen";

/** The bits of ScuRedraw. */
const Redraw = { picture: 1, guides: 2, overlay: 4, ticks: 8 } as const;
const PATH_HEAD = 11;

export class View {
  readonly latency = new LatencyMeter();
  private screen: Screen | null = null;
  private stale = 0;
  private frame = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly module: Module,
    private readonly surface: Surface,
    /** What the engine calls it by. */
    readonly number: number,
    readonly studio: Pointer,
  ) {}

  get isIdle(): boolean {
    return Boolean(this.module._scu_studio_is_idle(this.studio));
  }

  setScreen(screen: Screen | null): void {
    this.screen?.free();
    this.screen = screen;
    for (const event of ["webglcontextlost", "contextlost"])
      screen?.canvas.addEventListener(event, () => {
        if (this.screen === screen) this.loseScreen();
      });
    this.redraw(Redraw.picture | Redraw.guides | Redraw.overlay);
  }

  /** If the engine is idle, earlier input changed nothing, as when the pen fell short of a dab. */
  noteInput(isTimed: boolean): void {
    if (this.isIdle) this.latency.forgetInput();
    if (isTimed) this.latency.inputArrived();
  }

  dispatch(): void {
    const seconds = this.module._scu_studio_dispatch(this.studio);
    clearTimeout(this.timer);
    if (Number.isFinite(seconds))
      this.timer = setTimeout(this.dispatch.bind(this), Math.ceil(seconds * 1000));
  }

  redraw(parts: number): void {
    this.stale |= parts;
    if (parts & Redraw.picture) this.latency.frameReady();
    this.frame ||= requestAnimationFrame(this.draw.bind(this));
  }

  /** Does now what the next frame would. */
  draw(): void {
    const ticking = this.stale & Redraw.ticks && this.module._scu_studio_tick(this.studio);
    const parts = this.stale;
    cancelAnimationFrame(this.frame);
    this.stale = this.frame = 0;
    if (ticking) this.redraw(Redraw.ticks);
    if (parts & Redraw.picture) this.latency.draw(() => this.drawPicture());
    if (parts & Redraw.guides) emit("guides", this.surface, this.paths(Redraw.guides));
    if (parts & Redraw.overlay) {
      const cursor = this.module.UTF8ToString(this.module._scu_studio_cursor(this.studio));
      emit("overlay", this.surface, this.paths(Redraw.overlay), cursor);
    }
  }

  free(): void {
    this.setScreen(null);
    this.module._scu_studio_free(this.studio);
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
  }

  private loseScreen(): void {
    this.setScreen(null);
    emit("canvasLost", this.surface);
  }

  private drawPicture(): void {
    const size = this.module._web_view_size(this.studio);
    const [width, height] = new Int32Array(this.module.wasmMemory.buffer, size, 2);
    if (!this.screen || !width || !height) return;
    // Setting either clears the canvas, even if it is the same.
    const { canvas } = this.screen;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (!this.screen.draw(this.studio)) this.loseScreen();
  }

  /** See web_paths() in web/engine/host.c. */
  private paths(part: number): Path[] {
    const packed = this.module._web_paths(this.studio, part);
    const heap = this.module.wasmMemory.buffer;
    const numbers = new Float32Array(heap, packed + 4, new Float32Array(heap, packed, 1)[0]);
    const paths: Path[] = [];
    for (let at = 0; at < numbers.length;) {
      const head = (index: number) => numbers[at + index] ?? 0;
      const end = at + PATH_HEAD + 2 * head(1);
      paths.push({
        kind: pathKinds[head(0)] ?? "open",
        points: numbers.slice(at + PATH_HEAD, end),
        radius: head(2),
        from: head(3),
        to: head(4),
        color: [head(5), head(6), head(7), head(8)],
        width: head(9),
        dash: head(10),
      });
      at = end;
    }
    return paths;
  }
}
