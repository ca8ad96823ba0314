import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { site } from "../serve.js";

/** The bytes, as gzip, of all that the app could ask for: more than a first stroke needs. */
export async function downloadSize(): Promise<number> {
  let size = 0;
  for (const entry of await readdir(site, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && !path.endsWith(".map") && !path.startsWith(join(site, "source")))
      size += gzipSync(await readFile(path)).length;
  }
  return size;
}
