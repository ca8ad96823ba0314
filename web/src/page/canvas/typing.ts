// Typing on the canvas. A field that cannot be seen lies at the caret, for the keyboard on the
// screen and the system's input methods to work on, and what changes in it goes to the Text tool.
import { effect } from "@preact/signals";
import { Held, type Key } from "../../protocol";
import { engine } from "../core/engine";
import { descriptionOf, findPanel } from "../core/panels";
import { isForTyping } from "../core/platform";

interface Typing {
  caret: [x: number, y: number, width: number, height: number];
  selection: string;
}

/** The field starts with this, so that a keyboard which sends no keys still has something to erase. */
const START = "\u200b";
const EDITING_KEY = /^(Left|Right|Up|Down|Home|End|BackSpace|Delete|Escape|Tab|F\d+)$/;

const field = Object.assign(document.createElement("textarea"), {
  className: "typing",
  ariaLabel: "Text",
  tabIndex: -1,
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: false,
  wrap: "off",
});
/** What the tool has been given of the field's text, less any that is still being composed. */
let given = START;
let isComposing = false;

function typing(): Typing | null | undefined {
  return descriptionOf<{ typing: Typing | null }>("text")?.typing;
}

function insert(text: string, more = {}): void {
  void findPanel("text")?.send("insert", { text, ...more });
}

/** The field's text no longer lies before the caret. */
function startAfresh(): void {
  // This ends the composition, with what it has so far.
  if (isComposing) field.blur();
  field.value = given = START;
}

function passChangeOn(): void {
  const [was, now] = [Array.from(given), Array.from(field.value)];
  let same = 0;
  while (same < was.length && was[same] === now[same]) same++;
  const text = now.slice(same).join("");
  if (same === 0) {
    engine.post("key", { name: "BackSpace", down: true });
    startAfresh();
    return;
  }
  const kept = now.slice(0, same).join("");
  const caret = Array.from(field.value.slice(kept.length, field.selectionEnd)).length;
  if (text || isComposing || same < was.length)
    insert(text, { erase: was.length - same, composing: isComposing, caret });
  given = isComposing ? kept : field.value;
}

function endComposition(): void {
  isComposing = false;
  if (field.value === given) insert("", { composing: true });
  else passChangeOn();
}

function copy(event: ClipboardEvent): void {
  event.preventDefault();
  const selection = typing()?.selection;
  if (!selection) return;
  event.clipboardData?.setData("text/plain", selection);
  if (event.type === "cut") insert("");
}

function paste(event: ClipboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
  const text = event.clipboardData?.getData("text/plain");
  if (text) insert(text);
  startAfresh();
}

function focus(): void {
  field.focus({ preventScroll: true });
}

/** Who has a key while there is a caret: the field or the studio. Otherwise it is undefined. */
export function routeTypedKey({ name, held = 0 }: Key, event: KeyboardEvent) {
  const active = document.activeElement;
  const isBusy =
    document.querySelector("dialog[open]") ?? (isForTyping(active) && active !== field);
  if (!typing() || isBusy) return undefined;
  const isCommand = (held & Held.control) !== 0 && !event.getModifierState("AltGraph");
  // Safari sends the key that ends a composition after that has ended, with this code.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const isForMethod = event.isComposing || event.keyCode === 229;
  const isForField =
    isForMethod || (isCommand ? /^([cxv]|.*_L)$/.test(name) : !EDITING_KEY.test(name));
  if (!isForField) startAfresh();
  focus();
  return isForField ? "field" : "studio";
}

export function serveTyping(): void {
  field.addEventListener("input", passChangeOn);
  field.addEventListener("compositionstart", () => (isComposing = true));
  field.addEventListener("compositionend", endComposition);
  field.addEventListener("copy", copy);
  field.addEventListener("cut", copy);
  field.addEventListener("paste", paste);
  addEventListener("pointerdown", startAfresh, { capture: true });
  // An iPad brings up its keyboard only for a focus that is given within a tap.
  for (const type of ["pointerup", "touchend"])
    addEventListener(type, ({ target }) => {
      if (findPanel("text") && target instanceof Element && target.closest(".surface.main"))
        focus();
    });

  let hadCaret = false;
  effect(() => {
    // An iPad's Scribble would take the strokes of other tools that begin near it.
    if (!findPanel("text")) field.remove();
    else if (!field.isConnected) document.body.append(field);
    const caret = typing()?.caret;
    if (caret) {
      const [left, top, , height] = caret.map((length) => `${length}px`);
      Object.assign(field.style, { left, top, height });
    }
    if (Boolean(caret) === hadCaret) return;
    hadCaret = Boolean(caret);
    if (!caret || document.activeElement !== field) startAfresh();
    if (caret) focus();
    else field.blur();
  });
}
