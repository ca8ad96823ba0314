#include "interact/color/mixer.h"

#include "brush/library/defaults.h"
#include "command/starting.h"
#include "document/document.h"
#include "interact/core/file-names.h"
#include "interact/tools/paint-tool.h"
#include "interact/tools/pick-tool.h"
#include "paper/paper.h"

enum { SIDE = 800 };
enum { ADD, MIX, PICK };

const ScuChoice scu_mixer_uses[] = {
    {N_("Add Paint"), "brush"}, {N_("Mix"), "smudge"}, {N_("Pick a Colour"), "pick"}, {0}};

ScuPalette *scu_mixer_tubes(ScuEditor *editor)
{
    static const struct {
        const char *name;
        uint8_t r, g, b;
    } tubes[] = {
        {N_("Titanium White"), 250, 248, 242}, {N_("Lemon Yellow"), 252, 236, 40},
        {N_("Yellow Ochre"), 204, 146, 46},    {N_("Cadmium Red"), 226, 42, 28},
        {N_("Crimson"), 164, 14, 66},          {N_("Ultramarine"), 24, 36, 164},
        {N_("Cerulean"), 16, 128, 196},        {N_("Viridian"), 8, 112, 84},
        {N_("Burnt Umber"), 88, 50, 30},       {N_("Ivory Black"), 22, 21, 24},
    };
    ScuPalette *palette = scu_palette_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(tubes); i++) {
        ScuColor color = {tubes[i].r / 255.0, tubes[i].g / 255.0, tubes[i].b / 255.0, 1};
        scu_palette_add(palette, scu_editor_color_from_srgb(editor, color), _(tubes[i].name));
    }
    return palette;
}

/* What outlasts the pad, which comes and goes with the panel. It belongs to the main editor. */
typedef struct {
    ScuPanel panel;
    ScuPanel *colors; /* which has the pad, or NULL */
    char *path;       /* of the paint on show, or NULL */
    ScuBrush *brushes[PICK];
} Palette;

static void clear_palette(void *panel)
{
    Palette *self = panel;
    g_free(self->path);
    for (int use = ADD; use < PICK; use++)
        g_clear_pointer(&self->brushes[use], scu_brush_unref);
}

static void follow_profile(void *palette, ScuEvent event);

static Palette *palette_of(ScuEditor *editor)
{
    static const ScuPanelClass class = {"mixer",
                                        NULL,
                                        SCU_PLACE_BAR,
                                        sizeof(Palette),
                                        .clear = clear_palette,
                                        .events = SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT,
                                        .on_event = follow_profile};
    return scu_panel_get(scu_editor_main(editor), &class);
}

static int use_of(ScuEditor *editor)
{
    return json_object_get_int(scu_settings_recall(scu_editor_settings(editor), "mixer-use"));
}

/* --- The tool --- */

typedef struct {
    ScuPaintTool paint;
    bool picks;
} MixingTool;

static const ScuBrush *brush_for(ScuEditor *pad, int use)
{
    static const char *const names[] = {[ADD] = "paint/impasto", [MIX] = "blend/mixing-knife"};
    ScuBrush **brush = &palette_of(pad)->brushes[use];
    if (!*brush)
        *brush = scu_default_brush(names[use]);
    return *brush;
}

static void prepare(void *tool, ScuStrokeOptions *options, const ScuPointer *pointer)
{
    const double radius = 46;
    ScuEditor *pad = scu_panel_editor(tool);
    options->brush = brush_for(pad, use_of(pad) == MIX ? MIX : ADD);
    options->tool = pointer->device == SCU_PEN_ERASER ? SCU_TOOL_ERASE : SCU_TOOL_BRUSH;
    options->radius = radius;
    options->opacity = 1;
}

static void pick(void *tool, const ScuPointer *pointer)
{
    const int radius = 6; /* evens out the streaks */
    scu_pick_color(scu_panel_editor(tool), pointer->at, radius, true);
}

static void press(void *tool, const ScuPointer *pointer)
{
    MixingTool *self = tool;
    self->picks = use_of(scu_panel_editor(tool)) == PICK;
    (self->picks ? pick : scu_paint_tool.press)(tool, pointer);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    (((MixingTool *)tool)->picks ? pick : scu_paint_tool.drag)(tool, pointer);
}

/* Mixing leaves the mixture in hand, as it would be on a knife. */
static void release(void *tool, const ScuPointer *pointer)
{
    ScuPaintTool *paint = tool;
    bool has_mixed = paint->stroke && use_of(scu_panel_editor(tool)) == MIX;
    paint->lays_color &= !has_mixed;
    scu_paint_tool.release(tool, pointer);
    if (has_mixed)
        pick(tool, pointer);
}

static void cancel(void *tool)
{
    scu_paint_tool.cancel(tool);
}

static void init_tool(void *tool)
{
    ((ScuPaintTool *)tool)->prepare = prepare;
}

static void clear_tool(void *tool)
{
    scu_paint_tool.panel.clear(tool);
}

static const ScuCanvasToolClass mixing_tool = {
    {"mixing", NULL, SCU_PLACE_TOOL, sizeof(MixingTool), .init = init_tool, .clear = clear_tool},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
};

/* --- The pad --- */

typedef struct {
    char *path;
    ScuDocument *blank;
} Opening;

