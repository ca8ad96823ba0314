// Makes the static site in build-web/site, from public/, src/ and the engine. tools/web runs it.
import { execFileSync } from "node:child_process";
import { cp, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { writeBrushes } from "./brushes.js";
import { addIcons, addServiceWorker } from "./installable.js";
import { writeLicences } from "./licences.js";

const web = import.meta.dirname;
const output = join(web, "../build-web");
const site = join(output, "site");

await rm(site, { recursive: true, force: true });
await cp(join(web, "public"), site, { recursive: true });
for (const name of ["engine.js", "engine.wasm"])
  await cp(join(output, "engine/web/engine", name), join(site, name));

const version = /version: '(.*)'/.exec(await readFile(join(web, "../meson.build"), "utf8"))?.[1];

const { metafile } = await build({
  absWorkingDir: web,
  entryPoints: {
    page: "src/page/main.tsx",
    worker: "src/worker/main.ts",
    services: "src/services/main.ts",
    "storage-worker": "src/storage/worker/main.ts",
  },
  outdir: site,
  bundle: true,
  format: "esm",
  target: ["safari16.4", "chrome111", "firefox114"],
  jsx: "automatic",
  jsxImportSource: "preact",
  loader: { ".svg": "text" },
  define: { VERSION: JSON.stringify(version) },
  minify: true,
  sourcemap: "linked",
  logLevel: "warning",
  metafile: true,
});

execFileSync(join(web, "../tools/build-manual"), [join(site, "manual")]);
await addIcons(site);
await writeBrushes(site);
await writeLicences(site, Object.keys(metafile.inputs));
await addServiceWorker(site);
