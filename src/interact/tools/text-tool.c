#include "interact/tools/tools.h"

static const ScuChoice alignments[] = {
    {N_("Left"), NULL, "left"}, {N_("Centre"), NULL, "center"}, {N_("Right"), NULL, "right"}, {0}};

enum { LEAST_SIZE = 4, GREATEST_SIZE = 2000 };

typedef struct {
    ScuCanvasTool tool;
    char *words, *font;
    int align;
    double size, line_spacing, letter_spacing, wrap_width;
    ScuPoint corner, corner_at_press;
    ScuPointer pressed;
    bool moved;
} Text;

static json_object *command(void *tool)
{
    Text *self = tool;
    ScuKit *kit = scu_editor_kit(scu_canvas_tool_editor(tool));
    if (!self->words || self->words[strspn(self->words, " \t\n")] == '\0')
        return NULL;
    return scu_json_format(
        "{'op': 'text', 'new_layer': true, 'text': %s, 'x': %f, 'y': %f, 'font': %s, 'size': %f, "
        "'color': %p, 'align': %s, 'line_spacing': %f, 'letter_spacing': %f, 'width': %f}",
        self->words, round(self->corner.x), round(self->corner.y), self->font, self->size,
        scu_json_color(scu_kit_color(kit)), alignments[self->align].value, self->line_spacing,
        self->size * self->letter_spacing, self->wrap_width);
}

static void reset(void *tool)
{
    g_clear_pointer(&((Text *)tool)->words, g_free);
}

static void move_to(Text *self, ScuPoint corner)
{
    self->corner = corner;
    scu_canvas_tool_update(self);
}

static bool nudge(void *tool, double dx, double dy)
{
    move_to(tool, point_add(((Text *)tool)->corner, (ScuPoint){dx, dy}));
    return true;
}

static void focus_words(void *tool)
{
    scu_loop_request(scu_editor_loop(scu_canvas_tool_editor(tool)), 0,
                     scu_json_format("{'op': 'focus', 'panel': 'text', 'control': 'words'}"));
}

static void press(void *tool, const ScuPointer *pointer)
{
    Text *self = tool;
    self->corner_at_press = self->corner;
    self->pressed = *pointer;
    self->moved = false;
}

static void drag(void *tool, const ScuPointer *pointer)
{
    const double tap_pixels = 4;
    Text *self = tool;
    self->moved |= point_distance(self->pressed.widget, pointer->widget) > tap_pixels;
    move_to(self, point_add(self->corner_at_press, point_sub(pointer->at, self->pressed.at)));
}

static void release(void *tool, const ScuPointer *pointer)
{
    if (!((Text *)tool)->moved)
        move_to(tool, pointer->at);
    focus_words(tool);
}

static void cancel(void *tool)
{
    move_to(tool, ((Text *)tool)->corner_at_press);
}

static void draw(void *tool, ScuOverlay *overlay)
{
    Text *self = tool;
    double foot = self->corner.y + 1.2 * self->size, right = self->corner.x + self->wrap_width;
    ScuPoint frame[] = {
        {self->corner.x, foot}, self->corner, {right, self->corner.y}, {right, foot}};
    scu_overlay_lines(overlay, SCU_PATH_OPEN, frame, self->wrap_width > 0 ? 4 : 2, SCU_LINE_DASHED);
    scu_overlay_handle(overlay, self->corner, SCU_HANDLE_SMALL);
}

static const char *cursor(G_GNUC_UNUSED void *tool)
{
    return "move";
}

/* What the painter last chose replaces these. */
static void init(void *tool)
{
    const double size_on_screen = 44;
    Text *self = tool;
    ScuViewport *viewport = scu_editor_viewport(scu_canvas_tool_editor(tool));
    self->corner = scu_viewport_to_canvas(
        viewport, point_sub(scu_viewport_middle(viewport), (ScuPoint){120, 40}));
    self->size = CLAMP(round(size_on_screen / scu_viewport_magnification(viewport)), LEAST_SIZE,
                       GREATEST_SIZE);
    self->font = g_strdup("Sans");
    self->line_spacing = 1;
}

static void follow_color(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    scu_canvas_tool_update(tool);
}

static const ScuControl paragraph[] = {
    {"align", SCU_CONTROL_CHOICE, N_("Alignment"), .offset = offsetof(Text, align),
     .setting = "text-align", .choices = alignments},
    {"line-spacing", SCU_CONTROL_SLIDER, N_("Line Spacing"), .offset = offsetof(Text, line_spacing),
     .setting = "text-line-spacing", .min = 0.5, .max = 3, .unit = SCU_UNIT_PERCENT},
    {"letter-spacing", SCU_CONTROL_SLIDER, N_("Letter Spacing"),
     .offset = offsetof(Text, letter_spacing), .setting = "text-letter-spacing", .min = -0.2,
     .max = 1, .unit = SCU_UNIT_PERCENT},
    {"wrap-width", SCU_CONTROL_SLIDER, N_("Wrap Width (0 for None)"),
     .offset = offsetof(Text, wrap_width), .max = 10000, .unit = SCU_UNIT_WHOLE_PIXELS,
     .scale = SCU_SCALE_CUBIC},
    {0},
};

static const ScuControl controls[] = {
    {"words", SCU_CONTROL_PARAGRAPH, N_("Text"), .offset = offsetof(Text, words)},
    {"font", SCU_CONTROL_FONT, N_("Font"), .offset = offsetof(Text, font), .setting = "text-font"},
    {"size", SCU_CONTROL_SLIDER, N_("Size"), .offset = offsetof(Text, size), .setting = "text-size",
     .min = LEAST_SIZE, .max = GREATEST_SIZE, .unit = SCU_UNIT_WHOLE_PIXELS,
     .scale = SCU_SCALE_CUBIC},
    {"paragraph", SCU_CONTROL_MENU, N_("Alignment and Spacing"), "sliders", .members = paragraph},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_text_tool = {
    {"text", NULL, SCU_PLACE_TOOL, sizeof(Text), .controls = controls, .init = init,
     .opened = focus_words, .events = SCU_EVENT_COLOR, .on_event = follow_color},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .cursor = cursor,
    .draw = draw,
    .command = command,
    .reset = reset,
    .nudge = nudge,
};
