// What surrounds a panel's body in each place.
import type { FunctionComponent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CaptionButton } from "../controls/buttons";
import { Control, Controls } from "../controls/control";
import type { Place } from "../core/descriptions";
import { Dialog } from "../core/dialog";
import { type OpenPanel, PanelContext, usePanel } from "../core/panels";
import { focusControl, offerFocus } from "./focus";

/** Its components reach the panel with usePanel(). The frame has the panel's name as a class. */
export interface PanelView {
  Body?: FunctionComponent;
  /** What follows the title of a card or a dialog. */
  Header?: FunctionComponent;
}

function Card({ Body, Header }: PanelView) {
  const { name, description, send } = usePanel();
  const { title, pinned } = description;
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => offerFocus(card.current), []);
  return (
    <section ref={card} class={`panel card ${name}`} aria-label={title ?? undefined}>
      {(Boolean(title) || Header) && (
        <header>
          <h2>{title}</h2>
          {Header && <Header />}
          {pinned !== undefined && (
            <CaptionButton
              caption={{ title: "Keep Open", icon: "pin" }}
              class="pin"
              aria-pressed={pinned}
              onClick={() => void send("pin")}
            />
          )}
        </header>
      )}
      {Body ? (
        <Body />
      ) : (
        <div class="scroller">
          <Controls look="menu" />
        </div>
      )}
    </section>
  );
}

function Strip({ Body }: PanelView) {
  const { name, place, description } = usePanel();
  const { title, controls } = description;
  // Cancel and Done keep their corner when the rest wraps.
  const endings = controls.filter(({ role }) => role).map((control) => control.name);
  return (
    <section
      class={`panel strip ${name}`}
      role={place === "banner" ? "status" : "toolbar"}
      aria-label={title ?? undefined}
    >
      {title && <h2>{title}</h2>}
      {Body ? <Body /> : <Controls look="bar" without={endings} />}
      {!Body && endings.length > 0 && (
        <div class="endings">
          {endings.map((ending) => (
            <Control name={ending} />
          ))}
        </div>
      )}
    </section>
  );
}

function PanelDialog({ Body, Header }: PanelView) {
  const { name, description, send } = usePanel();
  const hasFooter = description.controls.some(({ role }) => role);
  useLayoutEffect(() => {
    if (name === "question") focusControl(name, "name")?.select();
  }, [name]);
  return (
    <Dialog
      name={`panel ${name}`}
      title={description.title}
      header={Header && <Header />}
      footer={hasFooter && <Controls look="footer" />}
      onClose={() => void send("close")}
    >
      {Body ? <Body /> : <Controls look="row" />}
    </Dialog>
  );
}

function Bare({ Body }: PanelView) {
  const { name } = usePanel();
  return Body ? (
    <section class={`panel bare ${name}`}>
      <Body />
    </section>
  ) : null;
}

const frames: Record<Place, FunctionComponent<PanelView>> = {
  left: Card,
  right: Card,
  side: Card,
  dock: Card,
  tool: Strip,
  bottom: Strip,
  banner: Strip,
  dialog: PanelDialog,
  window: PanelDialog,
  pointer: Bare,
  free: Bare,
  bar: Bare,
  page: Bare,
};

export function Framed({ panel, view }: { panel: OpenPanel; view: PanelView | undefined }) {
  const Frame = frames[panel.place];
  return (
    <PanelContext.Provider value={panel}>
      <Frame {...view} />
    </PanelContext.Provider>
  );
}
