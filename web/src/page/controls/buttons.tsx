// The controls that are pressed: buttons, toggles, swatches, pictures and choices.
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import type { Json } from "../../protocol";
import { type Caption, type Color, cssColor } from "../core/descriptions";
import { Icon } from "../core/icon";
import { endTyping, keysLabel } from "../core/platform";
import { useClosePopovers } from "../core/popover";
import { Thumbnail } from "../core/thumbnail";
import type { ControlProps, Look } from "./props";

interface CaptionProps extends ButtonHTMLAttributes {
  caption: Caption;
  look?: Look;
  /** What ends a menu's row. */
  end?: ComponentChildren;
  class?: string;
}

/** An icon, a title and keys, of which each look shows some. */
export function CaptionButton(props: CaptionProps) {
  const { caption, look = "bar", end, class: names = "", ...attributes } = props;
  const { icon, title, help, labeled } = caption;
  const keys = caption.keys && keysLabel(caption.keys);
  const hasTitle = !icon || look !== "bar" || labeled;
  const tip = help ?? (hasTitle ? undefined : title);
  return (
    <button
      type="button"
      class={`button ${hasTitle ? "titled" : ""} ${names}`}
      aria-label={title}
      title={tip && keys ? `${tip} (${keys})` : tip}
      {...attributes}
    >
      {(Boolean(icon) || look === "menu") && <Icon name={icon} />}
      {hasTitle && <span class="title">{title}</span>}
      {look === "menu" && keys && <kbd>{keys}</kbd>}
      {look === "menu" && end}
    </button>
  );
}

function usePress({ control, send }: ControlProps): () => void {
  const closePopovers = useClosePopovers();
  return () => {
    endTyping();
    void send();
    if (control.type !== "toggle" || control.action) closePopovers();
  };
}

export function Button(props: ControlProps) {
  const { control, look } = props;
  return (
    <CaptionButton
      caption={control}
      look={look}
      class={control.role ?? ""}
      type={control.role === "accept" && look === "footer" ? "submit" : "button"}
      onClick={usePress(props)}
    />
  );
}

export function Toggle(props: ControlProps<boolean>) {
  const { control, look } = props;
  const press = usePress(props);
  return look === "row" ? (
    <button
      type="button"
      role="switch"
      class="switch"
      aria-label={control.title}
      aria-checked={control.value}
      onClick={press}
    />
  ) : (
    <CaptionButton
      caption={control}
      look={look}
      aria-pressed={control.value}
      onClick={press}
      end={control.value && <Icon name="check" />}
    />
  );
}

export function Swatch(props: ControlProps<Color>) {
  const { title, help, value } = props.control;
  return (
    <button
      type="button"
      class="button"
      aria-label={title}
      title={help ?? title}
      onClick={usePress(props)}
    >
      <span class="swatch" style={{ background: cssColor(value) }} />
    </button>
  );
}

export function Picture(props: ControlProps<{ picture: Json; chosen: boolean }>) {
  const { title, labeled, value } = props.control;
  return (
    <button
      type="button"
      class={`button picture ${labeled ? "labeled" : ""}`}
      aria-label={title}
      aria-current={value.chosen}
      title={labeled ? undefined : title}
      onClick={usePress(props)}
    >
      <Thumbnail picture={value.picture} />
      {labeled && <span class="title">{title}</span>}
    </button>
  );
}

export function Choice({ control, send }: ControlProps<number>) {
  return (
    <div class="choice" role="radiogroup" aria-label={control.title ?? control.help}>
      {control.choices?.map((choice, index) => (
        <CaptionButton
          caption={choice}
          role="radio"
          aria-checked={index === control.value}
          onClick={() => void send(index)}
        />
      ))}
    </div>
  );
}

/** The system's own, which on an iPad is its native menu. */
export function DropDown({ control, send }: ControlProps<number>) {
  return (
    <span class="drop-down">
      <select
        aria-label={control.title}
        title={control.help ?? control.title}
        value={control.value}
        onChange={(event) => void send(event.currentTarget.selectedIndex)}
      >
        {control.choices?.map(({ title }, index) => (
          <option value={index}>{title}</option>
        ))}
      </select>
      <Icon name="expanded" />
    </span>
  );
}
