import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type BrowserContextOptions, chromium, type LaunchOptions } from "@playwright/test";

/** The system's Chromium, with WebGL in software, and kept off the network. */
export function chromiumOptions(): LaunchOptions {
  const executablePath = (process.env["PATH"] ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("There is no chromium on the PATH.");
  return {
    executablePath,
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      "--disable-sync",
    ],
  };
}

/** With a profile on disk, as a painter's browser has. */
export function launchChromium(profile: string, options: BrowserContextOptions) {
  return chromium.launchPersistentContext(profile, { ...chromiumOptions(), ...options });
}
