// The preferences with their pen tester, and the list of shortcuts.
import { useLayoutEffect } from "preact/hooks";
import { devices, type Input, phases } from "../../protocol";
import { readKey } from "../canvas/keys";
import { Surface } from "../canvas/surface";
import { Control } from "../controls/control";
import { usePanel } from "../core/panels";
import { keysLabel } from "../core/platform";
import type { PanelView } from "../shell/frames";

function Preferences() {
  const { name, send } = usePanel();
  const report = (samples: Input[]) => {
    for (const { phase, device, time, pressure, tiltX, tiltY, held } of samples) {
      if (phase === "leave" || phase === "prediction") continue;
      const kinds = { phase: phases.indexOf(phase), device: devices.indexOf(device) };
      void send("pen", { ...kinds, time, pressure, tiltX, tiltY, held });
    }
  };
  return (
    <>
      <div class="line">
        <Control name="pressure-heading" look="row" />
        <Control name="straighten" />
        <Control name="clear" />
      </div>
      <div class="pen-tester">
        <Control name="curve" />
        <Surface name={name} label="A pad to try the pen on" onInput={report} />
      </div>
      <Control name="pressure" />
      <Control name="report" />
      <Control name="sections" look="row" />
    </>
  );
}

export const preferencesView: PanelView = { Body: Preferences };

interface Shortcut {
  title: string;
  keys?: string | null;
  text?: string | null;
  action?: string | null;
}

interface Shortcuts {
  sections: { title: string; rows: Shortcut[] }[];
  listening: boolean;
}

function KeyList() {
  const { description, send } = usePanel<Shortcuts>();
  useLayoutEffect(() => {
    if (!description.listening) return undefined;
    const take = (event: KeyboardEvent) => {
      const { name, held, neededShift } = readKey(event);
      event.preventDefault();
      event.stopPropagation();
      if (!name.endsWith("_L")) void send("key", { name, held, neededShift });
    };
    addEventListener("keydown", take, { capture: true });
    return () => removeEventListener("keydown", take, { capture: true });
  }, [description.listening]);

  const row = ({ title, keys, text, action }: Shortcut) => {
    const words = [<span>{title}</span>, keys ? <kbd>{keysLabel(keys)}</kbd> : <i>{text}</i>];
    return action ? (
      <button type="button" class="button shortcut" onClick={() => void send("listen", action)}>
        {words}
      </button>
    ) : (
      <p class="shortcut">{words}</p>
    );
  };
  return (
    <>
      <div class="line">
        <Control name="search" />
        <Control name="reset" />
      </div>
      <Control name="message" />
      <div class="scroller">
        {description.sections.map(({ title, rows }) => (
          <section key={title}>
            <h3>{title}</h3>
            {rows.map(row)}
          </section>
        ))}
      </div>
    </>
  );
}

export const shortcutsView: PanelView = { Header: () => <Control name="page" />, Body: KeyList };
