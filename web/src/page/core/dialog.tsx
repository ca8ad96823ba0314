import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { Icon } from "./icon";
import { useModal } from "./popover";

interface Props {
  /** Its class. */
  name: string;
  title: string | null;
  header?: ComponentChildren;
  footer?: ComponentChildren;
  /** A tap outside closes only one that has no footer, since nothing in it waits to be accepted. */
  onClose: () => void;
  children: ComponentChildren;
}

/** A form does this by itself only from within a field. */
function acceptOnEnter({ key, target, currentTarget }: TargetedKeyboardEvent<HTMLFormElement>) {
  if (key === "Enter" && target === currentTarget)
    currentTarget.querySelector<HTMLElement>(":not([inert]) > [type=submit]")?.click();
}

/** It shows for as long as it is rendered. Enter presses the footer's button of type "submit". */
export function Dialog({ name, title, header, footer, onClose, children }: Props) {
  const modal = useModal(onClose, !footer);
  return (
    <dialog class={`dialog ${name}`} aria-label={title ?? undefined} {...modal}>
      <form
        tabIndex={-1}
        autofocus
        onSubmit={(event) => event.preventDefault()}
        onKeyDown={acceptOnEnter}
      >
        <header>
          <h2>{title}</h2>
          {header}
          <button type="button" class="button" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </header>
        <div class="body scroller">{children}</div>
        {footer && <footer>{footer}</footer>}
      </form>
    </dialog>
  );
}
