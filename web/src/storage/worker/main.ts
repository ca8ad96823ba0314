// The storage worker. It alone touches the browser's storage, and does one thing at a time.
import { expose } from "comlink";
import { nameOf } from "../places";
import type { StorageWorker } from "./api";
import { openDatabase } from "./database";
import { gather, makeTemporaryFolder, openBackup, place } from "./exchange";
import { memoryDevice } from "./memory";
import { openPrivateFiles } from "./private-files";
import { type Serializer, serve } from "./system-calls";
import { Inode, Volume } from "./volume";
import { zip } from "./zip";

const devices = {
  files: openPrivateFiles,
  database: openDatabase,
  memory: async () => memoryDevice,
};

let volume: Volume;
let latest: Promise<unknown> = Promise.resolve();

const inTurn: Serializer = (work) => {
  const result = latest.then(work);
  latest = result.catch(() => undefined);
  return result;
};

const storage: StorageWorker = {
  async mount(kind) {
    volume = await Volume.mount(await devices[kind]());
  },

  serve(memory, mailbox) {
    void serve(volume, inTurn, memory, mailbox);
  },

  async receive(file) {
    const backup = await openBackup(file);
    return inTurn(() => place(volume, file, backup));
  },

  makeTemporaryFolder: () => inTurn(() => makeTemporaryFolder(volume)),

  removeTree: (path) => inTurn(() => volume.removeTree(path)),

  async pack(paths, zipName) {
    const entries = await inTurn(() => gather(volume, paths));
    const [first] = entries;
    if (!first) throw new Error(`There is nothing in “${paths.map(nameOf).join(", ")}”`);
    const isPlain = entries.length === 1 && volume.find(paths[0] ?? "") instanceof Inode;
    return isPlain ? first : { name: zipName, blob: await zip(entries) };
  },
};

expose(storage);
