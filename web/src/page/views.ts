// The panels that have a body of their own. Any other is built from its table of controls.
import { bodies } from "./bodies";
import { actionsView } from "./shell/actions";
import { curvesView } from "./shell/curves";
import type { PanelView } from "./shell/frames";
import { quickMenuView } from "./shell/quick-menu";
import { sideBarView } from "./shell/side-bar";
import { topBarView } from "./shell/top-bar";

export const views: Partial<Record<string, PanelView>> = {
  ...bodies,
  actions: actionsView,
  "adjust-curves": curvesView,
  "quick-menu": quickMenuView,
  "side-bar": sideBarView,
  "top-bar": topBarView,
};
