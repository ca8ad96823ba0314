// What the studio says of its panels. docs/front-ends.md defines these.
import type { Json } from "../../protocol";
import { colorSpace } from "./engine";

export type Color = readonly [red: number, green: number, blue: number, alpha: number];
export type Point = readonly [x: number, y: number];

export type Place =
  | "left"
  | "right"
  | "side"
  | "pointer"
  | "dock"
  | "bottom"
  | "free"
  | "tool"
  | "bar"
  | "banner"
  | "page"
  | "dialog"
  | "window";

export type ControlType =
  | "button"
  | "toggle"
  | "choice"
  | "drop-down"
  | "slider"
  | "number"
  | "text"
  | "font"
  | "swatch"
  | "picture"
  | "curve"
  | "progress"
  | "label"
  | "separator"
  | "group"
  | "menu";

export interface Caption {
  title?: string;
  icon?: string;
  help?: string;
  keys?: string;
  /** In a bar, its title shows beside its icon. */
  labeled?: boolean;
}

export interface ControlDescription<Value = unknown> extends Caption {
  name: string;
  type: ControlType;
  value: Value;
  role?: "accept" | "cancel" | "destructive";
  /** Pressing it is the end of a menu, even if it is a toggle. */
  action?: boolean;
  disabled?: boolean;
  hidden?: boolean;
  /** A number as it shows, and where it and zero lie along a slider. */
  text?: string;
  position?: number;
  origin?: number;
  choices?: Caption[];
  members?: ControlDescription[];
  across?: boolean;
}

export interface PanelDescription {
  place: Place;
  title: string | null;
  /** Absent unless it can be pinned. */
  pinned?: boolean;
  controls: ControlDescription[];
}

export type Send = (value?: Json) => Promise<Json>;

/** It looks among members too. */
export function findControl(
  controls: readonly ControlDescription[] = [],
  name: string,
): ControlDescription | undefined {
  for (const control of controls) {
    const found = control.name === name ? control : findControl(control.members, name);
    if (found) return found;
  }
  return undefined;
}

export function cssColor([red, green, blue, alpha]: Color): string {
  return `color(${colorSpace.value} ${red} ${green} ${blue} / ${alpha})`;
}
