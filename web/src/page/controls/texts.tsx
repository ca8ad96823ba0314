// The controls that hold words, and those that only show something.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { usePanel } from "../core/panels";
import { DropDown } from "./buttons";
import type { ControlProps } from "./props";

/** The worker echoes each key a little late, and an echo must not undo the keys after it. */
function useTyping({ control, look, send }: ControlProps<string>) {
  const ref = useRef<HTMLInputElement>(null);
  const unanswered = useRef(0);
  useLayoutEffect(() => {
    if (ref.current && unanswered.current === 0 && ref.current.value !== control.value)
      ref.current.value = control.value;
  }, [control.value]);
  return {
    ref,
    class: "text-field",
    "aria-label": control.title,
    placeholder: look === "row" ? undefined : control.title,
    autocomplete: "off",
    onInput: () => {
      unanswered.current++;
      void send(ref.current?.value).finally(() => unanswered.current--);
    },
  };
}

export function Text(props: ControlProps<string>) {
  const panel = usePanel();
  return (
    <input
      {...useTyping(props)}
      enterKeyHint="done"
      spellcheck={false}
      onKeyDown={({ key, isComposing }) => {
        if (key === "Enter" && !isComposing) void panel.send("enter");
      }}
    />
  );
}

/** The families that a font control offers. */
export const fontFamilies = signal<readonly string[]>(["Sans", "Serif", "Monospace"]);

/** Those that have been imported come first. */
export function Font({ control, look, send }: ControlProps<string>) {
  const imported = usePanel<{ fonts?: { family: string }[] | null }>().description.fonts ?? [];
  const families = [
    ...new Set([...imported.map(({ family }) => family), ...fontFamilies.value, control.value]),
  ];
  const choices = families.map((title) => ({ title }));
  return (
    <DropDown
      control={{ ...control, choices, value: families.indexOf(control.value) }}
      look={look}
      send={(index) => send(families[index as number])}
    />
  );
}

export function Label({ control }: ControlProps<string | undefined>) {
  return <p class="words">{control.value ?? control.title}</p>;
}

export function Progress({ control }: ControlProps<number>) {
  return <progress aria-label={control.title} value={control.value} />;
}

export function Separator() {
  return <hr />;
}
