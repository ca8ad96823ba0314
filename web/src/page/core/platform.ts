/** The build defines it. */
declare const VERSION: string;
export const version = VERSION;

/** An iPad calls itself a Mac. */
export const isApple = /Macintosh|iPad|iPhone/.test(navigator.userAgent);

/** The studio writes keys as a PC's keyboard has them. */
export function keysLabel(keys: string): string {
  if (!isApple) return keys;
  const symbols = { "Super+": "⌃", "Alt+": "⌥", "Shift+": "⇧", "Ctrl+": "⌘" };
  const held = Object.entries(symbols).filter(([word]) => keys.includes(word));
  return held.map(([, symbol]) => symbol).join("") + keys.replace(/(Super|Alt|Shift|Ctrl)\+/g, "");
}

export function isForTyping(target: unknown): target is HTMLElement {
  return target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
}

/** Has a half-typed number count, and puts the on-screen keyboard away. */
export function endTyping(): void {
  if (isForTyping(document.activeElement)) document.activeElement.blur();
}
