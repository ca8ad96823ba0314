import { useComputed } from "@preact/signals";
import { Control } from "../controls/control";
import { type Drag, followDrag } from "../core/drag";
import { descriptionOf, usePanel } from "../core/panels";
import type { PanelView } from "./frames";

const DRAG_PIXELS = 14;

/** The colour in hand, which can be dragged onto the canvas to fill with it. */
function ColorWell() {
  const { send } = usePanel();
  // The canvas fills the page, so places in the two are the same.
  const drop = (phase: string, drag?: Drag) => {
    const { x = 0, y = 0 } = drag ?? {};
    const overCanvas = Boolean(document.elementFromPoint(x, y)?.closest(".surface.main"));
    void send("drop", { phase, x, y, overCanvas });
  };
  const press = (event: PointerEvent) =>
    followDrag(event, {
      threshold: DRAG_PIXELS,
      move: (drag) => drop("move", drag),
      end: (drag) => drop("end", drag),
      cancel: () => drop("cancel"),
    });
  return (
    <div class="color-well" onPointerDown={press}>
      <Control name="color" />
    </div>
  );
}

function Body() {
  const { hasSelection } = usePanel<{ hasSelection: boolean }>().description;
  const title = useComputed(() => descriptionOf("painting")?.title);
  const controls = (...names: string[]) => names.map((name) => <Control name={name} />);
  return (
    <>
      <div class={`menus ${hasSelection ? "has-selection" : ""}`} role="toolbar" aria-label="Menus">
        {controls("gallery", "actions", "adjustments", "select", "transform")}
      </div>
      <div class="about-painting">
        <h1>{title}</h1>
        {controls("previous-page", "page", "next-page", "zoom")}
      </div>
      <div class="brush-tools" role="toolbar" aria-label="Brushes">
        {controls("brushes", "paint", "smudge", "erase", "fill", "layers")}
        <ColorWell />
      </div>
    </>
  );
}

export const topBarView: PanelView = { Body };
