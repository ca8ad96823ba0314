// The end of a `Call` of web/engine/services/call.c.

const REPLY_OFFSET = 20;
const REPLY_SIZE = 4096;

/** Wakes the thread that made the call. */
export function finishCall(heap: SharedArrayBuffer, call: number, reply: unknown): void {
  const text = new TextEncoder().encode(JSON.stringify(reply));
  if (text.length >= REPLY_SIZE) {
    finishCall(heap, call, { error: "The browser's answer is too long" });
    return;
  }
  new Uint8Array(heap, call + REPLY_OFFSET).set(text);
  const isDone = new Int32Array(heap, call, 1);
  Atomics.store(isDone, 0, 1);
  Atomics.notify(isDone, 0);
}
