#include "interact/tools/adjustments.h"

#include "document/adjustment-kinds.h"
#include "document/live-layer.h"
#include "interact/core/messages.h"
#include "interact/tools/slider-adjustments.h"
#include "interact/tools/tools.h"

/* The kinds of layer, as X(kind, title, icon, tool, a new layer's settings). */
#define KINDS(X)                                                                                   \
    X("brightness_contrast", N_("Brightness and Contrast"), "adjust",                              \
      &scu_brightness_contrast_tool.class, "")                                                     \
    X("levels", N_("Levels"), "sliders", &scu_levels_tool.class, "")                               \
    X("curves", N_("Curves"), "curves", &scu_curves_tool, "")                                      \
    X("exposure", N_("Exposure"), "star", &scu_exposure_tool.class, "")                            \
    X("hue_saturation", N_("Hue and Saturation"), "hue", &scu_hue_saturation_tool.class, "")       \
    X("vibrance", N_("Vibrance"), "disc", &scu_vibrance_tool.class, "")                            \
    X("balance", N_("Colour Balance"), "balance", &scu_balance_tool.class, "'method': 'levels'")   \
    X("black_white", N_("Black and White"), "mask", &scu_black_white_tool.class, "")               \
    X("photo_filter", N_("Photo Filter"), "ellipse", &scu_photo_filter_tool.class, "")             \
    X("channel_mixer", N_("Channel Mixer"), "harmony", &scu_channel_mixer_tool.class, "")          \
    X("selective_color", N_("Selective Colour"), "pick", &scu_selective_color_tool.class, "")      \
    X("gradient_map", N_("Gradient Map"), "gradient", &scu_gradient_map_tool,                      \
      "'stops': [[0, '#000000'], [1, '#ffffff']]")                                                 \
    X("invert", N_("Invert"), "invert", NULL, "")                                                  \
    X("posterize", N_("Posterize"), "palette", &scu_posterize_tool.class, "")                      \
    X("threshold", N_("Threshold"), "square", &scu_threshold_tool.class, "")                       \
    X("solid", N_("Colour Fill"), "fill", &scu_solid_tool.class, "")                               \
    X("gradient", N_("Gradient Fill"), "gradient", &scu_gradient_tool, "")                         \
    X("pattern", N_("Pattern Fill"), "image", &scu_pattern_tool.class, "")

typedef struct {
    const char *name, *title, *icon;
    const ScuCanvasToolClass *tool;
    const char *start;
} Kind;

#define KIND_ROW(name, title, icon, tool, start) {name, title, icon, tool, start},
/* Only scripts and imports make the last two. */
static const Kind kinds[] = {
    KINDS(KIND_ROW){"hsb", N_("Hue and Saturation"), "hue", &scu_hsb_tool.class, ""},
    {"color_lookup", N_("Colour Lookup"), "palette", NULL, ""}};

#define KIND_ITEM(name, title, icon, tool, start) {"new-" name, SCU_CONTROL_BUTTON, title, icon},
const ScuControl scu_new_adjustment_items[] = {KINDS(KIND_ITEM){0}};

static const Kind *find_kind(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_strcmp0(kinds[i].name, name) == 0)
            return &kinds[i];
    }
    return NULL;
}

static const Kind *kind_of(const ScuLayer *layer)
{
    g_autoptr(json_object) settings = layer ? scu_layer_adjustment(layer) : NULL;
    return find_kind(scu_json_get_text(settings, "kind"));
}

static json_object *starting_settings(const Kind *kind)
{
    g_autofree char *text = g_strdup_printf("{'kind': '%s', %s}", kind->name, kind->start);
    return json_tokener_parse(text);
}

/* --- The tools --- */

json_object *scu_adjustment_command(void *tool, const char *op)
{
    return scu_json_format("{'op': %s, 'layers': %p}", op,
                           scu_editor_chosen_layers(scu_panel_editor(tool)));
}

/* NULL unless the active layer is of the tool's kind. A pattern's image stays in the painting. */
static json_object *active_settings(ScuAdjustmentTool *self)
{
    ScuEditor *editor = scu_panel_editor(self);
    g_autoptr(json_object) settings =
        scu_editor_document(editor) ? scu_layer_adjustment(scu_editor_active_layer(editor)) : NULL;
    if (g_strcmp0(scu_json_get_text(settings, "kind"), self->kind) != 0)
        return NULL;
    json_object_object_del(settings, "image");
    return g_steal_pointer(&settings);
}

