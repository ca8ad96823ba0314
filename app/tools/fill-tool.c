#include "tools/fill-tool.h"

#include "tools/flood.h"
#include "tools/overlay.h"
#include "tools/preview-tool.h"
#include "widgets/controls.h"

G_DECLARE_FINAL_TYPE(StudioFillTool, studio_fill_tool, STUDIO, FILL_TOOL, StudioPreviewTool)

struct _StudioFillTool {
    StudioPreviewTool parent;
    StudioFlood flood;
    bool filling;
    GtkWidget *recolor; /* NULL for a drop */
    ScuPoint drop;
};

G_DEFINE_FINAL_TYPE(StudioFillTool, studio_fill_tool, studio_preview_tool_get_type())

static json_object *command(StudioPreviewTool *tool)
{
    StudioFillTool *self = STUDIO_FILL_TOOL(tool);
    Studio *studio = studio_preview_tool_studio(self);
    if (!self->filling)
        return NULL;
    bool recolors = self->recolor && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->recolor));
    return studio_flood_complete(&self->flood, studio, "fill-grow",
                                 studio_json("{'op': 'fill', 'color': %p, 'recolor': %i}",
                                             studio_json_color(studio_kit_color(studio->kit)),
                                             recolors));
}

static void reset(StudioPreviewTool *tool)
{
    STUDIO_FILL_TOOL(tool)->filling = false;
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioFillTool *self = STUDIO_FILL_TOOL(tool);
    self->filling = studio_flood_press(&self->flood, studio_preview_tool_studio(self), pointer);
    studio_preview_tool_update(self);
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    StudioFillTool *self = STUDIO_FILL_TOOL(tool);
    Studio *studio = studio_preview_tool_studio(self);
    double before = studio_settings_number(studio->settings, "fill-threshold");
    if (self->filling)
        studio_flood_slide(&self->flood, studio, pointer);
    if (studio_settings_number(studio->settings, "fill-threshold") != before)
        studio_preview_tool_update(self);
}

static void release(StudioTool *tool, G_GNUC_UNUSED const StudioPointer *pointer)
{
    if (STUDIO_FILL_TOOL(tool)->filling)
        studio_kit_note_color_use(studio_preview_tool_studio(tool)->kit);
    studio_tool_commit(tool);
}

static void cancel(StudioTool *tool)
{
    studio_tool_discard(tool);
}

static void hover(StudioTool *tool, const StudioPointer *pointer)
{
    StudioFillTool *self = STUDIO_FILL_TOOL(tool);
    if (pointer && !self->recolor) {
        self->drop = pointer->widget;
        studio_redraw_overlay(studio_preview_tool_studio(self));
    }
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioFillTool *self = STUDIO_FILL_TOOL(tool);
    Studio *studio = studio_preview_tool_studio(self);
    if (self->recolor || self->filling)
        return;
    GdkRGBA color = studio_color_on_screen(studio, studio_kit_color(studio->kit));
    gdk_cairo_set_source_rgba(cr, &color);
    cairo_arc(cr, self->drop.x, self->drop.y, 16, 0, 2 * G_PI);
    cairo_fill_preserve(cr);
    studio_draw_outline(cr);
}

static void studio_fill_tool_class_init(StudioFillToolClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->hover = hover;
    tool_class->draw = draw;
    tool_class->paints = true;
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static void studio_fill_tool_init(G_GNUC_UNUSED StudioFillTool *self)
{
}

StudioTool *studio_color_drop_new(Studio *studio)
{
    return studio_preview_tool_new(studio_fill_tool_get_type(), studio);
}

StudioTool *studio_fill_tool_new(Studio *studio)
{
    StudioFillTool *self = STUDIO_FILL_TOOL(studio_color_drop_new(studio));
    studio_tool_add_title(self, _("Fill"));
    studio_tool_add(self, studio_flood_options_new(studio, "fill-grow"));
    self->recolor = studio_text_toggle(_("Recolour"));
    gtk_widget_set_tooltip_text(self->recolor, _("Keep the shading and the soft edges"));
    studio_tool_add(self, self->recolor);
    studio_tool_add_ending(self, false);
    return STUDIO_TOOL(self);
}
