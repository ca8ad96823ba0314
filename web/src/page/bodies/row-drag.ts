// Dragging a list's row. Whatever can scroll the list must first hold still, to lift the row.
import { useLayoutEffect, useRef } from "preact/hooks";
import { followDrag, shareOf, swallowClick } from "../core/drag";
import type { Sight } from "./virtual-list";

const LIFT_MS = 350;
const STILL_PIXELS = 8;
/** The list scrolls while the row is this near its end, faster the nearer it is. */
const EDGE_PIXELS = 28;
const SCROLL_A_MS = 0.012;

export interface RowDrag {
  lift(): void;
  /** In rows from the top, and in the page. */
  move(at: number, place: { x: number; y: number }): void;
  drop(): void;
  cancel(): void;
  /** It was lifted and let go where it was. */
  hold(at: { x: number; y: number }): void;
}

/** Gives the function to call with a press on a row. */
export function useRowDrag(sight: Sight): (press: PointerEvent, handlers: RowDrag) => void {
  const state = useRef({ lifted: false, scrolls: false }).current;
  const keepStill = (event: Event) => {
    if (state.lifted && event.cancelable) event.preventDefault();
  };
  // Safari lets a scroll be refused only by a listener that was there before the touch.
  useLayoutEffect(() => {
    const list = sight.scroller.current;
    list?.addEventListener("touchstart", () => (state.scrolls = true), { passive: true });
    list?.addEventListener("touchmove", keepStill, { passive: false });
  }, []);

  return (press, handlers) => {
    const list = sight.scroller.current;
    const rows = list?.firstElementChild;
    if (!list || !rows || press.button !== 0 || !press.isPrimary) return;
    const over = new AbortController();
    const { signal } = over;
    let x = press.clientX;
    let y: number | undefined;
    // A Pencil scrolls as a finger does, and sends touches; a desktop's pen does neither.
    state.scrolls = press.pointerType === "touch";

    const lift = () => {
      state.lifted = true;
      handlers.lift();
    };
    const timer = press.pointerType === "mouse" ? undefined : setTimeout(lift, LIFT_MS);
    const move = (to: number) =>
      handlers.move(shareOf(rows, 0, (y = to))[1] * sight.total, { x, y: to });
    const scroll = (before: number) =>
      requestAnimationFrame((now) => {
        if (signal.aborted || y === undefined) return;
        const { top, bottom } = list.getBoundingClientRect();
        const depth = Math.max(y - bottom + EDGE_PIXELS, 0) - Math.max(top + EDGE_PIXELS - y, 0);
        list.scrollTop += depth * SCROLL_A_MS * Math.max(now - before, 0);
        if (depth) move(y);
        scroll(now);
      });
    const end = (finish: () => void) => {
      clearTimeout(timer);
      over.abort();
      if (state.lifted) finish();
      state.lifted = false;
    };
    const cancel = () => end(() => handlers.cancel());

    // A touch stays with its row, even once that has scrolled out of the list.
    press.target?.addEventListener("touchmove", keepStill, { passive: false, signal });
    addEventListener("pointercancel", cancel, { capture: true, signal });
    // Android asks for a menu in the middle of the hold.
    addEventListener(
      "contextmenu",
      (event) => {
        event.preventDefault();
        event.stopPropagation();
      },
      { capture: true, signal },
    );
    followDrag(press, {
      threshold: STILL_PIXELS,
      move: (drag) => {
        clearTimeout(timer);
        if (signal.aborted || (!state.lifted && state.scrolls)) return;
        if (!state.lifted) lift();
        if (y === undefined) scroll(performance.now());
        x = drag.x;
        move(drag.y);
      },
      end: () => end(() => handlers.drop()),
      tap: (at) =>
        end(() => {
          swallowClick();
          handlers.hold(at);
        }),
    });
  };
}