void scu_adjustment_tool_start(void *tool, const char *kind)
{
    ScuAdjustmentTool *self = tool;
    self->kind = kind;
    self->settings = active_settings(self);
    if (self->settings)
        self->layer = scu_layer_id(scu_editor_active_layer(scu_panel_editor(tool)));
}

void scu_adjustment_tool_clear(void *tool)
{
    json_object_put(((ScuAdjustmentTool *)tool)->settings);
}

void scu_adjustment_tool_follow(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    ScuAdjustmentTool *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    if (!self->layer)
        return;
    g_autoptr(json_object) now = active_settings(self);
    if (!now || scu_layer_id(scu_editor_active_layer(editor)) != self->layer) {
        scu_editor_put_tool_down(editor);
    } else if (!json_object_equal(now, self->settings)) {
        json_object_put(self->settings);
        self->settings = g_steal_pointer(&now);
        if (!self->tool.is_previewing)
            self->tool.class->reset(tool);
        scu_editor_redraw_overlay(editor);
    }
}

json_object *scu_adjustment_tool_command(void *tool, json_object *taken)
{
    ScuAdjustmentTool *self = tool;
    g_autoptr(json_object) settings = taken;
    if (self->layer)
        return json_object_equal(settings, self->settings)
                   ? NULL
                   : scu_json_format("{'op': 'layer.set', 'layer': %u, 'adjustment': %p}",
                                     self->layer, g_steal_pointer(&settings));
    g_autofree char *op = g_strconcat("adjust.", self->kind, NULL);
    json_object *command = scu_adjustment_command(tool, op);
    json_object_object_foreach(settings, name, value) {
        if (!g_str_equal(name, "kind"))
            json_object_object_add(command, name, json_object_get(value));
    }
    return command;
}

json_object *scu_adjustment_tool_settings(void *tool)
{
    ScuAdjustmentTool *self = tool;
    json_object *copy = NULL;
    if (self->settings) {
        json_object_deep_copy(self->settings, &copy, NULL);
        return copy;
    }
    g_autoptr(json_object) start = starting_settings(find_kind(self->kind));
    return scu_adjustment_complete(start, NULL) ?: g_steal_pointer(&start);
}

bool scu_adjustment_tool_can_paint_on(void *tool)
{
    ScuEditor *editor = scu_panel_editor(tool);
    return scu_editor_document(editor) && scu_layer_holds_paint(scu_editor_active_layer(editor)) &&
           g_strcmp0(((ScuAdjustmentTool *)tool)->kind, "lightness_to_alpha") != 0;
}

static bool has_work_to_paint_on(ScuEditor *editor)
{
    ScuCanvasTool *tool = scu_editor_tool(editor);
    return tool->is_previewing && scu_control_find(tool->panel.controls, "paint-on") &&
           scu_adjustment_tool_can_paint_on(tool);
}

static void paint_on(ScuEditor *editor)
{
    /* A disabled action still runs while the engine is busy. */
    if (!has_work_to_paint_on(editor))
        return;
    ScuCanvasTool *tool = scu_editor_tool(editor);
    json_object *command = tool->class->command(tool);
    json_object_object_del(command, "layers");
    scu_json_add(command, "{'paint_on': true}");
    scu_canvas_tool_discard(tool);
    scu_editor_put_tool_down(editor);
    scu_editor_commit(editor, command);
    scu_kit_set_color(scu_editor_kit(editor), (ScuColor){1, 1, 1, 1});
    scu_show_notice(editor, _("White paints it on, and black takes it off"));
}

/* --- Layers --- */

bool scu_adjustment_layer_caption(const ScuLayer *layer, const char **title, const char **icon)
{
    const Kind *kind = kind_of(layer);
    if (kind) {
        *title = _(kind->title);
        *icon = kind->icon;
    }
    return kind;
}

static void take_up_tool(void *editor, json_object *reply)
{
    const Kind *kind =
        reply && scu_editor_document(editor) ? kind_of(scu_editor_active_layer(editor)) : NULL;
    if (kind && kind->tool)
        scu_editor_use_tool(editor, kind->tool);
}

void scu_edit_adjustment_layer(ScuEditor *editor)
{
    scu_editor_query(editor, scu_json_format("{'op': 'animation.info'}"), take_up_tool, editor);
}

