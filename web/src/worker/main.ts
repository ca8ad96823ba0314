// The worker: it loads the engine, and serves the page's calls.
import type { CallMessage, Calls, Started, StartOptions } from "../protocol";
import { fetchBrushes, installBrushes } from "./brushes";
import { emit, tellPage } from "./events";
import { fileCalls } from "./files";
import { loadModule } from "./module";
import { usableColorSpace } from "./screen";
import { type Handlers, Studio } from "./studio";

type Served = Handlers<Exclude<keyof Calls, "start">>;

function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function crash(error: unknown): void {
  emit("crashed", `Scumble has stopped: ${describe(error)}`);
}

async function start(options: StartOptions): Promise<{ served: Served; started: Started }> {
  const brushes = fetchBrushes();
  const module = await loadModule(options.heapMegabytes, crash);
  const heap = module.wasmMemory.buffer as unknown as SharedArrayBuffer;
  emit("mailbox", heap, module._web_storage_mailbox());
  installBrushes(module.FS, await brushes);
  const colorSpace = usableColorSpace(options.colorSpace);
  const served = Object.assign(new Studio(module, colorSpace), fileCalls(module.FS));
  const heapMegabytes = module.wasmMemory.buffer.byteLength / 2 ** 20;
  return { served, started: { colorSpace, heapMegabytes, threads: module._web_thread_count() } };
}

let starting: ReturnType<typeof start> | undefined;

async function serve({ name, args }: CallMessage): Promise<unknown> {
  const { served, started } = await (starting ??= start(args[0] as StartOptions));
  return name === "start" ? started : (Reflect.apply(served[name], served, args) as unknown);
}

addEventListener("message", ({ data }: MessageEvent<CallMessage>) => {
  const { id } = data;
  serve(data).then(
    (value) => {
      if (id) tellPage({ type: "result", id, value });
    },
    (error: unknown) => {
      if (error instanceof WebAssembly.RuntimeError) crash(error);
      else if (id) tellPage({ type: "failure", id, reason: describe(error) });
      else console.error(error);
    },
  );
});

// A trap on any of the engine's threads arrives here.
addEventListener("error", (event) => {
  event.preventDefault();
  crash(event.error instanceof Error ? event.error : event.message);
});
