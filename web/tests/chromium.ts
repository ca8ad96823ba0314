import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type BrowserContextOptions, chromium, type LaunchOptions } from "@playwright/test";

/** The system's Chromium, kept off the network. An emulated GPU gives it WebGL on any machine. */
export function chromiumOptions(emulatesGpu = true): LaunchOptions {
  const executablePath = (process.env["PATH"] ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("There is no chromium on the PATH.");
  return {
    executablePath,
    args: [
      ...(emulatesGpu ? ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] : []),
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      "--disable-sync",
    ],
  };
}

/** With a profile on disk, as a painter's browser has. */
export function launchChromium(profile: string, options: BrowserContextOptions & LaunchOptions) {
  return chromium.launchPersistentContext(profile, { ...chromiumOptions(), ...options });
}
