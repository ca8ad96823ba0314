import type { Events, WorkerMessage } from "../protocol";

export function tellPage(message: WorkerMessage): void {
  postMessage(message);
}

export function emit<K extends keyof Events>(name: K, ...args: Parameters<Events[K]>): void {
  tellPage({ type: "event", name, args });
}
