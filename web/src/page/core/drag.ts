const HOLD_MS = 450;
const STILL_PIXELS = 10;

export interface Drag {
  /** In the page. */
  x: number;
  y: number;
  /** From the press. */
  dx: number;
  dy: number;
  event: PointerEvent;
}

export interface DragHandlers {
  /** Until the pointer has gone this far, it is no drag. */
  threshold?: number;
  move?(drag: Drag): void;
  /** It has lifted after a drag. No click follows. */
  end?(drag: Drag): void;
  /** It has lifted within the threshold. */
  tap?(drag: Drag): void;
  /** A drag was cut short, as when the browser starts scrolling. */
  cancel?(): void;
}

export function swallowClick(): void {
  const swallow = (event: Event) => {
    event.stopPropagation();
    event.preventDefault();
  };
  // A finger's click comes some time after it lifts, if at all.
  const over = new AbortController();
  addEventListener("click", swallow, { capture: true, once: true, signal: over.signal });
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => over.abort(), { capture: true, signal: over.signal });
}

/** Follows a press to its end. The element's `touch-action` says which ways may scroll instead. */
export function followDrag(press: PointerEvent, handlers: DragHandlers): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const { touchAction } = getComputedStyle(press.currentTarget as Element);
  let dragging = false;
  let mayScroll = true;

  const listen = (type: `pointer${"move" | "up" | "cancel"}`, handle: (drag: Drag) => void) => {
    const listener = (event: PointerEvent) => {
      if (event.pointerId !== press.pointerId) return;
      if (type !== "pointermove") listening.abort();
      const { clientX: x, clientY: y } = event;
      handle({ x, y, dx: x - press.clientX, dy: y - press.clientY, event });
    };
    addEventListener(type, listener, { signal: listening.signal, capture: true });
  };
  listen("pointermove", (drag) => {
    dragging ||= Math.hypot(drag.dx, drag.dy) > (handlers.threshold ?? 0);
    if (!dragging) return;
    const isSideways = Math.abs(drag.dx) > Math.abs(drag.dy);
    if (touchAction === "none" || (touchAction === "pan-y" && isSideways)) mayScroll = false;
    handlers.move?.(drag);
  });
  listen("pointerup", (drag) => {
    if (dragging) swallowClick();
    if (dragging) handlers.end?.(drag);
    else handlers.tap?.(drag);
  });
  listen("pointercancel", () => {
    if (dragging) handlers.cancel?.();
  });

  // Chrome takes a quick drag for a flick even where nothing scrolls, and the next tap only ends it.
  const refuse = (event: Event) => mayScroll || !event.cancelable || event.preventDefault();
  addEventListener("touchmove", refuse, { signal: listening.signal, passive: false });
}

/** Calls `held` if the press stays still for a while. No click then follows. */
export function followHold(press: PointerEvent, held: () => void): void {
  if (press.button !== 0) return;
  const timer = setTimeout(() => {
    addEventListener("pointerup", swallowClick, { capture: true, once: true });
    held();
  }, HOLD_MS);
  const stop = () => clearTimeout(timer);
  followDrag(press, { threshold: STILL_PIXELS, move: stop, tap: stop });
  addEventListener("pointercancel", stop, { capture: true, once: true });
}

/** Where a place in the page lies across and down an element, from 0 to 1 within it. */
export function shareOf(element: Element, x: number, y: number): [number, number] {
  const box = element.getBoundingClientRect();
  return [(x - box.left) / box.width, (y - box.top) / box.height];
}

export function clampToUnit(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}
