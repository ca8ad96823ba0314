// The gallery, and the form for a new canvas.
import { useState } from "preact/hooks";
import type { Json } from "../../protocol";
import { CaptionButton } from "../controls/buttons";
import { Control, Controls } from "../controls/control";
import { Icon } from "../core/icon";
import { usePanel } from "../core/panels";
import { Thumbnail } from "../core/thumbnail";
import type { PanelView } from "../shell/frames";
import { useContextMenu } from "./context-menu";
import { useRowDrag } from "./row-drag";
import { useRows, useSight, VirtualList } from "./virtual-list";

interface Painting {
  path: string;
  title: string;
  details: string | null;
  help: string | null;
  picture?: Json;
  damaged?: boolean;
  stack?: boolean;
  warning?: string | null;
}

function Cards() {
  const { description, send } = usePanel<{ count: number; revision: number }>();
  const sight = useSight(description.count);
  const { first, rows } = useRows<Painting>(sight, description.revision);
  const { menu, open, triggers } = useContextMenu("card-menu", "choose");
  const [dragged, setDragged] = useState<{ path?: string; onto?: string | undefined }>({});
  const follow = useRowDrag(sight);

  const drag = (press: PointerEvent, path: string) => {
    let onto: string | undefined;
    follow(press, {
      lift: () => setDragged({ path }),
      move: (_, { x, y }) => {
        onto = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-path]")?.dataset[
          "path"
        ];
        setDragged({ path, onto });
      },
      drop: () => {
        setDragged({});
        if (onto !== undefined) void send("drop-card", { path, onto });
      },
      cancel: () => setDragged({}),
      hold: (at) => {
        setDragged({});
        open(path, at);
      },
    });
  };
  const stateOf = (path: string) =>
    path === dragged.path ? "lifted" : path === dragged.onto ? "target" : "";
  return (
    <>
      <VirtualList sight={sight} first={first} label="Paintings" class="cards">
        {rows.map(({ path, title, details, help, picture, damaged, stack, warning }) => (
          <div
            key={path}
            role="listitem"
            class={`painting-card ${stack ? "stack" : ""} ${stateOf(path)}`}
            data-path={path}
          >
            <button
              type="button"
              class="cover"
              aria-label={title}
              title={help ?? undefined}
              onClick={() => void send("open", path)}
              onContextMenu={triggers(path).onContextMenu}
              onPointerDown={(press) => drag(press, path)}
            >
              {damaged ? (
                <Icon name="warning" />
              ) : (
                <Thumbnail picture={picture} class="checkered" />
              )}
            </button>
            <div class="captions">
              <bdi>{title}</bdi>
              <small>{details}</small>
              {warning && <small class="warning">{warning}</small>}
            </div>
            <CaptionButton
              caption={{ title: "More", icon: "more" }}
              aria-haspopup="dialog"
              onClick={({ currentTarget }) => open(path, currentTarget)}
            />
          </div>
        ))}
      </VirtualList>
      {menu}
    </>
  );
}

interface GalleryDescription {
  count: number;
  emptyTitle: string;
  emptyHelp: string;
}

function Gallery() {
  const { title, count, emptyTitle, emptyHelp } = usePanel<GalleryDescription>().description;
  return (
    <>
      <header>
        <Control name="back" />
        <h1>
          <bdi>{title}</bdi>
        </h1>
        <Controls look="bar" without={["back", "card-menu"]} />
      </header>
      {count > 0 ? (
        <Cards key={title} />
      ) : (
        <div class="empty">
          <Icon name="brush" />
          <h2>{emptyTitle}</h2>
          <p>{emptyHelp}</p>
        </div>
      )}
    </>
  );
}

export const galleryView: PanelView = { Body: Gallery };

interface Preset {
  id: number | string;
  title: string;
  size: string;
  aspect: number;
  own: boolean;
}

function NewCanvas() {
  const { description, send } = usePanel<{ presets: Preset[]; chosen: number }>();
  return (
    <>
      <div class="presets" role="group" aria-label="Presets">
        {description.presets.map(({ id, title, size, aspect, own }, index) => (
          <div key={id} class="preset">
            <button
              type="button"
              class="button"
              aria-pressed={index === description.chosen}
              onClick={() => void send("choose-preset", id)}
            >
              <i class="shape" style={{ "--aspect": aspect }} />
              <span class="captions">
                <bdi>{title}</bdi>
                <small>{size}</small>
              </span>
            </button>
            {own && (
              <CaptionButton
                caption={{ title: "Remove the Preset", icon: "close" }}
                onClick={() => void send("remove-preset", id)}
              />
            )}
          </div>
        ))}
      </div>
      <Controls look="row" />
    </>
  );
}

export const newCanvasView: PanelView = { Body: NewCanvas };
