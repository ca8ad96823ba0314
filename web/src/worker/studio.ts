// The protocol's calls, carried out on the engine's studio.
import {
  type Calls,
  devices,
  Held,
  type Input,
  type Json,
  type JsonObject,
  type Key,
  phases,
  type ScreenKind,
  type Scroll,
  scrollKinds,
  type Surface,
} from "../protocol";
import { emit } from "./events";
import { type Host, type Module, type Pointer, withStrings } from "./module";
import { makeScreen } from "./screen";
import { View } from "./view";

export type Handlers<Names extends keyof Calls> = {
  [K in Names]: (
    ...args: Parameters<Calls[K]>
  ) => ReturnType<Calls[K]> | Promise<ReturnType<Calls[K]>>;
};

interface Picture {
  bytes: Uint8Array<ArrayBuffer> | null;
  width: number;
}

/** Results that the engine has yet to give. */
class Tickets<T> {
  private readonly waiting = new Map<number, (result: T) => void>();
  private last = 0;

  issue(ask: (ticket: number) => void): Promise<T> {
    return new Promise((resolve) => {
      this.waiting.set(++this.last, resolve);
      ask(this.last);
    });
  }

  redeem(ticket: number, result: T): void {
    this.waiting.get(ticket)?.(result);
    this.waiting.delete(ticket);
  }
}

export class Studio implements Handlers<Exclude<keyof Calls, "start" | `${string}File`>> {
  private readonly views = new Map<Surface, View>();
  private readonly replies = new Tickets<{ text: string; isError: boolean }>();
  private readonly pictures = new Tickets<Picture>();
  private readonly thumbnails = new Map<number, { ticket: number; progress: Pointer }>();
  private readonly main: Pointer;
  private padsMade = 0;

  constructor(
    private readonly module: Module,
    private readonly colorSpace: PredefinedColorSpace,
  ) {
    module.host = this.host();
    this.main = module._web_studio_new();
    this.views.set("main", new View(module, "main", 0, this.main));
    // The browser takes the picture on from there to the monitor's own profile.
    this.keep("screen-profile", colorSpace);
  }

  attach(surface: Surface, canvas: OffscreenCanvas, kind: ScreenKind) {
    const screen = makeScreen(this.module, canvas, kind, this.colorSpace);
    (this.views.get(surface) ?? this.addPad(surface)).setScreen(screen);
    return screen?.kind ?? null;
  }

  detach(surface: Surface) {
    const view = this.views.get(surface);
    view?.setScreen(null);
    if (surface === "main") return;
    view?.free();
    this.views.delete(surface);
  }

  resize(surface: Surface, width: number, height: number, scale: number) {
    this.module._scu_studio_resize(this.view(surface).studio, width, height, scale);
  }

  setMargins(top: number, right: number, bottom: number, left: number) {
    this.module._scu_studio_set_margins(this.main, top, right, bottom, left);
  }

  input(surface: Surface, samples: Input[]) {
    const view = this.view(surface);
    view.noteInput(
      samples.some(({ phase, held = 0 }) => phase === "motion" && held & Held.primary),
    );
    for (const sample of samples) {
      const { time, x, y, pressure = 1, tiltX = 0, tiltY = 0, barrel = 0 } = sample;
      const { button = 0, held = 0, finger = 0, penInRange = false } = sample;
      this.module._web_input(
        view.studio,
        ...[phases.indexOf(sample.phase), devices.indexOf(sample.device), time, x, y],
        ...[pressure, tiltX, tiltY, barrel, button, held, finger, penInRange],
      );
    }
  }

  scroll(surface: Surface, { kind, x, y, dx = 0, dy = 0, zoom = 1, turn = 0, held = 0 }: Scroll) {
    const { studio } = this.view(surface);
    this.module._web_scroll(studio, scrollKinds.indexOf(kind), x, y, dx, dy, zoom, turn, held);
  }

  key(key: Key | null) {
    if (!key) return Boolean(this.module._web_key(this.main, 0, 0, false, false));
    const { held = 0, neededShift = false, down } = key;
    return withStrings(this.module, [key.name], (name) =>
      Boolean(this.module._web_key(this.main, name, held, neededShift, down)),
    );
  }

  send(panel: string, name: string, value: Json = null) {
    this.view("main").noteInput(name === "insert");
    return withStrings(this.module, [panel, name, JSON.stringify(value)], (...texts) =>
      this.parse(this.module._web_send(this.main, ...texts)),
    );
  }

  activate(action: string, surface: Surface = "main") {
    return withStrings(this.module, [action], (name) =>
      Boolean(this.module._scu_studio_activate(this.view(surface).studio, name)),
    );
  }

