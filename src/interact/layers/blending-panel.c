/* The active layer's blending options. */
#include "document/blending-options.h"
#include "interact/layers/layers.h"

enum { NO_KNOCKOUT, SHALLOW_KNOCKOUT, DEEP_KNOCKOUT };
enum { LEVELS_A_SIDE = SCU_BLEND_IF_NUMBERS / 2 };

typedef struct {
    ScuPanel panel;
    ScuLayerId layer;
    /* The options are ours while changes are on their way, so that each builds on the one before.
     */
    ScuBlendingOptions options;
    double fill_opacity;
    int changes_on_their_way;

    bool changes_channel[SCU_A];
    int knockout;
    int channel, side; /* of Blend If, on show */
    double levels[LEVELS_A_SIDE];
} BlendingPanel;

static double *shown_levels(BlendingPanel *self, ScuBlendingOptions *options)
{
    return options->blend_if[self->channel] + self->side * LEVELS_A_SIDE;
}

static void show_options(void *panel)
{
    BlendingPanel *self = panel;
    for (int channel = SCU_R; channel <= SCU_B; channel++)
        self->changes_channel[channel] = !(self->options.kept_channels >> channel & 1);
    self->knockout =
        self->options.knockout ? SHALLOW_KNOCKOUT + self->options.knockout_is_deep : NO_KNOCKOUT;
    memcpy(self->levels, shown_levels(self, &self->options), sizeof self->levels);
}

static void refresh(void *panel)
{
    BlendingPanel *self = panel;
    const ScuLayer *layer = scu_editor_active_layer(self->panel.editor);
    if (layer->id == self->layer && self->changes_on_their_way > 0)
        return;
    self->layer = layer->id;
    self->options = *scu_layer_blending_options(layer);
    self->fill_opacity = layer->props.fill_opacity;
    show_options(self);
}

/* A level that has been moved pushes the others before it, so that they stay in order. */
static void move_levels(double levels[LEVELS_A_SIDE], const double wanted[LEVELS_A_SIDE])
{
    int moved = 0;
    while (moved < LEVELS_A_SIDE && levels[moved] == wanted[moved])
        moved++;
    for (int i = 0; moved < LEVELS_A_SIDE && i < LEVELS_A_SIDE; i++) {
        if (i == moved || (i < moved) == (levels[i] > wanted[moved]))
            levels[i] = wanted[moved];
    }
}

static ScuBlendingOptions changed_options(BlendingPanel *self)
{
    ScuBlendingOptions options = self->options;
    options.kept_channels = 0;
    for (int channel = SCU_R; channel <= SCU_B; channel++)
        options.kept_channels |= !self->changes_channel[channel] << channel;
    options.knockout = self->knockout != NO_KNOCKOUT;
    options.knockout_is_deep = self->knockout == DEEP_KNOCKOUT;
    move_levels(shown_levels(self, &options), self->levels);
    return options;
}

static json_object *command_for(BlendingPanel *self)
{
    ScuBlendingOptions options = changed_options(self);
    return scu_json_format("{'op': 'layer.set', 'layer': %u, 'fill_opacity': %p, 'blending': %p}",
                           self->layer, scu_json_number(self->fill_opacity),
                           scu_fields_write(scu_blending_fields, &options, NULL));
}

static void preview(void *panel)
{
    scu_editor_settle(scu_panel_editor(panel));
    scu_editor_preview(scu_panel_editor(panel), command_for(panel));
}

static void committed(void *panel, G_GNUC_UNUSED json_object *reply)
{
    ((BlendingPanel *)panel)->changes_on_their_way--;
    scu_panel_changed(panel);
}

static void commit(void *panel)
{
    BlendingPanel *self = panel;
    self->options = changed_options(self);
    show_options(self);
    self->changes_on_their_way++;
    scu_editor_settle(self->panel.editor);
    scu_editor_commit_then(self->panel.editor, NULL, command_for(self), committed, self);
}

static void reset(void *panel)
{
    BlendingPanel *self = panel;
    self->options = scu_default_blending_options;
    self->fill_opacity = 1;
    show_options(self);
    commit(self);
}

