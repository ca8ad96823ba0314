// The fonts of the services' worker: those that were imported, and measuring text in any.
import { cssFont, type Font, parseFont } from "./font";
import { type Bytes, newCanvas, type Opened } from "./service";

/** Browsers round a font's metrics and limit its size, so text is set at one size and scaled. */
export const SET_SIZE = 200;
const MOST_MEASURED = 20000;

export interface FontRequest {
  font: string;
  bold: boolean;
  italic: boolean;
}

interface Face {
  family: string;
  postscriptName: string;
  weight: number;
  italic: boolean;
}

const imported = new Map<FontFace, Face>();
const named = new Map<string, Font>();
const measured = new Map<string, TextMetrics>();
let measurer: OffscreenCanvasRenderingContext2D | undefined;

function forget(): void {
  named.clear();
  measured.clear();
  measurer = undefined;
}

/** Drops the imported fonts, which are then added again. */
export function openFonts(): Opened {
  for (const face of imported.keys()) fonts.delete(face);
  imported.clear();
  forget();
  async function add(face: Face, file: Bytes): Promise<void> {
    const descriptors = { weight: String(face.weight), style: face.italic ? "italic" : "normal" };
    const loaded = await new FontFace(face.family, file.slice(), descriptors).load();
    fonts.add(loaded);
    imported.set(loaded, face);
    forget();
  }
  return [{ add }];
}

function lookUp(name: string): Font {
  const face = [...imported.values()].find(({ postscriptName }) => postscriptName === name);
  const font =
    named.get(name) ??
    (face ? { ...face, isInstalled: true, styles: [] } : parseFont(newCanvas(1, 1), name));
  named.set(name, font);
  return font;
}

function resolve({ font: name, bold, italic }: FontRequest): Font {
  const font = lookUp(name);
  return { ...font, weight: Math.max(font.weight, bold ? 700 : 0), italic: font.italic || italic };
}

export function openFont(request: FontRequest): Opened {
  const { family, isInstalled, weight, italic } = resolve(request);
  const distance = (face: Face) =>
    Math.abs(face.weight - weight) + 1000 * Number(face.italic !== italic);
  const [nearest] = [...imported.values()]
    .filter((face) => face.family === family)
    .sort((a, b) => distance(a) - distance(b));
  return [{}, { family, isInstalled, postscriptName: nearest?.postscriptName ?? "" }];
}

/** A font at the set size, with the space that follows each letter at that size. */
export class Typeface {
  private readonly css: string;

  constructor(
    request: FontRequest,
    private readonly spacing: number,
  ) {
    this.css = cssFont(resolve(request), SET_SIZE);
  }

  apply(context: OffscreenCanvasRenderingContext2D): void {
    if (this.spacing && !Reflect.has(context, "letterSpacing"))
      throw new Error("This browser cannot space letters. Set the spacing to 0");
    context.font = this.css;
    context.textAlign = "left";
    context.textRendering = "geometricPrecision";
    context.letterSpacing = `${this.spacing}px`;
  }

  /** These are kept, as typing sets the same words again and again. */
  measure(text: string, direction: CanvasDirection = "ltr"): TextMetrics {
    const key = `${this.css} ${this.spacing} ${direction} ${text}`;
    let metrics = measured.get(key);
    if (metrics) return metrics;
    this.apply((measurer ??= newCanvas(1, 1)));
    measurer.direction = direction;
    metrics = measurer.measureText(text);
    if (measured.size > MOST_MEASURED) measured.clear();
    measured.set(key, metrics);
    return metrics;
  }
}
