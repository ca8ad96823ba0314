// The origin's private file system, through sync access handles.
import type { Contents, Device, Status } from "./device";
import { FileError, isNamed } from "./errors";

const patienceMs = 10_000;
const retryMs = 20;

/** A tab that has just closed or died may hold its files for a moment longer. */
async function onceReleased<T>(attempt: () => Promise<T>): Promise<T> {
  for (const start = performance.now(); ;) {
    try {
      return await attempt();
    } catch (error) {
      const isHeld = isNamed(error, "NoModificationAllowedError", "InvalidStateError");
      if (!isHeld || performance.now() - start > patienceMs) throw error;
      await new Promise((resume) => setTimeout(resume, retryMs));
    }
  }
}

async function openFolder(): Promise<FileSystemDirectoryHandle> {
  const root = await navigator.storage.getDirectory();
  return root.getDirectoryHandle("scumble", { create: true });
}

class PrivateFile implements Contents {
  #access: FileSystemSyncAccessHandle | undefined;
  #isFlushed = true;

  constructor(private readonly name: string) {}

  async #open(): Promise<FileSystemSyncAccessHandle> {
    return (this.#access ??= await onceReleased(async () => {
      const file = await (await openFolder()).getFileHandle(this.name, { create: true });
      return file.createSyncAccessHandle();
    }));
  }

  /** A handle can go bad while the app is in the background, so a failure gets a fresh one. */
  async #use<T>(action: (access: FileSystemSyncAccessHandle) => T): Promise<T> {
    const access = await this.#open();
    try {
      return action(access);
    } catch (error) {
      if (isNamed(error, "QuotaExceededError")) throw error;
      await this.close();
      return action(await this.#open());
    }
  }

  async status(): Promise<Status> {
    const { size, lastModified } = await this.snapshot();
    return { size, modified: lastModified };
  }

  read(into: Uint8Array, offset: number): Promise<number> {
    return this.#use((access) => access.read(into, { at: offset }));
  }

  async write(bytes: Uint8Array, offset: number): Promise<void> {
    this.#isFlushed = false;
    const count = await this.#use((access) => access.write(bytes, { at: offset }));
    if (count !== bytes.length) throw new FileError("ENOSPC");
  }

  truncate(size: number): Promise<void> {
    this.#isFlushed = false;
    return this.#use((access) => access.truncate(size));
  }

  async flush(): Promise<void> {
    if (!this.#isFlushed) await this.#use((access) => access.flush());
    this.#isFlushed = true;
  }

  async close(): Promise<void> {
    const access = this.#access;
    this.#access = undefined;
    access?.close();
  }

  async snapshot(): Promise<File> {
    await this.close();
    try {
      return await (await (await openFolder()).getFileHandle(this.name)).getFile();
    } catch (error) {
      if (isNamed(error, "NotFoundError")) return new File([], this.name);
      throw error;
    }
  }

  async remove(): Promise<void> {
    await this.close();
    try {
      await onceReleased(async () => (await openFolder()).removeEntry(this.name));
    } catch (error) {
      if (!isNamed(error, "NotFoundError")) throw error;
    }
  }
}

export async function openPrivateFiles(): Promise<Device> {
  if (!("createSyncAccessHandle" in FileSystemFileHandle.prototype))
    throw new Error("This browser has no sync access handles");
  const folder = await openFolder();
  return {
    async names() {
      const names = [];
      for await (const name of folder.keys()) names.push(name);
      return names;
    },
    file: (name) => new PrivateFile(name),
  };
}
