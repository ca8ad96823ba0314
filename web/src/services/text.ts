// Sets and draws text for <base/typesetter.h>, whose terms these are.
import {
  type Cluster,
  type Direction,
  isSpace,
  setParagraph,
  type Style,
  widthOf,
} from "./paragraph";
import { type Bytes, newCanvas, type Opened } from "./service";
import { type FontRequest, SET_SIZE, Typeface } from "./typefaces";

const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u;
/** A canvas has no access to a font's vertical forms, so these are moved up and to the right. */
const VERTICAL_SHIFTS = [
  [/^[、。，．]/, 0.6],
  [/^[ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ]/, 0.1],
] as const;
/** Nor does it tell where a font's rules lie. These are shares of the size. */
const RULES = { thickness: 0.06, under: 0.08, through: -0.3, beside: -0.62 };
/** Letters that join their neighbours, even across a change of style. */
const JOINS_ON =
  /[\u0626\u0628\u062a-\u062e\u0633-\u0647\u0649\u064a\u067e\u0686\u06a9\u06af\u06cc]\p{M}*$/u;
const JOINS_BACK = /^[\u0622-\u064a\u0671-\u06d3]/;

interface Paragraphs {
  /** Each ends with a line feed. */
  text: string;
  styleOf: number[];
  styles: (FontRequest & Omit<Style, "face">)[];
  room: number;
  direction: Direction;
}

interface Pass {
  lines: [index: number, x: number, y: number][];
  style: number;
  matrix: [number, number, number, number, number, number];
  width: number;
  height: number;
}

interface Piece {
  text: string;
  style: Style;
  direction: CanvasDirection;
  isUpright: boolean;
  x: number;
  width: number;
  baseline: number;
}

type Box = [left: number, top: number, right: number, bottom: number];

