/* The active layer's effects, one at a time. Which controls show, and their ranges, come from the
 * fields of the effect's kind. */
#include "document/layer-effects.h"
#include "effects/toning.h"
#include "interact/core/messages.h"
#include "interact/layers/blend-modes.h"
#include "interact/layers/layers.h"
#include "io/values.h"

static const char *const kind_titles[SCU_EFFECT_KIND_COUNT] = {
    [SCU_EFFECT_DROP_SHADOW] = N_("Drop Shadow"),
    [SCU_EFFECT_OUTER_GLOW] = N_("Outer Glow"),
    [SCU_EFFECT_PATTERN_OVERLAY] = N_("Pattern Overlay"),
    [SCU_EFFECT_GRADIENT_OVERLAY] = N_("Gradient Overlay"),
    [SCU_EFFECT_COLOR_OVERLAY] = N_("Colour Overlay"),
    [SCU_EFFECT_SATIN] = N_("Satin"),
    [SCU_EFFECT_INNER_GLOW] = N_("Inner Glow"),
    [SCU_EFFECT_INNER_SHADOW] = N_("Inner Shadow"),
    [SCU_EFFECT_OUTLINE] = N_("Outline"),
    [SCU_EFFECT_BEVEL] = N_("Bevel"),
    [SCU_EFFECT_SCREENTONE] = N_("Screentone"),
    [SCU_EFFECT_TINT] = N_("Tint"),
};

typedef struct {
    ScuPanel panel;
    /* The list is ours while changes are on their way, so that each builds on the one before. */
    json_object *list;
    ScuLayerId layer;
    uint64_t revision; /* of the member that it was taken from */
    int changes_on_their_way;

    int chosen;
    ScuEffect shown, effect; /* its plain values, in the list and in the controls */
    ScuColor first_stop, last_stop;
    double pattern_scale;
    char screen_note[160];
    ScuChoice effect_choices[SCU_MAX_EFFECTS + 1];
    ScuChoice blend_choices[SCU_BLEND_FORMULA_COUNT + 1];
} EffectsPanel;

static json_object *chosen_effect(const EffectsPanel *self)
{
    return scu_item(self->list, self->chosen);
}

static json_object *stop_at_end(const EffectsPanel *self, bool last)
{
    json_object *stops = scu_member(chosen_effect(self), "stops");
    return scu_item(stops, last ? scu_json_length(stops) - 1 : 0);
}

/* --- From the list to the controls --- */

static void show_chosen(void *panel)
{
    EffectsPanel *self = panel;
    g_autoptr(ScuEffects) effects = scu_effects_parse(self->list, NULL);
    int count = effects ? effects->count : 0;
    for (int i = 0; i < count; i++)
        self->effect_choices[i] = (ScuChoice){kind_titles[effects->effects[i].kind]};
    self->effect_choices[count] = (ScuChoice){0};
    self->chosen = CLAMP(self->chosen, 0, MAX(count - 1, 0));
    if (count == 0)
        return;
    self->shown = self->effect = effects->effects[self->chosen];
    self->pattern_scale = self->effect.fill ? self->effect.fill->scale : 1;
    scu_color_from_json(scu_item(stop_at_end(self, false), 1), &self->first_stop);
    scu_color_from_json(scu_item(stop_at_end(self, true), 1), &self->last_stop);
}

/* Photoshop's files also list every effect that was only tried. */
static int first_enabled(json_object *list)
{
    g_autoptr(ScuEffects) effects = scu_effects_parse(list, NULL);
    for (int i = 0; effects && i < effects->count; i++) {
        if (effects->effects[i].enabled)
            return i;
    }
    return 0;
}

static void refresh(void *panel)
{
    EffectsPanel *self = panel;
    const ScuLayer *layer = scu_editor_active_layer(self->panel.editor);
    const ScuMember *member = scu_extras_member(&layer->extras, scu_effects_member.name);
    uint64_t revision = member ? member->revision : 0;
    if (self->list && layer->id == self->layer &&
        (revision == self->revision || self->changes_on_their_way > 0))
        return;
    json_object_put(self->list);
    self->list = member ? scu_layer_effects_to_json(layer) : json_object_new_array();
    self->chosen = layer->id == self->layer ? self->chosen : first_enabled(self->list);
    self->layer = layer->id;
    self->revision = revision;
    show_chosen(self);
}

