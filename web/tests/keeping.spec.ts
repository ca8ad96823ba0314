// No work is lost, whatever happens to the tab, the storage or the site.
import { expect, type Page } from "@playwright/test";
import { penStroke, run, settle, visit } from "./rig";
import {
  activate,
  cards,
  described,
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

async function pathOf(page: Page): Promise<string> {
  return (JSON.parse(await described(page, "painting")) as { path: string }).path;
}

test("50 killed tabs each reopen at a real state, with all that was acknowledged", async ({
  profile,
  site,
}) => {
  test.setTimeout(900_000);
  let page = await startPainting(profile, site);
  const path = await pathOf(page);
  await hide(page);
  let strokes = 3;
  let unacknowledgedKept = 0;
  for (let round = 0; round < 50; round++) {
    const acknowledged = await hashOf(page);
    let allowed = [acknowledged];
    for (let i = 0; i <= round % 3; i++) {
      await run(page, strokeNumber(++strokes));
      allowed.push(await hashOf(page));
    }
    if (round % 5 === 0) {
      expect(await hide(page)).toBe(true);
      allowed = allowed.slice(-1);
    } else {
      // From within the commit to within the merge that follows it.
      await page.waitForTimeout((round * round * 7) % 700);
    }
    await kill(page);

    page = await openTab(profile, site);
    expect(await pathOf(page)).toBe(path);
    const found = await hashOf(page);
    expect(allowed).toContain(found);
    if (round % 5 !== 0 && found !== acknowledged) unacknowledgedKept++;
  }
  expect(unacknowledgedKept).toBeGreaterThan(0);
  await run(page, { op: "check", path });
  const last = await hashOf(page);
  await run(page, { op: "undo" });
  expect(await hashOf(page)).not.toBe(last);
});

test("a stroke outlives a tab that is killed within a second", async ({ profile, site }) => {
  test.skip(!process.env["SCUMBLE_TIMED"], "It needs a quiet machine: set SCUMBLE_TIMED");
  let page = await startPainting(profile, site);
  for (const [round, delay] of [1000, 1000, 500, 250, 100, 50].entries()) {
    await run(page, strokeNumber(10 + round));
    const waited = page.waitForTimeout(delay);
    const painted = await hashOf(page);
    await waited;
    await kill(page);
    page = await openTab(profile, site);
    const isKept = (await hashOf(page)) === painted;
    console.log(`Killed after ${delay} ms: the stroke is ${isKept ? "kept" : "lost"}`);
    expect(isKept || delay < 1000).toBe(true);
  }
});

test("hiding the page saves a pen's stroke and the settings", async ({ profile, site }) => {
  let page = await startPainting(profile, site);
  const before = await hashOf(page);
  await penStroke(page, [
    [330, 300],
    [400, 320],
    [470, 300],
  ]);
  const painted = await hashOf(page);
  expect(painted).not.toBe(before);
  await page.evaluate(() => scumble.engine.call("keep", "favourite", "teal"));
  await hide(page);
  await kill(page);

  page = await openTab(profile, site);
  expect(await hashOf(page)).toBe(painted);
  expect(await page.evaluate("scumble.engine.call('recall', 'favourite')")).toBe("teal");
});

test("a second tab waits, and takes over only when asked to", async ({ profile, site }) => {
  const first = await startPainting(profile, site);
  const second = await profile.newPage();
  await second.goto(site);
  await expect(second.getByRole("dialog")).toContainText("open in another tab");
  expect(second.workers()).toEqual([]);

  await run(first, strokeNumber(4));
  const painted = await hashOf(first);
  await second.getByRole("button", { name: "Use Here" }).click();
  await settle(second);
  expect(await hashOf(second)).toBe(painted);
  await expect(first.getByRole("dialog")).toContainText("open in another tab");

  await run(second, strokeNumber(5));
  const more = await hashOf(second);
  await hide(second);
  await second.close();
  await settle(first);
  expect(await hashOf(first)).toBe(more);
});

test("with storage full the work stays, can be taken out, and is saved once there is room", async ({
  profile,
  site,
}) => {
  let page = await startPainting(profile, site);
  await hide(page);
  const session = await profile.newCDPSession(page);
  const origin = new URL(site).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // Chromium sets room aside for an open file, so this takes more than that.
  await run(page, { op: "layer.fill", color: "#808080" });
  for (let i = 0; i < 8; i++) await run(page, { op: "adjust.noise", amount: 0.5 });
  const painted = await hashOf(page);
  expect(await hide(page)).toBe(false);
  await expect.poll(() => described(page, "save-warning")).toMatch(/full|No space/);

  const second = await profile.newPage();
  await second.goto(site);
  await second.getByRole("button", { name: "Use Here" }).click();
  await expect(second.getByRole("dialog")).toContainText("not saved yet");
  await second.close();

  expect(desktopHash(await download(page, () => activate(page, "save-elsewhere")))).toBe(painted);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await expect.poll(() => described(page, "save-warning")).toBe("null");
  await kill(page);
  page = await openTab(profile, site);
  expect(await hashOf(page)).toBe(painted);
});

test("with storage full, the trash can still be used to make room", async ({ profile, site }) => {
  const page = await startPainting(profile, site);
  await activate(page, "gallery");
  const session = await profile.newCDPSession(page);
  const origin = new URL(site).origin;
  const usage = async () => (await session.send("Storage.getUsageAndQuota", { origin })).usage;
  await untilOffline(page);
  const before = await usage();
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await send(page, "gallery", "choose", `${gallery}/Untitled 2.scumble`);
  await send(page, "gallery", "trash", true);
  await send(page, "gallery", "show-trash", true);
  await send(page, "trash", "empty", true);
  await send(page, "question", "empty", true);
  expect(await cards(page)).toHaveLength(1);
  await expect.poll(usage).toBeLessThan(before - 50_000);
});

test("saving goes on after the browser has closed every handle", async ({ profile, makeHost }) => {
  const host = await makeHost();
  await host.prepend(
    "storage-worker.js",
    `{
      const { createSyncAccessHandle } = FileSystemFileHandle.prototype;
      self.handles = [];
      FileSystemFileHandle.prototype.createSyncAccessHandle = async function () {
        return handles[handles.push(await createSyncAccessHandle.call(this)) - 1];
      };
    }`,
  );
  let page = await startPainting(profile, host.address);
  await hide(page);
  const worker = page.workers().find((each) => each.url().endsWith("storage-worker.js"));
  expect(await worker?.evaluate("handles.map((each) => each.close()).length")).toBeGreaterThan(2);
  await run(page, strokeNumber(4));
  const painted = await hashOf(page);
  expect(await hide(page)).toBe(true);
  await kill(page);
  page = await openTab(profile, host.address);
  expect(await hashOf(page)).toBe(painted);
});

const noPrivateFiles = `navigator.storage.getDirectory = async () => {
  throw new DOMException("", "UnknownError");
};`;

test("a private window warns, outlives a killed tab, and backs up", async ({
  profile,
  makeHost,
}) => {
  const host = await makeHost();
  // Older Firefox, whose private windows are like this, also has no waitAsync.
  await host.prepend("storage-worker.js", `${noPrivateFiles} delete Atomics.waitAsync;`);
  let page = await startPainting(profile, host.address);
  expect(await described(page, "storage-advice")).toContain("private window");
  const painted = await hashOf(page);
  await hide(page);
  await kill(page);

  page = await openTab(profile, host.address);
  expect(await hashOf(page)).toBe(painted);
  const copy = await download(page, () => send(page, "storage-advice", "back-up", true));
  expect(desktopHash(copy)).toBe(painted);
});

test("with no storage at all, painting works and leaving is questioned", async ({
  profile,
  makeHost,
}) => {
  const host = await makeHost();
  await host.prepend("storage-worker.js", `${noPrivateFiles} delete IDBFactory.prototype.open;`);
  const page = await startPainting(profile, host.address);
  const painted = await hashOf(page);
  expect(desktopHash(await download(page, () => activate(page, "save-elsewhere")))).toBe(painted);
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});

test("storage that fails for once shows no empty gallery in its place", async ({
  profile,
  makeHost,
}) => {
  const host = await makeHost();
  const page = await startPainting(profile, host.address);
  await untilOffline(page);
  await host.prepend("storage-worker.js", noPrivateFiles);
  await untilUpdateWaits(page);
  await page.reload();
  await expect(page.getByText("your paintings were left as they are")).toBeVisible();
});

test("paintings come back when the list of names is destroyed", async ({ profile, site }) => {
  const page = await startPainting(profile, site);
  const painted = await hashOf(page);
  await activate(page, "gallery");
  await page.goto(`${site}manifest.webmanifest`);
  await expect(async () => {
    await page.evaluate(async () => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("scumble");
      for (const name of ["names-0", "names-1"])
        await (await (await folder.getFileHandle(name)).createWritable()).close();
    });
  }).toPass();
  await visit(page, site);
  const [latest] = await cards(page);
  expect(latest?.title).toMatch(/^Recovered/);
  await send(page, "gallery", "open", (latest as { path?: string }).path);
  expect(await hashOf(page)).toBe(painted);
});

