// What the page and the worker say to each other. It follows <scumble/studio.h>, which explains each
// call; docs/front-ends.md defines the panels' descriptions.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [name: string]: Json | undefined;
}

/** "main" for the painting's canvas, or the name of an open panel for its pad. */
export type Surface = string;

/** The bits of `held`, and the values of `button`. */
export const Held = {
  shift: 1 << 0,
  control: 1 << 1,
  alt: 1 << 2,
  super: 1 << 3,
  primary: 1 << 4,
  middle: 1 << 5,
  secondary: 1 << 6,
} as const;

// These lists are in the order of C's enums.
export const phases = ["press", "motion", "release", "cancel", "leave", "prediction"] as const;
export const devices = ["mouse", "pen", "eraser", "finger"] as const;
export const scrollKinds = ["wheel", "scroll", "pinch", "end"] as const;
export const pathKinds = ["open", "closed", "segments", "arc"] as const;

/** Places are in CSS pixels from the top left of the surface, and angles in degrees. */
export interface Input {
  phase: (typeof phases)[number];
  device: (typeof devices)[number];
  /** In seconds, from any start. */
  time: number;
  x: number;
  y: number;
  pressure?: number;
  tiltX?: number;
  tiltY?: number;
  barrel?: number;
  button?: number;
  held?: number;
  finger?: number;
  penInRange?: boolean;
}

export interface Scroll {
  kind: (typeof scrollKinds)[number];
  x: number;
  y: number;
  dx?: number;
  dy?: number;
  zoom?: number;
  turn?: number;
  held?: number;
}

export interface Key {
  /** An X keysym's, such as "z", "Escape" or "bracketleft". */
  name: string;
  down: boolean;
  held?: number;
  neededShift?: boolean;
}

export interface Path {
  kind: (typeof pathKinds)[number];
  /** x and y by turns. */
  points: Float32Array;
  /** Of an arc, in radians. */
  radius: number;
  from: number;
  to: number;
  /** Red, green, blue and alpha from 0 to 1, in the colour space that `start` gave. */
  color: [number, number, number, number];
  /** 0 fills it, by the even-odd rule. */
  width: number;
  dash: number;
}

/** "auto" is WebGL unless that is missing or is only software. */
export type ScreenKind = "auto" | "webgl" | "2d";

export interface StartOptions {
  /** The screen's. */
  colorSpace: PredefinedColorSpace;
  /** The largest heap to try. */
  heapMegabytes: number;
}

export interface Started {
  /** That of the picture, paths, thumbnails and the colours in descriptions. */
  colorSpace: PredefinedColorSpace;
  heapMegabytes: number;
  threads: number;
}

/** What the page asks of the worker. Calls are begun in order, and wait for `start`. */
export interface Calls {
  start(options: StartOptions): Started;

  /** Gives what draws on it, or null if that kind cannot: the canvas is then spent. */
  attach(surface: Surface, canvas: OffscreenCanvas, kind: ScreenKind): "webgl" | "2d" | null;
  /** A pad comes to be when it is first attached, and ends here. */
  detach(surface: Surface): void;
  resize(surface: Surface, width: number, height: number, scale: number): void;
  setMargins(top: number, right: number, bottom: number, left: number): void;

  input(surface: Surface, samples: Input[]): void;
  scroll(surface: Surface, scroll: Scroll): void;
  /** Null says that the keyboard has gone elsewhere. False if the key means nothing. */
  key(key: Key | null): boolean;

  send(panel: string, name: string, value?: Json): Json;
  activate(action: string, surface?: Surface): boolean;
  answer(id: number, paths: string[] | null): void;
  /** Asking again under the same key cancels the earlier one, which then gives null. */
  thumbnail(
    key: number,
    panel: string,
    picture: Json,
    width: number,
    height: number,
  ): ImageData | null;
  cancelThumbnail(key: number): void;
  recall(key: string): Json;
  keep(key: string, value: Json): void;

  resume(): void;
  open(path: string): void;
  drop(path: string): void;
  encodeCopy(): Uint8Array<ArrayBuffer> | null;
  paste(image: Uint8Array | null): void;
  run(command: JsonObject, surface?: Surface): JsonObject;
  /** Waits until every job has finished and its result has been drawn. */
  settle(): void;
  /**
   * For each frame that has shown the pen's work or typing since the last call, the milliseconds from the
   * input's arrival until it was submitted, less the wait for the screen's refresh.
   */
  takeLatencies(): number[];

  /** Makes the folders on the way. */
  writeFile(path: string, bytes: Uint8Array): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  removeFile(path: string): void;
}

/** What the worker tells the page. */
export interface Events {
  /** A panel has opened or changed, or with null it has closed. */
  panel(name: string, description: JsonObject | null): void;
  /** If `id` is not 0, `answer` must follow. */
  request(id: number, request: JsonObject): void;
  /** The overlay lies over the guides. */
  guides(surface: Surface, paths: Path[]): void;
  overlay(surface: Surface, paths: Path[], cursor: string): void;
  /** The surface needs another canvas, as after a lost GL context. */
  canvasLost(surface: Surface): void;
  /** Where the engine's threads leave their calls on files. It waits until those are served. */
  mailbox(heap: SharedArrayBuffer, address: number): void;
  /** The engine has stopped for good, as when its heap is full. */
  crashed(reason: string): void;
}

/** With an `id` of 0, no reply is wanted. */
export interface CallMessage {
  id: number;
  name: keyof Calls;
  args: unknown[];
}

export type WorkerMessage =
  | { type: "result"; id: number; value: unknown }
  | { type: "failure"; id: number; reason: string }
  | { type: "event"; name: keyof Events; args: unknown[] };