/* --- From the controls to the painting --- */

/* A copy of the list, with what has been changed in the controls since they showed it. */
static json_object *changed_list(const EffectsPanel *self)
{
    json_object *list = NULL;
    json_object_deep_copy(self->list, &list, NULL);
    json_object *effect = scu_item(list, self->chosen);
    for (const ScuField *const *table = scu_effect_fields(self->shown.kind); effect && *table;
         table++) {
        g_autoptr(json_object) changes = scu_fields_write(*table, &self->effect, &self->shown);
        json_object_object_foreach(changes, name, value)
            json_object_object_add(effect, name, json_object_get(value));
    }
    json_object *pattern = scu_member(effect, "pattern");
    if (pattern && self->pattern_scale != scu_member_number(pattern, "scale", 1))
        json_object_object_add(pattern, "scale", scu_json_number(self->pattern_scale));
    return list;
}

static json_object *command_for(const EffectsPanel *self)
{
    return scu_json_format("{'op': 'layer.set', 'layer': %u, 'effects': %p}", self->layer,
                           changed_list(self));
}

/* Whether or not it worked, the list is taken from the layer again. */
static void committed(void *panel, G_GNUC_UNUSED json_object *reply)
{
    EffectsPanel *self = panel;
    self->changes_on_their_way--;
    self->revision = UINT64_MAX;
    scu_panel_changed(self);
}

static void commit(void *panel)
{
    EffectsPanel *self = panel;
    json_object *list = changed_list(self);
    json_object_put(self->list);
    self->list = list;
    self->shown = self->effect;
    self->changes_on_their_way++;
    scu_editor_settle(self->panel.editor);
    scu_editor_commit_then(self->panel.editor, NULL, command_for(self), committed, self);
}

static void tint(void *panel, ScuColor *color)
{
    *color = scu_kit_color(scu_panel_kit(panel));
}

static void tint_color(void *panel)
{
    tint(panel, &((EffectsPanel *)panel)->effect.color);
}

static void tint_shadow(void *panel)
{
    tint(panel, &((EffectsPanel *)panel)->effect.shadow_color);
}

static void preview(void *panel)
{
    EffectsPanel *self = panel;
    scu_editor_settle(self->panel.editor);
    scu_editor_preview(self->panel.editor, command_for(self));
}

static void tint_stop(EffectsPanel *self, bool last)
{
    ScuColor *color = last ? &self->last_stop : &self->first_stop;
    tint(self, color);
    if (stop_at_end(self, last))
        json_object_array_put_idx(stop_at_end(self, last), 1, scu_json_color(*color));
}

static void tint_first_stop(void *panel)
{
    tint_stop(panel, false);
}

static void tint_last_stop(void *panel)
{
    tint_stop(panel, true);
}

static void take_pattern(void *panel, const char *path)
{
    EffectsPanel *self = panel;
    if (!scu_member(chosen_effect(self), "pattern"))
        return;
    json_object_object_add(chosen_effect(self), "pattern", scu_json_format("{'path': %s}", path));
    commit(self);
}

static void choose_pattern(void *panel)
{
    scu_ask_for_pictures(scu_panel_editor(panel), SCU_FILE_TO_OPEN, _("Choose a Pattern"),
                         take_pattern, panel);
}

/* --- Adding and removing --- */

static json_object *checked_pattern(void)
{
    enum { SIDE = 32 };
    uint8_t rgba[SIDE * SIDE][SCU_CHANNELS];
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool is_light = (i % SIDE < SIDE / 2) == (i / SIDE < SIDE / 2);
        memset(rgba[i], is_light ? UINT8_MAX : UINT8_MAX / 2, SCU_A);
        rgba[i][SCU_A] = UINT8_MAX;
    }
    return scu_json_format("{'image': %p}", scu_pattern_image_new(SIDE, SIDE, rgba[0]));
}

