// A browser does not list its fonts, so those that systems commonly have are tried.
import { effect } from "@preact/signals";
import { isInstalled } from "../../services/font";
import { fontFamilies } from "../controls/texts";
import { findPanel } from "../core/panels";

const COMMON_FAMILIES = `American Typewriter, Arial, Arial Black, Arial Rounded MT Bold, Avenir,
  Avenir Next, Bahnschrift, Baskerville, Bodoni 72, Bradley Hand, Calibri, Cambria, Candara,
  Cantarell, Chalkboard SE, Chalkduster, Charter, Cochin, Comic Sans MS, Consolas, Constantia,
  Copperplate, Corbel, Courier New, Dancing Script, DejaVu Sans, DejaVu Sans Mono, DejaVu Serif,
  Didot, Futura, Gabriola, Geeza Pro, Georgia, Gill Sans, Helvetica, Helvetica Neue,
  Hiragino Mincho ProN, Hiragino Sans, Hoefler Text, Impact, Ink Free, Inter, Liberation Mono,
  Liberation Sans, Liberation Serif, Marker Felt, Menlo, Noteworthy, Noto Sans, Noto Serif, Optima,
  Palatino, Palatino Linotype, Papyrus, PingFang SC, Roboto, Rockwell, Savoye LET, Segoe Print,
  Segoe Script, Segoe UI, Snell Roundhand, Tahoma, Times New Roman, Trebuchet MS, Ubuntu, Verdana,
  Zapfino`.split(/,\s+/);

async function findFamilies(): Promise<void> {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const found: string[] = [];
  for (const family of COMMON_FAMILIES) {
    // Each may have to be loaded, so each gets a task of its own.
    await new Promise((resolve) => setTimeout(resolve));
    if (context && isInstalled(context, family)) found.push(family);
  }
  fontFamilies.value = [...fontFamilies.value, ...found];
}

/** They are looked for when the Text tool is first taken up. */
export function offerFonts(): void {
  const stop = effect(() => {
    if (!findPanel("text")) return;
    stop();
    void findFamilies();
  });
}
