declare function require(path: string): string;

const masks = new Map<string, string>();

/** The bundler takes in every file that the path could name. */
function maskOf(name: string): string {
  let mask = masks.get(name);
  if (!mask) {
    const svg = require(`../../../../data/icons/studio-${name}-symbolic.svg`);
    masks.set(name, (mask = `url("data:image/svg+xml,${encodeURIComponent(svg)}")`));
  }
  return mask;
}

/** One of the desktop app's icons, in the text's colour. With no name it is a gap of that size. */
export function Icon({ name }: { name: string | undefined }) {
  return <span class="icon" aria-hidden style={name ? { "--icon": maskOf(name) } : undefined} />;
}
