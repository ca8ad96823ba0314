// Sets text for <base/typesetter.h>. The browser shapes and orders each line; lines are broken here.
import { findFont } from "./font";
import { type Bytes, newCanvas, type Opened } from "./service";

/** Browsers round a font's metrics and limit its size, so text is set at one size and scaled. */
const SET_SIZE = 200;
/** A paragraph runs the way of its first letter. */
const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}]/u;
const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u;
/** Besides spaces and dashes, these are the scripts that are written without spaces. */
const BREAKS_AFTER =
  /[\s\u200b\p{Pd}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\u3001\u3002\uff0c]$/u;
const NO_BREAK_AFTER = /[\u00a0\u2011\u202f]$/;
const NO_BREAK_BEFORE = /^[\s\p{Pe}\p{Pf}\p{Pd}.,!?:;\u3001\u3002\uff01\uff0c\uff1f]/u;

interface Text {
  text: string;
  font: string;
  x: number;
  y: number;
  size: number;
  width: number;
  lineSpacing: number;
  letterSpacing: number;
  /** The share of a line's spare room that lies to its left. */
  align: number;
}

interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Box = [left: number, top: number, right: number, bottom: number];

interface Line {
  text: string;
  direction: CanvasDirection;
  x: number;
  baseline: number;
  ink: Box;
}

function segments(text: string, granularity: "word" | "grapheme"): string[] {
  const segmenter = new Intl.Segmenter(undefined, { granularity });
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** The runs between the places where a line may break. */
function unbreakableRuns(paragraph: string): string[] {
  const runs = [""];
  let last = "";
  for (const word of segments(paragraph, "word")) {
    const breaks = BREAKS_AFTER.test(last) && !NO_BREAK_AFTER.test(last);
    runs.push(breaks && !NO_BREAK_BEFORE.test(word) ? word : (runs.pop() ?? "") + word);
    last = word;
  }
  return runs;
}

function wrap(paragraph: string, room: number, measure: (text: string) => number): string[] {
  const lines: string[] = [];
  let line = "";
  let width = 0;
  for (const run of unbreakableRuns(paragraph)) {
    for (const piece of measure(run.trimEnd()) > room ? segments(run, "grapheme") : [run]) {
      if (line && piece.trim() && width + measure(piece.trimEnd()) > room) {
        lines.push(line.trimEnd());
        line = "";
        width = 0;
      }
      line += piece;
      width += measure(piece);
    }
  }
  return [...lines, line];
}

function union(boxes: Box[]): Box {
  return boxes.reduce((a, b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[2], b[2]),
    Math.max(a[3], b[3]),
  ]);
}

class TextLayout {
  readonly metrics;
  private readonly scale: number;
  private readonly font: string;
  private readonly lines: Line[];

  constructor(private readonly text: Text) {
    const context = newCanvas(1, 1);
    const { family, css } = findFont(context, text.font, SET_SIZE);
    if (text.letterSpacing && !Reflect.has(context, "letterSpacing"))
      throw new Error("This browser cannot space letters. Set the spacing to 0");
    this.scale = text.size / SET_SIZE;
    this.font = css;
    this.prepare(context);

    const room = text.width / this.scale;
    const measured = text.text.split(/\r\n|[\n\r\u2028\u2029]/).flatMap((paragraph) => {
      const direction = (context.direction = RIGHT_TO_LEFT.test(paragraph) ? "rtl" : "ltr");
      const parts = room ? wrap(paragraph, room, (run) => context.measureText(run).width) : null;
      return (parts ?? [paragraph]).map(
        (words) => ({ words, direction, extent: context.measureText(words) }) as const,
      );
    });
    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } =
      context.measureText("x");
    const box = room || Math.max(...measured.map(({ extent }) => extent.width));
    const boxes: Box[] = [];
    this.lines = measured.map(({ words, direction, extent }, index) => {
      const x = (box - extent.width) * text.align;
      const baseline = ascent + index * (ascent + descent) * text.lineSpacing;
      const width = Math.max(extent.width, 1 / this.scale);
      boxes.push(this.onCanvas([x, baseline - ascent, x + width, baseline + descent]));
      // Browsers differ in how they measure ink, so it gets a wide margin.
      const ink = this.onCanvas([
        x - Math.max(extent.actualBoundingBoxLeft, 0) - SET_SIZE / 2,
        baseline - extent.actualBoundingBoxAscent - SET_SIZE / 2,
        x + Math.max(extent.actualBoundingBoxRight, extent.width) + SET_SIZE / 2,
        baseline + extent.actualBoundingBoxDescent + SET_SIZE / 2,
      ]);
      return { text: words, direction, x, baseline, ink };
    });
    const ink = union(this.lines.map((line) => line.ink));
    this.metrics = { family, lines: union(boxes), ink, hasEmoji: EMOJI.test(text.text) };
  }

  // Letters take the colour that they are drawn in and emoji do not, which tells them apart.

  drawLetters(rect: Rect, coverage: Bytes): void {
    const white = this.draw(rect, "white");
    const black = this.metrics.hasEmoji ? this.draw(rect, "black") : undefined;
    for (let i = 0; i < white.length; i++)
      if (white[i] !== black?.[i]) coverage[i] = (white[i] ?? 0) >>> 24;
  }

  drawEmoji(rect: Rect, rgba: Bytes): void {
    const black = this.draw(rect, "black");
    const emoji = this.draw(rect, "white").map((pixel, i) => (pixel === black[i] ? pixel : 0));
    rgba.set(new Uint8Array(emoji.buffer));
  }

  private onCanvas([left, top, right, bottom]: Box): Box {
    const { x, y } = this.text;
    const { scale } = this;
    return [x + left * scale, y + top * scale, x + right * scale, y + bottom * scale];
  }

  private prepare(context: OffscreenCanvasRenderingContext2D): void {
    const spacing = Math.min(Math.max(this.text.letterSpacing / this.text.size, -1), 2);
    context.font = this.font;
    context.textAlign = "left";
    context.textRendering = "geometricPrecision";
    context.letterSpacing = `${spacing * SET_SIZE}px`;
  }

  private draw({ x, y, width, height }: Rect, color: string): Uint32Array {
    const context = newCanvas(width, height);
    this.prepare(context);
    context.fillStyle = color;
    context.setTransform(this.scale, 0, 0, this.scale, this.text.x - x, this.text.y - y);
    for (const line of this.lines) {
      if (line.ink[3] < y || line.ink[1] > y + height) continue;
      context.direction = line.direction;
      context.fillText(line.text, line.x, line.baseline);
    }
    return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  }
}

export function openText(text: Text): Opened {
  const layout = new TextLayout(text);
  return [layout, layout.metrics];
}
