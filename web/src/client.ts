// The page's end of the protocol.
import type {
  CallMessage,
  Calls,
  Events,
  ScreenKind,
  Started,
  Surface,
  WorkerMessage,
} from "./protocol";

type Listener = (...args: unknown[]) => void;

/** A GL context that is lost again within this time is given up for the CPU. */
const STEADY_MS = 10_000;

function largestHeap(): number {
  // Safari does not tell its memory, and iPadOS ends a page well before 2 GB.
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
  return Math.min(gigabytes * 256, 2000);
}

/** Throws a sentence for the painter. The worker checks what only it needs. */
export function checkBrowser(): void {
  const missing = ["Worker", "OffscreenCanvas", "PointerEvent"].find((name) => !(name in window));
  if (missing)
    throw new Error(
      `This browser cannot run Scumble. It needs ${missing}, as in Safari 16.4 or later.`,
    );
}

export class Engine {
  /** Rejects with a sentence for the painter if this browser cannot run the engine. */
  readonly started: Promise<Started>;

  private worker: Worker | undefined;
  /** Calls that came before there was a worker. */
  private readonly early: CallMessage[] = [];
  private readonly pending = new Map<number, { resolve: Listener; reject: (e: Error) => void }>();
  private readonly listeners = new Map<keyof Events, Set<Listener>>();
  private lastId = 0;
  private crash: Error | undefined;

  /**
   * It loads once `ready`, which may reject with a sentence for the painter. The address may ask
   * for a smaller heap, as in ?heap=512, or a kind of screen, ?screen=2d.
   */
  constructor(
    ready: Promise<unknown>,
    private readonly options = new URLSearchParams(location.search),
  ) {
    ready.then(
      () => this.load(),
      (error: unknown) => this.stop((error as Error).message),
    );
    this.on("crashed", (reason) => {
      this.crash = new Error(reason);
      for (const { reject } of this.pending.values()) reject(this.crash);
      this.pending.clear();
    });
    this.started = this.call("start", {
      colorSpace: matchMedia("(color-gamut: p3)").matches ? "display-p3" : "srgb",
      heapMegabytes: Number(options.get("heap")) || largestHeap(),
    });
  }

  call<K extends keyof Calls>(name: K, ...args: Parameters<Calls[K]>) {
    return new Promise<ReturnType<Calls[K]>>((resolve, reject) => {
      if (this.crash) throw this.crash;
      this.pending.set(++this.lastId, { resolve: resolve as Listener, reject });
      this.transmit({ id: this.lastId, name, args });
    });
  }

  /** A call with no reply, which is cheaper. */
  post<K extends keyof Calls>(name: K, ...args: Parameters<Calls[K]>): void {
    this.transmit({ id: 0, name, args });
  }

  /** Gives a function that stops listening. */
  on<K extends keyof Events>(name: K, listener: Events[K]): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener as Listener));
    return () => listeners.delete(listener as Listener);
  }

  /**
   * Fills an element with the surface's picture, follows its size, and gives a function that ends
   * that. The canvas is its first child, and is replaced if its context is lost, so listen for
   * input on the element itself. Its `data-screen` says what draws.
   */
  mount(surface: Surface, element: HTMLElement): () => void {
    let canvas: HTMLCanvasElement | undefined;
    let kind = (this.options.get("screen") ?? "auto") as ScreenKind;
    let lostAt = -Infinity;

    const attach = async (): Promise<void> => {
      canvas?.remove();
      const fresh = (canvas = document.createElement("canvas"));
      fresh.style.cssText = "position: absolute; inset: 0; width: 100%; height: 100%";
      element.prepend(fresh);
      const screen = await this.call("attach", surface, fresh.transferControlToOffscreen(), kind);
      if (screen) element.dataset["screen"] = screen;
      else if (kind !== "2d" && fresh.isConnected) {
        kind = "2d";
        await attach();
      }
    };
    const resize = () => {
      const { clientWidth, clientHeight } = element;
      if (clientWidth > 0 && clientHeight > 0)
        this.post("resize", surface, clientWidth, clientHeight, devicePixelRatio);
    };
    // A failure to start is reported through `started`.
    const tryToAttach = () => void attach().catch(() => undefined);

    const stopListening = this.on("canvasLost", (lost) => {
      if (lost !== surface) return;
      if (performance.now() - lostAt < STEADY_MS) kind = "2d";
      lostAt = performance.now();
      tryToAttach();
    });
    const observer = new ResizeObserver(resize);
    observer.observe(element);
    // Zooming the page, or moving it to another screen, changes the scale.
    addEventListener("resize", resize);
    tryToAttach();
    resize();

    return () => {
      stopListening();
      observer.disconnect();
      removeEventListener("resize", resize);
      canvas?.remove();
      this.post("detach", surface);
    };
  }

  private load(): void {
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = (event: MessageEvent<WorkerMessage>) => this.receive(event.data);
    this.worker.onerror = (event) =>
      this.stop(event.message || "Scumble's engine could not be loaded.");
    for (const message of this.early.splice(0)) this.transmit(message);
  }

  private stop(reason: string): void {
    this.receive({ type: "event", name: "crashed", args: [reason] });
  }

  private transmit(message: CallMessage): void {
    const isCanvas = (value: unknown) => value instanceof OffscreenCanvas;
    if (this.worker) this.worker.postMessage(message, message.args.filter(isCanvas));
    else this.early.push(message);
  }

  private receive(message: WorkerMessage): void {
    if (message.type === "event") {
      for (const listener of this.listeners.get(message.name) ?? []) listener(...message.args);
      return;
    }
    const call = this.pending.get(message.id);
    this.pending.delete(message.id);
    if (message.type === "result") call?.resolve(message.value);
    else call?.reject(new Error(message.reason));
  }
}
