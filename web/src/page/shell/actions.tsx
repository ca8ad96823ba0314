import { CaptionButton } from "../controls/buttons";
import { Controls } from "../controls/control";
import { findControl } from "../core/descriptions";
import { usePanel } from "../core/panels";
import { showsDeviceReport } from "../device/report";
import type { PanelView } from "./frames";

/** The studio's menu, with a row of the browser's own after About. */
function Body() {
  const { description, send } = usePanel();
  const showReport = () => {
    showsDeviceReport.value = true;
    void send("close");
  };
  return (
    <div class="scroller">
      <Controls look="menu" />
      {findControl(description.controls, "about") && (
        <div class="control in-menu" data-control="device">
          <CaptionButton
            caption={{ title: "This Device…", icon: "pen" }}
            look="menu"
            onClick={showReport}
          />
        </div>
      )}
    </div>
  );
}

export const actionsView: PanelView = { Body };