/* What is simply paint starts with the colours in hand. */
static void add_effect(EffectsPanel *self, ScuEffectKind kind)
{
    ScuKit *kit = scu_panel_kit(self);
    json_object *effect = scu_json_format("{'kind': %s}", scu_effect_kind_names[kind]);
    if (kind == SCU_EFFECT_COLOR_OVERLAY)
        scu_json_add(effect, "{'color': %p}", scu_json_color(scu_kit_color(kit)));
    if (kind == SCU_EFFECT_GRADIENT_OVERLAY)
        scu_json_add(effect, "{'stops': [[0, %p], [1, %p]]}", scu_json_color(scu_kit_color(kit)),
                     scu_json_color(scu_kit_second_color(kit)));
    if (kind == SCU_EFFECT_PATTERN_OVERLAY)
        scu_json_add(effect, "{'pattern': %p}", checked_pattern());
    self->chosen = scu_json_length(self->list);
    json_object_array_add(self->list, effect);
    show_chosen(self);
    commit(self);
}

static void remove_effect(void *panel)
{
    EffectsPanel *self = panel;
    json_object_array_del_idx(self->list, self->chosen, 1);
    show_chosen(self);
    commit(self);
}

static void changed(void *panel, const ScuControl *control)
{
    for (int kind = 0; kind < SCU_EFFECT_KIND_COUNT; kind++) {
        if (g_str_equal(scu_effect_kind_names[kind], control->name))
            add_effect(panel, kind);
    }
}

/* --- What shows --- */

static bool never(G_GNUC_UNUSED void *panel)
{
    return false;
}

static bool has_effects(void *panel)
{
    return chosen_effect(panel);
}

static bool can_add(void *panel)
{
    const ScuLayer *layer = scu_editor_active_layer(scu_panel_editor(panel));
    return layer->kind != SCU_LAYER_ADJUSTMENT &&
           scu_json_length(((EffectsPanel *)panel)->list) < SCU_MAX_EFFECTS;
}

static bool has_stops(void *panel)
{
    return stop_at_end(panel, false);
}

static bool has_pattern(void *panel)
{
    return scu_member(chosen_effect(panel), "pattern");
}

/* Some fields only matter with a gradient, a pattern or a profile. */
static bool is_in_use(EffectsPanel *self, const char *name)
{
    static const char *const of_gradient[] = {"shape", "angle", "scale", "invert", NULL};
    ScuEffectKind kind = self->effect.kind;
    if (g_str_equal(name, "color"))
        return kind == SCU_EFFECT_BEVEL || !(has_stops(self) || has_pattern(self));
    if (kind == SCU_EFFECT_OUTLINE && g_strv_contains(of_gradient, name))
        return has_stops(self);
    if (kind == SCU_EFFECT_SCREENTONE && g_str_equal(name, "angle"))
        return self->effect.screen != SCU_SCREEN_NOISE;
    if (kind == SCU_EFFECT_BEVEL && g_str_equal(name, "range"))
        return scu_member(chosen_effect(self), "profile");
    return !g_str_equal(name, "texture_depth") || has_pattern(self);
}

static void adapt_setting(void *panel, ScuControl *control)
{
    const double farthest_dragged = 1000;
    EffectsPanel *self = panel;
    const ScuField *field =
        has_effects(self) ? scu_effect_field(self->effect.kind, control->name) : NULL;
    if (control->type == SCU_CONTROL_SLIDER)
        control->changed = preview;
    if (!field || !is_in_use(self, control->name))
        control->visible = never;
    if (control->type == SCU_CONTROL_DROP_DOWN && !control->choices)
        control->choices = self->blend_choices;
    if (field && control->min == 0) {
        control->min = field->min;
        control->max = MIN(field->max, farthest_dragged);
    }
}

/* Dots lie on whole pixels, which may take a screen far from what was asked for. */
static void describe_screen(void *panel, ScuControl *control)
{
    EffectsPanel *self = panel;
    const ScuEffect *effect = &self->effect;
    if (!has_effects(self) || effect->kind != SCU_EFFECT_SCREENTONE) {
        control->visible = never;
        return;
    }
    double dpi = scu_editor_canvas(self->panel.editor)->dpi;
    ScuLattice lattice = scu_lattice_near(effect->screen, dpi / effect->lpi, effect->angle);
    control->title = self->screen_note;
    if (scu_screentone_is_flat(effect, &(ScuPlanContext){.dpi = dpi}))
        control->title = N_("Too fine for this canvas, so drawn as grey");
    else if (effect->screen == SCU_SCREEN_NOISE)
        control->visible = never;
    else
        g_snprintf(self->screen_note, sizeof self->screen_note,
                   _("Drawn as %.0f lines an inch at %.0f°"), dpi / scu_lattice_pitch(lattice),
                   scu_lattice_angle(lattice));
}

