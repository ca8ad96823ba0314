// Folders and names, as POSIX has them, over a device's flat set of numbered files.
//
// Invariants:
// - A change of names is in the catalog before it takes effect, so a crash leaves all of it or none.
// - A file's bytes are removed only once it has neither a name nor a user. Those that a crash leaves
//   behind are removed at the next start.
// - The catalog has nothing of the temporary folder.
import { galleryFolder, isWithin, nameOf, parentOf, root, temporaryFolder } from "../places";
import { Catalog, type Names } from "./catalog";
import type { Contents, Device, Status } from "./device";
import { FileError } from "./errors";
import { OverflowingFile } from "./memory";

const longestName = 255;

export class Inode {
  #status: Status | undefined;
  #users = 0;
  #isNamed = true;

  constructor(
    readonly number: number,
    readonly contents: Contents,
  ) {}

  async status(): Promise<Status> {
    return (this.#status ??= await this.contents.status());
  }

  /** Every change gives a later time, since that is how the store notices one. */
  async #change(make: () => Promise<void>, newSize: (old: number) => number): Promise<void> {
    const { size, modified } = await this.status();
    try {
      await make();
    } catch (error) {
      this.#status = undefined; /* part of it may have been made */
      throw error;
    }
    this.#status = { size: newSize(size), modified: Math.max(Date.now(), modified + 0.002) };
  }

  async read(into: Uint8Array, offset: number): Promise<number> {
    const length = Math.min(into.length, (await this.status()).size - offset);
    return length > 0 ? this.contents.read(into.subarray(0, length), offset) : 0;
  }

  write(bytes: Uint8Array, offset: number): Promise<void> {
    return this.#change(
      () => this.contents.write(bytes, offset),
      (old) => Math.max(old, offset + bytes.length),
    );
  }

  truncate(size: number): Promise<void> {
    return this.#change(
      () => this.contents.truncate(size),
      () => size,
    );
  }

  use(): void {
    this.#users++;
  }

  release(): Promise<void> {
    this.#users--;
    return this.#tidy();
  }

  loseName(): Promise<void> {
    this.#isNamed = false;
    return this.#tidy();
  }

  async #tidy(): Promise<void> {
    if (this.#users === 0) await (this.#isNamed ? this.contents.close() : this.contents.remove());
  }
}

export class Folder {
  constructor(readonly number: number) {}
}

export type Entry = Inode | Folder;

/** With no catalog, every file that is a painting gets a name in the gallery. */
async function recoverNames(device: Device, numbers: number[]): Promise<Names> {
  const magic = "SQLite format 3";
  const names: Names = {};
  for (const number of numbers) {
    const file = await device.file(String(number)).snapshot();
    if ((await file.slice(0, magic.length).text()) !== magic) continue;
    for (let folder = galleryFolder; folder !== root; folder = parentOf(folder))
      names[folder] = null;
    names[`${galleryFolder}/Recovered ${number}.scumble`] = number;
  }
  return names;
}

export class Volume {
  readonly #entries = new Map<string, Entry>();

  private constructor(
    private readonly device: Device,
    private readonly catalog: Catalog,
    private lastNumber: number,
  ) {}

  static async mount(device: Device): Promise<Volume> {
    const [catalog, found] = await Catalog.open(device);
    const stored = (await device.names()).map(Number).filter(Number.isInteger);
    const names = found ?? (await recoverNames(device, stored));
    const named = new Set(Object.values(names).filter((number) => number !== null));
    const last = [...stored, ...named].reduce((a, b) => Math.max(a, b), 0);

    const volume = new Volume(device, catalog, last);
    const all: Names = { ...names, [root]: null, [temporaryFolder]: null };
    for (const [path, number] of Object.entries(all))
      volume.#entries.set(
        path,
        number === null ? volume.#newFolder() : new Inode(number, device.file(String(number))),
      );
    const orphans = stored.filter((number) => !named.has(number));
    await Promise.all(orphans.map((number) => device.file(String(number)).remove()));
    return volume;
  }

  #newFolder(): Folder {
    return new Folder(++this.lastNumber);
  }

  find(path: string): Entry | undefined {
    return this.#entries.get(path);
  }

  get(path: string): Entry {
    const entry = this.find(path);
    if (!entry) throw new FileError("ENOENT");
    return entry;
  }

  /** A path and all that is under it. */
  tree(top: string): [string, Entry][] {
    return [...this.#entries].filter(([path]) => isWithin(path, top));
  }

  list(folder: string): string[] {
    return [...this.#entries.keys()].filter((path) => parentOf(path) === folder).map(nameOf);
  }

  /** Gives paths their new entries, or none, all at once. */
  async #commit(changes: Map<string, Entry | undefined>): Promise<void> {
    if ([...changes.keys()].some((path) => !isWithin(path, temporaryFolder))) {
      const names: Names = {};
      for (const [path, entry] of new Map([...this.#entries, ...changes])) {
        if (entry && !isWithin(path, temporaryFolder))
          names[path] = entry instanceof Inode ? entry.number : null;
      }
      await this.catalog.save(names);
    }
    const kept = new Set(changes.values());
    const replaced = [...changes.keys()].map((path) => this.find(path));
    for (const [path, entry] of changes) {
      if (entry) this.#entries.set(path, entry);
      else this.#entries.delete(path);
    }
    for (const old of replaced) {
      if (old instanceof Inode && !kept.has(old)) await old.loseName();
    }
  }

  #checkPlace(path: string): void {
    if (!(this.get(parentOf(path)) instanceof Folder)) throw new FileError("ENOTDIR");
    if (new TextEncoder().encode(nameOf(path)).length > longestName)
      throw new FileError("ENAMETOOLONG");
  }

  async #add<T extends Entry>(path: string, entry: T): Promise<T> {
    if (this.find(path)) throw new FileError("EEXIST");
    this.#checkPlace(path);
    await this.#commit(new Map([[path, entry]]));
    return entry;
  }

  async makeFolder(path: string): Promise<void> {
    await this.#add(path, this.#newFolder());
  }

  /** Only a temporary file may be given its contents. */
  create(path: string, contents?: Contents): Promise<Inode> {
    const number = ++this.lastNumber;
    const stored = this.device.file(String(number));
    contents ??= isWithin(path, temporaryFolder) ? new OverflowingFile(stored) : stored;
    return this.#add(path, new Inode(number, contents));
  }

  #checkRemovable(path: string, asFolder: boolean): void {
    if (this.get(path) instanceof Folder !== asFolder)
      throw new FileError(asFolder ? "ENOTDIR" : "EISDIR");
    if (asFolder && this.list(path).length > 0) throw new FileError("ENOTEMPTY");
  }

  async remove(path: string, asFolder: boolean): Promise<void> {
    this.#checkRemovable(path, asFolder);
    await this.#commit(new Map([[path, undefined]]));
  }

  removeTree(top: string): Promise<void> {
    return this.#commit(new Map(this.tree(top).map(([path]) => [path, undefined])));
  }

  async rename(from: string, to: string): Promise<void> {
    const isFolder = this.get(from) instanceof Folder;
    if (from === to) return;
    if (isWithin(to, from)) throw new FileError("EINVAL");
    if (isWithin(from, temporaryFolder) !== isWithin(to, temporaryFolder))
      throw new FileError("EXDEV");
    this.#checkPlace(to);
    if (this.find(to)) this.#checkRemovable(to, isFolder);
    const changes = new Map<string, Entry | undefined>();
    for (const [path, entry] of this.tree(from))
      changes.set(path, undefined).set(to + path.slice(from.length), entry);
    await this.#commit(changes);
  }
}
