import { Control } from "../controls/control";
import type { Point } from "../core/descriptions";
import { usePanel } from "../core/panels";
import type { PanelView } from "./frames";

interface Ring {
  x: number;
  y: number;
  places: Point[];
  /** The canvas must go on hearing the pen. */
  held: boolean;
  aimed: number;
}

function Body() {
  const { x, y, places, held, aimed, controls } = usePanel<Ring>().description;
  return controls.map(({ name }, slot) => {
    const [dx, dy] = places[slot] ?? [0, 0];
    return (
      <div
        class={`slot ${slot === aimed ? "aimed" : ""} ${held ? "held" : ""}`}
        style={{ left: `${x + dx}px`, top: `${y + dy}px` }}
      >
        <Control name={name} />
      </div>
    );
  });
}

export const quickMenuView: PanelView = { Body };
