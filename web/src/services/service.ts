// What the services have in common.

/** The part of the engine's heap that a call may read and write. */
export type Bytes = Uint8Array<SharedArrayBuffer>;

/** The engine calls its methods by name, and last of all `close`, if it has one. */
export type Service = object;

/** A new object, and the reply to the call that made it. */
export type Opened = [service: Service, reply?: object];

/** A canvas in memory, as its pixels are read back. */
export function newCanvas(
  width: number,
  height: number,
  colorSpace: PredefinedColorSpace = "srgb",
): OffscreenCanvasRenderingContext2D {
  const settings = { colorSpace, willReadFrequently: true };
  const context = new OffscreenCanvas(width, height).getContext("2d", settings);
  if (!context) throw new Error(`This browser cannot hold a picture of ${width} × ${height}`);
  return context;
}

/** A copy, as the browser takes no pixels from shared memory. */
export function imageOf(rgba: Bytes, width: number): ImageData {
  return new ImageData(new Uint8ClampedArray(rgba), width);
}
