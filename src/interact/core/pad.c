#include "interact/core/pad.h"

#include "document/paper.h"
#include "interact/core/panel.h"

typedef struct {
    ScuPanel panel;
    int width, height; /* 0 until it has been laid */
} Sheet;

/* So that a brush behaves as it will on the painting. An image stays behind. */
static void match_paper(ScuEditor *pad, const ScuDocument *painting)
{
    ScuPaperSettings paper = scu_document_paper_settings(painting);
    if (paper.kind != SCU_PAPER_IMAGE)
        scu_editor_run(pad, "{'op': 'paper.set', 'kind': %s, 'scale': %f, 'tooth': %f}",
                       scu_paper_names[paper.kind], paper.scale, paper.tooth);
}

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
    scu_editor_run(pad,
                   "{'op': 'new', 'width': %d, 'height': %d, 'dpi': %f, 'background': '#f4f1ea'}",
                   view->width, view->height, scu_kit_dpi(scu_editor_kit(pad)));
    const ScuDocument *painting = scu_editor_document(scu_editor_main(pad));
    if (painting)
        match_paper(pad, painting);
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

void scu_panel_clear_pad(void *panel)
{
    if (((ScuPanel *)panel)->pad)
        scu_pad_clear(((ScuPanel *)panel)->pad);
}
