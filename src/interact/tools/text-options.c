/* The Text tool's bar, which shows the style at the caret and changes it. */
#include "document/document.h"
#include "interact/tools/fonts.h"
#include "interact/tools/text-tool.h"
#include "text/fields.h"

static double pixels_per_point(ScuTextTool *self)
{
    const double points_per_inch = 72;
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    return document ? document->canvas.dpi / points_per_inch : 1;
}

static void fonts_listed(void *tool, json_object *reply)
{
    ScuTextTool *self = tool;
    json_object_put(self->imported);
    self->imported = json_object_get(json_object_object_get(reply, "fonts"));
    scu_panel_changed(self);
}

void scu_text_tool_list_fonts(ScuTextTool *self)
{
    scu_editor_query(scu_panel_editor(self), scu_json_format("{'op': 'font.list'}"), fonts_listed,
                     self);
}

void scu_text_tool_init(void *tool)
{
    const double size_on_screen = 44;
    ScuTextTool *self = tool;
    double magnification = scu_panel_magnification(self);
    /* The first release kept the size in pixels. */
    double pixels = json_object_get_double(
        scu_settings_recall(scu_editor_settings(scu_panel_editor(self)), "text-size"));
    pixels = pixels >= 1 ? pixels : size_on_screen / magnification;
    self->size = fmax(round(pixels / pixels_per_point(self)), 1);
    self->font = g_strdup("Sans");
    self->line_spacing = 1;
    self->kit_color = scu_kit_color(scu_panel_kit(self));
}

json_object *scu_text_tool_options(ScuTextTool *self)
{
    double point = pixels_per_point(self);
    g_autofree char *font =
        g_utf8_substring(self->font, 0, MIN(g_utf8_strlen(self->font, -1), 100));
    return scu_json_format(
        "{'font': %s, 'size': %f, 'color': %p, 'bold': %i, 'italic': %i, 'underline': %i, "
        "'strikethrough': %i, 'capitals': %i, 'tracking': %f, 'leading': %f, 'line_spacing': %f, "
        "'align': %s, 'valign': %s, 'direction': %s}",
        font, CLAMP(self->size * point, SCU_MIN_TEXT_SIZE, SCU_MAX_TEXT_SIZE),
        scu_json_color(self->kit_color), self->bold, self->italic, self->underline,
        self->strikethrough, self->capitals, 1000 * self->tracking,
        fmin(self->leading * point, SCU_MAX_SIDE), self->line_spacing,
        scu_align_names[self->aligns_to_start ? SCU_ALIGN_START : self->align],
        scu_valign_names[self->valign], scu_direction_names[self->direction]);
}

static ScuAlign align_at_caret(const ScuTextTool *self)
{
    const ScuTextLayout *layout = self->layout;
    return layout ? layout->lines[scu_text_layout_line_of(layout, self->typing->caret)].align
                  : SCU_ALIGN_LEFT;
}

void scu_text_tool_refresh(void *tool)
{
    ScuTextTool *self = tool;
    if (!self->typing)
        return;
    const ScuText *text = self->typing->text;
    const ScuTextStyle *style = scu_typing_style(self->typing);
    g_free(self->font);
    self->font = g_strdup(style->font);
    self->size = style->size / pixels_per_point(self);
    self->leading = style->leading / pixels_per_point(self);
    self->tracking = style->tracking / 1000;
    self->bold = style->bold;
    self->italic = style->italic;
    self->underline = style->underline;
    self->strikethrough = style->strikethrough;
    self->capitals = style->capitals;
    self->color = style->color;
    self->aligns_to_start = style->align == SCU_ALIGN_START;
    self->align = self->aligns_to_start ? align_at_caret(self) : style->align;
    self->line_spacing = text->line_spacing;
    self->wrap_width = scu_text_room(text);
    self->valign = text->valign;
    self->direction = text->direction;
}

/* A control has the name of the text's field that it sets. */
void scu_text_tool_option_changed(void *tool, const ScuControl *control)
{
    ScuTextTool *self = tool;
    self->aligns_to_start &= !g_str_equal(control->name, "align");
    g_autoptr(json_object) options = scu_text_tool_options(self);
    json_object *value = json_object_object_get(options, control->name);
    if (!value || !self->typing)
        return;
    g_autoptr(json_object) changes =
        scu_json_format("{%s: %p}", control->name, json_object_get(value));
    static const char *const emphases[] = {"bold", "italic", "underline", "strikethrough", NULL};
    if (g_strv_contains(emphases, control->name))
        scu_typing_emphasize(self->typing, changes);
    else
        scu_typing_change(self->typing, changes,
                          control->type == SCU_CONTROL_SLIDER ? control->name : NULL);
    scu_text_tool_changed(self);
}

static void wrap_changed(void *tool)
{
    ScuTextTool *self = tool;
    const char *side = self->direction == SCU_DIRECTION_VERTICAL ? "height" : "width";
    scu_text_tool_set(self, scu_json_format("{%s: %f}", side, self->wrap_width), "wrap");
}

static bool hides_overflow(void *tool)
{
    const ScuTextLayout *layout = ((ScuTextTool *)tool)->layout;
    return layout && scu_text_layout_hides_lines(layout);
}