static void list_effects(void *panel, ScuControl *control)
{
    static const ScuChoice none[] = {{N_("No Effects")}, {0}};
    control->choices = has_effects(panel) ? ((EffectsPanel *)panel)->effect_choices : none;
}

static void title_kind(G_GNUC_UNUSED void *panel, ScuControl *control)
{
    const ScuField *kinds = scu_effect_field(0, "kind");
    g_autoptr(json_object) name = json_object_new_string(control->name);
    control->title = kind_titles[scu_field_choice(kinds, name)];
}

#define ADD(kind)                                                                                  \
    {                                                                                              \
        kind, SCU_CONTROL_BUTTON, .enabled = can_add, .adapt = title_kind                          \
    }

static const ScuControl kinds[] = {
    ADD("outline"),         ADD("drop_shadow"), ADD("inner_shadow"),  ADD("outer_glow"),
    ADD("inner_glow"),      SCU_SEPARATOR,      ADD("color_overlay"), ADD("gradient_overlay"),
    ADD("pattern_overlay"), SCU_SEPARATOR,      ADD("bevel"),         ADD("satin"),
    SCU_SEPARATOR,          ADD("screentone"),  ADD("tint"),          {0},
};

#define SETTING(member, type, ...)                                                                 \
    {                                                                                              \
#member, SCU_CONTROL_##type, __VA_ARGS__, .offset = offsetof(EffectsPanel, effect.member), \
                                                  .settled = commit, .adapt = adapt_setting        \
    }
#define SHARE(member, title) SETTING(member, SLIDER, title, .max = 1, .unit = SCU_UNIT_PERCENT)
#define LENGTH(member, title)                                                                      \
    SETTING(member, SLIDER, title, .max = 1, .unit = SCU_UNIT_PIXELS, .scale = SCU_SCALE_CUBIC)
#define CHOICES(...) .choices = ((const ScuChoice[]){__VA_ARGS__, {0}})

