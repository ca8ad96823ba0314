// Turns key events into the studio's keys, which are named as X names them.
import { Held, type Key } from "../../protocol";
import { isApple } from "../core/platform";

// prettier-ignore
const keysyms: Partial<Record<string, string>> = {
  " ": "space", "!": "exclam", '"': "quotedbl", "#": "numbersign", $: "dollar", "%": "percent",
  "&": "ampersand", "'": "apostrophe", "(": "parenleft", ")": "parenright", "*": "asterisk",
  "+": "plus", ",": "comma", "-": "minus", ".": "period", "/": "slash", ":": "colon",
  ";": "semicolon", "<": "less", "=": "equal", ">": "greater", "?": "question", "@": "at",
  "[": "bracketleft", "\\": "backslash", "]": "bracketright", "^": "asciicircum",
  _: "underscore", "`": "grave", "{": "braceleft", "|": "bar", "}": "braceright", "~": "asciitilde",
  Enter: "Return", Backspace: "BackSpace", PageUp: "Page_Up", PageDown: "Page_Down",
  ArrowLeft: "Left", ArrowRight: "Right", ArrowUp: "Up", ArrowDown: "Down",
  Alt: "Alt_L", Shift: "Shift_L", Control: "Control_L", Meta: "Super_L",
};

/** On Apple's keyboards Command does what Ctrl does elsewhere. */
export function heldModifiers(event: KeyboardEvent | MouseEvent): number {
  const { shiftKey, altKey, ctrlKey, metaKey } = event;
  return (
    (shiftKey ? Held.shift : 0) |
    (altKey ? Held.alt : 0) |
    ((isApple ? metaKey : ctrlKey) ? Held.control : 0) |
    ((isApple ? ctrlKey : metaKey) ? Held.super : 0)
  );
}

/** Under a Russian layout, or with Option on a Mac, a letter is known by its place. */
function symbolOf({ key, code }: KeyboardEvent): string {
  const isForeign = key === "Dead" || (key.length === 1 && key > "~");
  return (isForeign ? /^(?:Key|Digit)(.)$/.exec(code)?.[1] : undefined) ?? key;
}

export function readKey(event: KeyboardEvent): Key {
  const symbol = symbolOf(event);
  const isCharacter = symbol.length === 1;
  return {
    name: keysyms[symbol] ?? (isCharacter ? symbol.toLowerCase() : symbol),
    down: event.type === "keydown",
    held: heldModifiers(event),
    neededShift: event.shiftKey && isCharacter && !/[\p{L} ]/u.test(symbol),
  };
}

let controlKeyDown = false;
for (const type of ["keydown", "keyup", "pointermove"] as const)
  addEventListener(type, (event) => (controlKeyDown = event.ctrlKey), { capture: true });

export function isControlKeyDown(): boolean {
  return controlKeyDown;
}
