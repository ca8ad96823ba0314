declare module "bidi-js" {
  interface Levels {
    /** For each UTF-16 unit. An odd one runs from right to left. */
    levels: Uint8Array;
    paragraphs: { level: number }[];
  }
  export default function bidiFactory(): {
    getEmbeddingLevels(text: string, direction?: "ltr" | "rtl"): Levels;
  };
}
