import { brushEditorView, brushesView } from "./brushes";
import { colorsView } from "./colors";
import { galleryView, newCanvasView } from "./gallery";
import { layersView } from "./layers";
import { preferencesView, shortcutsView } from "./preferences";
import { referenceView } from "./reference";
import { timelineView } from "./timeline";

export const bodies = {
  "brush-editor": brushEditorView,
  brushes: brushesView,
  colors: colorsView,
  gallery: galleryView,
  layers: layersView,
  "new-canvas": newCanvasView,
  preferences: preferencesView,
  reference: referenceView,
  shortcuts: shortcutsView,
  timeline: timelineView,
};
