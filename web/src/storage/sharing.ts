// The browser's ways in and out for files. Each needs a recent tap, and asks for one if it has none.
import { showPrompt } from "./prompt";

/** The share sheet offers Save Image or Save Video only for a type that it knows. */
const mediaTypes: Record<string, string> = {
  gif: "image/gif",
  jpeg: "image/jpeg",
  jpg: "image/jpeg",
  mp4: "video/mp4",
  pdf: "application/pdf",
  png: "image/png",
  tif: "image/tiff",
  tiff: "image/tiff",
  webp: "image/webp",
  zip: "application/zip",
};

/** How long the browser is given to read a file that it has been handed. */
export const readingMs = 10 * 60_000;

function afterTap<T>(heading: string, verb: string, act: () => Promise<T>, otherwise: T) {
  return new Promise<T>((resolve) => {
    showPrompt(heading, "", [
      { title: "Cancel", act: () => resolve(otherwise) },
      { title: verb, act: () => resolve(act()) },
    ]);
  });
}

/** It gives no `accept`, with which iPadOS greys out every extension that it does not know. */
export function chooseFiles(title: string, multiple: boolean): Promise<File[]> {
  const choose = () =>
    new Promise<File[]>((resolve) => {
      const input = document.createElement("input");
      Object.assign(input, { type: "file", multiple, hidden: true });
      input.onchange = input.oncancel = () => {
        resolve([...(input.files ?? [])]);
        input.remove();
      };
      /* Safari loses the choice of an input that is not in the document. */
      document.body.append(input);
      input.click();
    });
  return navigator.userActivation.isActive ? choose() : afterTap(title, "Choose…", choose, []);
}

function download(file: File): true {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), readingMs);
  return true;
}

async function share(file: File): Promise<boolean> {
  try {
    /* With a title or a text as well, iPadOS saves those in place of the file. */
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    /* Chromium says that it can share any file, and then refuses most types. */
    return error instanceof Error && error.name === "AbortError" ? false : download(file);
  }
}

/** Through the share sheet on a tablet or phone, and otherwise as a download. False if cancelled. */
export async function giveFile(name: string, blob: Blob): Promise<boolean> {
  const extension = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  const file = new File([blob], name, {
    type: mediaTypes[extension] ?? "application/octet-stream",
  });
  const isHandheld = matchMedia("(any-pointer: coarse)").matches;
  const hasSheet = isHandheld && typeof navigator.canShare === "function";
  if (!hasSheet || !navigator.canShare({ files: [file] })) return download(file);
  if (navigator.userActivation.isActive) return share(file);
  return afterTap(`“${name}” is ready`, "Save or Share…", () => share(file), false);
}