function union(a: Box | undefined, b: Box): Box {
  if (!a) return b;
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

function joined(characters: string[], start: number, end: number): string {
  const joinsAt = (i: number) =>
    JOINS_ON.test(characters.slice(Math.max(i - 3, 0), i).join("")) &&
    JOINS_BACK.test(characters[i] ?? "");
  const text = characters.slice(start, end).join("");
  return (joinsAt(start) ? "\u200d" : "") + text + (joinsAt(end) ? "\u200d" : "");
}

class Typeset {
  readonly lines: Piece[][] = [];
  private readonly styles: Style[];
  private readonly characters: string[];
  private readonly isVertical: boolean;

  /** The numbers are two for each character, and then a `Line` of typesetter.c for each line. */
  constructor(
    private readonly source: Paragraphs,
    private readonly numbers: Float64Array,
  ) {
    this.styles = source.styles.map((style) => ({
      ...style,
      face: new Typeface(style, (style.spacing / style.size) * SET_SIZE),
    }));
    this.characters = Array.from(source.text);
    this.isVertical = source.direction === "vertical";
    let start = 0;
    for (const text of source.text.split("\n").slice(0, -1)) {
      const { room, direction } = source;
      const { lines, isRtl } = setParagraph(text, start, this.styleAt, room, direction);
      const { justify } = this.styleAt(start);
      for (const { pieces, isWrapped } of lines) {
        if (isWrapped && justify) this.justify(pieces.flat());
        start = this.addLine(pieces, start, isRtl);
      }
      start++;
    }
  }

  // Letters take the colour that they are drawn in and emoji do not, which tells them apart.

  drawLetters(pass: Pass, coverage: Bytes): void {
    const white = this.draw(pass, "white");
    const hasEmoji = pass.lines.some(([i]) => this.lines[i]?.some(({ text }) => EMOJI.test(text)));
    const black = hasEmoji ? this.draw(pass, "black") : undefined;
    for (let i = 0; i < white.length; i++)
      if (white[i] !== black?.[i]) coverage[i] = (white[i] ?? 0) >>> 24;
  }

  drawEmoji(pass: Pass, rgba: Bytes): void {
    const black = this.draw(pass, "black");
    const emoji = this.draw(pass, "white").map((pixel, i) => (pixel === black[i] ? pixel : 0));
    rgba.set(new Uint8Array(emoji.buffer));
  }

  private readonly styleAt = (index: number): Style => {
    const style = this.styles[this.source.styleOf[index] ?? 0];
    if (!style) throw new Error("A character has no style.");
    return style;
  };

  private justify(line: Cluster[]): void {
    const spaces = line.filter((cluster) => isSpace(cluster) && cluster.advance > 0);
    const spare = this.source.room - widthOf(line);
    for (const space of spaces) space.advance += spare / spaces.length;
  }

  /** The ascent and the descent. */
  private extentOf({ face, size }: Style): [number, number] {
    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = face.measure("x");
    return [(ascent * size) / SET_SIZE, (descent * size) / SET_SIZE];
  }

  /** Also places its characters, and gives its ink. */
  private makePiece(clusters: Cluster[], first: Cluster, x: number): [Piece, Box] {
    const { style, isUpright } = first;
    const text = joined(this.characters, first.start, clusters.at(-1)?.end ?? 0);
    const direction = first.level % 2 ? "rtl" : "ltr";
    const scale = style.size / SET_SIZE;
    const metrics = style.face.measure(text, direction);
    const guess = widthOf(clusters);
    const width = isUpright || clusters.every(isSpace) ? guess : metrics.width * scale;

    let at = direction === "rtl" ? x + width : x;
    for (const { start, end, advance } of clusters) {
      const step = ((direction === "rtl" ? -advance : advance) * width) / (guess || 1);
      for (let i = start; i < end; i++)
        this.numbers.set([i > start ? at + step : at, at + step], 2 * i);
      at += step;
    }

    const [ascent, descent] = this.extentOf(style);
    const baseline = (this.isVertical && !isUpright ? (ascent - descent) / 2 : 0) - style.rise;
    const ink: Box = this.isVertical
      ? [x, -style.size - style.rise, x + width, style.size - style.rise]
      : [
          x - Math.max(metrics.actualBoundingBoxLeft * scale, 0),
          baseline - Math.max(metrics.actualBoundingBoxAscent * scale, -RULES.through * style.size),
          x + Math.max(metrics.actualBoundingBoxRight * scale, width),
          baseline + Math.max(metrics.actualBoundingBoxDescent * scale, 0),
        ];
    return [{ text, style, direction, isUpright, x, width, baseline }, ink];
  }

  /** Gives the end of its characters. */
  private addLine(groups: Cluster[][], start: number, isRtl: boolean): number {
    const pieces: Piece[] = [];
    let [x, end] = [0, start];
    let ink: Box | undefined;
    for (const clusters of groups) {
      if (!clusters[0]) continue;
      const [piece, box] = this.makePiece(clusters, clusters[0], x);
      pieces.push(piece);
      ink = union(ink, box);
      x += piece.width;
      end = Math.max(end, clusters.at(-1)?.end ?? 0);
    }
    const styles = new Set([this.styleAt(start), ...pieces.map(({ style }) => style)]);
    const extents = [...styles].map((style) => this.extentOf(style));
    let ascent = Math.max(...extents.map(([above]) => above));
    let descent = Math.max(...extents.map(([, below]) => below));
    if (this.isVertical) ascent = descent = (ascent + descent) / 2;
    const width = x - (pieces.at(-1)?.style.spacing ?? 0);
    const hasEmoji = pieces.some(({ text }) => EMOJI.test(text));
    const line = [start, end, width, ascent, descent, ...(ink ?? [0, 0, 0, 0]), +isRtl, +hasEmoji];
    this.numbers.set(line, 2 * this.characters.length + line.length * this.lines.length);
    this.lines.push(pieces);
    return end;
  }

  private drawPiece(context: OffscreenCanvasRenderingContext2D, piece: Piece): void {
    const { text, style, x, width } = piece;
    const { size, rise } = style;
    const thickness = RULES.thickness * size;
    const under = (this.isVertical ? RULES.beside : RULES.under) * size;
    const through = this.isVertical ? -thickness / 2 : RULES.through * size;
    if (style.underline) context.fillRect(x, under - rise, width, thickness);
    if (style.strikethrough) context.fillRect(x, through - rise, width, thickness);

    context.save();
    context.direction = piece.direction;
    context.translate(x, piece.baseline);
    context.scale(size / SET_SIZE, size / SET_SIZE);
    if (piece.isUpright) {
      /** Where the baseline lies in the square of a Chinese character, from its top. */
      const baseline = 0.88;
      const shift = VERTICAL_SHIFTS.find(([signs]) => signs.test(text))?.[1] ?? 0;
      const letter = style.face.measure(text).width - (style.spacing / size) * SET_SIZE;
      context.rotate(-Math.PI / 2);
      context.translate(shift * SET_SIZE - letter / 2, (baseline - shift) * SET_SIZE);
    }
    context.fillText(text, 0, 0);
    context.restore();
  }

  private draw({ lines, style: index, matrix, width, height }: Pass, color: string): Uint32Array {
    const context = newCanvas(width, height);
    const style = this.styles[index];
    style?.face.apply(context);
    context.fillStyle = color;
    for (const [line, x, y] of lines) {
      context.setTransform(...matrix);
      context.translate(x, y);
      for (const piece of this.lines[line] ?? [])
        if (piece.style === style) this.drawPiece(context, piece);
    }
    return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  }
}

export function openText(text: Paragraphs, bytes: Bytes): Opened {
  const numbers = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
  const typeset = new Typeset(text, numbers);
  return [typeset, { lineCount: typeset.lines.length }];
}
