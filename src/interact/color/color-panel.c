#include "interact/color/color-panel.h"

#include "interact/color/mixer.h"
#include "interact/color/notation.h"
#include "interact/color/palette-page.h"
#include "interact/color/pickers.h"
#include "interact/color/swatches.h"

enum { DISC, SQUARE, HARMONY, VALUES, PALETTES, MIXER };

static const ScuChoice pages[] = {{N_("Disc"), "disc"},
                                  {N_("Square"), "square"},
                                  {N_("Harmony"), "harmony"},
                                  {N_("Values"), "sliders"},
                                  {N_("Palettes"), "palette"},
                                  {N_("Mixing Palette"), "mix"},
                                  {0}};

static const char *const pickers_of_page[MIXER + 1][3] = {
    [DISC] = {"ring", "disc"}, [SQUARE] = {"square", "hue"}, [HARMONY] = {"wheel", "brightness"}};

static const ScuChoice harmony_titles[] = {{N_("Complementary")}, {N_("Split Complementary")},
                                           {N_("Analogous")},     {N_("Triadic")},
                                           {N_("Tetradic")},      {0}};

/* How far round the wheel the companions of a colour are. */
static const struct {
    int count;
    double turns[3];
} harmonies[] = {
    {1, {1 / 2.0}},          {2, {5 / 12.0, 7 / 12.0}},        {2, {-1 / 12.0, 1 / 12.0}},
    {2, {1 / 3.0, 2 / 3.0}}, {3, {1 / 4.0, 1 / 2.0, 3 / 4.0}},
};

typedef struct {
    ScuPalettePage palettes;
    int page, harmony, mixer_use;
    /* Grey has no hue and black no saturation, so those are remembered: a picker's markers stay put
     * when a drag passes through them. */
    ScuHsv hsv;
    double degrees, red, green, blue;
    char *hex;
    bool hex_is_wrong;
    /* What it last described, until a colour changes: converting for the screen is not cheap. */
    json_object *described;
} ColorPanel;

static void forget_description(void *panel)
{
    g_clear_pointer(&((ColorPanel *)panel)->described, json_object_put);
}

/* --- The colour --- */

static void follow_kit(ColorPanel *self)
{
    const double rounding_error = 1e-5;
    ScuColor color = scu_kit_color(scu_panel_kit(self)), ours = scu_color_from_hsv(self->hsv);
    if (fabs(color.r - ours.r) + fabs(color.g - ours.g) + fabs(color.b - ours.b) > rounding_error) {
        ScuHsv hsv = scu_hsv_from_rgb(color.r, color.g, color.b);
        self->hsv = (ScuHsv){hsv.saturation > 0 ? hsv.hue : self->hsv.hue,
                             hsv.value > 0 ? hsv.saturation : self->hsv.saturation, hsv.value};
    }
    self->degrees = 360 * self->hsv.hue;
    self->red = 255 * color.r;
    self->green = 255 * color.g;
    self->blue = 255 * color.b;
    g_free(self->hex);
    self->hex = scu_color_to_hex(color);
    self->hex_is_wrong = false;
}

static void set_hsv(ColorPanel *self, ScuHsv hsv)
{
    self->hsv = hsv;
    scu_kit_set_color(scu_panel_kit(self), scu_color_from_hsv(hsv));
}

static void hsv_slid(void *panel)
{
    ColorPanel *self = panel;
    set_hsv(self, (ScuHsv){self->degrees / 360, self->hsv.saturation, self->hsv.value});
}

static void rgb_slid(void *panel)
{
    ColorPanel *self = panel;
    scu_kit_set_color(scu_panel_kit(self),
                      (ScuColor){self->red / 255, self->green / 255, self->blue / 255, 1});
}

/* Sent what is on show, it changes nothing, as that is rounded. */
static json_object *enter_hex(void *panel, json_object *text)
{
    ColorPanel *self = panel;
    ScuColor color;
    self->hex_is_wrong = text && !scu_color_from_text(json_object_get_string(text), &color);
    if (text && !self->hex_is_wrong && !g_str_equal(json_object_get_string(text), self->hex))
        scu_kit_set_color(scu_panel_kit(self), color);
    scu_panel_changed(self);
    return json_object_new_boolean(!self->hex_is_wrong);
}