static bool has_shape(void *panel)
{
    return scu_editor_active_layer(scu_panel_editor(panel))->kind != SCU_LAYER_ADJUSTMENT;
}

static bool is_not_all_linear(void *panel)
{
    return has_shape(panel) && !scu_editor_canvas(scu_panel_editor(panel))->linear_light;
}

static bool has_options(void *panel)
{
    const ScuLayer *layer = scu_editor_active_layer(scu_panel_editor(panel));
    return scu_layer_has_blending_options(layer) || layer->props.fill_opacity < 1;
}

#define AT(member) .offset = offsetof(BlendingPanel, member)
#define CHOICES(...) .choices = ((const ScuChoice[]){__VA_ARGS__, {0}})
#define SHARE(name, title, member)                                                                 \
    {                                                                                              \
        name, SCU_CONTROL_SLIDER, title, AT(member), .max = 1, .unit = SCU_UNIT_PERCENT,           \
                                                     .changed = preview, .settled = commit         \
    }
#define FLAG(name, title, member, ...)                                                             \
    {                                                                                              \
        name, SCU_CONTROL_TOGGLE, title, AT(member), .settled = commit, __VA_ARGS__                \
    }

static const ScuControl channels[] = {
    FLAG("red", N_("Red"), changes_channel[SCU_R], ),
    FLAG("green", N_("Green"), changes_channel[SCU_G], ),
    FLAG("blue", N_("Blue"), changes_channel[SCU_B], ),
    {0},
};

static const ScuControl blend_if[] = {
    {"if-channel", SCU_CONTROL_DROP_DOWN, N_("Blend If"), AT(channel), .changed = show_options,
     CHOICES({N_("Grey")}, {N_("Red")}, {N_("Green")}, {N_("Blue")})},
    {"if-side", SCU_CONTROL_CHOICE, N_("Of"), AT(side), .changed = show_options,
     CHOICES({N_("This Layer")}, {N_("What Is Under It")})},
    SHARE("if-starts", N_("Starts to Show"), levels[0]),
    SHARE("if-shows", N_("Shows Wholly"), levels[1]),
    SHARE("if-fades", N_("Starts to Fade"), levels[2]),
    SHARE("if-ends", N_("Is Gone"), levels[3]),
    {0},
};

static const ScuControl controls[] = {
    {"blend-if", SCU_CONTROL_GROUP, .members = blend_if},
    SCU_SEPARATOR,
    SHARE("fill-opacity", N_("Fill Opacity"), fill_opacity),
    {"knockout", SCU_CONTROL_DROP_DOWN, N_("Knockout"),
     .help = N_("At a low fill opacity, the layer cuts a hole in those under it"), AT(knockout),
     CHOICES({N_("None")}, {N_("Shallow")}, {N_("Deep")}), .settled = commit, .visible = has_shape},
    {"channels", SCU_CONTROL_GROUP, N_("Channels"), .members = channels, .across = true},
    FLAG("clips-as-group", N_("Blend Clipped Layers with It"), options.clips_as_group,
         .visible = has_shape),
    FLAG("alpha-is-fill", N_("Glow through Soft Edges"), options.alpha_is_fill,
         .help = N_("Transparency weakens the layer as fill opacity does, in Add and Colour Dodge"),
         .visible = has_shape),
    FLAG("stops-knockouts", N_("Stop Knockouts Here"), options.stops_knockouts, ),
    FLAG("in-linear-light", N_("Blend It in Linear Light"), options.linear_light,
         .visible = is_not_all_linear),
    SCU_SEPARATOR,
    SCU_ITEM("linear-light"),
    {"reset", SCU_CONTROL_BUTTON, N_("Reset the Layer’s Options"), .changed = reset,
     .enabled = has_options},
    {0},
};

const ScuPanelClass scu_blending_panel = {
    "blending",
    N_("Blending Options"),
    SCU_PLACE_LEFT,
    sizeof(BlendingPanel),
    .pinned = "blending-pinned",
    .controls = controls,
    .refresh = refresh,
};
