// The controls that hold words, and those that only show something.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { usePanel } from "../core/panels";
import { CaptionButton, DropDown } from "./buttons";
import type { ControlProps } from "./props";

/** The worker echoes each key a little late, and an echo must not undo the keys after it. */
function useTyping<Field extends HTMLInputElement | HTMLTextAreaElement>({
  control,
  look,
  send,
}: ControlProps<string>) {
  const ref = useRef<Field>(null);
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
      {...useTyping<HTMLInputElement>(props)}
      enterKeyHint="done"
      spellcheck={false}
      onKeyDown={({ key, isComposing }) => {
        if (key === "Enter" && !isComposing) void panel.send("enter");
      }}
    />
  );
}

export function Paragraph(props: ControlProps<string>) {
  return <textarea {...useTyping<HTMLTextAreaElement>(props)} rows={2} />;
}

/** The families that a font control offers. */
export const fontFamilies = signal<readonly string[]>(["Sans", "Serif", "Monospace"]);

const fontStyles = ["Bold", "Italic"];

/** A font's name is its family and then its styles, as in "Serif Bold Italic". */
export function Font({ control, look, send }: ControlProps<string>) {
  const family = control.value.replace(/( Bold)?( Italic)?$/, "");
  const styles = control.value.slice(family.length).split(" ");
  const families = [...new Set([...fontFamilies.value, family])];
  const choose = (chosen = family, toggled?: string) => {
    const wanted = fontStyles.filter((style) => styles.includes(style) !== (style === toggled));
    return send([chosen, ...wanted].join(" "));
  };
  const choices = families.map((title) => ({ title }));
  return (
    <div class="font">
      <DropDown
        control={{ ...control, choices, value: families.indexOf(family) }}
        look={look}
        send={(index) => choose(families[index as number])}
      />
      {fontStyles.map((style) => (
        <CaptionButton
          caption={{ title: style.charAt(0), help: style }}
          class={style.toLowerCase()}
          aria-label={style}
          aria-pressed={styles.includes(style)}
          onClick={() => void choose(family, style)}
        />
      ))}
    </div>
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
