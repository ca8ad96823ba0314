import { effect } from "@preact/signals";
import { findPanel } from "../core/panels";

/** WebKitGTK crashes if a worker is the first to use its codecs, so the page asks about them. */
export function prepareVideo(): void {
  effect(() => {
    if (findPanel("export-animation") ?? findPanel("export-timelapse"))
      document.createElement("video").canPlayType("video/mp4");
  });
}
