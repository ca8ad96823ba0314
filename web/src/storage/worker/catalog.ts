// Which numbered file has which path. Browsers cannot rename one file over another atomically, nor
// remove one that is open, and saving needs both; so the names are kept apart from the files.
//
// There are two copies, which are written in turn, so that a crash always leaves one whole. Each is
// a length, a CRC-32, and that many bytes of JSON.
import crc32 from "crc-32";
import type { Contents, Device } from "./device";
import { errno, errnoOf } from "./errors";

/** From a path to its file's number, or to null for a folder. */
export type Names = Record<string, number | null>;

interface Edition {
  number: number;
  names: Names;
}

const headerSize = 8;
/** Room in hand, so that paintings can be renamed and deleted while storage is full. */
const slack = 1 << 14;

async function readEdition(copy: Contents): Promise<Edition | undefined> {
  // It is read even when empty, which shows at once whether this device works at all.
  const bytes = new Uint8Array((await copy.status()).size);
  if ((await copy.read(bytes, 0)) < headerSize) return undefined;
  const header = new DataView(bytes.buffer);
  const json = bytes.subarray(headerSize, headerSize + header.getUint32(0));
  if (json.length === 0 || crc32.buf(json) !== header.getInt32(4)) return undefined;
  return JSON.parse(new TextDecoder().decode(json)) as Edition;
}

export class Catalog {
  #reserved = 0;

  private constructor(
    private readonly copies: [Contents, Contents],
    private edition: number,
  ) {}

  /** There are no names if neither copy can be read. */
  static async open(device: Device): Promise<[Catalog, Names | undefined]> {
    const copies: [Contents, Contents] = [device.file("names-0"), device.file("names-1")];
    const [latest] = (await Promise.all(copies.map(readEdition)))
      .filter((edition) => edition !== undefined)
      .sort((a, b) => b.number - a.number);
    return [new Catalog(copies, latest?.number ?? 0), latest?.names];
  }

  async #reserve(size: number): Promise<void> {
    if (size + slack <= this.#reserved) return;
    try {
      for (const copy of this.copies) await copy.truncate(size + 2 * slack);
      this.#reserved = size + 2 * slack;
    } catch (error) {
      if (errnoOf(error) !== errno.ENOSPC) throw error;
    }
  }

  async save(names: Names): Promise<void> {
    const edition: Edition = { number: this.edition + 1, names };
    const json = new TextEncoder().encode(JSON.stringify(edition));
    const bytes = new Uint8Array(headerSize + json.length);
    const header = new DataView(bytes.buffer);
    header.setUint32(0, json.length);
    header.setInt32(4, crc32.buf(json));
    bytes.set(json, headerSize);

    const copy = this.copies[edition.number % 2 ? 1 : 0];
    await copy.write(bytes, 0);
    await copy.flush();
    this.edition = edition.number;
    /* Only now, since it may shorten the copy that was the latest. */
    await this.#reserve(bytes.length);
  }
}
