// What the studio asks of the platform about files, and files that are dropped on the window.
import type { Remote } from "comlink";
import type { Engine } from "../client";
import type { JsonObject } from "../protocol";
import { isWithin, nameOf, temporaryFolder } from "./places";
import { showPrompt } from "./prompt";
import { chooseFiles, giveFile, readingMs } from "./sharing";
import type { StorageWorker } from "./worker/api";

type Storage = Remote<StorageWorker>;

interface Choosing {
  kind: "open" | "open-several" | "save" | "folder";
  title: string;
  name: string | null;
}

interface HandingOver {
  paths: string[];
  name: string | null;
}

function report(error: unknown): null {
  const reason = error instanceof Error ? error.message : String(error);
  showPrompt("That file could not be used", reason, [{ title: "Close" }]);
  return null;
}

function receive(storage: Storage, files: File[]): Promise<string[]> {
  return Promise.all(files.map((file) => storage.receive(file)));
}

/** What is to be saved goes to a folder of its own, and the painter says where once it is made. */
async function choose(storage: Storage, { kind, title, name }: Choosing): Promise<string[]> {
  if (kind === "open" || kind === "open-several")
    return receive(storage, await chooseFiles(title, kind === "open-several"));
  const folder = await storage.makeTemporaryFolder();
  return [name === null ? folder : `${folder}/${name.replace(/^\.|\//g, "_")}`];
}

/** An export is the one thing in its folder, which for frames or layers is a folder in turn. */
async function handOver(storage: Storage, { paths, name }: HandingOver): Promise<string[] | null> {
  const [first = ""] = paths;
  const isExport = isWithin(first, temporaryFolder);
  const depth = temporaryFolder.split("/").length;
  const top = first
    .split("/")
    .slice(0, depth + 2)
    .join("/");
  const file = await storage.pack(isExport ? [top] : paths, name ?? `${nameOf(top)}.zip`);
  const isTaken = await giveFile(file.name, file.blob);
  if (isExport) setTimeout(() => void storage.removeTree(top), isTaken ? readingMs : 0);
  return isTaken ? [file.name] : null;
}

export function serveFileRequests(engine: Engine, storage: Storage): void {
  function reply(request: JsonObject): Promise<string[] | null> | undefined {
    if (request["op"] === "choose-file") return choose(storage, request as unknown as Choosing);
    if (request["op"] === "hand-over") return handOver(storage, request as unknown as HandingOver);
    return undefined;
  }
  engine.on("request", (id, request) => {
    void reply(request)
      ?.catch(report)
      .then((paths) => id && engine.post("answer", id, paths));
  });

  const takes = (event: DragEvent) => {
    const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
    if (hasFiles) event.preventDefault();
    return hasFiles;
  };
  addEventListener("dragover", takes);
  addEventListener("drop", (event) => {
    if (!takes(event)) return;
    const under = event.target instanceof Element ? event.target : null;
    const panel = under?.closest("[data-takes-drops]")?.getAttribute("data-takes-drops");
    receive(storage, [...(event.dataTransfer?.files ?? [])]).then((paths) => {
      for (const path of paths)
        if (panel) engine.post("send", panel, "drop", path);
        else engine.post("drop", path);
    }, report);
  });
}
