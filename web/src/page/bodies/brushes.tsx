// The brush library, and the brush editor.
import { useLayoutEffect } from "preact/hooks";
import type { Json } from "../../protocol";
import { Surface } from "../canvas/surface";
import { CaptionButton } from "../controls/buttons";
import { Control, Controls } from "../controls/control";
import { findControl } from "../core/descriptions";
import { usePanel } from "../core/panels";
import { Thumbnail } from "../core/thumbnail";
import type { PanelView } from "../shell/frames";
import { useSight, VirtualList } from "./virtual-list";

interface Brush {
  name: string;
  title: string;
  help: string;
  active: boolean;
  favorite: boolean;
  picture: Json;
}

interface Library {
  sets: { name: string; title: string }[];
  set: string | null;
  rows: Brush[];
  listing: number;
}

function Sets() {
  const { description, send } = usePanel<Library>();
  useLayoutEffect(
    () => document.querySelector(".sets [aria-pressed=true]")?.scrollIntoView({ block: "nearest" }),
    [],
  );
  return (
    <div class="scroller sets" role="group" aria-label="Sets">
      {description.sets.map(({ name, title }) => (
        <CaptionButton
          key={name}
          caption={{ title }}
          aria-pressed={name === description.set}
          onClick={() => void send("choose-set", name)}
        />
      ))}
    </div>
  );
}

function Brushes() {
  const { description, send } = usePanel<Library>();
  const { rows, listing } = description;
  const sight = useSight(rows.length);
  const { first, count } = sight;
  useLayoutEffect(() => {
    const index = rows.findIndex(({ active }) => active);
    sight.reveal(Math.max(index, 0));
  }, [listing]);
  return (
    <VirtualList sight={sight} first={first} label="Brushes" class="brush-list">
      {rows.slice(first, first + count).map(({ name, title, help, active, favorite, picture }) => (
        <div key={name} role="listitem" class="brush-row">
          <button
            type="button"
            class="stroke"
            title={help}
            aria-current={active}
            onClick={() => void send("choose", name)}
          >
            <span>{title}</span>
            <Thumbnail picture={picture} />
          </button>
          <CaptionButton
            caption={{ title: "Favourite", icon: favorite ? "starred" : "star" }}
            aria-pressed={favorite}
            onClick={() => void send("favorite", name)}
          />
        </div>
      ))}
    </VirtualList>
  );
}

export const brushesView: PanelView = {
  Header: () => <Controls look="bar" without={["nothing"]} />,
  Body: () => (
    <div class="library">
      <Sets />
      <Brushes />
      <Control name="nothing" />
    </div>
  ),
};

function Editor() {
  const { name, description } = usePanel<{ sample: Json }>();
  // Each group of settings starts at its top.
  const group = findControl(description.controls, "group")?.value;
  const hasPictures = group === 0 || Boolean(findControl(description.controls, "stock"));
  return (
    <>
      <Control name="group" />
      <div key={group} class="scroller settings">
        {hasPictures && <Control name="pictures" look="row" />}
        <Control name="settings" look="row" />
      </div>
      <div class="trial">
        <Thumbnail picture={description.sample} />
        <div class="line">
          <small class="fills">Try it here</small>
          <Control name="problem" />
          <Control name="clear" />
        </div>
        <Surface name={name} label="A pad to try the brush on" />
      </div>
    </>
  );
}

export const brushEditorView: PanelView = { Body: Editor };
