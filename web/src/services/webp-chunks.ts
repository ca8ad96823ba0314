// WebP's container.

export const Flag = { profile: 0x20, alpha: 0x10, animation: 0x02 } as const;
/** A frame's flags. */
export const DO_NOT_BLEND = 2;
export const DISPOSE = 1;

type Bytes = Uint8Array<ArrayBuffer>;

export function littleEndian(value: number, size: number): number[] {
  return Array.from({ length: size }, (_, i) => (value >>> (8 * i)) & 0xff);
}

export function readLittleEndian(bytes: Uint8Array, at: number, size: number): number {
  return bytes.subarray(at, at + size).reduceRight((value, byte) => 256 * value + byte, 0);
}

export function chunkHead(name: string, size: number): Bytes {
  return Uint8Array.of(...new TextEncoder().encode(name), ...littleEndian(size, 4));
}

export function chunk(name: string, parts: Bytes[]): Bytes[] {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  return [chunkHead(name, size), ...parts, new Uint8Array(size % 2)];
}

export function chunksOf(bytes: Bytes): { name: string; data: Bytes }[] {
  const chunks = [];
  for (let at = 0; at + 8 <= bytes.length;) {
    const size = readLittleEndian(bytes, at + 4, 4);
    const name = String.fromCharCode(...bytes.subarray(at, at + 4));
    chunks.push({ name, data: bytes.subarray(at + 8, at + 8 + size) });
    at += 8 + size + (size % 2);
  }
  return chunks;
}
