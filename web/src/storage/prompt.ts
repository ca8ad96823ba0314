export interface Choice {
  title: string;
  /** Runs within the tap, so that it may open the share sheet or a file chooser. */
  act?: () => void;
  /** The prompt stays on show afterwards. */
  stays?: boolean;
}

/**
 * A dialog for what the studio cannot ask: it has not started, or the browser wants a fresh tap.
 * Escape makes the first choice, unless that one stays.
 */
export function showPrompt(heading: string, body: string, choices: Choice[]): HTMLDialogElement {
  const make = <K extends keyof HTMLElementTagNameMap>(tag: K, textContent = "") =>
    Object.assign(document.createElement(tag), { textContent });
  const dialog = Object.assign(make("dialog"), { className: "prompt", ariaLabel: heading });
  const buttons = choices.map(({ title, act, stays }) => {
    const button = make("button", title);
    button.onclick = () => {
      if (!stays) dialog.close();
      act?.();
    };
    return button;
  });
  dialog.oncancel = (event) => {
    event.preventDefault();
    if (!choices[0]?.stays) buttons[0]?.click();
  };
  dialog.onclose = () => dialog.remove();
  const footer = make("footer");
  footer.append(...buttons);
  dialog.append(make("h2", heading), make("p", body), footer);
  document.body.append(dialog);
  dialog.showModal();
  buttons.at(-1)?.focus();
  return dialog;
}
