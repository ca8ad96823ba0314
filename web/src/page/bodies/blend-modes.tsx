// The list of blend modes. Each is tried as the pointer or the focus comes to it. A finger cannot
// hover, so its first tap tries a mode, and a second tap or closing the list keeps it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CaptionButton } from "../controls/buttons";
import { Icon } from "../core/icon";
import { usePanel } from "../core/panels";
import { Popover } from "../core/popover";

interface Mode {
  name: string;
  title: string;
  current: boolean;
  startsFamily: boolean;
}

interface Listing {
  anchor: Element;
  columns: Mode[][];
}

function BlendList({ anchor, columns, onClose }: Listing & { onClose: () => void }) {
  const { send } = usePanel();
  const [tapped, setTapped] = useState<string | null>(null);
  const byTap = useRef(false);
  const tryMode = (name: string | null) => void send("try-blend", name);
  const close = (kept: string | null) => {
    void send(kept ? "blend" : "try-blend", kept);
    onClose();
  };
  useLayoutEffect(() => document.querySelector<HTMLElement>(".blend-modes .current")?.focus(), []);

  const row = ({ name, title, current, startsFamily }: Mode) => (
    <>
      {startsFamily && <hr />}
      <CaptionButton
        caption={{ title }}
        class={current ? "current" : ""}
        aria-pressed={tapped ? tapped === name : current}
        onPointerEnter={({ buttons }) => {
          if (!buttons) tryMode(name);
        }}
        onFocus={() => tryMode(name)}
        onPointerDown={({ pointerType }) => (byTap.current = pointerType !== "mouse")}
        onKeyDown={() => (byTap.current = false)}
        onClick={() => {
          if (byTap.current && tapped !== name) tryMode(name);
          else close(name);
          setTapped(name);
        }}
      />
    </>
  );
  return (
    <Popover anchor={anchor} label="Blend Mode" onClose={() => close(tapped)}>
      <div class="blend-modes" onPointerLeave={() => tryMode(tapped)}>
        {columns.map((modes) => (
          <div>{modes.map(row)}</div>
        ))}
      </div>
    </Popover>
  );
}

export function BlendButton() {
  const { description, send } = usePanel<{ blend: string }>();
  const [listing, setListing] = useState<Listing | null>(null);
  const open = async (anchor: Element) => {
    setListing({ anchor, columns: (await send("blends")) as unknown as Mode[][] });
  };
  return (
    <>
      <button
        type="button"
        class="button blend-button"
        title="Blend Mode"
        aria-label={`Blend Mode: ${description.blend}`}
        aria-haspopup="dialog"
        onClick={({ currentTarget }) => void open(currentTarget)}
      >
        <span class="title">{description.blend}</span>
        <Icon name="expanded" />
      </button>
      {listing && <BlendList {...listing} onClose={() => setListing(null)} />}
    </>
  );
}
