#include "tools/text-tool.h"

#include "tools/overlay.h"
#include "tools/preview-tool.h"
#include "widgets/choice.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

G_DECLARE_FINAL_TYPE(StudioTextTool, studio_text_tool, STUDIO, TEXT_TOOL, StudioPreviewTool)

struct _StudioTextTool {
    StudioPreviewTool parent;
    ScuPoint corner, corner_at_press, pressed;
    bool moved;
    GtkTextBuffer *words;
    GtkWidget *field, *font, *size, *align, *line_spacing, *letter_spacing, *wrap_width;
};

G_DEFINE_FINAL_TYPE(StudioTextTool, studio_text_tool, studio_preview_tool_get_type())

static char *font_without_size(StudioTextTool *self)
{
    PangoFontDescription *font = gtk_font_chooser_get_font_desc(GTK_FONT_CHOOSER(self->font));
    if (!font)
        return g_strdup("Sans");
    pango_font_description_unset_fields(font, PANGO_FONT_MASK_SIZE);
    char *name = pango_font_description_to_string(font);
    pango_font_description_free(font);
    return name;
}

static json_object *command(StudioPreviewTool *tool)
{
    StudioTextTool *self = STUDIO_TEXT_TOOL(tool);
    g_autofree char *words = NULL, *font = font_without_size(self);
    g_object_get(self->words, "text", &words, NULL);
    if (words[strspn(words, " \t\n")] == '\0')
        return NULL;
    double size = studio_slider_value(self->size);
    return studio_json(
        "{'op': 'text', 'new_layer': true, 'text': %s, 'x': %f, 'y': %f, 'font': %s, 'size': %f, "
        "'color': %p, 'align': %s, 'line_spacing': %f, 'letter_spacing': %f, 'width': %f}",
        words, round(self->corner.x), round(self->corner.y), font, size,
        studio_json_color(studio_kit_color(studio_preview_tool_studio(self)->kit)),
        studio_choice_value(self->align), studio_slider_value(self->line_spacing),
        size * studio_slider_value(self->letter_spacing), studio_slider_value(self->wrap_width));
}

static void reset(StudioPreviewTool *tool)
{
    gtk_text_buffer_set_text(STUDIO_TEXT_TOOL(tool)->words, "", 0);
}

static bool nudge(StudioTool *tool, double dx, double dy)
{
    StudioTextTool *self = STUDIO_TEXT_TOOL(tool);
    self->corner = (ScuPoint){self->corner.x + dx, self->corner.y + dy};
    studio_preview_tool_update(self);
    return true;
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioTextTool *self = STUDIO_TEXT_TOOL(tool);
    self->corner_at_press = self->corner;
    self->pressed = pointer->at;
    self->moved = false;
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    const double tap_pixels = 4;
    StudioTextTool *self = STUDIO_TEXT_TOOL(tool);
    self->moved |= studio_distance(self->pressed, pointer->at) *
                       studio_view_magnification(studio_preview_tool_studio(self)->view) >
                   tap_pixels;
    self->corner = self->corner_at_press;
    nudge(tool, pointer->at.x - self->pressed.x, pointer->at.y - self->pressed.y);
}

static void release(StudioTool *tool, const StudioPointer *pointer)
{
    StudioTextTool *self = STUDIO_TEXT_TOOL(tool);
    if (!self->moved)
        nudge(tool, pointer->at.x - self->corner.x, pointer->at.y - self->corner.y);
    gtk_widget_grab_focus(self->field);
}

