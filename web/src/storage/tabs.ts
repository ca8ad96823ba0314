// One tab at a time has the paintings. Another waits, and may ask for them, but never takes them.
import { showPrompt } from "./prompt";

const lockName = "scumble";
const channel = new BroadcastChannel("scumble");
/** After a reload, the lock of the page before may take this long to go. */
const graceMs = 700;
const answerMs = 4000;

function showWaiting(): HTMLDialogElement {
  const askForTurn = () => {
    channel.postMessage("wanted");
    setTimeout(() => {
      dialog
        .querySelector("p")
        ?.replaceChildren(
          "The other tab is asleep, or has work that is not saved yet. Go to it, and close it " +
            "when you are ready. Scumble then opens here.",
        );
    }, answerMs);
  };
  const dialog = showPrompt(
    "Scumble is open in another tab",
    "Only one tab at a time can have your paintings.",
    [{ title: "Use Here", act: askForTurn, stays: true }],
  );
  return dialog;
}

/** Waits for the lock, which is then held for as long as the page lives. */
export async function becomeOnlyTab(): Promise<void> {
  let dialog: HTMLDialogElement | undefined;
  const timer = setTimeout(() => (dialog = showWaiting()), graceMs);
  await new Promise((granted, failed) => {
    navigator.locks.request(lockName, () => new Promise(granted)).catch(failed);
  });
  clearTimeout(timer);
  dialog?.close();
}

/** Another tab asks for its turn. Reloading gives it that, and leaves this one waiting. */
export function whenWanted(listener: () => void): void {
  channel.onmessage = listener;
}
