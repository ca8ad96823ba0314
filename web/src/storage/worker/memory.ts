// Files in the worker's own memory, outside the engine's heap.
import type { Contents, Device, Status } from "./device";
import { errno, errnoOf } from "./errors";

export const blockSize = 1 << 16;

export type Block = Uint8Array<ArrayBuffer>;

/** Splits a range at the edges of blocks. `done` counts the bytes before each piece. */
export function* piecesOf(offset: number, length: number) {
  for (let done = 0; done < length;) {
    const index = Math.floor((offset + done) / blockSize);
    const start = (offset + done) % blockSize;
    const count = Math.min(blockSize - start, length - done);
    yield { index, start, count, done };
    done += count;
  }
}

export class MemoryFile implements Contents {
  /** One that is missing is all zeros, and so is whatever lies past the end. */
  readonly blocks = new Map<number, Block>();
  size = 0;

  async status(): Promise<Status> {
    return { size: this.size, modified: Date.now() };
  }

  async read(into: Uint8Array, offset: number): Promise<number> {
    const length = Math.max(Math.min(into.length, this.size - offset), 0);
    for (const { index, start, count, done } of piecesOf(offset, length)) {
      const block = this.blocks.get(index);
      if (block) into.set(block.subarray(start, start + count), done);
      else into.fill(0, done, done + count);
    }
    return length;
  }

  async write(bytes: Uint8Array, offset: number): Promise<void> {
    for (const { index, start, count, done } of piecesOf(offset, bytes.length)) {
      const block = this.blocks.get(index) ?? new Uint8Array(blockSize);
      block.set(bytes.subarray(done, done + count), start);
      this.blocks.set(index, block);
    }
    this.size = Math.max(this.size, offset + bytes.length);
  }

  async truncate(size: number): Promise<void> {
    for (const { index, start } of piecesOf(size, this.size - size)) {
      if (start > 0) this.blocks.get(index)?.fill(0, start);
      else this.blocks.delete(index);
    }
    this.size = size;
  }

  async flush(): Promise<void> {}

  async close(): Promise<void> {}

  async snapshot(): Promise<Blob> {
    const zeros = new Uint8Array(blockSize);
    const pieces = [...piecesOf(0, this.size)];
    return new Blob(
      pieces.map(({ index, count }) => (this.blocks.get(index) ?? zeros).subarray(0, count)),
    );
  }

  remove(): Promise<void> {
    return this.truncate(0);
  }
}

export const memoryDevice: Device = { names: async () => [], file: () => new MemoryFile() };

/** A temporary file that goes on in memory once storage is full, so that exports still work. */
export class OverflowingFile implements Contents {
  /** Where the stored part ends. */
  #boundary = Infinity;
  #size = 0;
  readonly #overflow = new MemoryFile();

  constructor(private readonly stored: Contents) {}

  #split(bytes: Uint8Array, offset: number): [Uint8Array, Uint8Array, number] {
    const length = Math.max(this.#boundary - offset, 0);
    const offsetInOverflow = Math.max(offset - this.#boundary, 0);
    return [bytes.subarray(0, length), bytes.subarray(length), offsetInOverflow];
  }

  /** Makes a change again, with the overflow in use, if there was no room for it. */
  async #change(make: () => Promise<void>): Promise<void> {
    try {
      await make();
    } catch (error) {
      if (errnoOf(error) !== errno.ENOSPC || this.#boundary !== Infinity) throw error;
      this.#boundary = this.#size;
      await make();
    }
  }

  async status(): Promise<Status> {
    return { size: this.#size, modified: Date.now() };
  }

  async read(into: Uint8Array, offset: number): Promise<number> {
    const [front, back, backOffset] = this.#split(into, offset);
    const count = front.length > 0 ? await this.stored.read(front, offset) : 0;
    return count + (await this.#overflow.read(back, backOffset));
  }

  write(bytes: Uint8Array, offset: number): Promise<void> {
    return this.#change(async () => {
      const [front, back, backOffset] = this.#split(bytes, offset);
      if (front.length > 0) await this.stored.write(front, offset);
      if (back.length > 0) await this.#overflow.write(back, backOffset);
      this.#size = Math.max(this.#size, offset + bytes.length);
    });
  }

  truncate(size: number): Promise<void> {
    return this.#change(async () => {
      if (size < this.#boundary) {
        await this.stored.truncate(size);
        this.#boundary = Infinity;
      }
      await this.#overflow.truncate(Math.max(size - this.#boundary, 0));
      this.#size = size;
    });
  }

  /** Nothing temporary outlives the tab. */
  async flush(): Promise<void> {}

  close(): Promise<void> {
    return this.stored.close();
  }

  async snapshot(): Promise<Blob> {
    const front = (await this.stored.snapshot()).slice(0, Math.min(this.#boundary, this.#size));
    return new Blob([front, await this.#overflow.snapshot()]);
  }

  remove(): Promise<void> {
    return this.stored.remove();
  }
}