static void free_opening(void *data)
{
    Opening *opening = data;
    g_free(opening->path);
    scu_document_unref(opening->blank);
    g_free(opening);
}

static bool try_command(ScuSession *session, json_object *command)
{
    return scu_job_call(session, command, NULL, NULL, NULL);
}

/* The palette is a small painting that saves itself. One that another studio has open, or that
 * there is no room for, works without a file. */
static bool open_paint(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                       G_GNUC_UNUSED GError **error)
{
    enum { HISTORY_MB = 16 };
    const Opening *opening = data;
    const char *path = opening->path;
    if (try_command(session,
                    scu_json_format("{'op': 'open', 'path': %s, 'autosave': true}", path)) ||
        try_command(session, scu_json_format("{'op': 'open', 'path': %s}", path)))
        return true;
    scu_session_start_from(session, opening->blank);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    try_command(session, scu_json_format("{'op': 'timelapse.set', 'enabled': false}"));
    try_command(session, scu_json_format("{'op': 'save', 'path': %s, 'autosave': true, "
                                         "'overwrite': true, 'history_mb': %d}",
                                         path, HISTORY_MB));
    return true;
}

static ScuDocument *blank_palette(GBytes *profile)
{
    ScuDocument *document = scu_document_new(SIDE, SIDE, NULL);
    ScuCanvas canvas = document->canvas;
    canvas.background = (ScuColor){0.93, 0.92, 0.89, 1};
    canvas.dpi = SCU_REFERENCE_DPI;
    canvas.profile = profile;
    scu_document_set_canvas(document, &canvas);
    scu_document_settle(document, NULL);
    return document;
}

/* The kit's colours are in the painting's profile, so each profile has a palette of its own. */
static void follow_profile(void *palette, G_GNUC_UNUSED ScuEvent event)
{
    Palette *self = palette;
    ScuEditor *pad = self->colors ? self->colors->pad : NULL;
    if (!pad)
        return;
    GBytes *profile = scu_editor_profile(self->panel.editor);
    g_autofree char *folder = scu_data_folder("mixing");
    g_autofree char *path =
        g_strdup_printf("%s/%08x.scumble", folder, profile ? g_bytes_hash(profile) : 0);
    if (g_strcmp0(path, self->path) == 0)
        return;
    g_free(self->path);
    self->path = g_steal_pointer(&path);
    Opening *opening = g_new(Opening, 1);
    *opening = (Opening){g_strdup(self->path), blank_palette(profile)};
    scu_editor_settle(pad);
    scu_engine_post(scu_editor_engine(pad),
                    &(ScuJob){open_paint, .data = opening, .free_data = free_opening});
}

static void pad_changed(void *colors, G_GNUC_UNUSED ScuEvent event)
{
    ScuEditor *pad = ((ScuPanel *)colors)->pad;
    if (!pad || !scu_editor_document(pad))
        return;
    if (scu_editor_tool(pad)->class != &mixing_tool)
        scu_editor_use_tool(pad, &mixing_tool);
    scu_panel_changed(colors);
}

/* The palette is square, and covers the pad whatever its shape. */
static void cover_pad(void *colors, G_GNUC_UNUSED ScuEvent event)
{
    ScuViewport *viewport = scu_editor_viewport(((ScuPanel *)colors)->pad);
    ScuPoint half = scu_viewport_middle(viewport);
    double side = fmax(half.x, half.y);
    scu_viewport_set_margins(viewport, half.y - side, half.x - side, half.y - side, half.x - side);
}

void scu_mixer_take_pad(void *colors)
{
    ScuEditor *pad = ((ScuPanel *)colors)->pad;
    scu_loop_listen(scu_editor_loop(pad), SCU_EVENT_VIEW, cover_pad, colors);
    scu_loop_listen(scu_editor_loop(pad), SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT, pad_changed,
                    colors);
    Palette *palette = palette_of(pad);
    palette->colors = colors;
    g_clear_pointer(&palette->path, g_free);
    follow_profile(palette, SCU_EVENT_OPENED);
}

static bool can_undo(void *colors)
{
    ScuEditor *pad = ((ScuPanel *)colors)->pad;
    return pad && scu_engine_undo_count(scu_editor_engine(pad)) > 0;
}

static void undo(void *colors)
{
    if (can_undo(colors))
        scu_editor_run(((ScuPanel *)colors)->pad, "{'op': 'undo'}");
}

static void wipe(void *colors)
{
    ScuEditor *pad = ((ScuPanel *)colors)->pad;
    if (pad && scu_editor_document(pad))
        scu_editor_run(pad, "{'op': 'layer.clear'}");
}

static const ScuControl menu_items[] = {
    {"mixer-wipe", SCU_CONTROL_BUTTON, N_("Wipe the Palette"), "trash", .changed = wipe},
    SCU_SEPARATOR,
    SCU_ITEM("dirty-brush"),
    SCU_ITEM("clean-brush"),
    {0},
};

const ScuControl scu_mixer_controls[] = {
    {"mixer-undo", SCU_CONTROL_BUTTON, N_("Undo"), "undo", .changed = undo, .enabled = can_undo},
    {"mixer-menu", SCU_CONTROL_MENU, N_("More"), "more", .members = menu_items},
    {0},
};
