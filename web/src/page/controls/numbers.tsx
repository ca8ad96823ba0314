// The controls that hold a number: sliders, and fields with steps.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ControlDescription, Send } from "../core/descriptions";
import { followDrag, shareOf } from "../core/drag";
import { CaptionButton } from "./buttons";
import type { ControlProps } from "./props";

function NumberInput({ control, send, onEnd }: ControlProps & { onEnd: () => void }) {
  const input = useRef<HTMLInputElement>(null);
  const shown = useRef(control.text ?? "");
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  // Only what was typed is sent, since what shows is rounded.
  const commit = () => {
    const typed = input.current?.value ?? shown.current;
    if (typed !== shown.current) void send((shown.current = typed));
  };
  return (
    <input
      ref={input}
      class="number-text"
      aria-label={control.title}
      defaultValue={shown.current}
      // A phone's decimal keys have no minus sign.
      inputMode={control.origin ? "text" : "decimal"}
      enterKeyHint="done"
      autocomplete="off"
      onBlur={() => {
        commit();
        onEnd();
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape") currentTarget.value = shown.current;
        if (key !== "Enter" && key !== "Escape") return;
        commit();
        if (!currentTarget.form) currentTarget.blur();
      }}
    />
  );
}

/** It is a text field only once it is tapped, or Scribble would take the strokes near it. */
function NumberText(props: ControlProps) {
  const [typing, setTyping] = useState(false);
  const { title, text = "" } = props.control;
  return typing ? (
    <NumberInput {...props} onEnd={() => setTyping(false)} />
  ) : (
    <button
      type="button"
      class="number-text"
      aria-label={title ? `${title}: ${text}` : text}
      onClick={() => setTyping(true)}
    >
      {text}
    </button>
  );
}

const stepsOfKey: Partial<Record<string, number>> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};

/** What makes an element a slider for keys and screen readers. */
export function sliderAttributes(control: ControlDescription, send: Send) {
  return {
    role: "slider" as const,
    tabIndex: 0,
    "aria-label": control.title,
    "aria-valuenow": Math.round(100 * (control.position ?? 0)),
    "aria-valuetext": control.text,
    onKeyDown: (event: KeyboardEvent) => {
      const steps = stepsOfKey[event.key];
      if (!steps) return;
      event.preventDefault();
      void send({ steps });
    },
  };
}

export function Slider(props: ControlProps) {
  const { control, send } = props;
  const { position = 0, origin = 0 } = control;
  const track = useRef<HTMLDivElement>(null);
  const isHeld = useRef(false);
  const slideTo = (x: number, held: boolean) => {
    if (!track.current) return;
    isHeld.current = held;
    void send({ position: shareOf(track.current, x, 0)[0], held });
  };
  const letGo = (how?: { cancel: true }) => {
    if (isHeld.current) void send(how);
    isHeld.current = false;
  };
  useLayoutEffect(() => () => letGo({ cancel: true }), []);
  // A finger or a pen may be about to scroll the list that the slider is in.
  const press = (event: PointerEvent) => {
    const atOnce = event.pointerType === "mouse" && event.button === 0;
    if (atOnce) slideTo(event.clientX, true);
    followDrag(event, {
      threshold: atOnce ? 0 : 4,
      move: ({ x, dx, dy }) => {
        if (atOnce || Math.abs(dx) > Math.abs(dy) || Math.abs(dx) > 8) slideTo(x, true);
      },
      tap: ({ x }) => (atOnce ? letGo() : slideTo(x, false)),
      end: () => letGo(),
      cancel: () => letGo({ cancel: true }),
    });
  };
  return (
    <div class="slider" title={control.help}>
      <div class="reach" onPointerDown={press} {...sliderAttributes(control, send)}>
        {control.title && <span class="title">{control.title}</span>}
        <div
          ref={track}
          class="track"
          style={{
            "--at": position,
            "--from": Math.min(position, origin),
            "--to": Math.max(position, origin),
          }}
        />
      </div>
      <NumberText {...props} />
    </div>
  );
}

export function NumberField(props: ControlProps) {
  const step = (title: string, icon: string, steps: number) => (
    <CaptionButton caption={{ title, icon }} onClick={() => void props.send({ steps })} />
  );
  return (
    <div class="number" role="group" aria-label={props.control.title} title={props.control.title}>
      <NumberText {...props} />
      {step("Less", "remove", -1)}
      {step("More", "add", 1)}
    </div>
  );
}
