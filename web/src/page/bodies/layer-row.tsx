import type { HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Json } from "../../protocol";
import { heldModifiers } from "../canvas/keys";
import { CaptionButton } from "../controls/buttons";
import { Icon } from "../core/icon";
import { usePanel } from "../core/panels";
import { Thumbnail } from "../core/thumbnail";

const DOUBLE_TAP_MS = 400;
const DEEPEST_INDENT = 5;

const states = ["active", "chosen", "visible", "maskEnabled", "maskActive"] as const;
const marks = [
  ["text", "text", "Text"],
  ["shapes", "shapes", "Shapes"],
  ["lines", "pen", "Lines"],
  ["locked", "lock", "Locked"],
  ["effects", "effects", "Effects"],
  ["alphaLock", "alpha-lock", "Alpha Lock"],
  ["reference", "reference", "Reference"],
] as const;

type Flag = (typeof states)[number] | (typeof marks)[number][0];

export interface Layer extends Partial<Record<Flag, boolean>> {
  id: number;
  depth: number;
  name: string;
  details: string;
  picture: Json;
  /** In place of the picture. */
  icon?: string;
  mask?: Json;
  group: boolean;
  folded: boolean;
  clip: boolean;
  renaming: boolean;
  drop: "above" | "onto" | "below" | null;
}

function Mark({ icon, title }: { icon: string; title: string }) {
  return (
    <span class="mark" role="img" aria-label={title} title={title}>
      <Icon name={icon} />
    </span>
  );
}

function NameField({ layer: { id, name } }: { layer: Layer }) {
  const { send } = usePanel();
  const field = useRef<HTMLInputElement>(null);
  const ended = useRef(false);
  const end = (typed: string | null) => {
    if (!ended.current) void send("rename", { id, name: typed });
    ended.current = true;
  };
  useLayoutEffect(() => {
    const input = field.current;
    input?.focus({ preventScroll: true });
    input?.select();
    return () => end(input?.value ?? null);
  }, []);
  return (
    <input
      ref={field}
      class="text-field takes-escape"
      aria-label="Name"
      defaultValue={name}
      enterKeyHint="done"
      autocomplete="off"
      onClick={(event) => event.stopPropagation()}
      onPointerDown={(event) => event.stopPropagation()}
      onBlur={({ currentTarget }) => end(currentTarget.value)}
      onKeyDown={({ key, isComposing, currentTarget }) => {
        if (!isComposing && (key === "Enter" || key === "Escape"))
          end(key === "Enter" ? currentTarget.value : null);
      }}
    />
  );
}

interface Props extends Pick<HTMLAttributes<HTMLDivElement>, "onPointerDown" | "onContextMenu"> {
  layer: Layer;
  lifted: boolean;
}

export function LayerRow({ layer, lifted, ...handlers }: Props) {
  const { send } = usePanel();
  // An iPad counts every tap as a first.
  const lastTap = useRef(-Infinity);
  const click = (event: MouseEvent) => {
    const part =
      (event.target as Element).closest("[data-part]")?.getAttribute("data-part") ?? null;
    const isSecond = event.detail === 2 || event.timeStamp - lastTap.current < DOUBLE_TAP_MS;
    const count = !part && isSecond ? 2 : 1;
    lastTap.current = part || count === 2 ? -Infinity : event.timeStamp;
    void send("click", { id: layer.id, part, count, held: heldModifiers(event) });
  };
  const classes = [...states.filter((state) => layer[state]), layer.drop, lifted ? "lifted" : ""];
  return (
    <div
      role="listitem"
      class={`layer-row ${classes.join(" ")}`}
      style={{ "--depth": Math.min(layer.depth, DEEPEST_INDENT) }}
      aria-label={layer.name}
      aria-current={layer.active}
      onClick={click}
      {...handlers}
    >
      {layer.clip && <Mark icon="clip" title="Clipped" />}
      <span data-part="picture" class={layer.mask ? "masked" : ""}>
        {layer.icon ? (
          <span class="thumbnail kind">
            <Icon name={layer.icon} />
          </span>
        ) : (
          <Thumbnail picture={layer.picture} class="checkered" />
        )}
      </span>
      {layer.mask && (
        <button type="button" data-part="mask" aria-label="Mask" title="Mask">
          <Thumbnail picture={layer.mask} class="checkered" />
        </button>
      )}
      {layer.renaming ? (
        <NameField layer={layer} />
      ) : (
        <button type="button" class="captions">
          <bdi>{layer.name}</bdi>
          {layer.details && <small>{layer.details}</small>}
        </button>
      )}
      <span class="marks">
        {marks.map(([flag, icon, title]) => layer[flag] && <Mark icon={icon} title={title} />)}
      </span>
      {layer.group && (
        <CaptionButton
          caption={{ title: "Fold or Unfold", icon: layer.folded ? "collapsed" : "expanded" }}
          data-part="fold"
        />
      )}
      <CaptionButton
        caption={{ title: "Show or Hide", icon: layer.visible ? "shown" : "hidden" }}
        data-part="eye"
      />
    </div>
  );
}
