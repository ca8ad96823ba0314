// MyPaint's brush files, which are no part of the module. They arrive while that is being compiled,
// as one small download, and stay out of the heap until a brush is used.
import type { FileSystem } from "./module";

/** The files' texts by their paths. Without them the studio still has its own brushes. */
export async function fetchBrushes(): Promise<Record<string, string>> {
  try {
    const response = await fetch(new URL("mypaint-brushes.json", import.meta.url));
    return (await response.json()) as Record<string, string>;
  } catch (error) {
    console.warn("MyPaint's brushes could not be loaded.", error);
    return {};
  }
}

export function installBrushes(fs: FileSystem, brushes: Record<string, string>): void {
  const encoder = new TextEncoder();
  for (const [path, text] of Object.entries(brushes)) {
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, encoder.encode(text));
  }
}
