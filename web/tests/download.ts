import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { site } from "../serve.js";

/** The bytes, as gzip, of all the app but its manual: more than a first stroke needs. */
export async function downloadSize(): Promise<number> {
  let size = 0;
  for (const entry of await readdir(site, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const isReading = ["source", "manual"].some((folder) => path.startsWith(join(site, folder)));
    if (entry.isFile() && !path.endsWith(".map") && !isReading)
      size += gzipSync(await readFile(path)).length;
  }
  return size;
}
