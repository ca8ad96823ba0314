// The parts of the site that let it be installed and used offline.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFile, readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { build } from "esbuild";

const web = import.meta.dirname;
const icon = join(web, "../data/desktop/org.scumble.Studio.svg");

/** These are large, and painting needs none. The manual's text and the guide's pictures are kept. */
const onlineOnly = /\.map$|^source\/|^manual\/images\/(?!guide-)|^service-worker\.js$/;

/** @param {string | Buffer} bytes */
function hash(bytes) {
  return `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
}

/**
 * A home screen rounds an icon by itself, so these are filled to their corners.
 * @param {string} site
 */
export async function addIcons(site) {
  await copyFile(icon, join(site, "icon.svg"));
  const input = (await readFile(icon, "utf8")).replace(/<rect [^>]*>/g, "");
  for (const side of ["180", "192", "512"]) {
    const png = join(site, `icon-${side}.png`);
    execFileSync("rsvg-convert", ["-b", "#2b2b33", "-w", side, "-o", png], { input });
  }
}

/**
 * It lists every file of the site, so it comes last.
 * @param {string} site
 */
export async function addServiceWorker(site) {
  const paths = (await readdir(site, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(site, join(entry.parentPath, entry.name)))
    .filter((path) => !onlineOnly.test(path));
  /** @type {Record<string, string>} */
  const hashes = {};
  for (const path of paths.sort()) hashes[path] = hash(await readFile(join(site, path)));
  const files = JSON.stringify(hashes);
  await build({
    entryPoints: [join(web, "src/storage/worker/service-worker.ts")],
    outfile: join(site, "service-worker.js"),
    define: { FILES: files, VERSION: JSON.stringify(hash(files)) },
    bundle: true,
    minify: true,
    logLevel: "warning",
  });
}
