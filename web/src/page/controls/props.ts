import type { ControlDescription, Send } from "../core/descriptions";

/** Compact; with its title at the left, as in a form; a menu's row; or a dialog's last buttons. */
export type Look = "bar" | "row" | "menu" | "footer";

export interface ControlProps<Value = unknown> {
  control: ControlDescription<Value>;
  look: Look;
  send: Send;
}