  answer(id: number, paths: string[] | null) {
    withStrings(this.module, [JSON.stringify(paths)], (list) => {
      this.module._web_answer(this.main, id, list);
    });
  }

  async thumbnail(key: number, panel: string, picture: Json, mostWide: number, mostHigh: number) {
    this.cancelThumbnail(key);
    const job = { ticket: 0, progress: 0 };
    this.thumbnails.set(key, job);
    const { bytes, width } = await this.pictures.issue((ticket) => {
      job.ticket = ticket;
      job.progress = withStrings(this.module, [panel, JSON.stringify(picture)], (...texts) =>
        this.module._web_thumbnail(this.main, ...texts, mostWide, mostHigh, ticket),
      );
    });
    if (this.thumbnails.get(key) === job) this.thumbnails.delete(key);
    this.module._scu_progress_unref(job.progress);
    if (!bytes) return null;
    const rgba = new Uint8ClampedArray(bytes.buffer);
    return new ImageData(rgba, width, rgba.length / 4 / width, { colorSpace: this.colorSpace });
  }

  cancelThumbnail(key: number) {
    const job = this.thumbnails.get(key);
    if (!job) return;
    this.thumbnails.delete(key);
    this.module._scu_progress_cancel(job.progress);
    this.pictures.redeem(job.ticket, { bytes: null, width: 0 });
  }

  recall(key: string) {
    return withStrings(this.module, [key], (name) =>
      this.parse(this.module._web_recall(this.main, name)),
    );
  }

  keep(key: string, value: Json) {
    withStrings(this.module, [key, JSON.stringify(value)], (...texts) => {
      this.module._web_keep(this.main, ...texts);
    });
  }

  resume() {
    this.module._scu_studio_resume(this.main);
  }

  open(path: string) {
    withStrings(this.module, [path], (text) => {
      this.module._scu_studio_open(this.main, text);
    });
  }

  drop(path: string) {
    withStrings(this.module, [path], (text) => {
      this.module._scu_studio_drop(this.main, text);
    });
  }

  async encodeCopy() {
    const { bytes } = await this.pictures.issue((ticket) => {
      this.module._web_encode_copy(this.main, ticket);
    });
    return bytes;
  }

  paste(image: Uint8Array | null) {
    const bytes = image ? this.module._malloc(image.length + 1) : 0;
    if (image && !bytes) throw new Error("There is not enough memory to paste that picture.");
    if (image) new Uint8Array(this.module.wasmMemory.buffer).set(image, bytes);
    this.module._web_paste(this.main, bytes, image?.length ?? 0);
  }

  async run(command: JsonObject, surface: Surface = "main") {
    const { text, isError } = await this.replies.issue((ticket) => {
      withStrings(this.module, [JSON.stringify(command)], (json) => {
        this.module._web_run(this.view(surface).studio, json, ticket);
      });
    });
    if (isError) throw new Error(text);
    return JSON.parse(text) as JsonObject;
  }

  async settle() {
    while (![...this.views.values()].every((view) => view.isIdle))
      await new Promise((resolve) => setTimeout(resolve, 2));
    for (const view of this.views.values()) view.draw();
  }

  takeLatencies() {
    return this.view("main").latency.take();
  }

  private addPad(panel: string): View {
    const number = ++this.padsMade;
    const pad = withStrings(this.module, [panel], (name) =>
      this.module._web_pad_new(this.main, name, number),
    );
    const view = new View(this.module, panel, number, pad);
    this.views.set(panel, view);
    return view;
  }

  private view(surface: Surface): View {
    const view = this.views.get(surface);
    if (!view) throw new Error(`No canvas is attached to "${surface}".`);
    return view;
  }

  private parse(text: Pointer): Json {
    return JSON.parse(this.module.UTF8ToString(text)) as Json;
  }

  private host(): Host {
    return {
      wake: () => {
        for (const view of this.views.values()) view.dispatch();
      },
      redraw: (number, parts) =>
        [...this.views.values()].find((view) => view.number === number)?.redraw(parts),
      showPanel: (name, json) => {
        emit("panel", name, JSON.parse(json) as JsonObject | null);
      },
      request: (id, json) => {
        emit("request", id, JSON.parse(json) as JsonObject);
      },
      giveReply: (ticket, text, isError) => {
        this.replies.redeem(ticket, { text, isError });
      },
      giveBytes: (ticket, bytes, width) => {
        this.pictures.redeem(ticket, { bytes, width });
      },
    };
  }
}
