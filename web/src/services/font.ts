// From a font's name as Pango has it, such as "Noto Serif Bold Italic", to the browser's font.

const WEIGHTS: Record<string, number> = {
  ...{ thin: 100, ultralight: 200, extralight: 200, light: 300, semilight: 350, book: 380 },
  ...{ regular: 400, normal: 400, medium: 500, semibold: 600, demibold: 600, bold: 700 },
  ...{ ultrabold: 800, extrabold: 800, heavy: 900, black: 900 },
};
const STYLES = ["italic", "oblique", "small-caps", "condensed", "semi-condensed", "expanded"];
const GENERIC_FAMILIES = new Map([
  ["sans", "sans-serif"],
  ...["sans-serif", "serif", "monospace", "cursive", "fantasy", "system-ui"].map(
    (name) => [name, name] as const,
  ),
]);

function cssFamily(family: string): string {
  const escaped = family.replace(
    /["\\\p{Cc}]/gu,
    (sign) => `\\${sign.charCodeAt(0).toString(16)} `,
  );
  return GENERIC_FAMILIES.get(family.toLowerCase()) ?? `"${escaped}"`;
}

/** A browser does not say which fonts it has, but a missing one takes its fallback's widths. */
export function isInstalled(context: OffscreenCanvasRenderingContext2D, family: string): boolean {
  const width = (families: string) => {
    context.font = `100px ${families}`;
    return context.measureText("Hamburgefonstiv 01 ابج 永").width;
  };
  return ["monospace", "serif"].some(
    (fallback) => width(`${cssFamily(family)}, ${fallback}`) !== width(fallback),
  );
}

export interface Font {
  /** That was found. */
  family: string;
  isInstalled: boolean;
  weight: number;
  italic: boolean;
  /** Any others, in CSS's words. */
  styles: string[];
}

export function parseFont(context: OffscreenCanvasRenderingContext2D, name: string): Font {
  const words = name.trim().split(/\s+/);
  const styles = new Set<string>();
  let weight = 400;
  // Some families end as a style does, like Arial Black.
  while (words.length > 0 && !(words.length > 1 && isFamily(words))) {
    const word = words.at(-1)?.toLowerCase() ?? "";
    const stated = Object.hasOwn(WEIGHTS, word.replace("-", "")) && WEIGHTS[word.replace("-", "")];
    if (stated) weight = stated;
    else if (STYLES.includes(word)) styles.add(word);
    else break;
    words.pop();
  }
  const families = (words.join(" ") || "Sans").split(/\s*,\s*/);
  const family = families.find((each) => each && isInstalled(context, each));
  const italic = styles.delete("italic") || styles.delete("oblique");
  return { family: family ?? "Sans", isInstalled: !!family, weight, italic, styles: [...styles] };

  function isFamily(all: string[]) {
    return /^(black|condensed)$/i.test(all.at(-1) ?? "") && isInstalled(context, all.join(" "));
  }
}

export function cssFont({ family, weight, italic, styles }: Font, size: number): string {
  return [italic ? "italic" : "", ...styles, weight, `${size}px`, cssFamily(family)].join(" ");
}
