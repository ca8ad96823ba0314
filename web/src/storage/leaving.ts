// The page may be hidden, closed or wanted by another tab at any moment.
import type { Engine } from "../client";
import { whenWanted } from "./tabs";
import type { DeviceKind } from "./worker/api";

/** Saves at once all that is waiting, and gives whether there is more that could yet be saved. */
function suspend(engine: Engine): Promise<{ hasUnsaved: boolean }> {
  return new Promise((resolve) => {
    const stopListening = engine.on("request", (_, request) => {
      if (request["op"] !== "suspended") return;
      stopListening();
      resolve({ hasUnsaved: request["saved"] !== true });
    });
    /* The call fails if the engine has stopped. */
    engine.call("send", "painting", "suspend").catch(() => resolve({ hasUnsaved: false }));
  });
}

export function saveOnLeaving(engine: Engine, device: DeviceKind): void {
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) void suspend(engine);
  });
  addEventListener("pagehide", () => void suspend(engine));

  let isFailing = false;
  let isGivingWay = false;
  engine.on("panel", (name, description) => {
    if (name === "save-warning") isFailing = description !== null;
  });
  addEventListener("beforeunload", (event) => {
    if (!isGivingWay && (isFailing || device !== "files")) event.preventDefault();
  });

  whenWanted(() => {
    if (device === "memory") return;
    /* No stroke may start between the save and the reload. */
    document.body.inert = true;
    void suspend(engine).then(({ hasUnsaved }) => {
      document.body.inert = isGivingWay = !hasUnsaved;
      if (isGivingWay) location.reload();
    });
  });
}
