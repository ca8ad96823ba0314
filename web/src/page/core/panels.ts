// The open panels, and how a component reaches the one that it is in.
import { type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Json } from "../../protocol";
import type { PanelDescription, Place } from "./descriptions";
import { engine } from "./engine";

export interface OpenPanel {
  /** Tells it from an earlier panel of the same name. */
  readonly id: number;
  readonly name: string;
  readonly place: Place;
  /** A signal of its own, so that a change renders no other panel. */
  readonly description: Signal<PanelDescription>;
  /** Sets a control or makes a request, and gives the reply. */
  readonly send: (name: string, value?: Json) => Promise<Json>;
}

/** Oldest first. */
export const openPanels = signal<readonly OpenPanel[]>([]);

let lastId = 0;

engine.on("panel", (name, json) => {
  const description = json as PanelDescription | null;
  const open = findPanel(name);
  if (!description) {
    openPanels.value = openPanels.value.filter((panel) => panel !== open);
  } else if (open) {
    open.description.value = description;
  } else {
    const opened: OpenPanel = {
      id: ++lastId,
      name,
      place: description.place,
      description: signal(description),
      send: (control, value) => engine.call("send", name, control, value),
    };
    openPanels.value = [...openPanels.value, opened];
  }
});

export function findPanel(name: string): OpenPanel | undefined {
  return openPanels.value.find((panel) => panel.name === name);
}

/** `Own` is what that panel describes besides its controls. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
export function descriptionOf<Own = object>(name: string): (PanelDescription & Own) | undefined {
  return findPanel(name)?.description.value as (PanelDescription & Own) | undefined;
}

export const PanelContext = createContext<OpenPanel | null>(null);

export interface Panel<Own> extends Omit<OpenPanel, "description"> {
  readonly description: PanelDescription & Own;
}

/** The panel that the component is in. It renders again with each new description. */
export function usePanel<Own = object>(): Panel<Own> {
  const panel = useContext(PanelContext);
  if (!panel) throw new Error("This component belongs in a panel.");
  return { ...panel, description: panel.description.value as PanelDescription & Own };
}
