// Shows the studio's paths as SVG, so that the browser repaints only where they were and are.
import type { Path } from "../../protocol";
import { cssColor } from "../core/descriptions";

function arc({ points: [x = 0, y = 0], radius, from, to }: Path): string {
  const at = (angle: number) => `${x + radius * Math.cos(angle)} ${y + radius * Math.sin(angle)}`;
  // In halves, since one arc cannot be a whole circle.
  const turnTo = (angle: number) => `A${radius} ${radius} 0 0 1 ${at(angle)}`;
  return `M${at(from)}${turnTo((from + to) / 2)}${turnTo(to)}`;
}

function outline(path: Path): string {
  if (path.kind === "arc") return arc(path);
  let data = "";
  let last = "";
  for (let i = 0; i < path.points.length; i += 2) {
    const point = `${path.points[i]?.toFixed(2) ?? 0} ${path.points[i + 1]?.toFixed(2) ?? 0}`;
    const starts = path.kind === "segments" ? i % 4 === 0 : i === 0;
    // Segments that meet are joined, so that their dashes run on.
    if (!starts) data += `L${point}`;
    else if (point !== last) data += `M${point}`;
    last = point;
  }
  return path.kind === "closed" ? `${data}Z` : data;
}

export function showPaths(group: Element, paths: readonly Path[]): void {
  const elements = paths.map((path) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
    element.setAttribute("d", outline(path));
    element.style[path.width > 0 ? "stroke" : "fill"] = cssColor(path.color);
    element.style.strokeWidth = `${path.width}px`;
    if (path.dash > 0) element.style.strokeDasharray = `${path.dash}px`;
    return element;
  });
  group.replaceChildren(...elements);
}
