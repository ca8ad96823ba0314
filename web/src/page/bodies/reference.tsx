// A card that is dragged by its title and resized by its corner.
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Json } from "../../protocol";
import { Surface } from "../canvas/surface";
import { Controls } from "../controls/control";
import { followDrag } from "../core/drag";
import { Icon } from "../core/icon";
import { usePanel } from "../core/panels";
import { Thumbnail } from "../core/thumbnail";
import type { PanelView } from "../shell/frames";

/** It opens where it was left. The style sheet keeps it within the window. */
const box = signal({ x: 12, y: 12, width: 360, height: 300 });

function Reference() {
  const { name, description } = usePanel<{ painting: Json; showsImage: boolean }>();
  const card = useRef<HTMLDivElement>(null);
  const adjust = (press: PointerEvent, across: "x" | "width", down: "y" | "height") => {
    if (!card.current) return;
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = card.current;
    const start = { x, y, width, height };
    followDrag(press, {
      move: ({ dx, dy }) =>
        (box.value = { ...start, [across]: start[across] + dx, [down]: start[down] + dy }),
    });
  };
  const style = Object.entries(box.value).map(([side, pixels]) => `--${side}: ${pixels}px`);
  return (
    <div ref={card} class="card" data-takes-drops={name} style={style.join(";")}>
      <header>
        <h2 onPointerDown={(press) => adjust(press, "x", "y")}>{description.title}</h2>
        <Controls look="bar" />
      </header>
      <div class={`view ${description.showsImage ? "shows-image" : ""}`}>
        {!description.showsImage && <Thumbnail picture={description.painting} />}
        <Surface name={name} label="Reference Image" />
      </div>
      <div class="grip" title="Resize" onPointerDown={(press) => adjust(press, "width", "height")}>
        <Icon name="grip" />
      </div>
    </div>
  );
}

export const referenceView: PanelView = { Body: Reference };
