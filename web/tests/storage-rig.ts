// A browser with a profile on the disk, as a painter has, and ways to treat it badly.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type BrowserContext, chromium, expect, type Page } from "@playwright/test";
import { addServiceWorker } from "../installable.js";
import { serve, site } from "../serve.js";
import type { Json, JsonObject } from "../src/protocol";
import { chromiumOptions } from "./chromium";
import { run, settle, test as base, visit } from "./rig";

export const gallery = "/storage/data/scumble/gallery";

/** A copy of the site on a host of its own. */
export interface Host {
  address: string;
  /** Publishes a new version, in which a file starts with this text. */
  prepend(name: string, text: string): Promise<void>;
  close(): void;
}

interface Fixtures {
  profile: BrowserContext;
  makeHost: (options?: { base?: string; isolated?: boolean }) => Promise<Host>;
}

/* eslint-disable no-empty-pattern -- Playwright reads the pattern */
export const test = base.extend<Fixtures>({
  profile: async ({}, use, info) => {
    const profile = await chromium.launchPersistentContext(info.outputPath("profile"), {
      ...chromiumOptions(),
      viewport: { width: 800, height: 600 },
    });
    const errors: Error[] = [];
    profile.on("weberror", (error) => errors.push(error.error()));
    await profile.addInitScript(recordPanels);
    await use(profile);
    await profile.close();
    expect(errors).toEqual([]);
  },
  makeHost: async ({}, use, info) => {
    const hosts: Host[] = [];
    await use(async (options) => {
      const folder = info.outputPath(`site-${hosts.length}`);
      await cp(site, folder, { recursive: true, filter: (path) => !path.endsWith("/source") });
      const host = {
        ...(await serve({ folder, ...options })),
        async prepend(name: string, text: string) {
          await writeFile(join(folder, name), text + (await readFile(join(folder, name), "utf8")));
          await addServiceWorker(folder);
        },
      };
      hosts.push(host);
      return host;
    });
    for (const host of hosts) host.close();
  },
});
/* eslint-enable no-empty-pattern */

declare global {
  var panels: Record<string, JsonObject | null>;
}

/** In the page: keeps the latest description of each panel. */
function recordPanels(): void {
  const described: typeof panels = (globalThis.panels = {});
  const setter = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(this: Worker, listener: unknown) {
      setter?.set?.call(this, listener);
      this.addEventListener(
        "message",
        (event: MessageEvent<{ name?: string; args: [string, null] }>) => {
          if (event.data.name === "panel") described[event.data.args[0]] = event.data.args[1];
        },
      );
    },
  });
}

/** A panel's description as text, or "null" if it is closed. */
export function described(page: Page, name: string): Promise<string> {
  return page.evaluate((panel) => JSON.stringify(panels[panel] ?? null), name);
}

export async function send(page: Page, panel: string, name: string, value: Json = null) {
  const reply = await page.evaluate(
    async (text) => {
      const args = JSON.parse(text) as [string, string, null];
      return JSON.stringify(await scumble.engine.call("send", ...args));
    },
    JSON.stringify([panel, name, value]),
  );
  await settle(page);
  return JSON.parse(reply) as unknown;
}

export async function activate(page: Page, action: string): Promise<void> {
  await page.evaluate((name) => scumble.engine.call("activate", name), action);
  await settle(page);
}

export async function cards(page: Page): Promise<{ title: string; warning?: string }[]> {
  // A card's file is read once it has been asked for.
  await send(page, "gallery", "rows", { first: 0, count: 99 });
  return (await send(page, "gallery", "rows", { first: 0, count: 99 })) as never;
}

export async function openTab(profile: BrowserContext, address: string): Promise<Page> {
  const page = await profile.newPage();
  await visit(page, address);
  return page;
}

/** A small painting, with a few strokes. */
export async function startPainting(profile: BrowserContext, address: string): Promise<Page> {
  const page = await openTab(profile, address);
  await run(page, { op: "new", width: 512, height: 384 });
  for (const number of [1, 2, 3]) await run(page, strokeNumber(number));
  return page;
}

/** No two are alike. */
export function strokeNumber(number: number): JsonObject {
  const at = (step: number, size: number) => (number * step) % size;
  return {
    op: "stroke",
    color: `#${(0x100000 + at(0x3779b1, 0xefffff)).toString(16)}`,
    radius: 24,
    points: [
      [0, at(37, 512), at(91, 384), 1],
      [0.2, at(211, 512), at(53, 384), 1],
      [0.4, at(129, 512), at(177, 384), 1],
    ],
  };
}

export async function hashOf(page: Page): Promise<string> {
  return (await run(page, { op: "hash" }))["hash"] as string;
}

/** As when the painter goes to another app. It gives whether all was saved. */
export function hide(page: Page): Promise<boolean> {
  return page.evaluate(
    () =>
      new Promise<boolean>((resolve) => {
        scumble.engine.on("request", (_, request) => {
          if (request["op"] === "suspended") resolve(request["saved"] === true);
        });
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        Reflect.deleteProperty(document, "hidden");
      }),
  );
}

/** Ends the tab's process, with no warning to the page. */
export async function kill(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent("crash");
  session.send("Page.crash").catch(() => undefined);
  await crashed;
  await page.close();
}

/** Gives where the download that `start` leads to has been saved. */
export async function download(page: Page, start: () => Promise<unknown>): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), start()]);
  const path = test.info().outputPath("downloads", file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export async function chooseFile(page: Page, path: string, start: () => Promise<unknown>) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), start()]);
  await chooser.setFiles(path);
}

/** The native build's command line, which SCUMBLE may name. */
export function desktop(...commands: JsonObject[]): JsonObject[] {
  const program = process.env["SCUMBLE"] ?? join(import.meta.dirname, "../../build/scumble");
  if (!existsSync(program)) throw new Error(`These tests need the desktop build, ${program}`);
  const input = commands.map((command) => JSON.stringify(command)).join("\n");
  const replies = execFileSync(program, ["run", "-"], { input, encoding: "utf8" });
  return replies
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as JsonObject);
}

export function desktopHash(path: string): unknown {
  return desktop({ op: "open", path }, { op: "check", path }, { op: "hash" })[2]?.["hash"];
}
