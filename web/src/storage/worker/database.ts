// For a browser that withholds its private file system, as private windows do: files are worked on
// in memory, and each flush is a transaction of IndexedDB. They outlast a reload or a killed tab.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Contents, Device, Status } from "./device";
import { type Block, MemoryFile, piecesOf } from "./memory";

interface Schema extends DBSchema {
  files: { key: string; value: Status };
  blocks: { key: [string, number]; value: { index: number; block: Block } };
}

class DatabaseFile implements Contents {
  #memory: MemoryFile | undefined;
  /** The blocks that have changed since the last flush, if anything has. */
  #dirty: Set<number> | undefined;

  constructor(
    private readonly database: IDBPDatabase<Schema>,
    private readonly name: string,
  ) {}

  get #keys(): IDBKeyRange {
    return IDBKeyRange.bound([this.name, 0], [this.name, Infinity]);
  }

  async #load(): Promise<MemoryFile> {
    if (this.#memory) return this.#memory;
    const memory = new MemoryFile();
    memory.size = (await this.status()).size;
    for (const { index, block } of await this.database.getAll("blocks", this.#keys))
      memory.blocks.set(index, block);
    return (this.#memory = memory);
  }

  #markDirty(offset: number, length: number): void {
    this.#dirty ??= new Set();
    for (const { index } of piecesOf(offset, length)) this.#dirty.add(index);
  }

  async status(): Promise<Status> {
    if (this.#memory) return this.#memory.status();
    return (await this.database.get("files", this.name)) ?? { size: 0, modified: Date.now() };
  }

  async read(into: Uint8Array, offset: number): Promise<number> {
    return (await this.#load()).read(into, offset);
  }

  async write(bytes: Uint8Array, offset: number): Promise<void> {
    await (await this.#load()).write(bytes, offset);
    this.#markDirty(offset, bytes.length);
  }

  async truncate(size: number): Promise<void> {
    const memory = await this.#load();
    this.#markDirty(size, memory.size - size);
    await memory.truncate(size);
  }

  async flush(): Promise<void> {
    const memory = this.#memory;
    if (!memory || !this.#dirty) return;
    const transaction = this.database.transaction(["files", "blocks"], "readwrite");
    const blocks = transaction.objectStore("blocks");
    await Promise.all([
      ...[...this.#dirty].map((index) => {
        const block = memory.blocks.get(index);
        return block
          ? blocks.put({ index, block }, [this.name, index])
          : blocks.delete([this.name, index]);
      }),
      transaction.objectStore("files").put({ size: memory.size, modified: Date.now() }, this.name),
      transaction.done,
    ]);
    this.#dirty = undefined;
  }

  async close(): Promise<void> {
    await this.flush();
    this.#memory = undefined;
  }

  async snapshot(): Promise<Blob> {
    return (await this.#load()).snapshot();
  }

  async remove(): Promise<void> {
    this.#memory = this.#dirty = undefined;
    await this.database.delete("blocks", this.#keys);
    await this.database.delete("files", this.name);
  }
}

export async function openDatabase(): Promise<Device> {
  const database = await openDB<Schema>("scumble", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("files");
      fresh.createObjectStore("blocks");
    },
  });
  return {
    names: () => database.getAllKeys("files"),
    file: (name) => new DatabaseFile(database, name),
  };
}
