// Where paintings are kept, and how files come and go. docs/web.md describes it for painters.
import { type Remote, wrap } from "comlink";
import { checkBrowser, Engine } from "../client";
import { serveFileRequests } from "./file-requests";
import { saveOnLeaving } from "./leaving";
import { becomeIsolated, keepForOffline, reloadOnUpdate, takeUpdate } from "./offline";
import { describeSandbox } from "./sandbox";
import { becomeOnlyTab } from "./tabs";
import type { DeviceKind, StorageWorker } from "./worker/api";

const deviceKey = "scumble-storage";

interface Storage {
  worker: Remote<StorageWorker>;
  device: DeviceKind;
}

/** Once paintings are somewhere, a failure there must not show an empty gallery from elsewhere. */
async function mount(worker: Remote<StorageWorker>): Promise<DeviceKind> {
  const known = localStorage.getItem(deviceKey) as DeviceKind | null;
  let reason;
  for (const device of known ? [known] : (["files", "database", "memory"] as const)) {
    try {
      await worker.mount(device);
    } catch (error) {
      reason = error;
      continue;
    }
    if (device !== "memory") localStorage.setItem(deviceKey, device);
    return device;
  }
  throw new Error(
    "The browser could not open its storage, so your paintings were left as they are. " +
      `Restart it, and try again. (${String(reason)})`,
  );
}

/** Comes before the engine, and may reload the page. It rejects with a sentence for the painter. */
async function prepareStorage(): Promise<Storage> {
  checkBrowser();
  if (!isSecureContext) throw new Error("Scumble has to be opened over HTTPS.");
  if (!navigator.cookieEnabled)
    throw new Error("Scumble needs to store your paintings. Let this site keep data, and reload.");
  let isPainting = false;
  reloadOnUpdate(() => isPainting);
  await becomeIsolated();
  await becomeOnlyTab();
  await takeUpdate();

  const thread = new Worker("storage-worker.js", { type: "module" });
  const failure = new Promise<never>((_, reject) => {
    thread.onerror = () => reject(new Error("Scumble could not be loaded. Reload the page."));
  });
  const worker = wrap<StorageWorker>(thread);
  const device = await Promise.race([mount(worker), failure]);
  /* No sooner, since a worker that is loading when the version changes never starts. */
  isPainting = true;
  return { worker, device };
}

function attach(engine: Engine, { worker, device }: Storage): void {
  engine.on("mailbox", (heap, address) => void worker.serve(heap, address));
  describeSandbox(engine, device);
  serveFileRequests(engine, worker);
  saveOnLeaving(engine, device);
  /* The rest of the site can wait until the canvas is up. */
  engine.call("settle").then(keepForOffline, () => undefined);
}

/** It takes calls at once, and starts when this tab has the paintings. */
export function startEngine(): Engine {
  const engine: Engine = new Engine(prepareStorage().then((storage) => attach(engine, storage)));
  /* Ahead of any other call, so that no painting is opened as if it were on a desktop. */
  engine.post("send", "painting", "sandbox", { kind: "kept" });
  return engine;
}