static void show_overflow(void *tool)
{
    scu_text_tool_set(tool, scu_json_format("{'hide_overflow': false}"), NULL);
}

static void import_font(void *tool)
{
    scu_ask_for_fonts(scu_panel_editor(tool));
}

/* Of the font at the caret, or NULL if that was not imported. */
static const char *imported_family(const ScuTextTool *self)
{
    for (int i = 0; i < scu_json_length(self->imported); i++) {
        const char *family =
            scu_json_get_text(json_object_array_get_idx(self->imported, i), "family");
        if (g_str_equal(self->font, family))
            return family;
    }
    return NULL;
}

static bool has_imported_font(void *tool)
{
    return imported_family(tool);
}

static void remove_font(void *tool)
{
    scu_editor_query(scu_panel_editor(tool),
                     scu_json_format("{'op': 'font.remove', 'family': %s}", imported_family(tool)),
                     NULL, NULL);
    scu_text_tool_list_fonts(tool);
}

#define OPTION(member) .offset = offsetof(ScuTextTool, member)

static const ScuChoice alignments[] = {{N_("Left"), "align-left", "left"},
                                       {N_("Centre"), "align-center", "center"},
                                       {N_("Right"), "align-right", "right"},
                                       {N_("Justified"), "align-justify", "justify"},
                                       {0}};
static const ScuChoice places[] = {
    {N_("Top"), NULL, "top"}, {N_("Middle"), NULL, "middle"}, {N_("Bottom"), NULL, "bottom"}, {0}};
static const ScuChoice directions[] = {{N_("Automatic"), NULL, "auto"},
                                       {N_("Left to Right"), NULL, "ltr"},
                                       {N_("Right to Left"), NULL, "rtl"},
                                       {N_("Vertical"), NULL, "vertical"},
                                       {0}};

static const ScuControl paragraph[] = {
    {"align", SCU_CONTROL_CHOICE, N_("Alignment"), OPTION(align), .setting = "text-align",
     .choices = alignments},
    {"valign", SCU_CONTROL_CHOICE, N_("Place in the Box"), OPTION(valign), .setting = "text-valign",
     .choices = places},
    {"direction", SCU_CONTROL_DROP_DOWN, N_("Direction"), OPTION(direction),
     .setting = "text-direction", .choices = directions},
    {"line_spacing", SCU_CONTROL_SLIDER, N_("Line Spacing"), OPTION(line_spacing),
     .setting = "text-line-spacing", .min = 0.5, .max = 3, .unit = SCU_UNIT_PERCENT},
    {"leading", SCU_CONTROL_SLIDER, N_("Leading (0 for Automatic)"), OPTION(leading), .max = 1000,
     .unit = SCU_UNIT_POINTS, .scale = SCU_SCALE_CUBIC},
    {"tracking", SCU_CONTROL_SLIDER, N_("Letter Spacing"), OPTION(tracking),
     .setting = "text-letter-spacing", .min = -0.2, .max = 1, .unit = SCU_UNIT_PERCENT},
    {"wrap-width", SCU_CONTROL_SLIDER, N_("Wrap Width (0 for None)"), OPTION(wrap_width),
     .max = 10000, .unit = SCU_UNIT_WHOLE_PIXELS, .scale = SCU_SCALE_CUBIC,
     .changed = wrap_changed},
    {"capitals", SCU_CONTROL_TOGGLE, N_("Capitals"), OPTION(capitals), .setting = "text-capitals"},
    {"strikethrough", SCU_CONTROL_TOGGLE, N_("Strikethrough"), OPTION(strikethrough)},
    SCU_SEPARATOR,
    {"import-font", SCU_CONTROL_BUTTON, N_("Import Fonts…"), "import", .changed = import_font},
    {"remove-font", SCU_CONTROL_BUTTON, N_("Remove This Font"), "trash", .changed = remove_font,
     .visible = has_imported_font},
    {0},
};

const ScuControl scu_text_tool_controls[] = {
    {"font", SCU_CONTROL_FONT, N_("Font"), OPTION(font), .setting = "text-font"},
    {"size", SCU_CONTROL_SLIDER, N_("Size"), OPTION(size), .setting = "text-points", .min = 1,
     .max = 1000, .unit = SCU_UNIT_POINTS, .scale = SCU_SCALE_LOGARITHMIC},
    {"color", SCU_CONTROL_SWATCH, N_("Colour"), .help = N_("Tap to give it the present colour"),
     OPTION(color)},
    {"bold", SCU_CONTROL_TOGGLE, N_("Bold"), "bold", OPTION(bold)},
    {"italic", SCU_CONTROL_TOGGLE, N_("Italic"), "italic", OPTION(italic)},
    {"underline", SCU_CONTROL_TOGGLE, N_("Underline"), "underline", OPTION(underline)},
    {"paragraph", SCU_CONTROL_MENU, N_("Alignment and Spacing"), "sliders", .members = paragraph},
    {"show-overflow", SCU_CONTROL_BUTTON, N_("Show Hidden Lines"), "warning",
     N_("Some lines do not fit the box"), .labeled = true, .changed = show_overflow,
     .visible = hides_overflow},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};
