// Turns wheels and touchpads into the studio's scrolling.
import { Held, type Scroll } from "../../protocol";
import { heldModifiers, isControlKeyDown } from "./keys";

const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;
/** Browsers report a pinch that scales by a factor as this many pixels times its logarithm. */
const PINCH_PIXELS = 100;
const PINCH_END_MS = 150;

/** Safari's own, for a touchpad's pinch. Its values count from the gesture's start. */
interface GestureEvent extends MouseEvent {
  scale: number;
  rotation: number;
}

/** Browsers do not say which it is, but a wheel keeps the old unit of 120 a notch. */
function notchesOf(event: WheelEvent): { dx: number; dy: number } | null {
  const { deltaMode, deltaX, deltaY } = event;
  if (deltaMode !== WheelEvent.DOM_DELTA_PIXEL)
    return { dx: deltaX / LINES_A_NOTCH, dy: deltaY / LINES_A_NOTCH };
  const { wheelDeltaY = 0 } = event as { wheelDeltaY?: number };
  const isWheel = deltaX === 0 && wheelDeltaY % 120 === 0 && wheelDeltaY !== -3 * deltaY;
  return isWheel ? { dx: 0, dy: -wheelDeltaY / 120 || deltaY / PIXELS_A_NOTCH } : null;
}

export function readWheel(
  element: HTMLElement,
  take: (scroll: Scroll) => void,
  signal: AbortSignal,
): void {
  const listen = (type: string, listener: (event: never) => void) =>
    element.addEventListener(type, listener as EventListener, { signal, passive: false });
  const placeOf = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  let ending: number | undefined;
  const pinch = (event: MouseEvent, zoom: number, turn = 0) => {
    take({ kind: "pinch", ...placeOf(event), zoom, turn });
    clearTimeout(ending);
    ending = setTimeout(() => {
      if (!signal.aborted) take({ kind: "end", ...placeOf(event) });
    }, PINCH_END_MS);
  };

  listen("wheel", (event: WheelEvent) => {
    event.preventDefault();
    // A pinch comes as a wheel with Ctrl, though no key is down.
    if (event.ctrlKey && !isControlKeyDown()) {
      pinch(event, Math.exp(-event.deltaY / PINCH_PIXELS));
      return;
    }
    const notches = notchesOf(event);
    const held = heldModifiers(event) | (event.ctrlKey ? Held.control : 0);
    const way = notches ?? { dx: event.deltaX, dy: event.deltaY };
    take({ kind: notches ? "wheel" : "scroll", ...placeOf(event), ...way, held });
  });

  // Fingers on an iPad's screen make these too, but they have come as pointers already.
  let fingers = 0;
  let last = { scale: 1, rotation: 0 };
  for (const type of ["touchstart", "touchend", "touchcancel"])
    listen(type, (event: TouchEvent) => (fingers = event.touches.length));
  listen("gesturestart", () => (last = { scale: 1, rotation: 0 }));
  listen("gesturechange", (event: GestureEvent) => {
    if (fingers === 0) pinch(event, event.scale / last.scale, event.rotation - last.rotation);
    last = event;
  });
}
