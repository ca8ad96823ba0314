import type { Contents, Status } from "./device";
import { FileError } from "./errors";

/** Reading straight on fetches this much. A jump, as between a database's pages, fetches little. */
const readAhead = 1 << 20;
const readAfterJump = 1 << 15;

function refuse(): Promise<never> {
  return Promise.reject(new FileError("EROFS"));
}

/** A file that the painter chose or dropped. It is read where it lies, and so takes no room. */
export class ChosenFile implements Contents {
  #buffer = new Uint8Array();
  #bufferOffset = 0;

  constructor(private readonly blob: Blob) {}

  async status(): Promise<Status> {
    return { size: this.blob.size, modified: Date.now() };
  }

  async read(into: Uint8Array, offset: number): Promise<number> {
    const length = Math.max(Math.min(into.length, this.blob.size - offset), 0);
    for (let done = 0; done < length;) {
      const at = offset + done;
      if (at < this.#bufferOffset || at >= this.#bufferOffset + this.#buffer.length) {
        const goesOn = at === this.#bufferOffset + this.#buffer.length;
        const size = goesOn ? readAhead : readAfterJump;
        this.#buffer = new Uint8Array(await this.blob.slice(at, at + size).arrayBuffer());
        this.#bufferOffset = at;
        if (this.#buffer.length === 0) throw new FileError("EIO");
      }
      const piece = this.#buffer.subarray(at - this.#bufferOffset).subarray(0, length - done);
      into.set(piece, done);
      done += piece.length;
    }
    return length;
  }

  write = refuse;
  truncate = refuse;

  async flush(): Promise<void> {}

  async close(): Promise<void> {
    this.#buffer = new Uint8Array();
  }

  async snapshot(): Promise<Blob> {
    return this.blob;
  }

  async remove(): Promise<void> {}
}
