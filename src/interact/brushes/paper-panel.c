/* The painting's paper. */
#include "document/paper.h"
#include "interact/brushes/brushes.h"
#include "interact/core/messages.h"

typedef struct {
    ScuPanel panel;
    ScuPaperSettings settings;
    ScuPictureValue kinds[SCU_PAPER_IMAGE + 1];
    uint64_t prepared; /* the signature of the paper that was last made ahead of need */
} Panel;

static bool make_paper(G_GNUC_UNUSED ScuSession *none, void *document,
                       G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    g_autoptr(ScuPaper) paper = scu_document_paper(document, error);
    return paper != NULL;
}

/* Making a paper takes some frames, which the first stroke on it should not wait for. */
static void prepare_paper(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    Panel *self = panel;
    const ScuDocument *document = scu_editor_document(self->panel.editor);
    if (!document || self->prepared == scu_document_paper_signature(document))
        return;
    self->prepared = scu_document_paper_signature(document);
    scu_engine_post(scu_panel_engine(self),
                    &(ScuJob){make_paper, .data = scu_document_ref(document),
                              (GDestroyNotify)scu_document_unref, .background = true,
                              .silent = true});
}

/* --- Pictures --- */

/* The paper in the light, with a rubbing that gets heavier towards the bottom. */
static void draw_tile(uint8_t *rgba, int width, int height, const ScuPaper *paper, ScuTilePos pos)
{
    static const float white[] = {250, 247, 240}, graphite[] = {58, 58, 66};
    uint16_t light[SCU_TILE_AREA], heights[SCU_TILE_AREA];
    scu_paper_light(paper, pos, light);
    scu_paper_heights(paper, pos, heights);
    ScuRect part = scu_rect_intersect(scu_tile_rect(pos), (ScuRect){0, 0, width, height});
    for (int y = part.y; y < scu_rect_bottom(part); y++) {
        float pressure = CLAMP(2.2F * (float)y / (float)height - 1.1F, 0, 1);
        for (int x = part.x; x < scu_rect_right(part); x++) {
            int index = scu_index_in_tile(x, y);
            float tooth = (float)heights[index] / SCU_FIX15_ONE;
            float laid = CLAMP(pressure * (1.6F * tooth - 0.15F), 0, 1);
            uint8_t *pixel = rgba + 4 * ((size_t)y * width + x);
            for (int channel = SCU_R; channel <= SCU_B; channel++)
                pixel[channel] =
                    (uint8_t)((white[channel] * (1 - laid) + graphite[channel] * laid) *
                              (float)light[index] / SCU_FIX15_ONE);
            pixel[SCU_A] = 255;
        }
    }
}

static GBytes *draw(void *document, int *width, int *height, G_GNUC_UNUSED ScuProgress *progress,
                    GError **error)
{
    g_autoptr(ScuPaper) paper = scu_document_paper(document, error);
    if (!paper)
        return NULL;
    size_t size = 4 * (size_t)*width * *height;
    uint8_t *rgba = g_malloc(size);
    ScuRect tiles = scu_tiles_touching((ScuRect){0, 0, *width, *height});
    for (size_t i = 0; i < scu_rect_area(tiles); i++)
        draw_tile(rgba, *width, *height, paper, scu_nth_tile(tiles, i));
    return g_bytes_new_take(rgba, size);
}

ScuThumbnail scu_paper_thumbnail(const ScuDocument *document)
{
    return (ScuThumbnail){draw, scu_document_ref(document), (GDestroyNotify)scu_document_unref};
}

/* The painting's own paper shows as it is set, and the others as they come. */
static ScuThumbnail thumbnail(void *panel, json_object *picture)
{
    const ScuDocument *document = scu_editor_document(scu_panel_editor(panel));
    int kind = scu_field_choice(scu_paper_fields, json_object_object_get(picture, "name"));
    if (document && kind == (int)scu_document_paper_settings(document).kind)
        return scu_paper_thumbnail(document);
    if (kind < 0 || kind == SCU_PAPER_IMAGE)
        return (ScuThumbnail){0};
    g_autoptr(ScuDocument) sample = scu_document_new(1, 1, NULL);
    scu_document_set_paper(sample, (ScuPaperSettings){kind, 1, 1}, NULL);
    return scu_paper_thumbnail(sample);
}

