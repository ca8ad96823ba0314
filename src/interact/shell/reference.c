/* A floating panel with the whole painting, or with a picture whose colours can be picked. */
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/layers/thumbnails.h"
#include "interact/shell/shell.h"
#include "interact/tools/navigator.h"
#include "interact/tools/pick-tool.h"

enum { PAINTING, IMAGE };

typedef struct {
    ScuPanel panel;
    int page;
    bool picks;
} Reference;

static void choose_tool(void *panel)
{
    Reference *self = panel;
    if (self->panel.pad)
        scu_editor_use_tool(self->panel.pad, self->picks ? &scu_pick_tool : &scu_pan_tool);
}

/* The eyedropper puts itself down for the brush, which has no business here. */
static void pad_changed(void *panel, ScuEvent event)
{
    Reference *self = panel;
    scu_panel_changed(self);
    if (event == SCU_EVENT_OPENED) {
        self->page = IMAGE;
    } else if (scu_editor_tool(self->panel.pad)->class->paints) {
        self->picks = false;
        choose_tool(self);
    }
}

static void pad_made(void *panel)
{
    scu_loop_listen(scu_editor_loop(((ScuPanel *)panel)->pad), SCU_EVENT_TOOL | SCU_EVENT_OPENED,
                    pad_changed, panel);
    choose_tool(panel);
}

static void open_image(void *panel, const char *path)
{
    Reference *self = panel;
    if (!self->panel.pad)
        return;
    scu_editor_run(self->panel.pad, "{'op': 'open', 'path': %s}", path);
    scu_settings_keep(scu_editor_settings(self->panel.editor), "reference",
                      json_object_new_string(path));
}

static void ask_for_image(void *panel)
{
    scu_ask_for_pictures(scu_panel_editor(panel), SCU_FILE_TO_OPEN, _("Reference Image"),
                         open_image, panel);
}

static void page_chosen(void *panel)
{
    Reference *self = panel;
    if (self->page == PAINTING || (self->panel.pad && scu_editor_document(self->panel.pad)))
        return;
    self->page = PAINTING;
    const char *last = json_object_get_string(
        scu_settings_recall(scu_editor_settings(self->panel.editor), "reference"));
    if (last && g_file_test(last, G_FILE_TEST_EXISTS))
        open_image(self, last);
    else
        ask_for_image(self);
}

static json_object *file_dropped(void *panel, json_object *path)
{
    if (path)
        open_image(panel, json_object_get_string(path));
    return NULL;
}

static bool shows_image(void *panel)
{
    return ((Reference *)panel)->page == IMAGE;
}

static void describe(void *panel, json_object *description)
{
    scu_json_add(description, "{'showsImage': %i, 'painting': %p}", shows_image(panel),
                 shows_image(panel) ? NULL
                                    : scu_layer_picture(scu_panel_editor(panel), NULL, false));
}

static const ScuChoice pages[] = {{N_("The Painting"), "brush"}, {N_("An Image"), "image"}, {0}};

static const ScuControl controls[] = {
    {"page", SCU_CONTROL_CHOICE, .offset = offsetof(Reference, page), .choices = pages,
     .changed = page_chosen},
    {"pick", SCU_CONTROL_TOGGLE, N_("Pick a Colour"), "pick", .offset = offsetof(Reference, picks),
     .changed = choose_tool, .enabled = shows_image},
    {"choose", SCU_CONTROL_BUTTON, N_("Choose an Image"), "import", .changed = ask_for_image},
    {"close", SCU_CONTROL_BUTTON, N_("Close"), "close", .changed = scu_panel_close},
    {0},
};

const ScuPanelClass scu_reference_panel = {
    "reference",          N_("Reference"),
    SCU_PLACE_FREE,       sizeof(Reference),
    .controls = controls, .requests = (const ScuPanelRequest[]){{"drop", file_dropped}, {0}},
    .describe = describe, .thumbnail = scu_layer_thumbnail,
    .pad_made = pad_made,
};
