import type { Json } from "../../protocol";
import { Controls } from "../controls/control";
import { usePanel } from "../core/panels";
import { Thumbnail } from "../core/thumbnail";
import type { PanelView } from "../shell/frames";
import { useList, VirtualList } from "./virtual-list";

interface Frame {
  id: number;
  name: string;
  picture: Json;
  active: boolean;
  hold: string | null;
}

function Frames() {
  const { send } = usePanel();
  const { sight, first, rows } = useList<Frame>({ across: true });
  return (
    <VirtualList sight={sight} first={first} label="Frames" class="frame-list">
      {rows.map(({ id, name, picture, active, hold }) => (
        <div key={id} role="listitem">
          <button
            type="button"
            aria-label={name}
            aria-current={active}
            title={name}
            onClick={() => void send("click", { id })}
          >
            <Thumbnail picture={picture} class="checkered" />
            {hold && <span class="hold">{hold}</span>}
          </button>
        </div>
      ))}
    </VirtualList>
  );
}

export const timelineView: PanelView = {
  Body: () => (
    <>
      <Controls look="bar" />
      <Frames />
    </>
  ),
};
