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

function swallowClick(): void {
  const swallow = (event: Event) => {
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

/** Follows a press to its end. The element's `touch-action` says which ways may scroll instead. */
export function followDrag(press: PointerEvent, handlers: DragHandlers): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  let dragging = false;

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
    if (dragging) handlers.move?.(drag);
  });
  listen("pointerup", (drag) => {
    if (dragging) swallowClick();
    if (dragging) handlers.end?.(drag);
    else handlers.tap?.(drag);
  });
  listen("pointercancel", () => {
    if (dragging) handlers.cancel?.();
  });
}

/** Where a place in the page lies across and down an element, from 0 to 1 within it. */
export function shareOf(element: Element, x: number, y: number): [number, number] {
  const box = element.getBoundingClientRect();
  return [(x - box.left) / box.width, (y - box.top) / box.height];
}

export function clampToUnit(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}
