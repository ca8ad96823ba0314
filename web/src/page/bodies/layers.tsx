import { useState } from "preact/hooks";
import { Control, Controls } from "../controls/control";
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
      <VirtualList sight={sight} first={first} label="Layers" class="layer-list">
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
