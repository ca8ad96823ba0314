import { useRef, useState } from "preact/hooks";
import { heldModifiers } from "../canvas/keys";
import { Control, Controls } from "../controls/control";
import { shareOf } from "../core/drag";
import { usePanel } from "../core/panels";
import type { PanelView } from "../shell/frames";
import { BlendButton } from "./blend-modes";
import { useContextMenu } from "./context-menu";
import { type Layer, LayerRow } from "./layer-row";
import { useRowDrag } from "./row-drag";
import { useList, VirtualList } from "./virtual-list";

const inHeader = ["several", "effects", "menu", "add-adjustment", "layer-add"];

function LayerList() {
  const { send } = usePanel();
  const { sight, first, rows } = useList<Layer>();
  const { menu, open, triggers } = useContextMenu("menu", "grab");
  const [lifted, setLifted] = useState(0);
  const follow = useRowDrag(sight);

  // The list gets a click between rows, in an indent, or that ends on another row than it began.
  const pressed = useRef<Layer | undefined>(undefined);
  const notePress = ({ currentTarget, clientY }: PointerEvent) => {
    const down = shareOf(currentTarget as Element, 0, clientY)[1];
    pressed.current = rows[Math.floor(down * sight.total) - first];
  };
  const clickBetween = (event: MouseEvent) => {
    if (event.target === event.currentTarget && pressed.current)
      void send("click", { id: pressed.current.id, count: 1, held: heldModifiers(event) });
  };

  const drag = (press: PointerEvent, id: number) => {
    if ((press.target as Element).closest(".button")) return;
    const end = (request: string) => {
      setLifted(0);
      void send(request);
    };
    follow(press, {
      lift: () => {
        setLifted(id);
        void send("grab", { id });
      },
      move: (at) => void send("drag", { id, at }),
      drop: () => end("drop"),
      cancel: () => end("drag"),
      hold: (at) => {
        setLifted(0);
        open({ id }, at);
      },
    });
  };
  return (
    <>
      <VirtualList
        sight={sight}
        first={first}
        label="Layers"
        class="layer-list"
        onPointerDownCapture={notePress}
        onClick={clickBetween}
      >
        {rows.map((layer) => (
          <LayerRow
            key={layer.id}
            layer={layer}
            lifted={layer.id === lifted}
            onPointerDown={(press) => drag(press, layer.id)}
            onContextMenu={triggers({ id: layer.id }).onContextMenu}
          />
        ))}
      </VirtualList>
      {menu}
    </>
  );
}

export const layersView: PanelView = {
  Header: () => (
    <>
      {inHeader.map((name) => (
        <Control name={name} />
      ))}
    </>
  ),
  Body: () => (
    <>
      <div class="line">
        <BlendButton />
        <Control name="opacity" />
      </div>
      <Controls look="bar" without={[...inHeader, "opacity", "background", "show-background"]} />
      <LayerList />
      <div class="line">
        <Control name="background" />
        <span class="fills">Background</span>
        <Control name="show-background" />
      </div>
    </>
  ),
};
