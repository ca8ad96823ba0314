// Tells the studio how long this browser will keep its files. src/interact/ words the advice.
import type { Engine } from "../client";
import type { DeviceKind } from "./worker/api";

/** Chromium's offer to install the app. It comes once, perhaps before the engine has started. */
let offer: (Event & { prompt(): Promise<unknown> }) | undefined;
let describeAgain: (() => void) | undefined;

addEventListener("beforeinstallprompt", (event) => {
  offer = event as typeof offer;
  describeAgain?.();
});

/** Only Safari has `standalone`, which is true in an installed app. Those it does not clear. */
function kindOf(device: DeviceKind, isPersistent: boolean): string {
  const { standalone } = navigator as { standalone?: boolean };
  if (device !== "files") return "temporary";
  if (isPersistent || standalone) return "kept";
  return standalone === false ? "expiring" : "evictable";
}

export function describeSandbox(engine: Engine, device: DeviceKind): void {
  let isPersistent = false;
  const describe = () => {
    const sandbox = { kind: kindOf(device, isPersistent), installable: offer !== undefined };
    engine.post("send", "painting", "sandbox", sandbox);
  };
  const askToPersist = async () => {
    isPersistent = device === "files" && (await navigator.storage.persist());
    describe();
  };
  describeAgain = describe;
  describe();
  void askToPersist();
  addEventListener("appinstalled", () => void askToPersist());

  engine.on("request", (_, request) => {
    if (request["op"] !== "install") return;
    void offer?.prompt();
    offer = undefined;
    describe();
  });
}
