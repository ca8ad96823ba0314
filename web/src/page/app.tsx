// The window: the canvas, and a place for each panel.
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Surface } from "./canvas/surface";
import { CaptionButton } from "./controls/buttons";
import type { Place } from "./core/descriptions";
import { activate, engine } from "./core/engine";
import { fatalProblem, pageProblem } from "./core/messages";
import { descriptionOf, type OpenPanel, openPanels } from "./core/panels";
import { DeviceReport } from "./device/report";
import { About } from "./shell/about";
import { Framed } from "./shell/frames";
import { views } from "./views";

function framed(wanted: (panel: OpenPanel) => boolean) {
  return openPanels.value
    .filter(wanted)
    .map((panel) => <Framed key={panel.id} panel={panel} view={views[panel.name]} />);
}

function Panels({ place }: { place: Place }) {
  return <div class={`place ${place}`}>{framed((panel) => panel.place === place)}</div>;
}

function Bar({ name }: { name: string }) {
  return <>{framed((panel) => panel.name === name)}</>;
}

/** The style sheet lays this over what the bars leave free, and a fitted painting keeps within it. */
function FitArea() {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { clientWidth, clientHeight } = document.documentElement;
      const free = entry?.target.getBoundingClientRect();
      if (!free) return;
      const { top, right, bottom, left } = free;
      engine.post("setMargins", top, clientWidth - right, clientHeight - bottom, left);
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return <div ref={ref} class="fit-area" />;
}

function editorClasses(): string {
  const states = {
    "on-right": descriptionOf<{ onRight: boolean }>("side-bar")?.onRight,
    bare: descriptionOf<{ interfaceHidden: boolean }>("top-bar")?.interfaceHidden,
    docked: openPanels.value.some(
      ({ place, description }) => place === "dock" && description.value.pinned,
    ),
    "has-timeline": descriptionOf("timeline"),
    "has-history": descriptionOf("history"),
    covered: openPanels.value.some(({ place }) => place === "page"),
  };
  return Object.entries(states).reduce(
    (all, [name, on]) => (on ? `${all} ${name}` : all),
    "editor",
  );
}

function Editor() {
  return (
    <main class={useComputed(editorClasses)}>
      <FitArea />
      <Surface name="main" label="Canvas" />
      <Panels place="free" />
      <Bar name="top-bar" />
      <div class="side-row">
        <Bar name="side-bar" />
        <Panels place="side" />
      </div>
      <div class="floating">
        <Panels place="left" />
        <Panels place="right" />
        <Panels place="dock" />
        <Panels place="tool" />
        <Panels place="bottom" />
      </div>
      <CaptionButton
        caption={{ title: "Show Interface", icon: "shown" }}
        class="show-interface"
        onClick={() => activate("hide-interface")}
      />
      <Panels place="pointer" />
    </main>
  );
}

function Banners() {
  const ref = useRef<HTMLDivElement>(null);
  // Nothing outside a dialog can be pressed, so older banners wait until it has closed.
  const dialog = openPanels.value.findLast(({ place }) => place === "dialog" || place === "window");
  const banners = framed(({ place, id }) => place === "banner" && id > (dialog?.id ?? 0));
  // Whatever was shown last lies on top, so this keeps them above a dialog.
  useLayoutEffect(() => {
    for (const shown of [false, true]) (ref.current as Partial<HTMLElement>).togglePopover?.(shown);
  });
  return (
    <div ref={ref} class="place banner" popover="manual">
      {banners}
      {pageProblem.value && (
        <section class="panel strip problem" role="alert">
          <p class="words">{pageProblem}</p>
          <CaptionButton
            caption={{ title: "Dismiss", icon: "close" }}
            onClick={() => (pageProblem.value = null)}
          />
        </section>
      )}
    </div>
  );
}

export function App() {
  if (fatalProblem.value)
    return (
      <div class="sentence" role="alert">
        <p>{fatalProblem}</p>
        <CaptionButton
          caption={{ title: "Reload" }}
          class="accept"
          onClick={() => location.reload()}
        />
      </div>
    );
  return (
    <>
      <Editor />
      <Panels place="page" />
      <Panels place="window" />
      <Panels place="dialog" />
      <About />
      <DeviceReport />
      <Banners />
    </>
  );
}
