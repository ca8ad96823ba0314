#include "tools/pick-tool.h"

#include "tools/overlay.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

G_DECLARE_FINAL_TYPE(StudioPickTool, studio_pick_tool, STUDIO, PICK_TOOL, StudioTool)

struct _StudioPickTool {
    StudioTool parent;
    Studio *studio;
    ScuColor before;
    ScuPoint at;
    bool down, cancelled;
    bool asking, ask_again; /* one question is with the engine at a time */
};

G_DEFINE_FINAL_TYPE(StudioPickTool, studio_pick_tool, studio_tool_get_type())

static void ask(StudioPickTool *self);

static void answered(void *owner, json_object *reply)
{
    g_autoptr(StudioPickTool) self = owner;
    self->asking = false;
    ScuColor color;
    if (!self->cancelled &&
        studio_json_read_color(json_object_object_get(reply, "color"), &color) && color.a > 0)
        studio_kit_set_color(self->studio->kit, studio_color_for_kit(self->studio, color));
    if (self->ask_again)
        ask(self);
    studio_redraw_overlay(self->studio);
}

static void ask(StudioPickTool *self)
{
    self->ask_again = self->asking;
    const ScuDocument *document = studio_document(self->studio);
    if (self->asking || !document)
        return;
    const ScuCanvas *canvas = scu_document_canvas(document);
    if (self->at.x < 0 || self->at.y < 0 || self->at.x >= canvas->width ||
        self->at.y >= canvas->height)
        return;
    self->asking = true;
    StudioSettings *settings = self->studio->settings;
    /* A quick tap is over before its answer comes. */
    studio_engine_ask(
        self->studio->engine,
        studio_json("{'op': 'eyedropper', 'x': %d, 'y': %d, 'radius': %d, 'from': %s}",
                    (int)self->at.x, (int)self->at.y,
                    (int)studio_settings_number(settings, "pick-radius"),
                    studio_settings_flag(settings, "pick-from-layer") ? "layer" : "canvas"),
        answered, g_object_ref(self));
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    StudioPickTool *self = STUDIO_PICK_TOOL(tool);
    self->at = pointer->at;
    ask(self);
    studio_redraw_overlay(self->studio);
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioPickTool *self = STUDIO_PICK_TOOL(tool);
    self->down = true;
    self->cancelled = false;
    self->before = studio_kit_color(self->studio->kit);
    drag(tool, pointer);
}

static void release(StudioTool *tool, G_GNUC_UNUSED const StudioPointer *pointer)
{
    StudioPickTool *self = STUDIO_PICK_TOOL(tool);
    self->down = false;
    if (self->studio->tool == tool)
        studio_put_tool_down(self->studio);
}

static void cancel(StudioTool *tool)
{
    StudioPickTool *self = STUDIO_PICK_TOOL(tool);
    self->down = false;
    self->cancelled = true;
    studio_kit_set_color(self->studio->kit, self->before);
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    const double radius = 52, thickness = 20;
    StudioPickTool *self = STUDIO_PICK_TOOL(tool);
    if (!self->down)
        return;
    ScuPoint middle = studio_view_to_widget(self->studio->view, self->at);
    ScuColor halves[] = {self->before, studio_kit_color(self->studio->kit)};
    cairo_set_line_width(cr, thickness);
    for (int half = 0; half < 2; half++) {
        GdkRGBA color = studio_color_on_screen(self->studio, halves[half]);
        gdk_cairo_set_source_rgba(cr, &color);
        cairo_arc(cr, middle.x, middle.y, radius, half * G_PI, (half + 1) * G_PI);
        cairo_stroke(cr);
    }
    for (int side = -1; side <= 1; side += 2) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, middle.x, middle.y, radius + side * thickness / 2, 0, 2 * G_PI);
    }
    studio_draw_outline(cr);
}

static void studio_pick_tool_class_init(StudioPickToolClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->draw = draw;
}

static void studio_pick_tool_init(G_GNUC_UNUSED StudioPickTool *self)
{
}

StudioTool *studio_pick_tool_new(Studio *studio)
{
    StudioPickTool *self = g_object_new(studio_pick_tool_get_type(), NULL);
    self->studio = studio;
    return STUDIO_TOOL(self);
}

StudioTool *studio_pick_tool_with_options_new(Studio *studio)
{
    StudioTool *tool = studio_pick_tool_new(studio);
    studio_tool_add_title(tool, _("Pick a Colour"));
    studio_tool_add(tool, studio_setting_slider_new(studio, "pick-radius", _("Average Within"),
                                                    STUDIO_WHOLE_PIXELS));
    studio_tool_add(tool, studio_bind_switch(studio, "pick-from-layer",
                                             studio_text_toggle(_("This Layer Only"))));
    return tool;
}
