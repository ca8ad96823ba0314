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

/** Gives CSS's `font`, and the family that was found. */
export function findFont(context: OffscreenCanvasRenderingContext2D, name: string, size: number) {
  const words = name.trim().split(/\s+/);
  const styles = new Map<string, string | number>();
  // Some families end as a style does, like Arial Black.
  while (words.length > 0 && !(words.length > 1 && isFamily(words))) {
    const word = words.at(-1)?.toLowerCase() ?? "";
    const weight = Object.hasOwn(WEIGHTS, word.replace("-", "")) && WEIGHTS[word.replace("-", "")];
    if (weight) styles.set("weight", weight);
    else if (STYLES.includes(word)) styles.set(word, word);
    else break;
    words.pop();
  }
  const families = words.join(" ").split(/\s*,\s*/);
  const family = families.find((each) => each && isInstalled(context, each)) ?? "Sans";
  return { family, css: `${[...styles.values()].join(" ")} ${size}px ${cssFamily(family)}` };

  function isFamily(all: string[]) {
    return /^(black|condensed)$/i.test(all.at(-1) ?? "") && isInstalled(context, all.join(" "));
  }
}
