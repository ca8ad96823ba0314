// Files on their way in and out, judged by the desktop build and by Python's ZIP reader.
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { expect, type Page } from "@playwright/test";
import { run, settle } from "./rig";
import {
  activate,
  cards,
  chooseFile,
  described,
  desktop,
  desktopHash,
  download,
  gallery,
  hashOf,
  hide,
  kill,
  openTab,
  send,
  startPainting,
  strokeNumber,
  test,
} from "./storage-rig";

function python(script: string, ...args: string[]): string {
  return execFileSync("python3", ["-c", `import sys, zipfile\n${script}`, ...args], {
    encoding: "utf8",
  });
}

/** It checks every CRC, and unpacks beside the file. */
function unzip(path: string): string[] {
  const script = `archive = zipfile.ZipFile(sys.argv[1])
archive.extractall(sys.argv[1] + ".out")
print("\\n".join(sorted(archive.namelist())))`;
  return python(script, path).trim().split("\n");
}

async function useCard(page: Page, title: string, item: string): Promise<void> {
  await send(page, "gallery", "choose", `${gallery}/${title}.scumble`);
  await send(page, "gallery", item, true);
}

async function drop(page: Page, path: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
}

async function titles(page: Page): Promise<string[]> {
  return (await cards(page)).map(({ title }) => title).sort();
}

test("a painting goes from the desktop to the browser and back, with its history", async ({
  profile,
  site,
}) => {
  const path = test.info().outputPath("Poires à l’eau.scumble");
  const [, , first, , second] = desktop(
    { op: "new", width: 512, height: 384 },
    ...[strokeNumber(1), { op: "hash" }, strokeNumber(2), { op: "hash" }],
    { op: "save", path },
  ).map((reply) => reply["hash"]);

  const page = await openTab(profile, site);
  await chooseFile(page, path, () => activate(page, "open"));
  await expect.poll(() => described(page, "painting")).toContain(`${gallery}/Poires à l’eau`);
  expect(await hashOf(page)).toBe(second);
  await run(page, { op: "undo" });
  expect(await hashOf(page)).toBe(first);
  await run(page, strokeNumber(3));
  const third = await hashOf(page);

  await activate(page, "gallery");
  expect((await cards(page))[0]?.warning).toBe("No backup");
  const back = await download(page, () => useCard(page, "Poires à l’eau", "back-up"));
  expect(basename(back)).toBe(basename(path));
  expect(desktopHash(back)).toBe(third);
  expect(desktop({ op: "open", path: back }, { op: "undo" }, { op: "hash" })[2]?.["hash"]).toBe(
    first,
  );
  await expect.poll(async () => (await cards(page))[0]?.warning).toBeUndefined();
});

test("the gallery and palettes are backed up as one ZIP, and restored elsewhere", async ({
  profile,
  site,
  makeHost,
}) => {
  const page = await startPainting(profile, site);
  const painted = await hashOf(page);
  const palette = test.info().outputPath("Sea.gpl");
  await writeFile(palette, "GIMP Palette\nName: Sea\n0 80 160 Deep\n");
  await drop(page, palette);
  await expect.poll(() => described(page, "problem")).toContain("Added the palette");
  await activate(page, "gallery");
  const backup = await download(page, () => send(page, "gallery", "back-up-all", true));
  const names = unzip(backup);
  expect(names).toEqual(expect.arrayContaining(["gallery/Untitled 2.scumble", "palettes/Sea.gpl"]));
  expect(desktopHash(`${backup}.out/gallery/Untitled 2.scumble`)).toBe(painted);

  const other = await openTab(profile, (await makeHost()).address);
  await activate(other, "gallery");
  await chooseFile(other, backup, () => send(other, "gallery", "restore", true));
  await expect.poll(() => described(other, "problem")).toContain("Restored");
  const again = await download(other, () => send(other, "gallery", "back-up-all", true));
  expect(unzip(again)).toEqual(names);
  await send(other, "gallery", "open", `${gallery}/Untitled 2.scumble`);
  expect(await hashOf(other)).toBe(painted);
});

