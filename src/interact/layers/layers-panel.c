#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "interact/layers/blend-modes.h"
#include "interact/layers/choosing.h"
#include "interact/layers/layers.h"
#include "interact/layers/thumbnails.h"
#include "interact/tools/adjustments.h"
#include "interact/tools/tools.h"

typedef struct {
    ScuPanel panel;
    ScuLayerRows *rows;
    unsigned revision;    /* goes up whenever any row may differ */
    bool several;         /* a plain click adds to the choice, for a pen with no keyboard by it */
    bool is_trying_blend; /* the preview is ours */
    ScuLayerId renaming;
    ScuRowDrop drop;
    double opacity, fill_opacity, mask_density, mask_feather;
    ScuColor background; /* as it was when it last showed */
    bool shows_background;
} LayersPanel;

static void rows_changed(LayersPanel *self)
{
    self->revision++;
    scu_panel_changed(self);
}

/* --- Rows --- */

static char *details_of(const ScuLayerProps *props)
{
    bool is_plain = props->blend == SCU_BLEND_NORMAL || props->blend == SCU_BLEND_PASS_THROUGH;
    if (props->opacity == 1)
        return g_strdup(is_plain ? "" : scu_blend_title(props->blend));
    return is_plain ? g_strdup_printf(_("%.0f%%"), 100 * props->opacity)
                    : g_strdup_printf(_("%s · %.0f%%"), scu_blend_title(props->blend),
                                      100 * props->opacity);
}

static void prepend_detail(char **details, const char *first)
{
    g_autofree char *rest = *details;
    *details = *rest ? g_strdup_printf(_("%s · %s"), first, rest) : g_strdup(first);
}

static json_object *describe_row(LayersPanel *self, const ScuLayerRow *row)
{
    static const char *const sides[] = {"above", "onto", "below"};
    ScuEditor *editor = scu_panel_editor(self);
    const ScuDocument *document = scu_editor_document(editor);
    const ScuLayerProps *props = scu_layer_props(row->layer);
    bool active = scu_document_active(document) == row->id;
    g_autofree char *details = details_of(props);
    const char *kind = NULL, *icon = NULL;
    if (scu_adjustment_layer_caption(row->layer, &kind, &icon))
        prepend_detail(&details, kind);
    if (props->draft)
        prepend_detail(&details, _("Draft"));
    json_object *description = scu_json_format(
        "{'id': %u, 'depth': %d, 'name': %s, 'details': %s, 'picture': %p, 'active': %i, "
        "'chosen': %i, 'renaming': %i, 'drop': %s, 'group': %i, 'folded': %i, 'visible': %i, "
        "'clip': %i, 'reference': %i, 'alphaLock': %i, 'locked': %i}",
        row->id, row->depth, props->name, details, scu_layer_picture(editor, row->layer, false),
        active, scu_editor_layer_is_chosen(editor, row->id), self->renaming == row->id,
        self->drop.target == row->id ? sides[self->drop.side] : NULL,
        scu_layer_kind(row->layer) == SCU_LAYER_GROUP,
        scu_layer_rows_is_folded(self->rows, row->id), props->visible, props->clip,
        props->reference, props->alpha_lock, props->locked);
    if (scu_layer_kind(row->layer) == SCU_LAYER_ADJUSTMENT)
        scu_json_add(description, "{'icon': %s}", icon);
    if (scu_layer_is_live(row->layer))
        scu_json_add(description, "{%s: true}", scu_layer_kind_names[scu_layer_kind(row->layer)]);
    if (scu_layer_effects(row->layer))
        scu_json_add(description, "{'effects': true}");
    if (props->has_mask)
        scu_json_add(description, "{'mask': %p, 'maskEnabled': %i, 'maskActive': %i}",
                     scu_layer_picture(editor, row->layer, true), props->mask_enabled,
                     active && scu_document_mask_is_active(document));
    return description;
}

