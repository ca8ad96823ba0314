import { engine } from "../core/engine";
import { version } from "../core/platform";

export type Rows = (readonly [title: string, value: string])[];

function yesOr(has: unknown, consequence: string): string {
  return has ? "Yes" : `No. ${consequence}`;
}

function gigabytes(bytes = 0): string {
  return `${(bytes / 1e9).toFixed(2)} GB`;
}

async function storageRows(): Promise<Rows> {
  try {
    await navigator.storage.getDirectory();
    const { usage, quota } = await navigator.storage.estimate();
    const isKept = await navigator.storage.persisted();
    return [
      ["Storage", `${gigabytes(usage)} used of ${gigabytes(quota)}`],
      ["Storage is kept", yesOr(isKept, "The browser may clear it, so back up your paintings.")],
    ];
  } catch {
    return [["Storage", "This window has no private files, as in private browsing."]];
  }
}

/** What this browser gives Scumble, and for what it lacks, what the painter will notice. */
export async function capabilities(): Promise<Rows> {
  const { colorSpace, heapMegabytes, threads } = await engine.started;
  const screen = document.querySelector<HTMLElement>(".surface.main")?.dataset["screen"];
  const pointer = PointerEvent.prototype;
  const browser = navigator as Partial<Navigator>;
  const isInstalled = !matchMedia("(display-mode: browser)").matches;
  return [
    ["Scumble", version],
    ["Browser", navigator.userAgent],
    ["Window", `${innerWidth} × ${innerHeight} points, at ${devicePixelRatio.toFixed(2)}×`],
    ["Colours", colorSpace === "display-p3" ? "Display P3" : "sRGB"],
    ["Canvas drawn by", screen === "webgl" ? "WebGL 2" : "The processor"],
    ["Threads", String(threads)],
    ["Memory", `${heapMegabytes} MB`],
    ["Fingers at once", String(navigator.maxTouchPoints)],
    ["Every pen sample", yesOr("getCoalescedEvents" in pointer, "Quick curves are less exact.")],
    ["Pen prediction", yesOr("getPredictedEvents" in pointer, "A line trails the pen further.")],
    ["Share sheet", yesOr(browser.canShare, "Exports are downloaded.")],
    ["Clipboard", yesOr(browser.clipboard, "Copies stay within Scumble.")],
    ["Video encoder", yesOr("VideoEncoder" in window, "Video cannot be exported.")],
    ["Works offline", yesOr(browser.serviceWorker?.controller, "It needs the network to start.")],
    ["Installed", isInstalled ? "Yes" : "No"],
    ...(await storageRows()),
  ];
}
