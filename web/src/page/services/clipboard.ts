// The system's clipboard. The engine has one of its own, which also knows where a copy came from
// and holds all its bits, so that is used for as long as the system's has the same picture.
import { engine } from "../core/engine";
import { pageProblem } from "../core/messages";
import { serveRequest } from "../core/requests";

/** What the browser hands over with the keys for Paste serves the request that follows them. */
const PASTE_EVENT_MS = 2000;

let copy: { png: Promise<Blob>; isOffered: boolean } | undefined;
let leftSinceCopy = false;
let pasted: { file: Blob | null; time: number } | undefined;

async function encodeCopy(): Promise<Blob> {
  const bytes = await engine.call("encodeCopy");
  if (!bytes) throw new Error("Nothing was copied.");
  return new Blob([bytes], { type: "image/png" });
}

async function offerCopy(): Promise<void> {
  const own = (copy = { png: encodeCopy(), isOffered: false as boolean });
  leftSinceCopy = false;
  try {
    // Before the picture is ready, while the tap still counts as leave to do so.
    await navigator.clipboard.write([new ClipboardItem({ "image/png": own.png })]);
    own.isOffered = true;
  } catch {
    if ((await own.png.catch(() => null)) && copy === own)
      pageProblem.value = "The browser kept this copy from other apps. It can be pasted here.";
  }
}

async function readPicture(): Promise<Blob | null> {
  const fresh = pasted && performance.now() - pasted.time < PASTE_EVENT_MS ? pasted : undefined;
  pasted = undefined;
  if (fresh) return fresh.file;
  for (const item of await navigator.clipboard.read())
    if (item.types.includes("image/png")) return item.getType("image/png");
  return null;
}

function pixelsOf(image: ImageBitmap): Uint32Array {
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The picture is too large to compare.");
  context.drawImage(image, 0, 0);
  return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
}

/** By their pixels, since a browser encodes again whatever passes through its clipboard. */
async function isSamePicture(a: Blob, b: Promise<Blob>): Promise<boolean> {
  const [first, second] = await Promise.all([createImageBitmap(a), createImageBitmap(await b)]);
  try {
    if (first.width !== second.width || first.height !== second.height) return false;
    const pixels = pixelsOf(second);
    return pixelsOf(first).every((pixel, i) => pixel === pixels[i]);
  } finally {
    first.close();
    second.close();
  }
}

/** Null for the engine's own copy, and no bytes if there is no picture. */
async function whatToPaste(): Promise<Uint8Array | null> {
  const own = copy;
  const onlyHere = own && !own.isOffered;
  if (onlyHere && !leftSinceCopy) return null;
  const picture = await readPicture();
  if (!picture) return onlyHere ? null : new Uint8Array();
  if (own && (await isSamePicture(picture, own.png).catch(() => false))) return null;
  return new Uint8Array(await picture.arrayBuffer());
}

async function paste(): Promise<void> {
  try {
    engine.post("paste", await whatToPaste());
  } catch {
    if (copy) engine.post("paste", null);
    else pageProblem.value = "The browser did not let Scumble read the clipboard.";
  }
}

export function serveClipboard(): void {
  serveRequest("offer-copy", offerCopy);
  serveRequest("paste", paste);
  addEventListener("blur", () => (leftSinceCopy = true));
  addEventListener("paste", ({ clipboardData }) => {
    pasted = { file: clipboardData?.files[0] ?? null, time: performance.now() };
  });
}