static const ScuControl settings[] = {
    SETTING(enabled, TOGGLE, N_("Show This Effect")),
    SETTING(position, DROP_DOWN, N_("Position"),
            CHOICES({N_("Outside")}, {N_("Inside")}, {N_("Centre")})),
    SETTING(style, DROP_DOWN, N_("Style"),
            CHOICES({N_("Inner")}, {N_("Outer")}, {N_("Emboss")}, {N_("Pillow")})),
    SETTING(technique, DROP_DOWN, N_("Edge"),
            CHOICES({N_("Smooth")}, {N_("Hard Chisel")}, {N_("Soft Chisel")})),
    SETTING(screen, DROP_DOWN, N_("Screen"), CHOICES({N_("Dots")}, {N_("Lines")}, {N_("Noise")})),
    SETTING(lpi, SLIDER, N_("Lines an Inch"), .max = 1, .unit = SCU_UNIT_COUNT,
            .scale = SCU_SCALE_LOGARITHMIC),
    {"screen-note", SCU_CONTROL_LABEL, .adapt = describe_screen},
    SHARE(density, N_("Density")),
    LENGTH(size, N_("Size")),
    SHARE(spread, N_("Spread")),
    SHARE(depth, N_("Depth")),
    LENGTH(soften, N_("Soften")),
    LENGTH(distance, N_("Distance")),
    SETTING(angle, SLIDER, N_("Angle"), .min = -180, .max = 180, .unit = SCU_UNIT_DEGREES),
    SETTING(altitude, SLIDER, N_("Altitude"), .max = 1, .unit = SCU_UNIT_DEGREES),
    SETTING(color, SWATCH, N_("Colour"), .changed = tint_color),
    {"first-stop", SCU_CONTROL_SWATCH, N_("From"), .offset = offsetof(EffectsPanel, first_stop),
     .changed = tint_first_stop, .settled = commit, .visible = has_stops},
    {"last-stop", SCU_CONTROL_SWATCH, N_("To"), .offset = offsetof(EffectsPanel, last_stop),
     .changed = tint_last_stop, .settled = commit, .visible = has_stops},
    SETTING(
        shape, DROP_DOWN, N_("Shape"),
        CHOICES({N_("Linear")}, {N_("Radial")}, {N_("Reflected")}, {N_("Angle")}, {N_("Diamond")})),
    SETTING(scale, SLIDER, N_("Scale"), .min = 0.1, .max = 10, .unit = SCU_UNIT_PERCENT,
            .scale = SCU_SCALE_LOGARITHMIC),
    {"choose-pattern", SCU_CONTROL_BUTTON, N_("Choose a Pattern…"), .changed = choose_pattern,
     .visible = has_pattern},
    {"pattern-scale", SCU_CONTROL_SLIDER, N_("Scale"),
     .offset = offsetof(EffectsPanel, pattern_scale), .min = 0.1, .max = 10,
     .unit = SCU_UNIT_PERCENT, .scale = SCU_SCALE_LOGARITHMIC, .changed = preview,
     .settled = commit, .visible = has_pattern},
    SHARE(texture_depth, N_("Texture")),
    SETTING(blend, DROP_DOWN, N_("Blend")),
    SHARE(opacity, N_("Opacity")),
    SETTING(shadow_color, SWATCH, N_("Shadow Colour"), .changed = tint_shadow),
    SETTING(shadow_blend, DROP_DOWN, N_("Shadow Blend")),
    SHARE(shadow_opacity, N_("Shadow Opacity")),
    SHARE(range, N_("Range")),
    SHARE(noise, N_("Noise")),
    SETTING(invert, TOGGLE, N_("Invert")),
    SETTING(precise, TOGGLE, N_("Precise")),
    SETTING(from_center, TOGGLE, N_("From the Middle")),
    SETTING(overprint, TOGGLE, N_("Blend with the Paint")),
    SETTING(knocked_out, TOGGLE, N_("Hide under the Paint")),
    {0},
};

static const ScuControl menu_items[] = {
    {"effects-enabled", SCU_CONTROL_ACTION},  {"effects-masked", SCU_CONTROL_ACTION},
    {"effects-as-group", SCU_CONTROL_ACTION}, SCU_SEPARATOR,
    {"effects-apply", SCU_CONTROL_ACTION},    {0},
};

static const ScuControl heading[] = {
    {"effect", SCU_CONTROL_DROP_DOWN, N_("Effect"), .offset = offsetof(EffectsPanel, chosen),
     .changed = show_chosen, .enabled = has_effects, .adapt = list_effects},
    {"add", SCU_CONTROL_MENU, N_("Add an Effect"), "add", .members = kinds, .enabled = can_add},
    {"remove", SCU_CONTROL_BUTTON, N_("Remove This Effect"), "trash", .changed = remove_effect,
     .enabled = has_effects},
    {"menu", SCU_CONTROL_MENU, N_("More"), "more", .members = menu_items},
    {0},
};

static const ScuControl controls[] = {
    {"heading", SCU_CONTROL_GROUP, .members = heading, .across = true},
    {"settings", SCU_CONTROL_GROUP, .members = settings},
    {0},
};

static void init(void *panel)
{
    EffectsPanel *self = panel;
    for (ScuBlend blend = 0; blend < SCU_BLEND_PASS_THROUGH; blend++)
        self->blend_choices[blend] =
            (ScuChoice){scu_blend_title(blend), NULL, scu_blend_names[blend]};
}

static void forget_list(void *panel)
{
    g_clear_pointer(&((EffectsPanel *)panel)->list, json_object_put);
}

const ScuPanelClass scu_effects_panel = {
    "effects",
    N_("Effects"),
    SCU_PLACE_LEFT,
    sizeof(EffectsPanel),
    .pinned = "effects-pinned",
    .controls = controls,
    .init = init,
    .clear = forget_list,
    .refresh = refresh,
    .changed = changed,
};
