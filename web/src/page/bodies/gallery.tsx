// The gallery, and the form for a new canvas.
import type { Json } from "../../protocol";
import { CaptionButton } from "../controls/buttons";
import { Controls } from "../controls/control";
import { Icon } from "../core/icon";
import { usePanel } from "../core/panels";
import { Thumbnail } from "../core/thumbnail";
import type { PanelView } from "../shell/frames";
import { useContextMenu } from "./context-menu";
import { useRows, useSight, VirtualList } from "./virtual-list";

interface Painting {
  path: string;
  title: string;
  details: string | null;
  help: string | null;
  picture?: Json;
  damaged?: boolean;
  warning?: string | null;
}

function Cards() {
  const { description, send } = usePanel<{ count: number; revision: number }>();
  const sight = useSight(description.count);
  const { first, rows } = useRows<Painting>(sight, description.revision);
  const { menu, open, triggers } = useContextMenu("card-menu", "choose");
  return (
    <>
      <VirtualList sight={sight} first={first} label="Paintings" class="cards">
        {rows.map(({ path, title, details, help, picture, damaged, warning }) => (
          <div key={path} role="listitem" class="painting-card">
            <button
              type="button"
              class="cover"
              aria-label={title}
              title={help ?? undefined}
              onClick={() => void send("open", path)}
              {...triggers(path)}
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

function Gallery() {
  const { title, count } = usePanel<{ count: number }>().description;
  return (
    <>
      <header>
        <h1>{title}</h1>
        <Controls look="bar" without={["card-menu"]} />
      </header>
      {count > 0 ? (
        <Cards />
      ) : (
        <div class="empty">
          <Icon name="brush" />
          <h2>No Paintings Yet</h2>
          <p>Start a new canvas, or import a picture or a layered file.</p>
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
