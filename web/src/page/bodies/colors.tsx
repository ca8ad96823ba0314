import { useLayoutEffect, useRef } from "preact/hooks";
import type { Json } from "../../protocol";
import { Surface } from "../canvas/surface";
import { Control } from "../controls/control";
import { type Color, cssColor, findControl } from "../core/descriptions";
import { followDrag, shareOf } from "../core/drag";
import { usePanel } from "../core/panels";
import { endTyping } from "../core/platform";
import { Thumbnail } from "../core/thumbnail";
import type { PanelView } from "../shell/frames";
import { useContextMenu } from "./context-menu";

interface PickerDescription {
  title: string;
  picture: Json;
  diameter: number;
  markers: { x: number; y: number; color: Color }[];
}

interface Colors {
  pickers: Partial<Record<string, PickerDescription>>;
  swatches: Partial<Record<string, { color: Color; title: string }[]>>;
  hex: string;
  hexIsWrong: boolean;
}

function Picker({ name: picker }: { name: string }) {
  const { description, send } = usePanel<Colors>();
  const { title, picture, diameter = 0, markers } = description.pickers[picker] ?? {};
  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    const element = event.currentTarget as Element;
    const pick = (place: { x: number; y: number }) => {
      const [x, y] = shareOf(element, place.x, place.y);
      void send("pick", { picker, x, y });
    };
    endTyping();
    pick({ x: event.clientX, y: event.clientY });
    followDrag(event, { move: pick });
  };
  const nudge = (event: KeyboardEvent) => {
    const x = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    const y = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    if (!x && !y) return;
    event.preventDefault();
    void send("nudge", { picker, x, y });
  };
  return (
    <div
      class={`picker ${picker} ${diameter > 0 ? "round" : ""}`}
      style={{ "--diameter": diameter }}
      role="slider"
      tabIndex={0}
      aria-label={title}
      aria-valuetext={description.hex}
      onPointerDown={press}
      // Or Safari shows its loupe, and Chrome spends the next tap on ending a flick.
      onTouchStart={(event) => event.preventDefault()}
      onKeyDown={nudge}
    >
      <Thumbnail picture={picture} />
      {markers?.map(({ x, y, color }) => (
        <i class="marker" style={{ "--x": x, "--y": y, background: cssColor(color) }} />
      ))}
    </div>
  );
}

function Swatches({ list, label }: { list: string; label: string }) {
  const { description, send } = usePanel<Colors>();
  const { menu, triggers } = useContextMenu("swatch-menu", "point-at");
  const swatches = description.swatches[list] ?? [];
  const group = useRef<HTMLDivElement>(null);
  const countBefore = useRef(swatches.length);
  // A colour that has just been added to the palette is its last.
  useLayoutEffect(() => {
    if (list === "palette" && swatches.length === countBefore.current + 1)
      group.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
    countBefore.current = swatches.length;
  });
  return (
    <div ref={group} class={`swatches ${list}`} role="group" aria-label={label}>
      {swatches.map(({ color, title }, index) => (
        <button
          type="button"
          title={title}
          style={{ "--color": cssColor(color) }}
          onClick={() => void send("take", { list, index })}
          {...(list === "palette" && triggers(index))}
        />
      ))}
      {menu}
    </div>
  );
}

function HexField() {
  const { description, send } = usePanel<Colors>();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = description.hex;
  }, [description.hex]);
  const enter = async (input: HTMLInputElement) => {
    if (await send("hex", input.value)) input.blur();
  };
  const leave = (input: HTMLInputElement) => {
    void send("hex", input.value);
    void send("hex", null);
    input.value = description.hex;
  };
  return (
    <label class="line">
      <span class="fills">Hex</span>
      <input
        ref={field}
        class="text-field hex"
        aria-invalid={description.hexIsWrong}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterKeyHint="done"
        onFocus={({ currentTarget }) => currentTarget.select()}
        onBlur={({ currentTarget }) => leave(currentTarget)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Enter") void enter(currentTarget);
        }}
      />
    </label>
  );
}

/** In the order of the control `page`. */
const pages = [
  <div class="room">
    <Picker name="ring" />
    <Picker name="disc" />
  </div>,
  <>
    <Picker name="square" />
    <Picker name="hue" />
  </>,
  <>
    <div class="room">
      <Picker name="wheel" />
    </div>
    <Picker name="brightness" />
    <div class="line">
      <Control name="harmony" />
      <Swatches list="companions" label="Harmony" />
    </div>
  </>,
  <div class="scroller">
    {["hue", "saturation", "brightness", "red", "green", "blue"].map((name) => (
      <Control name={name} />
    ))}

    <HexField />
  </div>,
  <>
    <div class="line">
      <Control name="palette" />
      <Control name="swatch-add" />
      <Control name="palette-menu" />
    </div>
    <div class="scroller">
      <Swatches list="palette" label="Palette" />
    </div>
  </>,
  <>
    <Swatches list="tubes" label="Paints" />
    <Surface name="colors" label="Mixing Palette" />
    <div class="line">
      <Control name="mixer-use" />
      <Control name="mixer-undo" />
      <Control name="mixer-menu" />
    </div>
  </>,
];

function Body() {
  const page = findControl(usePanel().description.controls, "page")?.value as number;
  return (
    <>
      <div key={page} class="color-page">
        {pages[page]}
      </div>
      <Swatches list="recent" label="Recent Colours" />
      <Control name="page" />
    </>
  );
}

export const colorsView: PanelView = {
  Header: () => (
    <>
      <Swatches list="pair" label="Colours" />
      <Control name="swap-colors" />
    </>
  ),
  Body,
};