static json_object *pick(void *panel, json_object *request)
{
    ColorPanel *self = panel;
    const ScuPicker *picker = scu_picker_find(scu_json_get_text(request, "picker"));
    ScuPoint place = {scu_json_get_number(request, "x"), scu_json_get_number(request, "y")};
    if (picker && isfinite(place.x + place.y))
        set_hsv(self, scu_picker_pick(picker, self->hsv, place));
    return NULL;
}

static json_object *nudge(void *panel, json_object *request)
{
    ColorPanel *self = panel;
    const ScuPicker *picker = scu_picker_find(scu_json_get_text(request, "picker"));
    if (picker)
        set_hsv(self, scu_picker_nudge(picker, self->hsv, scu_json_get_int(request, "x"),
                                       scu_json_get_int(request, "y")));
    return NULL;
}

/* --- Swatches --- */

static ScuPalette *recent_colors(ColorPanel *self)
{
    ScuPalette *palette = scu_palette_new("");
    ScuColor colors[SCU_RECENT_COLORS];
    for (int i = 0, count = scu_kit_recent_colors(scu_panel_kit(self), colors); i < count; i++)
        scu_palette_add(palette, colors[i], NULL);
    return palette;
}

static ScuPalette *companions(ColorPanel *self)
{
    ScuPalette *palette = scu_palette_new("");
    for (int i = 0; i < harmonies[self->harmony].count; i++) {
        ScuHsv hsv = self->hsv;
        hsv.hue += harmonies[self->harmony].turns[i];
        scu_palette_add(palette, scu_color_from_hsv(hsv), NULL);
    }
    return palette;
}

static ScuPalette *both_colors(ColorPanel *self)
{
    ScuPalette *palette = scu_palette_new("");
    scu_palette_add(palette, scu_kit_color(scu_panel_kit(self)), NULL);
    scu_palette_add(palette, scu_kit_second_color(scu_panel_kit(self)), NULL);
    return palette;
}

static ScuPalette *tubes(ColorPanel *self)
{
    return scu_mixer_tubes(scu_panel_editor(self));
}

/* Those that are in the painting's profile. */
static const struct {
    const char *name;
    ScuPalette *(*make)(ColorPanel *self);
} lists[] = {
    {"pair", both_colors}, {"recent", recent_colors}, {"companions", companions}, {"tubes", tubes}};

static json_object *take(void *panel, json_object *request)
{
    const char *name = scu_json_get_text(request, "list");
    int index = scu_json_get_int(request, "index");
    const ScuSwatch *swatch = scu_palette_page_swatch(panel, index);
    if (swatch && g_strcmp0(name, "palette") == 0)
        scu_kit_set_color(scu_panel_kit(panel),
                          scu_editor_color_from_srgb(scu_panel_editor(panel), swatch->color));
    if (((ColorPanel *)panel)->page == MIXER) { /* a colour is taken in order to put it out */
        g_autoptr(json_object) adding = json_object_new_int(0);
        scu_panel_send(panel, "mixer-use", adding);
    }
    if (g_strcmp0(name, "pair") == 0) {
        scu_kit_swap_colors(scu_panel_kit(panel));
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(ScuPalette) list =
            g_strcmp0(name, lists[i].name) == 0 ? lists[i].make(panel) : NULL;
        if (list && (guint)index < list->swatches->len)
            scu_kit_set_color(scu_panel_kit(panel),
                              g_array_index(list->swatches, ScuSwatch, index).color);
    }
    return NULL;
}

static json_object *point_at(void *panel, json_object *index)
{
    ((ScuPalettePage *)panel)->pointed_at = json_object_get_int(index);
    scu_panel_changed(panel);
    return NULL;
}

/* --- The whole --- */

static json_object *describe_colors(ColorPanel *self)
{
    ScuEditor *editor = scu_panel_editor(self);
    json_object *pickers = json_object_new_object(), *swatches = json_object_new_object();
    for (const char *const *name = pickers_of_page[self->page]; *name; name++) {
        int marked = g_str_equal(*name, "wheel") ? harmonies[self->harmony].count : 0;
        json_object_object_add(pickers, *name,
                               scu_picker_describe(scu_picker_find(*name), editor, self->hsv,
                                                   harmonies[self->harmony].turns, marked));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(ScuPalette) list = lists[i].make(self);
        json_object_object_add(swatches, lists[i].name,
                               scu_swatches_describe(editor, list, scu_editor_profile(editor)));
    }
    json_object_object_add(swatches, "palette", json_object_get(self->palettes.swatches));
    return scu_json_format("{'pickers': %p, 'swatches': %p}", pickers, swatches);
}

