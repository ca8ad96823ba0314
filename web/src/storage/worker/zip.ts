// A ZIP made of its files' own blobs, with headers between them. Nothing is copied, so a gallery
// can be backed up with storage full, and be larger than memory. Libraries all stream a new copy.
// The layout is that of PKWARE's APPNOTE.TXT, sections 4.3 and 4.5.3.
import crc32 from "crc-32";

export interface ZipEntry {
  name: string;
  blob: Blob;
}

const most16 = 0xffff;
const most32 = 0xffffffff;
const version = 45;
const namesAreUtf8 = 1 << 11;

type Field = [bytes: 2 | 4 | 8, value: number];

function pack(...fields: Field[]): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(
    fields.flatMap(([bytes, value]) =>
      Array.from({ length: bytes }, (_, i) => Math.floor(value / 256 ** i) % 256),
    ),
  );
}

/** What Zip64 keeps of the values that are too large for 32 bits. */
function extraField(...values: number[]): Uint8Array<ArrayBuffer> {
  const large = values.filter((value) => value >= most32).map((value): Field => [8, value]);
  return large.length > 0 ? pack([2, 1], [2, 8 * large.length], ...large) : pack();
}

function short(value: number): Field {
  return [4, Math.min(value, most32)];
}

function dosTime(now: Date): Field[] {
  return [
    [2, (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1)],
    [2, ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate()],
  ];
}

async function checksum(blob: Blob): Promise<number> {
  const step = 1 << 20;
  let sum = 0;
  for (let at = 0; at < blob.size; at += step)
    sum = crc32.buf(new Uint8Array(await blob.slice(at, at + step).arrayBuffer()), sum);
  return sum >>> 0;
}

// prettier-ignore
function ending(count: number, size: number, offset: number): BlobPart[] {
  const few: Field = [2, Math.min(count, most16)];
  const end = pack([4, 0x06054b50], [4, 0], few, few, short(size), short(offset), [2, 0]);
  if (count < most16 && offset + size < most32) return [end];
  return [
    pack([4, 0x06064b50], [8, 44], [2, version], [2, version], [8, 0], [8, count], [8, count],
         [8, size], [8, offset]),
    pack([4, 0x07064b50], [4, 0], [8, offset + size], [4, 1]),
    end,
  ];
}

// prettier-ignore
export async function zip(entries: ZipEntry[]): Promise<Blob> {
  const files: Blob[] = [];
  const directory: BlobPart[] = [];
  let offset = 0;
  for (const { name, blob } of entries) {
    const text = new TextEncoder().encode(name);
    const common: Field[] = [[2, version], [2, namesAreUtf8], [2, 0], ...dosTime(new Date()),
      [4, await checksum(blob)], short(blob.size), short(blob.size), [2, text.length]];
    const local = extraField(blob.size, blob.size);
    const central = extraField(blob.size, blob.size, offset);
    const file = new Blob([pack([4, 0x04034b50], ...common, [2, local.length]), text, local, blob]);
    directory.push(pack([4, 0x02014b50], [2, version], ...common, [2, central.length], [2, 0],
                        [2, 0], [2, 0], [4, 0], short(offset)), text, central);
    files.push(file);
    offset += file.size;
  }
  const listing = new Blob(directory);
  return new Blob([...files, listing, ...ending(entries.length, listing.size, offset)]);
}
