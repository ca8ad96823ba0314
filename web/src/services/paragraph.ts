// Breaks a paragraph into lines, and those into pieces that the browser can shape in one call.
import bidiFactory from "bidi-js";
import { SET_SIZE, type Typeface } from "./typefaces";

/** Besides spaces and dashes, these are the scripts that are written without spaces. */
const BREAKS_AFTER =
  /[\s\u200b\p{Pd}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\u3001\u3002\u300d\u300f\u30fc\uff01\uff0c\uff1f]$/u;
const NO_BREAK_AFTER = /[\u00a0\u2011\u202f]$/;
const NO_BREAK_BEFORE =
  /^[\s\p{Pe}\p{Pf}\p{Pd}.,!?:;\u2026\u3001\u3002\u3005\u30fc\uff01\uff0c\uff1fぁぃぅぇぉっゃゅょァィゥェォッャュョ]/u;
const BREAKS_ANYWHERE = /^[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u;
/** What stands upright in a column. Brackets, dashes and the long vowel's mark turn with it. */
const UPRIGHT =
  /^(?![\p{Ps}\p{Pe}\p{Pd}\u30fc\uff1a-\uff1e\uff3f\uff5c\uff5e\uff61-\uff9f])[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Bopo}\p{Emoji_Presentation}\u203c\u2047-\u2049\u25a0-\u27bf\u3000-\u33ff\uff01-\uff60]/u;
/** The most characters that are measured together to find the place of the last. */
const LONGEST_MEASURE = 24;

const bidi = bidiFactory();
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });
const words = new Intl.Segmenter(undefined, { granularity: "word" });

export type Direction = "auto" | "ltr" | "rtl" | "vertical";

export interface Style {
  face: Typeface;
  size: number;
  spacing: number;
  rise: number;
  underline: boolean;
  strikethrough: boolean;
  justify: boolean;
}

/** A character as a reader sees it. */
export interface Cluster {
  text: string;
  /** Of its code points, within the whole text. */
  start: number;
  end: number;
  style: Style;
  level: number;
  isUpright: boolean;
  followsBreak: boolean;
  advance: number;
}

export interface Paragraph {
  isRtl: boolean;
  /** Each as its pieces from left to right, whose clusters are in reading order. */
  lines: { pieces: Cluster[][]; isWrapped: boolean }[];
}

export const isSpace = ({ text }: Cluster) => text === " ";

/** A line may break between words, and between the characters of Chinese and Japanese. */
function findClusters(text: string, start: number, styleAt: (index: number) => Style): Cluster[] {
  const wordStarts = new Set(Array.from(words.segment(text), ({ index }) => index));
  let last = "";
  return Array.from(graphemes.segment(text), ({ segment, index }) => {
    const followsBreak =
      (wordStarts.has(index) || BREAKS_ANYWHERE.test(segment)) &&
      BREAKS_AFTER.test(last) &&
      !NO_BREAK_AFTER.test(last) &&
      !NO_BREAK_BEFORE.test(segment);
    const range = { start, end: (start += Array.from(segment).length) };
    last = segment;
    const plain = { level: 0, isUpright: false, advance: 0 };
    return { text: segment, ...range, style: styleAt(range.start), followsBreak, ...plain };
  });
}

/** The library counts in UTF-16 units, so each cluster is given to it as one of its kind. */
function standIn({ text }: Cluster): string {
  if ((text.codePointAt(0) ?? 0) <= 0xffff) return text.charAt(0);
  if (/^[\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(text)) return "א";
  return /^\p{L}/u.test(text) ? "a" : "*";
}

function split(clusters: Cluster[], parts: (before: Cluster, after: Cluster) => boolean) {
  const groups: Cluster[][] = [];
  for (const cluster of clusters) {
    const group = groups.at(-1);
    const before = group?.at(-1);
    if (group && before && !parts(before, cluster)) group.push(cluster);
    else groups.push([cluster]);
  }
  return groups;
}

function differ(a: Cluster, b: Cluster): boolean {
  return a.style !== b.style || a.level !== b.level || a.isUpright || b.isUpright;
}

function measure(clusters: Cluster[]): void {
  for (const word of split(clusters, (a, b) => differ(a, b) || b.followsBreak)) {
    let [measured, width] = ["", 0];
    for (const cluster of word) {
      const { face, size, spacing } = cluster.style;
      if (measured.length > LONGEST_MEASURE) [measured, width] = ["", 0];
      const before = width;
      width = (face.measure((measured += cluster.text)).width * size) / SET_SIZE;
      cluster.advance = cluster.isUpright ? Math.max(width, size + spacing) : width - before;
    }
  }
}

export function widthOf(clusters: Cluster[]): number {
  return clusters.reduce((sum, { advance }) => sum + advance, 0);
}

function withoutEndSpaces(clusters: Cluster[]): Cluster[] {
  return clusters.slice(0, clusters.findLastIndex((cluster) => !isSpace(cluster)) + 1);
}

function wrap(clusters: Cluster[], room: number): Cluster[][] {
  const lines: Cluster[][] = [];
  let line: Cluster[] = [];
  let width = 0;
  for (const word of split(clusters, (_, after) => after.followsBreak)) {
    const fits = widthOf(withoutEndSpaces(word)) <= room;
    for (const part of fits ? [word] : word.map((cluster) => [cluster])) {
      const needed = widthOf(withoutEndSpaces(part));
      if (line.length > 0 && needed > 0 && width + needed > room) {
        lines.push(line);
        [line, width] = [[], 0];
      }
      line.push(...part);
      width += widthOf(part);
    }
  }
  return [...lines, line];
}

/** From the highest level down, each stretch of that level or higher is reversed. */
function reorder(pieces: Cluster[][]): Cluster[][] {
  const levelOf = (index: number) => pieces[index]?.[0]?.level ?? -1;
  for (let level = Math.max(...pieces.map((_, i) => levelOf(i))); level > 0; level--) {
    for (let start = 0, end = 0; start < pieces.length; start = end + 1) {
      for (end = start; levelOf(end) >= level;) end++;
      pieces.splice(start, end - start, ...pieces.slice(start, end).reverse());
    }
  }
  return pieces;
}

export function setParagraph(
  text: string,
  start: number,
  styleAt: (index: number) => Style,
  room: number,
  direction: Direction,
): Paragraph {
  const clusters = findClusters(text, start, styleAt);
  const forced = direction === "auto" ? undefined : direction === "rtl" ? "rtl" : "ltr";
  const { levels, paragraphs } = bidi.getEmbeddingLevels(clusters.map(standIn).join(""), forced);
  clusters.forEach((cluster, i) => {
    cluster.level = levels[i] ?? 0;
    cluster.isUpright = direction === "vertical" && UPRIGHT.test(cluster.text);
  });
  measure(clusters);
  const lines = (room > 0 ? wrap(clusters, room) : [clusters]).map((line, i, all) => {
    const isWrapped = i + 1 < all.length;
    const shown = isWrapped ? withoutEndSpaces(line) : line;
    // The spaces at which it wraps take no room, and those of justified text stand apart to grow.
    const hanging = new Set(line.slice(shown.length));
    for (const space of hanging) space.advance = 0;
    const standsApart = (each: Cluster) =>
      hanging.has(each) || (isWrapped && styleAt(start).justify && isSpace(each));
    const pieces = split(line, (a, b) => differ(a, b) || standsApart(a) || standsApart(b));
    return { pieces: reorder(pieces), isWrapped };
  });
  return { isRtl: forced ? forced === "rtl" : paragraphs[0]?.level === 1, lines };
}