static json_object *list_rows(void *panel, json_object *range)
{
    LayersPanel *self = panel;
    json_object *list = json_object_new_array();
    int first = scu_json_get_int(range, "first"), count = scu_json_get_int(range, "count");
    for (int i = 0; i < count && scu_layer_rows_at(self->rows, first + i); i++)
        json_object_array_add(list, describe_row(self, scu_layer_rows_at(self->rows, first + i)));
    return list;
}

/* NULL if it has gone while the request was on its way. */
static const ScuLayerRow *row_meant(LayersPanel *self, json_object *request)
{
    int index = scu_layer_rows_find(self->rows, scu_json_get_int(request, "id"));
    return scu_layer_rows_at(self->rows, index);
}

static void start_renaming(LayersPanel *self, ScuLayerId id)
{
    self->renaming = id;
    rows_changed(self);
}

static json_object *click(void *panel, json_object *request)
{
    LayersPanel *self = panel;
    const ScuLayerRow *row = row_meant(self, request);
    const char *part = scu_json_get_text(request, "part");
    unsigned held = scu_json_get_int(request, "held") & (SCU_HELD_CONTROL | SCU_HELD_SHIFT);
    held |= self->several ? SCU_HELD_CONTROL : 0;
    bool is_double = !held && scu_json_get_int(request, "count") == 2;
    if (!row)
        return NULL;
    if (g_strcmp0(part, "eye") == 0) {
        scu_editor_run(scu_panel_editor(self), "{'op': 'layer.set', 'layer': %u, 'visible': %i}",
                       row->id, !scu_layer_props(row->layer)->visible);
    } else if (g_strcmp0(part, "fold") == 0) {
        scu_layer_rows_toggle_fold(self->rows, row->id);
        rows_changed(self);
    } else if (is_double && scu_layer_kind(row->layer) == SCU_LAYER_TEXT &&
               g_strcmp0(part, "mask") != 0) {
        scu_edit_text_layer(scu_panel_editor(self), row->id);
    } else if (is_double && scu_layer_kind(row->layer) == SCU_LAYER_SHAPES &&
               g_strcmp0(part, "picture") == 0) {
        scu_edit_shapes_layer(scu_panel_editor(self), row->layer);
    } else if (is_double && !part) {
        start_renaming(self, row->id);
    } else {
        bool edits = !held && g_strcmp0(part, "picture") == 0 && scu_layer_has_settings(row->layer);
        scu_choose_row(scu_panel_editor(self), self->rows, row->id, g_strcmp0(part, "mask") == 0,
                       held);
        if (edits)
            scu_edit_adjustment_layer(scu_panel_editor(self));
    }
    return NULL;
}

/* A drag or a menu acts on all that are chosen, unless it starts on some other row. */
static json_object *grab(void *panel, json_object *request)
{
    ScuLayerId id = scu_json_get_int(request, "id");
    if (!scu_editor_layer_is_chosen(scu_panel_editor(panel), id))
        scu_choose_row(scu_panel_editor(panel), ((LayersPanel *)panel)->rows, id, false, 0);
    return NULL;
}

static json_object *drag(void *panel, json_object *request)
{
    LayersPanel *self = panel;
    ScuRowDrop before = self->drop;
    self->drop =
        scu_row_drop_at(scu_panel_editor(self), self->rows, scu_json_get_int(request, "id"),
                        scu_json_get_number(request, "at"));
    if (self->drop.target != before.target || self->drop.side != before.side)
        rows_changed(self);
    return NULL;
}

static json_object *drop(void *panel, G_GNUC_UNUSED json_object *request)
{
    LayersPanel *self = panel;
    scu_row_drop_finish(scu_panel_editor(self), self->rows, self->drop);
    return drag(self, NULL);
}

