// The control for a curve through points. The studio decides what a press or a drag does to it.
import { useRef } from "preact/hooks";
import type { Point } from "../core/descriptions";
import { followDrag, shareOf } from "../core/drag";
import type { ControlProps } from "./props";

interface CurveValue {
  points: Point[];
  line: Point[];
  histogram?: number[] | null;
  chosen: number;
}

const REACH_PIXELS = { mouse: 14, other: 22 };
const GRID = [0, 1, 2, 3, 4].map((line) => `M${line / 4} 0V1M0 ${line / 4}H1`).join("");

const arrows: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function Curve({ control, send }: ControlProps<CurveValue>) {
  const { points, line, histogram, chosen } = control.value;
  const square = useRef<HTMLDivElement>(null);
  const bars = (histogram ?? []).map((height, bin, all) => [bin / (all.length - 1), height]);

  const press = (event: PointerEvent) => {
    const element = square.current;
    if (!element || event.button !== 0) return;
    const pixels = REACH_PIXELS[event.pointerType === "mouse" ? "mouse" : "other"];
    const point = (phase: string, x: number, y: number) => {
      const [across, down] = shareOf(element, x, y);
      void send({ [phase]: [across, 1 - down], reach: pixels / element.clientWidth, held: true });
    };
    const letGo = () => void send({});
    point("press", event.clientX, event.clientY);
    followDrag(event, {
      move: ({ x, y }) => point("drag", x, y),
      end: letGo,
      tap: letGo,
      cancel: letGo,
    });
  };
  const nudge = (event: KeyboardEvent) => {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    void send({ arrow });
  };

  return (
    <div
      class="curve"
      role="group"
      tabIndex={0}
      aria-label={control.title}
      title={control.help}
      onPointerDown={press}
      onKeyDown={nudge}
    >
      <div ref={square}>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none">
          <g transform="matrix(1 0 0 -1 0 1)">
            <polygon class="histogram" points={`0,0 ${bars.join(" ")} 1,0`} />
            <path class="grid" d={GRID} />
            <polyline class="line" points={line.join(" ")} />
          </g>
        </svg>
        {points.map(([x, y], index) => (
          <span
            class={index === chosen ? "point chosen" : "point"}
            style={{ left: `${100 * x}%`, bottom: `${100 * y}%` }}
          />
        ))}
      </div>
    </div>
  );
}