test("a backup that was packed again is restored, and its stray names are not", async ({
  profile,
  site,
}) => {
  const path = test.info().outputPath("Plums.scumble");
  desktop({ op: "new", width: 64, height: 64 }, strokeNumber(1), { op: "save", path });
  python(
    `with zipfile.ZipFile(sys.argv[1] + ".zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for name in ["Mine/Plums.scumble", "../Stray.scumble", "__MACOSX/._Plums.scumble"]:
        archive.writestr(name, open(sys.argv[1], "rb").read())`,
    path,
  );
  const page = await openTab(profile, site);
  await activate(page, "gallery");
  await drop(page, `${path}.zip`);
  await expect.poll(() => titles(page)).toEqual(["Plums", "Untitled"]);
});

test("a dropped picture becomes a layer, and the layers leave as one ZIP", async ({
  profile,
  site,
}) => {
  const picture = test.info().outputPath("Patch.png");
  desktop(
    { op: "new", width: 8, height: 8, background: "#ff0000" },
    { op: "export", path: picture },
  );
  const page = await startPainting(profile, site);
  const before = await hashOf(page);
  await drop(page, picture);
  await expect.poll(() => hashOf(page)).not.toBe(before);

  const zip = await download(page, () => activate(page, "export-layers"));
  expect(basename(zip)).toBe("Untitled 2.zip");
  const names = unzip(zip).filter((name) => name.endsWith(".png"));
  expect(names).toHaveLength(2);
  for (const name of names) expect(await readFile(`${zip}.out/${name}`, "latin1")).toMatch(/^.PNG/);
});

test("an animation's frames leave as one ZIP", async ({ profile, site }) => {
  const page = await startPainting(profile, site);
  await run(page, { op: "layer.add" });
  await activate(page, "export-animation");
  await send(page, "export-animation", "format", "png");
  const zip = await download(page, () => send(page, "export-animation", "export", true));
  expect(unzip(zip).filter((name) => name.endsWith(".png"))).toEqual([
    "Untitled 2/Untitled 2-0001.png",
    "Untitled 2/Untitled 2-0002.png",
  ]);
});

test("a copy with its history is whole, though painting goes on as it is made", async ({
  profile,
  site,
}) => {
  const page = await startPainting(profile, site);
  await run(page, { op: "layer.fill", color: "#808080" });
  for (let seed = 0; seed < 8; seed++) await run(page, { op: "adjust.noise", seed });
  const states = [await hashOf(page)];
  await activate(page, "share");
  await send(page, "share", "history", true);
  const progress = { isDone: false };
  const copying = download(page, () => send(page, "share", "export", true));
  const stop = () => (progress.isDone = true);
  copying.then(stop, stop);
  while (!progress.isDone) {
    await run(page, strokeNumber(states.length));
    states.push(await hashOf(page));
    // Long enough for the log to be merged into the file that is being read.
    await page.waitForTimeout(700);
  }
  expect(states).toContain(desktopHash(await copying));
  expect(await hide(page)).toBe(true);
});

test("a tablet gets the share sheet, after a fresh tap if it needs one", async ({
  profile,
  site,
}) => {
  await profile.addInitScript(`
    const matches = matchMedia;
    matchMedia = (query) => (query.includes("any-pointer") ? { matches: true } : matches(query));
    Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
    navigator.canShare = () => true;
    globalThis.offers = [];
    navigator.share = async ({ files }) => {
      if (offers.push(files[0].name) === 1) throw new DOMException("", "AbortError");
    };`);
  const page = await openTab(profile, site);
  await activate(page, "gallery");
  for (const warning of ["No backup", undefined]) {
    await useCard(page, "Untitled", "back-up");
    await page.getByRole("button", { name: "Save or Share…" }).click();
    await settle(page);
    expect((await cards(page))[0]?.warning).toBe(warning);
  }
  expect(await page.evaluate("offers")).toEqual(["Untitled.scumble", "Untitled.scumble"]);
});

test("the trash keeps a painting past a killed tab", async ({ profile, site }) => {
  let page = await startPainting(profile, site);
  const painted = await hashOf(page);
  await activate(page, "gallery");
  await useCard(page, "Untitled 2", "trash");
  expect(await titles(page)).toEqual(["Untitled"]);
  await kill(page);

  page = await openTab(profile, site);
  await send(page, "gallery", "show-trash", true);
  await send(page, "trash", "put-back", true);
  await send(page, "gallery", "open", `${gallery}/Untitled 2.scumble`);
  expect(await hashOf(page)).toBe(painted);
});
