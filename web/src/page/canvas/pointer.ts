// Turns pointer events into the studio's input. What a palm or a second finger means is decided
// there.
import { Held, type Input } from "../../protocol";
import { endTyping } from "../core/platform";
import { heldModifiers } from "./keys";

/** Bits of PointerEvent.buttons. A pen's eraser end counts as its tip. */
const ERASER = 32;
const BUTTONS = [
  [1 | ERASER, Held.primary],
  [4, Held.middle],
  [2, Held.secondary],
] as const;

/** A pen that hovers in silence for this long has gone without saying so. */
const HOVER_MS = 1500;
/** Beyond this a prediction overshoots every turn. */
const PREDICTION_MS = 20;

function heldButtons({ buttons }: PointerEvent): number {
  return BUTTONS.reduce((held, [mask, bit]) => (buttons & mask ? held | bit : held), 0);
}

function deviceOf({ pointerType, buttons }: PointerEvent): Input["device"] {
  if (pointerType === "pen") return buttons & ERASER ? "eraser" : "pen";
  return pointerType === "touch" ? "finger" : "mouse";
}

/** Tilts come in whole degrees, so the two angles are finer, where the browser has them. */
function tiltOf(event: PointerEvent): { tiltX: number; tiltY: number } {
  const { altitudeAngle = Math.PI / 2, azimuthAngle = 0 } = event as Partial<PointerEvent>;
  if (altitudeAngle >= Math.PI / 2) return { tiltX: event.tiltX, tiltY: event.tiltY };
  const towards = (share: number) =>
    (Math.atan2(share * Math.cos(altitudeAngle), Math.sin(altitudeAngle)) * 180) / Math.PI;
  return { tiltX: towards(Math.cos(azimuthAngle)), tiltY: towards(Math.sin(azimuthAngle)) };
}

/** A browser that lacks either list has neither method. */
function samplesIn(event: Partial<PointerEvent>) {
  return {
    coalesced: event.getCoalescedEvents?.() ?? [],
    predicted: event.getPredictedEvents?.() ?? [],
  };
}

/** A pointer that was pressed on the element. */
interface Pressed {
  /** As it was then, since a lifted eraser is called a pen. */
  device: Input["device"];
  buttons: number;
  latest: PointerEvent;
}

class PointerReader {
  private readonly pressed = new Map<number, Pressed>();
  private box: DOMRect;
  private penHoveredAt = -Infinity;

  constructor(
    private readonly element: HTMLElement,
    private readonly take: (samples: Input[]) => void,
  ) {
    this.box = element.getBoundingClientRect();
  }

  read(event: PointerEvent): void {
    const hovers = event.type === "pointermove" && event.buttons === 0;
    if (event.pointerType === "pen") this.penHoveredAt = hovers ? event.timeStamp : -Infinity;
    // Measuring in mid-stroke could force a layout.
    if (this.pressed.size === 0) this.box = this.element.getBoundingClientRect();
    if (event.type === "pointerdown") this.press(event);

    const samples = this.samplesOf(event);
    if (samples.length > 0) this.take(samples);
    if (event.type === "pointerup" || event.type === "pointercancel")
      this.pressed.delete(event.pointerId);
  }

  private press(event: PointerEvent): void {
    this.pressed.set(event.pointerId, { device: deviceOf(event), buttons: 0, latest: event });
    if (event.isTrusted) this.element.setPointerCapture(event.pointerId);
    endTyping();
  }

  private samplesOf(event: PointerEvent): Input[] {
    const pressed = this.pressed.get(event.pointerId);
    if (event.type === "pointerleave") return pressed ? [] : [this.sample("leave", event)];
    // A drag that began on a control only passes over.
    if (!pressed)
      return event.type === "pointermove" && !event.buttons ? [this.sample("motion", event)] : [];
    // The system has taken the pointer, and does not say where it was. A finger may have been a
    // palm, but what a pen has drawn is kept.
    const isTaken = event.type === "pointercancel";
    if (!isTaken) pressed.latest = event;
    else if (pressed.device === "finger") return [this.sample("cancel", event, pressed.latest)];

    // Only the first button down and the last one up have events of their own.
    const buttons = isTaken || event.type === "pointerup" ? 0 : heldButtons(event);
    const changed = BUTTONS.map(([, bit]) => bit).filter(
      (bit) => (buttons ^ pressed.buttons) & bit,
    );
    pressed.buttons = buttons;
    if (changed.length > 0)
      return changed.map((button) => ({
        ...this.sample(buttons & button ? "press" : "release", event, pressed.latest),
        button,
      }));
    return event.type === "pointermove" ? this.motion(event) : [];
  }

  private motion(event: PointerEvent): Input[] {
    const { coalesced, predicted } = samplesIn(event);
    const near = predicted.filter(({ timeStamp }) => timeStamp - event.timeStamp <= PREDICTION_MS);
    return [
      ...(coalesced.length > 0 ? coalesced : [event]).map((at) => this.sample("motion", event, at)),
      ...near.map((at) => this.sample("prediction", event, at)),
    ];
  }

  /** Safari's coalesced events may lack their pointer's identity, so that is read from `event`. */
  private sample(phase: Input["phase"], event: PointerEvent, at = event): Input {
    return {
      phase,
      device: this.pressed.get(event.pointerId)?.device ?? deviceOf(event),
      time: at.timeStamp / 1000,
      x: at.clientX - this.box.left,
      y: at.clientY - this.box.top,
      pressure: at.pressure,
      ...tiltOf(at),
      barrel: at.twist,
      held: heldModifiers(event) | heldButtons(event),
      // Safari's are any 32 bits, and may be negative.
      finger: event.pointerId >>> 0,
      penInRange: event.timeStamp - this.penHoveredAt < HOVER_MS,
    };
  }
}

/** Gives `take` every sample of every pointer on the element, until the signal is aborted. */
export function readPointers(
  element: HTMLElement,
  take: (samples: Input[]) => void,
  signal: AbortSignal,
): void {
  const reader = new PointerReader(element, take);
  for (const type of ["down", "move", "up", "cancel", "leave"] as const)
    element.addEventListener(`pointer${type}`, (event) => reader.read(event), { signal });

  // `touch-action` stops scrolling and zooming, but only this stops the loupe and Scribble.
  for (const type of ["touchstart", "touchmove", "touchend", "mousedown"])
    element.addEventListener(type, (event) => event.cancelable && event.preventDefault(), {
      signal,
      passive: false,
    });
}
