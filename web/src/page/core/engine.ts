import { signal } from "@preact/signals";
import { startEngine } from "../../storage";

/** The page's one line to the worker. */
export const engine = startEngine();

/** That of every colour and picture that the worker sends. */
export const colorSpace = signal<PredefinedColorSpace>("srgb");

export function activate(action: string): void {
  engine.post("activate", action);
}
