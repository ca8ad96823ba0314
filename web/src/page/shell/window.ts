// Keeps the browser from treating the app as a page of text.
import { effect } from "@preact/signals";
import { pageProblem } from "../core/messages";
import { descriptionOf, findPanel } from "../core/panels";
import { isForTyping } from "../core/platform";
import { serveRequest } from "../core/requests";

function refusePageGestures(): void {
  const refuse = (event: Event) => event.preventDefault();
  // Safari zooms the page with a pinch whatever the viewport says.
  for (const type of ["gesturestart", "gesturechange"]) addEventListener(type, refuse);
  addEventListener("wheel", (event) => event.ctrlKey && refuse(event), { passive: false });
  addEventListener("contextmenu", (event) => isForTyping(event.target) || refuse(event));
}

/** The on-screen keyboard covers the page. The panels keep above it, and the canvas stays still. */
function followKeyboard(viewport: VisualViewport): void {
  const follow = () => {
    const root = document.documentElement;
    const covered = viewport.scale === 1 ? root.clientHeight - viewport.height : 0;
    root.style.setProperty("--keyboard", `${Math.max(covered, 0)}px`);
    void findPanel("text")?.send("keyboard", Math.max(covered, 0));
    // Safari slides the page up to show the field, which has moved into sight already.
    scrollTo(0, 0);
    if (isForTyping(document.activeElement))
      document.activeElement.scrollIntoView({ block: "nearest" });
  };
  viewport.addEventListener("resize", follow);
  viewport.addEventListener("scroll", follow);
}

async function toggleFullscreen(): Promise<void> {
  try {
    if (document.fullscreenElement) await document.exitFullscreen();
    else await document.documentElement.requestFullscreen();
  } catch {
    pageProblem.value =
      "This browser will not fill the screen. Add Scumble to the Home Screen, and open it from there.";
  }
}

export function takeOverWindow(): void {
  refusePageGestures();
  if (visualViewport) followKeyboard(visualViewport);
  serveRequest("fullscreen", toggleFullscreen);
  effect(() => {
    document.title = descriptionOf("painting")?.title ?? "Scumble";
  });
}
