// Packs the system's MyPaint brushes for src/worker/brushes.ts, under the paths that they have here.
import { execFileSync } from "node:child_process";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** @param {string} site */
export async function writeBrushes(site) {
  const question = ["--variable=brushesdir", "mypaint-brushes-2.0"];
  const folder = execFileSync("pkg-config", question, { encoding: "utf8" }).trim();
  const names = (await readdir(folder, { recursive: true })).filter((name) =>
    name.endsWith(".myb"),
  );
  /** @type {Record<string, string>} */
  const texts = {};
  for (const path of names.sort().map((name) => join(folder, name)))
    texts[path] = (await readFile(path, "utf8")).replace(/^ +/gm, "");
  await writeFile(join(site, "mypaint-brushes.json"), JSON.stringify(texts));
}