/** Until the service worker has every file that it lists. */
async function untilOffline(page: Page): Promise<void> {
  await expect
    .poll(() =>
      page.evaluate(async () => {
        const script = await (await fetch("service-worker.js")).text();
        const paths = [...script.matchAll(/"?([^"{,]+)"?:"sha256-/g)].map(([, path = ""]) => path);
        const kept = await Promise.all(
          paths.map((path) => caches.match(path === "index.html" ? "./" : path)),
        );
        return paths.length > 0 && kept.every(Boolean);
      }),
    )
    .toBe(true);
}

async function untilUpdateWaits(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null))
    .toBe(true);
}

test("an update waits for the next start, and painting goes on meanwhile", async ({
  profile,
  makeHost,
}) => {
  const host = await makeHost();
  const page = await startPainting(profile, host.address);
  await untilOffline(page);
  await host.prepend("page.js", "globalThis.isUpdated = true;");
  await host.prepend("engine.js", "throw new Error('A thread has another version');");
  await untilUpdateWaits(page);

  const second = await profile.newPage();
  await second.goto(host.address);
  await expect(second.getByRole("dialog")).toContainText("open in another tab");
  await second.close();
  await run(page, strokeNumber(4));
  const painted = await hashOf(page);
  expect(await page.evaluate("fetch('engine.js').then((file) => file.text())")).not.toContain(
    "another version",
  );

  await host.prepend("engine.js", "if (false) ");
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const before = registration.waiting;
    await registration.update();
    while (registration.waiting === before) await new Promise((resume) => setTimeout(resume, 20));
  });
  await hide(page);
  await page.reload();
  await page.waitForFunction("globalThis.isUpdated");
  await settle(page);
  expect(await hashOf(page)).toBe(painted);
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
});

test("from a sub-folder of a host with no headers, it installs and then needs no host", async ({
  profile,
  makeHost,
}) => {
  const host = await makeHost({ base: "/someone/scumble/", isolated: false });
  const elsewhere: string[] = [];
  profile.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(host.address)
    )
      elsewhere.push(request.url());
  });
  let page = await startPainting(profile, host.address);
  const session = await profile.newCDPSession(page);
  expect((await session.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  const painted = await hashOf(page);
  await untilOffline(page);
  await hide(page);
  await page.close();

  host.close();
  page = await openTab(profile, host.address);
  expect(await hashOf(page)).toBe(painted);
  await run(page, strokeNumber(4));
  expect(await hashOf(page)).not.toBe(painted);
  expect(elsewhere).toEqual([]);
});
