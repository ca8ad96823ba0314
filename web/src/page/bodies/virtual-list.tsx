// A list of any length that holds only the rows in sight. Its style's `--row` is their one size.
// With a `--column` they lie side by side, as many as fit at that width.
import type { ComponentChildren, HTMLAttributes, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePanel } from "../core/panels";

/** Beyond each end, so that a flick finds rows that are ready. */
const SPARE_LINES = 3;

interface Shape {
  /** It runs from left to right. */
  across?: boolean;
}

export interface Sight extends Shape {
  scroller: RefObject<HTMLDivElement | null>;
  total: number;
  columns: number;
  first: number;
  count: number;
  /** Scrolls as little as it can. */
  reveal(index: number): void;
}

export function useSight(total: number, { across = false }: Shape = {}): Sight {
  const scroller = useRef<HTMLDivElement>(null);
  const [range, setRange] = useState({ columns: 1, first: 0, count: 0 });
  const scroll = across ? "scrollLeft" : "scrollTop";
  const measure = (element: Element) => ({
    row: parseFloat(getComputedStyle(element).getPropertyValue("--row")),
    column: parseFloat(getComputedStyle(element).getPropertyValue("--column")) || Infinity,
    room: across ? element.clientWidth : element.clientHeight,
  });

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const update = () => {
      const { row, column, room } = measure(element);
      const columns = Math.max(Math.floor(element.clientWidth / column), 1);
      const first = columns * Math.max(Math.floor(element[scroll] / row) - SPARE_LINES, 0);
      const count = columns * (Math.ceil(room / row) + 1 + 2 * SPARE_LINES);
      const now = { columns, first, count };
      setRange((old) => (JSON.stringify(old) === JSON.stringify(now) ? old : now));
    };
    const observer = new ResizeObserver(update);
    observer.observe(element);
    element.onscroll = update;
    return () => observer.disconnect();
  }, [across]);

  const reveal = (index: number) => {
    const element = scroller.current;
    if (!element || index < 0) return;
    const { row, room } = measure(element);
    element[scroll] = Math.min(Math.max(element[scroll], (index + 1) * row - room), index * row);
  };
  return { ...range, across, scroller, total, reveal };
}

/** Asks the panel for the rows in sight, again whenever `revision` changes. */
export function useRows<Row>({ first, count }: Sight, revision: number) {
  const { send } = usePanel();
  const [got, setGot] = useState({ first: 0, rows: [] as Row[] });
  useLayoutEffect(() => {
    // Replies come in order, so the last is the newest.
    void send("rows", { first, count }).then((rows) => {
      setGot({ first, rows: (rows ?? []) as Row[] });
    });
  }, [first, count, revision]);
  return got;
}

/** How the layers and the timeline describe their lists. */
export interface ListDescription {
  count: number;
  revision: number;
  focus: number;
  focusId: number;
  pinsFocus?: boolean;
}

/** The rows of the panel's `list`, which follows its focus. */
export function useList<Row>(shape?: Shape) {
  const { list } = usePanel<{ list: ListDescription }>().description;
  const sight = useSight(list.count, shape);
  // A row that is being renamed stays in sight as the on-screen keyboard rises.
  const pinnedIn = list.pinsFocus ? sight.count : 0;
  useLayoutEffect(() => sight.reveal(list.focus), [list.focusId, pinnedIn]);
  return { sight, ...useRows<Row>(sight, list.revision) };
}

interface Props extends Pick<HTMLAttributes<HTMLDivElement>, "onPointerDownCapture" | "onClick"> {
  sight: Sight;
  /** The index of the first child. */
  first: number;
  label: string;
  class: string;
  children: ComponentChildren;
}

export function VirtualList({ sight, first, label, class: name, children, ...handlers }: Props) {
  const { columns, total, across } = sight;
  const style = {
    "--columns": columns,
    "--lines": Math.ceil(total / columns),
    "--skipped": Math.floor(Math.min(first, total) / columns),
  };
  return (
    <div ref={sight.scroller} class={`scroller virtual ${across ? "across" : ""} ${name}`}>
      <div role="list" aria-label={label} style={style} {...handlers}>
        {children}
      </div>
    </div>
  );
}
