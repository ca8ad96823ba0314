// The engine's WebAssembly module, which web/engine defines, and how it is loaded.
import { storageFolders } from "../storage/places";
import { serviceCaller } from "./services";

export type Pointer = number;
type Bool = number | boolean;

/** What the module calls: see web/engine/imports.js. */
export interface Host {
  wake(): void;
  redraw(studio: number, parts: number): void;
  showPanel(name: string, json: string): void;
  request(id: number, json: string): void;
  giveReply(ticket: number, text: string, isError: boolean): void;
  giveBytes(ticket: number, bytes: Uint8Array<ArrayBuffer> | null, width: number): void;
}

/** Emscripten's file system. Every thread's calls are carried out on this one. */
export interface FileSystem {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  unlink(path: string): void;
}

export interface Module {
  host: Host;
  callService: (call: Pointer) => void;
  wasmMemory: WebAssembly.Memory;
  ENV: Record<string, string>;
  FS: FileSystem;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
  UTF8ToString(text: Pointer): string;
  stringToNewUTF8(text: string): Pointer;
  _malloc(size: number): Pointer;
  _free(memory: Pointer): void;

  _web_studio_new(): Pointer;
  _web_pad_new(studio: Pointer, panel: Pointer, number: number): Pointer;
  _web_thread_count(): number;
  _web_storage_mailbox(): Pointer;
  _scu_studio_free(studio: Pointer): void;
  _scu_studio_dispatch(studio: Pointer): number;
  _scu_studio_tick(studio: Pointer): Bool;
  _scu_studio_is_idle(studio: Pointer): Bool;

  _web_input(studio: Pointer, ...members: Bool[]): void;
  _web_scroll(studio: Pointer, ...members: number[]): void;
  _web_key(studio: Pointer, name: Pointer, held: number, neededShift: Bool, down: Bool): Bool;

  _scu_studio_resize(studio: Pointer, width: number, height: number, scale: number): void;
  _scu_studio_set_margins(studio: Pointer, ...sides: number[]): void;
  _scu_studio_cursor(studio: Pointer): Pointer;
  _web_paths(studio: Pointer, part: number): Pointer;
  _web_view_size(studio: Pointer): Pointer;
  _web_gl_screen_new(): Pointer;
  _web_gl_screen_draw(screen: Pointer, studio: Pointer): Bool;
  _scu_gl_screen_free(screen: Pointer): void;
  _scu_screen_new(): Pointer;
  _web_screen_draw(screen: Pointer, studio: Pointer): Pointer;
  _scu_screen_free(screen: Pointer): void;

  _web_send(studio: Pointer, panel: Pointer, name: Pointer, value: Pointer): Pointer;
  _scu_studio_activate(studio: Pointer, action: Pointer): Bool;
  _web_answer(studio: Pointer, id: number, paths: Pointer): void;
  _web_recall(studio: Pointer, key: Pointer): Pointer;
  _web_keep(studio: Pointer, key: Pointer, value: Pointer): void;
  _web_thumbnail(
    studio: Pointer,
    panel: Pointer,
    picture: Pointer,
    width: number,
    height: number,
    ticket: number,
  ): Pointer;
  _scu_progress_cancel(progress: Pointer): void;
  _scu_progress_unref(progress: Pointer): void;

  _scu_studio_resume(studio: Pointer): void;
  _scu_studio_open(studio: Pointer, path: Pointer): void;
  _scu_studio_drop(studio: Pointer, path: Pointer): void;
  _web_encode_copy(studio: Pointer, ticket: number): void;
  _web_paste(studio: Pointer, bytes: Pointer, size: number): void;
  _web_run(studio: Pointer, command: Pointer, ticket: number): void;
}

/** Where a script's relative paths lead. It is in memory; what lasts is in `storageFolders`. */
export const HOME = "/home/painter";

const SMALLER_HEAPS = [1536, 1024, 768, 512, 384, 256, 192];
const PAGES_A_MEGABYTE = 16;

/** Shared memory cannot grow safely, and Safari refuses a large one when it is short. */
function makeHeap(largest: number): WebAssembly.Memory {
  for (const megabytes of [largest, ...SMALLER_HEAPS.filter((size) => size < largest)]) {
    const pages = Math.floor(megabytes * PAGES_A_MEGABYTE);
    try {
      return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw new Error("There is not enough memory for Scumble. Close some tabs or apps, and reload.");
}

/** A module with one function, which makes a vector. */
const VECTOR_PROBE = Uint8Array.of(
  ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  ...[1, 5, 1, 0x60, 0, 1, 0x7b],
  ...[3, 2, 1, 0],
  ...[10, 8, 1, 6, 0, 0x41, 0, 0xfd, 0x0f, 0x0b],
);

function checkBrowser(): void {
  if (typeof WebAssembly === "undefined" || !WebAssembly.validate(VECTOR_PROBE))
    throw new Error(
      "This browser cannot run Scumble. It needs WebAssembly with SIMD, as in Safari 16.4 or later.",
    );
  if (typeof SharedArrayBuffer === "undefined")
    throw new Error(
      "This browser gives the page no threads. Open Scumble over HTTPS, in a tab of its own.",
    );
}

/** GLib has no table of zones here, but takes an offset such as "+05:30". */
function timeZone(): string {
  const east = -new Date().getTimezoneOffset();
  const clock = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return (east < 0 ? "-" : "+") + clock;
}

export async function loadModule(
  heapMegabytes: number,
  onAbort: (reason: unknown) => void,
): Promise<Module> {
  checkBrowser();
  const wasmMemory = makeHeap(heapMegabytes);
  // It stays out of the bundle, as each thread loads it too.
  const address = new URL("engine.js", import.meta.url).href;
  const script = (await import(address)) as { default: (settings: object) => Promise<Module> };
  const setEnvironment = (module: Module) =>
    Object.assign(module.ENV, storageFolders, {
      HOME,
      TZ: timeZone(),
      LANG: "C.UTF-8",
      CHARSET: "UTF-8",
    });
  const module = await script.default({ wasmMemory, onAbort, preRun: [setEnvironment] });
  module.callService = serviceCaller(wasmMemory);
  module.FS.mkdirTree(HOME);
  module.FS.chdir(HOME);
  return module;
}

/** Lends C's copies of some strings to a function. */
export function withStrings<const T extends string[], R>(
  module: Module,
  strings: T,
  use: (...pointers: { [K in keyof T]: Pointer }) => R,
): R {
  const pointers = strings.map((text) => module.stringToNewUTF8(text));
  try {
    return use(...(pointers as { [K in keyof T]: Pointer }));
  } finally {
    for (const pointer of pointers) module._free(pointer);
  }
}
