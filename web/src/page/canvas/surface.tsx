import { useLayoutEffect, useRef } from "preact/hooks";
import type { Input, Surface as SurfaceName } from "../../protocol";
import { engine } from "../core/engine";
import { showPaths } from "./paths";
import { readPointers } from "./pointer";
import { readWheel } from "./wheel";

interface Props {
  /** "main", or the name of the panel whose pad it is. */
  name: SurfaceName;
  label: string;
  /** It sees what is sent to the studio. */
  onInput?: (samples: Input[]) => void;
}

/** A picture that the worker draws, the paths over it, and the pen, fingers and wheel on it. */
export function Surface({ name, label, onInput }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const watcher = useRef(onInput);
  watcher.current = onInput;

  useLayoutEffect(() => {
    const element = ref.current;
    const [guides, overlay] = element?.querySelectorAll("svg") ?? [];
    if (!element || !guides || !overlay) return undefined;
    const listening = new AbortController();
    const take = (samples: Input[]) => {
      engine.post("input", name, samples);
      watcher.current?.(samples);
    };
    readPointers(element, take, listening.signal);
    readWheel(element, (scroll) => engine.post("scroll", name, scroll), listening.signal);
    const endings = [
      () => listening.abort(),
      engine.on("guides", (surface, paths) => {
        if (surface === name) showPaths(guides, paths);
      }),
      engine.on("overlay", (surface, paths, cursor) => {
        if (surface !== name) return;
        showPaths(overlay, paths);
        element.style.cursor = cursor;
      }),
      engine.mount(name, element),
    ];
    return () => endings.forEach((end) => end());
  }, [name]);

  return (
    <div
      ref={ref}
      class={`surface ${name === "main" ? "main" : "pad"}`}
      role="img"
      aria-label={label}
    >
      <svg class="guides" />
      <svg class="overlay" />
    </div>
  );
}
