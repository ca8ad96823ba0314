// Answers the calls that the engine's threads leave in the mailbox of web/engine/storage.c.
import { FileError, errnoOf } from "./errors";
import { type Entry, Folder, Inode, type Volume } from "./volume";

const firstDescriptor = 1 << 16;
const atPosition = -1;
const flag = {
  create: 0o100,
  exclusive: 0o200,
  truncate: 0o1000,
  append: 0o2000,
  folder: 0o200000,
};

/** Calls come in bursts, and a blocked worker wakes sooner than one in its event loop. */
const lingerMs = 2;
/** The page's own requests get their turn this often. */
const longestBurstMs = 50;

interface OpenFile {
  entry: Entry;
  position: number;
  appends: boolean;
  /** Of a folder: those not yet read. */
  names: string[];
}

type Call = (a: number, b: number, c: number, d: number) => number | Promise<unknown>;

class SystemCalls {
  readonly #open = new Map<number, OpenFile>();
  readonly #heap: Uint8Array;

  /** In the order of the C file's Operation. */
  readonly byNumber: Call[] = [
    (path, flags) => this.#openPath(this.#path(path), flags),
    (fd) => this.#close(fd),
    (fd, address, size, offset) => this.#read(fd, this.#bytes(address, size), offset),
    (fd, address, size, offset) => this.#write(fd, this.#bytes(address, size), offset),
    (fd, offset, whence) => this.#seek(fd, offset, whence),
    (fd, size) => this.#inode(fd).truncate(size),
    (fd) => this.#sync(fd),
    (path, address) => this.#describe(this.volume.get(this.#path(path)), address),
    (fd, address) => this.#describe(this.#file(fd).entry, address),
    (fd, address, size) => this.#nextName(fd, this.#bytes(address, size)),
    (path) => this.volume.makeFolder(this.#path(path)),
    (path, asFolder) => this.volume.remove(this.#path(path), asFolder !== 0),
    (from, to) => this.volume.rename(this.#path(from), this.#path(to)),
  ];

  constructor(
    private readonly volume: Volume,
    memory: SharedArrayBuffer,
  ) {
    this.#heap = new Uint8Array(memory);
  }

  #bytes(address: number, size: number): Uint8Array {
    return this.#heap.subarray(address, address + size);
  }

  #path(address: number): string {
    const text = new TextDecoder().decode(
      this.#heap.slice(address, this.#heap.indexOf(0, address)),
    );
    const parts: string[] = [];
    for (const part of text.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== "" && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
  }

  #file(fd: number): OpenFile {
    const file = this.#open.get(fd);
    if (!file) throw new FileError("EBADF");
    return file;
  }

  #inode(fd: number): Inode {
    const { entry } = this.#file(fd);
    if (entry instanceof Folder) throw new FileError("EISDIR");
    return entry;
  }

  async #openPath(path: string, flags: number): Promise<number> {
    const creates = flags & flag.create && (flags & flag.exclusive || !this.volume.find(path));
    const entry = creates ? await this.volume.create(path) : this.volume.get(path);
    if (entry instanceof Inode) {
      if (flags & flag.folder) throw new FileError("ENOTDIR");
      if (flags & flag.truncate && !creates) await entry.truncate(0);
      entry.use();
    }
    let fd = firstDescriptor;
    while (this.#open.has(fd)) fd++;
    const names = entry instanceof Folder ? this.volume.list(path) : [];
    this.#open.set(fd, { entry, position: 0, appends: (flags & flag.append) !== 0, names });
    return fd;
  }

  async #close(fd: number): Promise<void> {
    const { entry } = this.#file(fd);
    this.#open.delete(fd);
    if (entry instanceof Inode) await entry.release();
  }

  async #read(fd: number, into: Uint8Array, offset: number): Promise<number> {
    if (offset !== atPosition) return this.#inode(fd).read(into, offset);
    const file = this.#file(fd);
    const count = await this.#read(fd, into, file.position);
    file.position += count;
    return count;
  }

  async #write(fd: number, bytes: Uint8Array, offset: number): Promise<number> {
    const file = this.#file(fd);
    const inode = this.#inode(fd);
    if (file.appends) file.position = (await inode.status()).size;
    if (bytes.length > 0) await inode.write(bytes, offset === atPosition ? file.position : offset);
    if (offset === atPosition) file.position += bytes.length;
    return bytes.length;
  }

  async #seek(fd: number, offset: number, whence: number): Promise<number> {
    const file = this.#file(fd);
    const origin = [0, file.position, (await this.#inode(fd).status()).size][whence];
    if (origin === undefined || origin + offset < 0) throw new FileError("EINVAL");
    return (file.position = origin + offset);
  }

  /** Names are durable as soon as they change. */
  async #sync(fd: number): Promise<void> {
    const { entry } = this.#file(fd);
    if (entry instanceof Inode) await entry.contents.flush();
  }

  async #describe(entry: Entry, address: number): Promise<void> {
    const isFolder = entry instanceof Folder;
    const { size, modified } = isFolder ? { size: 0, modified: 0 } : await entry.status();
    const status = [entry.number, size, modified * 1000, Number(isFolder)];
    new Float64Array(this.#heap.buffer, address).set(status);
  }

  #nextName(fd: number, into: Uint8Array): number {
    const name = new TextEncoder().encode(this.#file(fd).names.pop());
    into.set(name);
    return name.length;
  }
}

/** Lets the event loop run until there is a call. Firefox before 145 has to poll. */
async function idle(isPending: Int32Array<SharedArrayBuffer>): Promise<void> {
  if (typeof Atomics.waitAsync === "function" && Atomics.load(isPending, 0) === 0) {
    await Atomics.waitAsync(isPending, 0, 0).value;
  } else {
    Atomics.wait(isPending, 0, 0, longestBurstMs);
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(null);
    await new Promise((resume) => (port1.onmessage = resume));
    port1.close();
  }
}

export type Serializer = <T>(work: () => T | Promise<T>) => Promise<T>;

export async function serve(
  volume: Volume,
  inTurn: Serializer,
  memory: SharedArrayBuffer,
  mailbox: number,
): Promise<never> {
  const calls = new SystemCalls(volume, memory).byNumber;
  const words = new Int32Array(memory, mailbox, 2); /* is_pending and operation */
  const numbers = new Float64Array(memory, mailbox + words.byteLength, 5);

  async function answer(): Promise<number> {
    const [a = 0, b = 0, c = 0, d = 0] = numbers;
    try {
      const call = calls[Atomics.load(words, 1)];
      if (!call) throw new FileError("EINVAL");
      return Number((await call(a, b, c, d)) ?? 0);
    } catch (error) {
      return -errnoOf(error);
    }
  }

  for (;;) {
    const end = performance.now() + longestBurstMs;
    while (Atomics.load(words, 0) !== 0 && performance.now() < end) {
      numbers[4] = await inTurn(answer);
      Atomics.store(words, 0, 0);
      Atomics.notify(words, 0);
      Atomics.wait(words, 0, 0, lingerMs);
    }
    await idle(words);
  }
}
