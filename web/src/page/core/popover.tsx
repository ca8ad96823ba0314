import { autoUpdate, computePosition, flip, offset, shift, size } from "@floating-ui/dom";
import { type ComponentChildren, createContext, createPortal } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

/** An element, or a place in the page. */
export type Anchor = Element | { x: number; y: number };

const CloseContext = createContext<() => void>(() => undefined);

/** Closes every popover that the component is in. */
export function useClosePopovers(): () => void {
  return useContext(CloseContext);
}

/**
 * Props for a modal `<dialog>`, which shows for as long as it is rendered. Escape dismisses it, and
 * so may a tap outside, which then means nothing else.
 */
export function useModal(dismiss: () => void, byTapOutside: boolean) {
  const ref = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return {
    ref,
    onCancel(event: Event) {
      if (event.target !== ref.current) return;
      event.preventDefault();
      dismiss();
    },
    // A browser lets Escape be refused only once.
    onClose() {
      if (ref.current?.isConnected) dismiss();
    },
    onPointerDown(event: Event) {
      pressedOutside.current = event.target === ref.current;
    },
    onClick(event: Event) {
      if (byTapOutside && pressedOutside.current && event.target === ref.current) dismiss();
    },
  };
}

function follow(anchor: Anchor, popover: HTMLElement, isSubmenu: boolean): () => void {
  const padding = 8;
  // Beside a place in the page, a long menu has the window's whole height.
  const beside = isSubmenu || !(anchor instanceof Element);
  const reference =
    anchor instanceof Element
      ? anchor
      : { getBoundingClientRect: () => new DOMRect(anchor.x, anchor.y) };
  const middleware = [
    offset(4),
    flip({ padding }),
    shift({ padding, crossAxis: beside }),
    size({
      padding,
      apply: ({ availableHeight }) => void (popover.style.maxHeight = `${availableHeight}px`),
    }),
  ];
  return autoUpdate(reference, popover, () => {
    const placement = beside ? "right-start" : "bottom";
    void computePosition(reference, popover, { placement, strategy: "fixed", middleware }).then(
      ({ x, y }) => Object.assign(popover.style, { left: `${x}px`, top: `${y}px`, opacity: "1" }),
    );
  });
}

interface Props {
  anchor: Anchor;
  /** To the side of the anchor, as a submenu is, and not above or below it. */
  beside?: boolean;
  label?: string | undefined;
  onClose: () => void;
  children: ComponentChildren;
}

/** It shows for as long as it is rendered. */
export function Popover({ anchor, beside = false, label, onClose, children }: Props) {
  const modal = useModal(onClose, true);
  const closeOuter = useClosePopovers();
  const closeAll = () => {
    onClose();
    closeOuter();
  };
  useLayoutEffect(
    () => (modal.ref.current ? follow(anchor, modal.ref.current, beside) : undefined),
    [anchor, beside],
  );
  // Outside its panel, whose styles and listeners are not meant for it.
  return createPortal(
    <dialog class="popover" aria-label={label} {...modal}>
      <div class="scroller" tabIndex={-1} autofocus>
        <CloseContext.Provider value={closeAll}>{children}</CloseContext.Provider>
      </div>
    </dialog>,
    document.body,
  );
}
