// An encoder takes frames of RGBA, and leaves pieces of its file for the engine to write.
import type { Bytes } from "./service";

/** Of a WebP or a GIF. */
export interface PictureSettings {
  width: number;
  height: number;
  frames: number;
  /** 0 is for ever. */
  plays: number;
  /** 0 is without loss. */
  quality: number;
}

export abstract class Encoder {
  /** Of the file so far. */
  protected size = 0;
  private readonly pieces: { position: number; data: Uint8Array }[] = [];

  abstract add(milliseconds: number, rgba: Bytes): void | Promise<void>;
  abstract finish(): void | Promise<void>;

  /** The size is 0 when none is left. */
  takePiece(_: null, room: Bytes) {
    const piece = this.pieces.shift();
    if (!piece) return { size: 0 };
    const { position, data } = piece;
    const size = Math.min(data.length, room.length);
    room.set(data.subarray(0, size));
    if (size < data.length)
      this.pieces.unshift({ position: position + size, data: data.subarray(size) });
    return { position, size };
  }

  protected write(data: Uint8Array, position = this.size): void {
    if (data.length > 0) this.pieces.push({ position, data });
    this.size = Math.max(this.size, position + data.length);
  }
}
