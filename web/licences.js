// The site's page of licences, and the sources that the LGPL asks to have beside it.
import { execFileSync } from "node:child_process";
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";

const top = join(import.meta.dirname, "..");
const toolchain = join(top, "build-web/toolchain");
const underLgpl = ["glib2.0", "libplist"];
const neededToBuild =
  "LICENSE meson.build meson_options.txt bench data debian include src tests tools web";

/** @typedef {{ title: string, text: string }} Notice */

/** @param {string} text */
const escape = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @type {(title: string, path: string) => Promise<Notice>} */
const notice = async (title, path) => ({ title, text: await readFile(path, "utf8") });

/** @param {string[]} sources */
async function libraryNotices(sources) {
  const folder = join(toolchain, "licences");
  return Promise.all(
    (await readdir(folder)).map((file) => {
      const name = basename(file, ".txt");
      const described = sources.find(
        (each) => each.startsWith(`${name}_`) && each.endsWith(".dsc"),
      );
      return notice(basename(described ?? name, ".dsc").replace("_", " "), join(folder, file));
    }),
  );
}

/** @param {string[]} bundled the paths of the files in the site's scripts */
async function packageNotices(bundled) {
  const folders = bundled.map(
    (path) => /^(?=node_modules).*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0],
  );
  return Promise.all(
    [...new Set(folders)]
      .filter((folder) => folder !== undefined)
      .map(async (folder) => {
        const home = join(import.meta.dirname, folder);
        const file = (await readdir(home)).find((name) => /^licen[cs]e/i.test(name));
        const name = folder.replace(/.*node_modules\//, "");
        if (!file) throw new Error(`The package ${name} has no licence file.`);
        return notice(name, join(home, file));
      }),
  );
}

/**
 * Debian's notices only point to the common licences.
 * @param {Notice[]} notices
 */
async function commonNotices(notices) {
  const folder = "/usr/share/common-licenses";
  const named = (await readdir(folder)).filter((name) =>
    notices.some(({ text }) => text.includes(`${folder}/${name}`)),
  );
  return Promise.all(named.map((name) => notice(name, join(folder, name))));
}

/** @type {(notices: Notice[], sources: string[]) => string} */
const page = (notices, sources) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Scumble's licences and source code</title>
<style>
  :root { color-scheme: light dark; font: 1rem/1.5 system-ui; max-width: 48rem; margin: auto; padding: 1rem }
  summary { padding: 0.6rem 0; cursor: pointer }
  pre { white-space: pre-wrap; font-size: 0.8rem }
  a, pre { overflow-wrap: anywhere }
</style>
<h1>Licences and source code</h1>
<p>Scumble is free software under the MIT licence. Its engine includes GLib and libplist, which are under the
GNU Lesser General Public License, version 2.1 or later. It is based in part on the work of the Independent JPEG Group.
<h2>Source code</h2>
<ul>${sources.map((name) => `<li><a href="source/${escape(name)}">${escape(name)}</a>`).join("\n")}</ul>
<p>The source of each script, with the npm packages in it, is in the <code>.map</code> file beside it.
<p>The other libraries are Debian's source packages, in the versions below. GLib and ISA-L are changed as they are built, by the
two <code>.sed</code> files in <code>web/libraries</code>.
<p>To run Scumble with your own version of a library, unpack Scumble's source on Debian. Unpack the library's into a folder
of your own with <code>dpkg-source -x glib2.0_*.dsc FOLDER/glib2.0</code>, change it, and run
<code>SCUMBLE_WEB_SOURCES=FOLDER tools/web</code>.
<h2>Licences</h2>
${notices.map(({ title, text }) => `<details><summary>${escape(title)}</summary><pre>${escape(text)}</pre></details>`).join("\n")}
</html>
`;

/** @type {(site: string, bundled: string[]) => Promise<void>} */
export async function writeLicences(site, bundled) {
  const sources = await readdir(join(toolchain, "sources"));
  const shipped = sources.filter((name) => underLgpl.some((each) => name.startsWith(`${each}_`)));
  await mkdir(join(site, "source"));
  for (const name of shipped)
    await cp(join(toolchain, "sources", name), join(site, "source", name));
  execFileSync("tar", [
    ...["-czf", join(site, "source/scumble.tar.gz"), "-C", top, "--transform=s,^,scumble/,S"],
    ...["--exclude=node_modules", "--exclude=*.tsbuildinfo", "--owner=0", "--group=0"],
    ...neededToBuild.split(" "),
  ]);

  const notices = [
    await notice("Scumble", join(top, "LICENSE")),
    ...(await libraryNotices(sources)),
    await notice("MyPaint's brushes", "/usr/share/doc/mypaint-brushes/copyright"),
    ...(await packageNotices(bundled)),
  ];
  notices.push(...(await commonNotices(notices)));
  await writeFile(join(site, "licences.html"), page(notices, ["scumble.tar.gz", ...shipped]));
}