/* --- Controls --- */

static void refresh(void *panel)
{
    Panel *self = panel;
    const ScuDocument *document = scu_editor_document(self->panel.editor);
    if (!document)
        return;
    self->settings = scu_document_paper_settings(document);
    memset(self->kinds, 0, sizeof self->kinds);
    self->kinds[self->settings.kind] =
        (ScuPictureValue){scu_document_paper_signature(document), true};
}

static void choose_kind(void *panel, const ScuControl *control)
{
    Panel *self = panel;
    if (control->type == SCU_CONTROL_PICTURE && !control->changed &&
        !g_str_equal(control->name, scu_paper_names[self->settings.kind]))
        scu_editor_run(self->panel.editor, "{'op': 'paper.set', 'kind': %s}", control->name);
}

static void use_image(void *editor, const char *path)
{
    scu_editor_run(editor, "{'op': 'paper.set', 'path': %s}", path);
}

static void ask_for_image(void *panel)
{
    ScuEditor *editor = scu_panel_editor(panel);
    scu_ask_for_pictures(editor, SCU_FILE_TO_OPEN, _("Use an Image as the Paper"), use_image,
                         editor);
}

static bool is_image(void *panel)
{
    return ((Panel *)panel)->settings.kind == SCU_PAPER_IMAGE;
}

static void set_grain(void *panel)
{
    Panel *self = panel;
    scu_editor_run(self->panel.editor, "{'op': 'paper.set', 'scale': %f, 'tooth': %f}",
                   self->settings.scale, self->settings.tooth);
}

static void show_paper(void *panel)
{
    scu_editor_run(scu_panel_editor(panel), "{'op': 'paper.show', 'name': %s}", _("Paper"));
}

#define AT(member) .offset = offsetof(Panel, member)
#define KIND(name, kind, title) name, SCU_CONTROL_PICTURE, title, .labeled = true, AT(kinds[kind])

static const ScuControl kinds[] = {
    {KIND("smooth", SCU_PAPER_SMOOTH, N_("Smooth"))},
    {KIND("cold-press", SCU_PAPER_COLD_PRESS, N_("Cold Press"))},
    {KIND("rough", SCU_PAPER_ROUGH, N_("Rough"))},
    {KIND("canvas", SCU_PAPER_CANVAS, N_("Canvas"))},
    {KIND("image", SCU_PAPER_IMAGE, N_("Image")), .changed = ask_for_image, .visible = is_image},
    {0},
};

static const ScuControl controls[] = {
    {"kinds", SCU_CONTROL_GROUP, .across = true, .members = kinds},
    {"scale", SCU_CONTROL_SLIDER, N_("Grain Size"), AT(settings.scale), .min = 0.25, .max = 4,
     SCU_UNIT_PERCENT, SCU_SCALE_LOGARITHMIC, .settled = set_grain},
    {"tooth", SCU_CONTROL_SLIDER, N_("Tooth"), AT(settings.tooth), .max = 2, SCU_UNIT_PERCENT,
     .settled = set_grain},
    SCU_SEPARATOR,
    {"choose-image", SCU_CONTROL_BUTTON, N_("Use an Image…"), "image", .changed = ask_for_image},
    {"show", SCU_CONTROL_BUTTON, N_("Show the Paper as a Layer"), "layers",
     N_("Otherwise it shows only in the marks that are made on it"), .changed = show_paper},
    {0},
};

const ScuPanelClass scu_paper_panel = {
    "paper",
    N_("Paper"),
    SCU_PLACE_LEFT,
    sizeof(Panel),
    .controls = controls,
    .events = SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT,
    .on_event = prepare_paper,
    .refresh = refresh,
    .changed = choose_kind,
    .thumbnail = thumbnail,
};
