// Any control of the panel that it is in, kept in step with the panel's description.
import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { type ControlDescription, type ControlType, findControl } from "../core/descriptions";
import { Icon } from "../core/icon";
import { usePanel } from "../core/panels";
import { type Anchor, Popover } from "../core/popover";
import { Button, CaptionButton, Choice, DropDown, Picture, Swatch, Toggle } from "./buttons";
import { Curve } from "./curve";
import { NumberField, Slider } from "./numbers";
import type { ControlProps, Look } from "./props";
import { Font, Label, Progress, Separator, Text } from "./texts";

/** The buttons that end a dialog lie in its footer, and not in its form. */
function belongsIn(look: Look, { role }: ControlDescription): boolean {
  return look === "footer" ? Boolean(role) : look !== "row" || !role;
}

function Members({
  members = [],
  look,
}: {
  members: ControlDescription[] | undefined;
  look: Look;
}) {
  return (
    <div class={`members in-${look}`}>
      {members.map(
        (member, index) =>
          belongsIn(look, member) && (
            <Described key={`${index} ${member.name}`} control={member} look={look} />
          ),
      )}
    </div>
  );
}

function Group({ control, look }: ControlProps) {
  return <Members members={control.members} look={control.across ? "bar" : look} />;
}

function Menu({ control, look }: ControlProps) {
  const [anchor, setAnchor] = useState<Element | null>(null);
  return (
    <>
      <CaptionButton
        caption={control}
        look={look}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(event.currentTarget)}
        end={<Icon name="collapsed" />}
      />
      {anchor && (
        <ControlMenu
          name={control.name}
          anchor={anchor}
          beside={look === "menu"}
          onClose={() => setAnchor(null)}
        />
      )}
    </>
  );
}

const widgets: Record<ControlType, FunctionComponent<ControlProps<never>>> = {
  button: Button,
  toggle: Toggle,
  choice: Choice,
  "drop-down": DropDown,
  slider: Slider,
  number: NumberField,
  text: Text,
  font: Font,
  swatch: Swatch,
  picture: Picture,
  curve: Curve,
  progress: Progress,
  label: Label,
  separator: Separator,
  group: Group,
  menu: Menu,
};

const showsOwnTitle = new Set<ControlType>([
  "button",
  "picture",
  "slider",
  "label",
  "separator",
  "menu",
]);

function needsHeading({ type, title }: ControlDescription, look: Look): boolean {
  const isField = look === "row" || (look === "menu" && ["drop-down", "number"].includes(type));
  return Boolean(title) && isField && !showsOwnTitle.has(type);
}

function Described({ control, look }: Omit<ControlProps, "send">) {
  const panel = usePanel();
  if (control.hidden) return null;
  const Widget = widgets[control.type];
  const headed = needsHeading(control, look);
  const Frame = headed && control.type === "toggle" ? "label" : "div";
  return (
    <Frame
      class={`control in-${look} is-${control.type} ${headed ? "headed" : ""}`}
      data-control={control.name}
      inert={control.disabled}
    >
      {headed && (
        <div class="heading">
          {control.title}
          {control.help && <small>{control.help}</small>}
        </div>
      )}
      <Widget
        control={control as ControlDescription<never>}
        look={look}
        send={(value) => panel.send(control.name, value)}
      />
    </Frame>
  );
}

/** The control of that name, if the panel has one. A menu in a menu's look is its rows. */
export function Control({ name, look = "bar" }: { name: string; look?: Look }) {
  const control = findControl(usePanel().description.controls, name);
  if (!control) return null;
  if (control.type === "menu" && look === "menu")
    return <Members members={control.members} look={look} />;
  return <Described control={control} look={look} />;
}

/** The panel's whole table, but for the controls named in `without`. */
export function Controls({ look, without = [] }: { look: Look; without?: readonly string[] }) {
  const { controls } = usePanel().description;
  return <Members members={controls.filter(({ name }) => !without.includes(name))} look={look} />;
}

interface MenuProps {
  name: string;
  anchor: Anchor;
  beside?: boolean;
  onClose: () => void;
}

/** A menu control's rows in a popover, as for a context menu. */
export function ControlMenu({ name, ...popover }: MenuProps) {
  const control = findControl(usePanel().description.controls, name);
  return (
    <Popover label={control?.title} {...popover}>
      <Control name={name} look="menu" />
    </Popover>
  );
}