static json_object *rename_row(void *panel, json_object *request)
{
    LayersPanel *self = panel;
    const ScuLayerRow *row = row_meant(self, request);
    g_autofree char *name = g_strdup(scu_json_get_text(request, "name"));
    if (!row || row->id == self->renaming)
        start_renaming(self, 0);
    if (row && name && *g_strstrip(name) && !g_str_equal(name, scu_layer_props(row->layer)->name))
        scu_editor_run(scu_panel_editor(self), "{'op': 'layer.set', 'layer': %u, 'name': %s}",
                       row->id, name);
    return NULL;
}

static void rename_active(void *panel, G_GNUC_UNUSED json_object *reply)
{
    LayersPanel *self = panel;
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    scu_layer_rows_reveal_active(self->rows);
    if (document && self->panel.is_open)
        start_renaming(self, scu_document_active(document));
}

void scu_rename_active_layer(ScuEditor *editor)
{
    /* It waits its turn with the engine, as the layer may have only just been asked for. */
    scu_editor_query(editor, scu_json_format("{'op': 'animation.info'}"), rename_active,
                     scu_panel_open(editor, &scu_layers_panel));
}

static void several_changed(void *panel)
{
    if (!((LayersPanel *)panel)->several)
        scu_editor_choose_layers(scu_panel_editor(panel), NULL, 0);
}

/* --- Blend modes --- */

static json_object *list_blends(void *panel, G_GNUC_UNUSED json_object *request)
{
    return scu_blend_modes_describe(scu_panel_editor(panel));
}

static void stop_trying_blend(LayersPanel *self)
{
    if (self->is_trying_blend)
        scu_editor_end_preview(scu_panel_editor(self));
    self->is_trying_blend = false;
}

/* Makes way for a preview or a command of ours, leaving our last preview up until then. */
static json_object *prepare_blend(LayersPanel *self, json_object *name)
{
    self->is_trying_blend = false;
    scu_editor_settle(scu_panel_editor(self));
    return scu_layer_set_command(scu_panel_editor(self), "blend",
                                 json_object_new_string(json_object_get_string(name)));
}

static json_object *try_blend(void *panel, json_object *name)
{
    LayersPanel *self = panel;
    if (!json_object_is_type(name, json_type_string)) {
        stop_trying_blend(self);
        return NULL;
    }
    scu_editor_preview_transient(scu_panel_editor(self), prepare_blend(self, name));
    self->is_trying_blend = true;
    return NULL;
}

static json_object *set_blend(void *panel, json_object *name)
{
    if (json_object_is_type(name, json_type_string))
        scu_editor_commit(scu_panel_editor(panel), prepare_blend(panel, name));
    return NULL;
}

/* --- Sliders --- */