static void cancel(StudioTool *tool)
{
    STUDIO_TEXT_TOOL(tool)->corner = STUDIO_TEXT_TOOL(tool)->corner_at_press;
    studio_preview_tool_update(tool);
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioTextTool *self = STUDIO_TEXT_TOOL(tool);
    StudioView *view = studio_preview_tool_studio(self)->view;
    ScuPoint foot = {self->corner.x, self->corner.y + 1.2 * studio_slider_value(self->size)};
    studio_trace(cr, view, (ScuPoint[]){self->corner, foot}, 2, false);
    double wrap_width = studio_slider_value(self->wrap_width), right = foot.x + wrap_width;
    if (wrap_width > 0)
        studio_trace(cr, view, (ScuPoint[]){self->corner, {right, self->corner.y}, {right, foot.y}},
                     3, false);
    studio_draw_dashes(cr);
    studio_draw_handle(cr, view, self->corner, STUDIO_HANDLE_SMALL);
}

static const char *cursor(G_GNUC_UNUSED StudioTool *tool)
{
    return "move";
}

static void studio_text_tool_class_init(StudioTextToolClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->nudge = nudge;
    tool_class->draw = draw;
    tool_class->cursor = cursor;
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static GtkWidget *paragraph_options(StudioTextTool *self)
{
    static const StudioOption alignments[] = {{N_("Left"), NULL, "left"},
                                              {N_("Centre"), NULL, "center"},
                                              {N_("Right"), NULL, "right"},
                                              {0}};
    GtkWidget *box = studio_column(10);
    gtk_widget_add_css_class(box, "more-options");
    self->align = studio_add(box, studio_choice_new(alignments, 0));
    self->line_spacing = studio_add(
        box, studio_slider_new(&(StudioSliderSpec){_("Line Spacing"), 0.5, 3, 1, STUDIO_PERCENT}));
    self->letter_spacing = studio_add(box, studio_slider_new(&(StudioSliderSpec){
                                               _("Letter Spacing"), -0.2, 1, 0, STUDIO_PERCENT}));
    self->wrap_width =
        studio_add(box, studio_slider_new(&(StudioSliderSpec){
                            _("Wrap Width (0 for None)"), 0, 10000, 0, STUDIO_WHOLE_PIXELS, true}));
    for (GtkWidget *each = self->align; each; each = gtk_widget_get_next_sibling(each))
        studio_watch(each, "changed", studio_preview_tool_update, self);
    return studio_popover_button("sliders", _("Alignment and Spacing"), box);
}

static void studio_text_tool_init(StudioTextTool *self)
{
    self->field = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab",
                               FALSE, NULL);
    studio_name(self->field, _("Text"));
    self->words = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->field));
    studio_watch(self->words, "changed", studio_preview_tool_update, self);
    GtkWidget *frame =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->field, "width-request", 240,
                     "height-request", 50, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(frame, "text-field");
    studio_tool_add(self, frame);
    g_signal_connect(self->field, "map", G_CALLBACK(gtk_widget_grab_focus), NULL);

    self->font = g_object_new(GTK_TYPE_FONT_BUTTON, "level", GTK_FONT_CHOOSER_LEVEL_STYLE, "font",
                              "Sans 12", "valign", GTK_ALIGN_CENTER, NULL);
    studio_name(self->font, _("Font"));
    studio_watch(self->font, "font-set", studio_preview_tool_update, self);
    studio_tool_add(self, self->font);
    self->size = studio_preview_tool_add(
        self,
        studio_slider_new(&(StudioSliderSpec){_("Size"), 4, 2000, 48, STUDIO_WHOLE_PIXELS, true}));
    studio_tool_add(self, paragraph_options(self));
    studio_tool_add_ending(self, true);
}

StudioTool *studio_text_tool_new(Studio *studio)
{
    const double size_on_screen = 44;
    StudioTextTool *self = studio_preview_tool_new(studio_text_tool_get_type(), studio);
    ScuPoint middle = studio_view_middle(studio->view);
    self->corner = studio_view_to_canvas(studio->view, (ScuPoint){middle.x - 120, middle.y - 40});
    studio_slider_set_value(self->size, size_on_screen / studio_view_magnification(studio->view));
    studio_watch(studio->kit, "color-changed", studio_preview_tool_update, self);
    return STUDIO_TOOL(self);
}
