declare module "gifenc" {
  type Palette = number[][];
  interface FrameOptions {
    palette: Palette;
    delay: number;
    repeat: number;
    dispose: number;
    transparent: boolean;
    transparentIndex: number;
  }
  export function quantize(rgba: Uint8Array, mostColors: number): Palette;
  export function applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    stream: { bytes(): Uint8Array; reset(): void };
  };
}
