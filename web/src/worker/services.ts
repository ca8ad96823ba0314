// Hands the engine's calls to the services' worker, which is loaded when the first one is made.
import { finishCall } from "../services/call";

export function serviceCaller(memory: WebAssembly.Memory): (call: number) => void {
  const heap = memory.buffer as unknown as SharedArrayBuffer;
  let worker: Worker | undefined;
  /** Calls that were made before the worker said that it had loaded. */
  let early: number[] | undefined = [];

  function start(): Worker {
    const started = new Worker(new URL("services.js", import.meta.url), { type: "module" });
    started.onmessage = () => (early = undefined);
    started.onerror = (event) => {
      event.preventDefault();
      if (!early) return;
      worker = undefined;
      for (const call of early.splice(0))
        finishCall(heap, call, {
          error: "A part of Scumble could not be loaded. Try again online",
        });
    };
    return started;
  }

  return (call) => {
    early?.push(call);
    (worker ??= start()).postMessage([heap, call]);
  };
}
