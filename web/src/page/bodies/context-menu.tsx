import { useState } from "preact/hooks";
import type { Json } from "../../protocol";
import { ControlMenu } from "../controls/control";
import { followHold } from "../core/drag";
import { usePanel } from "../core/panels";
import type { Anchor } from "../core/popover";

/** The panel's menu of that name, for one item of many. `request` first tells the panel which. */
export function useContextMenu(name: string, request: string) {
  const { send } = usePanel();
  const [anchor, setAnchor] = useState<Anchor | null>(null);
  const open = (item: Json, at: Anchor) => void send(request, item).then(() => setAnchor(at));
  return {
    menu: anchor && <ControlMenu name={name} anchor={anchor} onClose={() => setAnchor(null)} />,
    open,
    /** An item's props, for a right click or a long press. */
    triggers: (item: Json) => ({
      onContextMenu: (event: MouseEvent) => {
        event.preventDefault();
        open(item, { x: event.clientX, y: event.clientY });
      },
      onPointerDown: (event: PointerEvent) => {
        if (event.pointerType !== "mouse")
          followHold(event, () => open(item, { x: event.clientX, y: event.clientY }));
      },
    }),
  };
}
