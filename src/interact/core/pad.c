#include "interact/core/pad.h"

#include "interact/core/panel.h"

typedef struct {
    ScuPanel panel;
    int width, height; /* 0 until it has been laid */
} Sheet;

static void lay_sheet(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    Sheet *self = panel;
    ScuEditor *pad = self->panel.editor;
    const ScuView *view = scu_viewport_get(scu_editor_viewport(pad));
    /* A pad that has only grown shorter is making way for an on-screen keyboard. */
    if (view->width <= 1 || (view->width == self->width && view->height <= self->height))
        return;
    self->width = view->width;
    self->height = view->height;
    scu_editor_run(pad, "{'op': 'new', 'width': %d, 'height': %d, 'background': '#f4f1ea'}",
                   view->width, view->height);
    /* A blender or an eraser needs paint to work on. */
    if (scu_kit_mode(scu_editor_kit(pad)) != SCU_MODE_PAINT)
        scu_editor_run(pad,
                       "{'op': 'fill.gradient', 'from': [0, 0], 'to': [%d, 0], 'stops': [[0.33, "
                       "'#e63946'], [0.331, '#fcc436'], [0.66, '#fcc436'], [0.661, '#3a86e8']]}",
                       view->width);
}

static const ScuPanelClass sheet = {
    "sheet", NULL, SCU_PLACE_BAR, sizeof(Sheet), .events = SCU_EVENT_VIEW, .on_event = lay_sheet};

void scu_pad_clear(ScuEditor *pad)
{
    Sheet *self = scu_panel_get(pad, &sheet);
    self->width = self->height = 0;
    lay_sheet(self, SCU_EVENT_VIEW);
}