static void describe(void *panel, json_object *description)
{
    ColorPanel *self = panel;
    if (!self->described)
        self->described = describe_colors(self);
    scu_json_add(description, "{'pickers': %p, 'swatches': %p, 'hex': %s, 'hexIsWrong': %i}",
                 json_object_get(json_object_object_get(self->described, "pickers")),
                 json_object_get(json_object_object_get(self->described, "swatches")), self->hex,
                 self->hex_is_wrong);
}

static void refresh(void *panel)
{
    ColorPanel *self = panel;
    if (self->page != PALETTES || self->palettes.titles)
        return;
    scu_palette_page_load(&self->palettes);
    forget_description(self);
}

static void forget_palettes(void *panel)
{
    scu_palette_page_unload(panel);
    forget_description(panel);
}

static void on_event(void *panel, ScuEvent event)
{
    if (event == SCU_EVENT_COLOR)
        follow_kit(panel);
    else
        scu_palette_page_unload(panel);
    forget_description(panel);
}

static void start(void *panel)
{
    follow_kit(panel);
}

static void clear(void *panel)
{
    forget_palettes(panel);
    g_free(((ColorPanel *)panel)->hex);
}

#define MEMBER(name) .offset = offsetof(ColorPanel, name)
#define CHANNEL(name, title)                                                                       \
    {                                                                                              \
#name, SCU_CONTROL_SLIDER, title, MEMBER(name), .max = 255, SCU_UNIT_COUNT,                \
                                                        .changed = rgb_slid                        \
    }

static const ScuControl controls[] = {
    {"page", SCU_CONTROL_CHOICE, MEMBER(page), "color-page", .choices = pages,
     .changed = forget_palettes},
    {"swap-colors", SCU_CONTROL_ACTION},
    {"harmony", SCU_CONTROL_DROP_DOWN, N_("Harmony"), MEMBER(harmony), "harmony",
     .choices = harmony_titles, .changed = forget_description},
    {"hue", SCU_CONTROL_SLIDER, N_("Hue"), MEMBER(degrees), .max = 360, SCU_UNIT_DEGREES,
     .changed = hsv_slid},
    {"saturation", SCU_CONTROL_SLIDER, N_("Saturation"), MEMBER(hsv.saturation), .max = 1,
     SCU_UNIT_PERCENT, .changed = hsv_slid},
    {"brightness", SCU_CONTROL_SLIDER, N_("Brightness"), MEMBER(hsv.value), .max = 1,
     SCU_UNIT_PERCENT, .changed = hsv_slid},
    CHANNEL(red, N_("Red")),
    CHANNEL(green, N_("Green")),
    CHANNEL(blue, N_("Blue")),
    {"palettes", SCU_CONTROL_GROUP, .members = scu_palette_controls},
    {"mixer-use", SCU_CONTROL_CHOICE, N_("Mixing"), MEMBER(mixer_use), "mixer-use",
     .choices = scu_mixer_uses},
    {"mixer", SCU_CONTROL_GROUP, .members = scu_mixer_controls},
    {0},
};

static const ScuPanelRequest requests[] = {
    {"pick", pick},         {"nudge", nudge},   {"take", take},
    {"point-at", point_at}, {"hex", enter_hex}, {0},
};

const ScuPanelClass scu_color_panel = {
    "colors",
    N_("Colours"),
    SCU_PLACE_DOCK,
    sizeof(ColorPanel),
    .pinned = "color-pinned",
    .controls = controls,
    .requests = requests,
    .start = start,
    .clear = clear,
    .closed = forget_palettes,
    .events = SCU_EVENT_COLOR | SCU_EVENT_PROFILE | SCU_EVENT_LIBRARY,
    .on_event = on_event,
    .refresh = refresh,
    .describe = describe,
    .thumbnail = scu_picker_thumbnail,
    .pad_made = scu_mixer_take_pad,
};
