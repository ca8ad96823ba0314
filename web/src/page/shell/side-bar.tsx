import type { TargetedPointerEvent } from "preact";
import { Control } from "../controls/control";
import { sliderAttributes } from "../controls/numbers";
import { findControl, type Send } from "../core/descriptions";
import { clampToUnit, followDrag, followHold } from "../core/drag";
import { usePanel } from "../core/panels";
import type { PanelView } from "./frames";

const KNOB = 18;
const TAP_PIXELS = 3;
const PIXELS_TO_HALVE = 40;

/**
 * It never jumps under the pen: a drag moves it from where it was, and the farther to the side the
 * pen goes, the finer. Only a tap away from the knob puts it there.
 */
function SideSlider({ name }: { name: string }) {
  const panel = usePanel<{ marks: Partial<Record<string, number[]>> }>();
  const control = findControl(panel.description.controls, name);
  if (!control) return null;
  const send: Send = (value) => panel.send(name, value);

  const press = (event: TargetedPointerEvent<HTMLElement>) => {
    const { top, height } = event.currentTarget.getBoundingClientRect();
    const travel = height - KNOB;
    let position = control.position ?? 0;
    let lastDy = 0;
    followDrag(event, {
      threshold: TAP_PIXELS,
      move: ({ dx, dy }) => {
        const fineness = 1 + Math.max(Math.abs(dx) - KNOB, 0) / PIXELS_TO_HALVE;
        position = clampToUnit(position - (dy - lastDy) / travel / fineness);
        lastDy = dy;
        void send({ position });
      },
      tap: ({ y }) => {
        const tapped = 1 - (y - top - KNOB / 2) / travel;
        if (Math.abs(tapped - position) * travel > KNOB) void send({ position: tapped });
      },
    });
  };
  return (
    <div
      class="side-slider"
      data-control={name}
      title={control.title}
      aria-orientation="vertical"
      style={{ "--knob": `${KNOB}px`, "--at": control.position }}
      onPointerDown={press}
      {...sliderAttributes(control, send)}
    >
      {panel.description.marks[name]?.map((mark) => (
        <span class="mark" style={{ "--at": mark }} />
      ))}
      <span class="knob" />
    </div>
  );
}

/** An iPad has neither the key nor the pen's button for the quick menu, so a hold here opens it. */
function PickButton() {
  const { send } = usePanel();
  const press = (event: PointerEvent) => followHold(event, () => void send("quick-menu"));
  return (
    <div class="pick-button" onPointerDown={press}>
      <Control name="pick" />
    </div>
  );
}

function Body() {
  return (
    <>
      <SideSlider name="size" />
      <Control name="brush-size" />
      <PickButton />
      <SideSlider name="opacity" />
      <Control name="undo" />
      <Control name="redo" />
    </>
  );
}

export const sideBarView: PanelView = { Body };
