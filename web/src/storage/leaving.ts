// The page may be hidden, closed or wanted by another tab at any moment.
import type { Engine } from "../client";
import { whenWanted } from "./tabs";

/** Saves at once all that is waiting, and gives whether that worked. */
function suspend(engine: Engine): Promise<boolean> {
  return new Promise((resolve) => {
    const stopListening = engine.on("request", (_, request) => {
      if (request["op"] !== "suspended") return;
      stopListening();
      resolve(request["saved"] === true);
    });
    engine.post("send", "painting", "suspend");
  });
}

export function saveOnLeaving(engine: Engine, outlivesPage: boolean): void {
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) void suspend(engine);
  });
  addEventListener("pagehide", () => void suspend(engine));

  let isFailing = false;
  engine.on("panel", (name, description) => {
    if (name === "save-warning") isFailing = description !== null;
  });
  addEventListener("beforeunload", (event) => {
    if (isFailing || !outlivesPage) event.preventDefault();
  });

  whenWanted(() => {
    if (!outlivesPage) return;
    /* No stroke may start between the save and the reload. */
    document.body.inert = true;
    void suspend(engine).then((isSaved) => {
      if (isSaved) location.reload();
      else document.body.inert = false;
    });
  });
}
