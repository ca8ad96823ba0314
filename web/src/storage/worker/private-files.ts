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

class PrivateFile implements Contents {
  #access: FileSystemSyncAccessHandle | undefined;

  constructor(
    private readonly folder: FileSystemDirectoryHandle,
    private readonly name: string,
  ) {}

  async #open(): Promise<FileSystemSyncAccessHandle> {
    return (this.#access ??= await onceReleased(async () => {
      const file = await this.folder.getFileHandle(this.name, { create: true });
      return file.createSyncAccessHandle();
    }));
  }

  async status(): Promise<Status> {
    const { size, lastModified } = await this.snapshot();
    return { size, modified: lastModified };
  }

  async read(into: Uint8Array, offset: number): Promise<number> {
    return (await this.#open()).read(into, { at: offset });
  }

  async write(bytes: Uint8Array, offset: number): Promise<void> {
    const count = (await this.#open()).write(bytes, { at: offset });
    if (count !== bytes.length) throw new FileError("ENOSPC");
  }

  async truncate(size: number): Promise<void> {
    (await this.#open()).truncate(size);
  }

  async flush(): Promise<void> {
    this.#access?.flush();
  }

  async close(): Promise<void> {
    this.#access?.close();
    this.#access = undefined;
  }

  async snapshot(): Promise<File> {
    await this.close();
    try {
      return await (await this.folder.getFileHandle(this.name)).getFile();
    } catch (error) {
      if (isNamed(error, "NotFoundError")) return new File([], this.name);
      throw error;
    }
  }

  async remove(): Promise<void> {
    await this.close();
    try {
      await onceReleased(() => this.folder.removeEntry(this.name));
    } catch (error) {
      if (!isNamed(error, "NotFoundError")) throw error;
    }
  }
}

export async function openPrivateFiles(): Promise<Device> {
  if (!("createSyncAccessHandle" in FileSystemFileHandle.prototype))
    throw new Error("This browser has no sync access handles");
  const root = await navigator.storage.getDirectory();
  const folder = await root.getDirectoryHandle("scumble", { create: true });
  return {
    async names() {
      const names = [];
      for await (const name of folder.keys()) names.push(name);
      return names;
    },
    file: (name) => new PrivateFile(folder, name),
  };
}
