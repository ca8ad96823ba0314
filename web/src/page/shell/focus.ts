// Who gets a key: the control that has the focus, the browser, or the studio.
import { Held, type Key } from "../../protocol";
import { readKey } from "../canvas/keys";
import { routeTypedKey } from "../canvas/typing";
import { engine } from "../core/engine";
import { openPanels } from "../core/panels";
import { isForTyping } from "../core/platform";

const FOCUSABLE = ":is(button, input, textarea, select, [tabindex='0']):not([inert] *)";
const NAVIGATION = /^(Tab|Return|space|Left|Right|Up|Down|Page_Up|Page_Down)$/;
const MODIFIER = /_L$/;
const FUNCTION = /^F\d+$/;

let lastWasKey = false;
/** A control that was only clicked leaves Space and the arrows to the canvas. */
let focusedByKey = false;

export function focusControl(panel: string, control: string): HTMLInputElement | null {
  const within = `.panel.${CSS.escape(panel)} [data-control="${CSS.escape(control)}"]`;
  const field = document.querySelector<HTMLInputElement>(`${within} ${FOCUSABLE}`);
  field?.focus({ preventScroll: true });
  return field;
}

/** A menu or a list that was opened by a key is worked by keys. */
export function offerFocus(panel: HTMLElement | null): void {
  if (!lastWasKey || !panel || panel.closest(".dock")) return;
  panel.querySelector<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
  focusedByKey = true;
}

function isForFocusedControl({ name }: Key): boolean {
  const focus = document.activeElement;
  if (document.querySelector("dialog[open]")) return true;
  if (isForTyping(focus))
    return name === "Escape" ? focus.matches(".number-text, .takes-escape") : !FUNCTION.test(name);
  const isPage = openPanels.peek().some(({ place }) => place === "page");
  return (isPage || (focusedByKey && focus !== document.body)) && NAVIGATION.test(name);
}

/** The worker cannot answer in time whether a key is a shortcut, so the browser keeps only these. */
function isForBrowser({ name, held = 0 }: Key): boolean {
  const isCommand = (held & Held.control) !== 0 && (name === "r" || name === "l");
  return isCommand || name === "F5" || name === "F12";
}

/** Up and Down walk a menu's rows. */
function walkMenu(event: KeyboardEvent): void {
  const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
  const focus = document.activeElement;
  const menu = focus?.closest(".popover, .card:has(.in-menu)");
  if (!step || !menu || event.defaultPrevented || focus?.matches("input, textarea, select")) return;
  const rows = [...menu.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const at = rows.findIndex((row) => row === focus);
  rows.at((Math.max(at, step > 0 ? -1 : 0) + step) % rows.length)?.focus();
  event.preventDefault();
}

function routeKey(event: KeyboardEvent): void {
  const key = readKey(event);
  const typed = key.down && !isForBrowser(key) ? routeTypedKey(key, event) : undefined;
  if (typed === "field") return;
  if (typed) {
    event.preventDefault();
    event.stopPropagation();
  } else if (key.down) {
    lastWasKey = true;
    if (event.isComposing || isForBrowser(key) || isForFocusedControl(key)) return;
    // These keys also bring a paste event, which gives the clipboard with no question asked.
    if (key.name !== "v" || key.held !== Held.control) event.preventDefault();
    event.stopPropagation();
    if (!MODIFIER.test(key.name) && document.activeElement instanceof HTMLElement)
      document.activeElement.blur();
  }
  engine.post("key", key);
  // A Mac sends no release for a key that comes up while Command is down.
  if (!key.down && event.key === "Meta") engine.post("key", null);
}

export function routeKeys(): void {
  addEventListener("keydown", routeKey, { capture: true });
  addEventListener("keyup", routeKey, { capture: true });
  addEventListener("keydown", walkMenu);
  addEventListener("pointerdown", () => (lastWasKey = focusedByKey = false), { capture: true });
  // The release of a key may go to another window.
  addEventListener("blur", () => engine.post("key", null));
}