/* Defines preview_PROPERTY() and commit_PROPERTY(). */
#define SLIDER(property)                                                                           \
    static json_object *set_##property(LayersPanel *self)                                          \
    {                                                                                              \
        scu_editor_settle(scu_panel_editor(self));                                                 \
        return scu_layer_set_command(scu_panel_editor(self), #property,                            \
                                     scu_json_number(self->property));                             \
    }                                                                                              \
    static void preview_##property(void *panel)                                                    \
    {                                                                                              \
        scu_editor_preview(scu_panel_editor(panel), set_##property(panel));                        \
    }                                                                                              \
    static void commit_##property(void *panel)                                                     \
    {                                                                                              \
        scu_editor_commit(scu_panel_editor(panel), set_##property(panel));                         \
    }

SLIDER(opacity)
SLIDER(fill_opacity)
SLIDER(mask_density)
SLIDER(mask_feather)

/* It stays while it is held, even at 100%. */
static bool shows_fill_opacity(void *panel)
{
    return scu_layer_props(scu_editor_active_layer(scu_panel_editor(panel)))->fill_opacity < 1 ||
           scu_editor_flag(scu_panel_editor(panel), "show-fill-opacity");
}

static bool paints_mask(void *panel)
{
    return scu_document_mask_is_active(scu_editor_document(scu_panel_editor(panel)));
}

/* --- The background --- */

static void set_background(void *panel, ScuColor color)
{
    scu_editor_run(scu_panel_editor(panel), "{'op': 'background', 'color': %p}",
                   scu_json_color(color));
}

static void tint_background(void *panel)
{
    set_background(panel, scu_kit_color(scu_panel_kit(panel)));
}

static void toggle_background(void *panel)
{
    LayersPanel *self = panel;
    set_background(self, self->shows_background ? (ScuColor){0} : self->background);
}

static void choose_eye(void *panel, ScuControl *control)
{
    control->icon = ((LayersPanel *)panel)->shows_background ? "shown" : "hidden";
}

/* --- The whole --- */

static void control_changed(void *panel, const ScuControl *control)
{
    scu_add_adjustment_layer(scu_panel_editor(panel), control);
}

static void refresh(void *panel)
{
    LayersPanel *self = panel;
    const ScuLayerProps *props = scu_layer_props(scu_editor_active_layer(scu_panel_editor(self)));
    self->opacity = props->opacity;
    self->fill_opacity = props->fill_opacity;
    self->mask_density = props->mask_density;
    self->mask_feather = props->mask_feather;
    ScuColor background = scu_editor_canvas(scu_panel_editor(self))->background;
    self->shows_background = background.a > 0;
    if (self->shows_background)
        self->background = background;
}

static void describe(void *panel, json_object *description)
{
    LayersPanel *self = panel;
    const ScuLayer *active = scu_editor_active_layer(scu_panel_editor(self));
    ScuLayerId focus = self->renaming ? self->renaming : scu_layer_id(active);
    scu_json_add(description,
                 "{'blend': %s, 'list': {'count': %d, 'revision': %u, 'focus': %d, 'focusId': %u, "
                 "'pinsFocus': %i}}",
                 scu_blend_title(scu_layer_props(active)->blend), scu_layer_rows_count(self->rows),
                 self->revision, scu_layer_rows_find(self->rows, focus), focus,
                 self->renaming != 0);
}

static void closed(void *panel)
{
    LayersPanel *self = panel;
    stop_trying_blend(self);
    self->renaming = self->drop.target = 0;
}

static void on_event(void *panel, ScuEvent event)
{
    LayersPanel *self = panel;
    if (event == SCU_EVENT_SETTLE) {
        stop_trying_blend(self);
        return;
    }
    self->revision++;
    if (event == SCU_EVENT_OPENED) {
        closed(self);
        self->background = (ScuColor){1, 1, 1, 1};
    }
}

static void init(void *panel)
{
    LayersPanel *self = panel;
    self->rows = scu_layer_rows_new(scu_panel_editor(self));
    self->background = (ScuColor){1, 1, 1, 1};
}

static void clear(void *panel)
{
    scu_layer_rows_free(((LayersPanel *)panel)->rows);
}

static const ScuControl mask_items[] = {
    SCU_ITEM("mask"),        SCU_SEPARATOR,           SCU_ITEM("mask-enabled"),
    SCU_ITEM("mask-linked"), SCU_SEPARATOR,           SCU_ITEM("mask-invert"),
    SCU_ITEM("mask-apply"),  SCU_ITEM("mask-delete"), {0},
};

static const ScuControl look_items[] = {
    SCU_ITEM("layer-draft"),
    SCU_ITEM("layer-tint"),
    SCU_SEPARATOR,
    SCU_ITEM("blending"),
    SCU_ITEM("show-fill-opacity"),
    SCU_SEPARATOR,
    SCU_ITEM("effects-apply"),
    {0},
};

static const ScuControl menu_items[] = {
    SCU_ITEM("layer-add-lines"),
    SCU_ITEM("layer-settings"),
    SCU_ITEM("layer-rename"),
    SCU_ITEM("layer-duplicate"),
    SCU_ITEM("layer-delete"),
    SCU_SEPARATOR,
    SCU_ITEM("select-alpha"),
    SCU_ITEM("layer-fill"),
    SCU_ITEM("layer-clear"),
    SCU_SEPARATOR,
    SCU_ITEM("layer-group"),
    SCU_ITEM("layer-ungroup"),
    SCU_ITEM("layer-merge"),
    SCU_ITEM("layer-rasterize"),
    SCU_ITEM("layer-flatten"),
    SCU_SEPARATOR,
    {"look-menu", SCU_CONTROL_MENU, N_("How It Shows"), .members = look_items},
    {"mask-menu", SCU_CONTROL_MENU, N_("Mask"), .members = mask_items},
    {0},
};

static const ScuControl buttons[] = {
    SCU_ITEM("layer-alpha-lock"), SCU_ITEM("layer-clip"),   SCU_ITEM("mask"),
    SCU_ITEM("layer-reference"),  SCU_ITEM("layer-lock"),   SCU_ITEM("layer-duplicate"),
    SCU_ITEM("layer-merge"),      SCU_ITEM("layer-delete"), {0},
};

#define SLIDER_ROW(name, title, property, is_visible)                                              \
    {                                                                                              \
        name, SCU_CONTROL_SLIDER, title, .offset = offsetof(LayersPanel, property), .max = 1,      \
                                         .unit = SCU_UNIT_PERCENT, .changed = preview_##property,  \
                                         .settled = commit_##property, .visible = (is_visible)     \
    }

static const ScuControl controls[] = {
    {"several", SCU_CONTROL_TOGGLE, N_("Choose Several"), "check",
     .offset = offsetof(LayersPanel, several), .changed = several_changed},
    {"add-adjustment", SCU_CONTROL_MENU, N_("New Adjustment or Fill Layer"), "sliders",
     .members = scu_new_adjustment_items},
    SCU_ITEM("layer-add"),
    SCU_ITEM("effects"),
    SLIDER_ROW("opacity", N_("Opacity"), opacity, NULL),
    SLIDER_ROW("fill-opacity", N_("Fill Opacity"), fill_opacity, shows_fill_opacity),
    SLIDER_ROW("mask-density", N_("Mask Density"), mask_density, paints_mask),
    {"mask-feather", SCU_CONTROL_SLIDER, N_("Mask Feather"),
     .offset = offsetof(LayersPanel, mask_feather), .max = SCU_MAX_MASK_FEATHER,
     .unit = SCU_UNIT_PIXELS, .scale = SCU_SCALE_CUBIC, .changed = preview_mask_feather,
     .settled = commit_mask_feather, .visible = paints_mask},
    {"buttons", SCU_CONTROL_GROUP, .members = buttons},
    {"menu", SCU_CONTROL_MENU, N_("More"), "more", .members = menu_items},
    {"background", SCU_CONTROL_SWATCH, N_("Give It the Present Colour"),
     .offset = offsetof(LayersPanel, background), .changed = tint_background},
    {"show-background", SCU_CONTROL_BUTTON, N_("Show or Hide the Background"),
     .changed = toggle_background, .adapt = choose_eye},
    {0},
};

static const ScuPanelRequest requests[] = {
    {"rows", list_rows},      {"click", click},
    {"grab", grab},           {"drag", drag},
    {"drop", drop},           {"rename", rename_row},
    {"blends", list_blends},  {"blend", set_blend},
    {"try-blend", try_blend}, {0},
};

const ScuPanelClass scu_layers_panel = {
    "layers",
    N_("Layers"),
    SCU_PLACE_DOCK,
    sizeof(LayersPanel),
    .pinned = "layers-pinned",
    .controls = controls,
    .requests = requests,
    .init = init,
    .clear = clear,
    .closed = closed,
    .events = SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT | SCU_EVENT_CHOSEN | SCU_EVENT_PROFILE |
              SCU_EVENT_SETTLE,
    .on_event = on_event,
    .refresh = refresh,
    .changed = control_changed,
    .describe = describe,
    .thumbnail = scu_layer_thumbnail,
};