static void add_layer(ScuEditor *editor, json_object *taken)
{
    scu_editor_put_tool_down(editor);
    scu_editor_settle(editor);
    scu_editor_commit_then(editor, NULL,
                           scu_json_format("{'op': 'layer.add', 'adjustment': %p}", taken),
                           take_up_tool, editor);
}

static void add_pattern(void *editor, const char *path)
{
    add_layer(editor, scu_json_format("{'kind': 'pattern', 'path': %s}", path));
}

void scu_add_adjustment_layer(ScuEditor *editor, const ScuControl *item)
{
    if (!g_str_has_prefix(item->name, "new-"))
        return;
    const Kind *kind = find_kind(item->name + strlen("new-"));
    if (kind->tool == &scu_pattern_tool.class) {
        scu_ask_for_pictures(editor, SCU_FILE_TO_OPEN, _("Choose a Pattern"), add_pattern, editor);
        return;
    }
    json_object *settings = starting_settings(kind);
    ScuKit *kit = scu_editor_kit(editor);
    if (kind->tool == &scu_solid_tool.class)
        scu_json_add(settings, "{'color': %p}", scu_json_color(scu_kit_color(kit)));
    if (kind->tool == &scu_gradient_tool) {
        const ScuCanvas *canvas = scu_editor_canvas(editor);
        ScuColor c = scu_kit_color(kit);
        scu_json_add(settings, "{'from': [%f, %d], 'to': [%f, 0], 'stops': [[0, %p], [1, %p]]}",
                     canvas->width / 2.0, canvas->height, canvas->width / 2.0, scu_json_color(c),
                     scu_json_color((ScuColor){c.r, c.g, c.b, 0}));
    }
    add_layer(editor, settings);
}

const ScuAction scu_adjust_actions[] = {
    {"adjust-hsb", N_("Hue and Saturation"), "hue", "<Control>u",
     .tool = &scu_hue_saturation_tool.class},
    {"adjust-balance", N_("Colour Balance"), "balance", "<Control>b",
     .tool = &scu_balance_tool.class},
    {"adjust-curves", N_("Curves"), "curves", "<Control>m", .tool = &scu_curves_tool},
    {"adjust-levels", N_("Levels"), "sliders", .tool = &scu_levels_tool.class},
    {"adjust-brightness", N_("Brightness and Contrast"), "adjust",
     .tool = &scu_brightness_contrast_tool.class},
    {"adjust-exposure", N_("Exposure"), "star", .tool = &scu_exposure_tool.class},
    {"adjust-vibrance", N_("Vibrance"), "disc", .tool = &scu_vibrance_tool.class},
    {"adjust-black-white", N_("Black and White"), "mask", .tool = &scu_black_white_tool.class},
    {"adjust-photo-filter", N_("Photo Filter"), "ellipse", .tool = &scu_photo_filter_tool.class},
    {"adjust-channel-mixer", N_("Channel Mixer"), "harmony", .tool = &scu_channel_mixer_tool.class},
    {"adjust-selective-color", N_("Selective Colour"), "pick",
     .tool = &scu_selective_color_tool.class},
    {"adjust-gradient-map", N_("Gradient Map"), "gradient", .tool = &scu_gradient_map_tool},
    {"invert", N_("Invert"), "invert", "<Control>i",
     .command = "{'op': 'adjust.invert', 'layers': []}"},
    {"adjust-posterize", N_("Posterize"), "palette", .tool = &scu_posterize_tool.class},
    {"adjust-threshold", N_("Threshold"), "square", .tool = &scu_threshold_tool.class},
    {"lightness-to-alpha", N_("Lightness to Alpha"), "alpha-lock",
     .tool = &scu_lightness_to_alpha_tool.class},
    {"blur", N_("Gaussian Blur"), "blur", .tool = &scu_blur_tool.class},
    {"motion-blur", N_("Motion Blur"), "swap", .tool = &scu_motion_blur_tool.class},
    {"sharpen", N_("Sharpen"), "sharpen", .tool = &scu_sharpen_tool.class},
    {"noise", N_("Noise"), "noise", .tool = &scu_noise_tool.class},
    {"bloom", N_("Bloom"), "starred", .tool = &scu_bloom_tool.class},
    {"chromatic-aberration", N_("Chromatic Aberration"), "onion",
     .tool = &scu_aberration_tool.class},
    {"paint-on", N_("Paint It On"), "brush", .run = paint_on, .enabled = has_work_to_paint_on},
    {"liquify", N_("Liquify"), "liquify", "<Control><Shift>x", .tool = &scu_liquify_tool},
    {0},
};
