import { Control } from "../controls/control";
import type { PanelView } from "./frames";

function Body() {
  return (
    <>
      <Control name="curve" />
      <div class="beside-curve">
        <Control name="channel" />
        <Control name="hint" />
        <div class="endings">
          <Control name="paint-on" />
          <Control name="cancel" />
          <Control name="done" />
        </div>
      </div>
    </>
  );
}

export const curvesView: PanelView = { Body };
