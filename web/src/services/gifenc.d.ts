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
  export function nearestColorIndex(palette: Palette, rgb: ArrayLike<number>): number;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    stream: { bytes(): Uint8Array; reset(): void };
  };
}
