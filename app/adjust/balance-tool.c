#include "adjust/adjustments.h"

#include "tools/preview-tool.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

enum { RANGES = 3, AXES = 3, MIDTONES = 1 };

G_DECLARE_FINAL_TYPE(StudioBalanceTool, studio_balance_tool, STUDIO, BALANCE_TOOL,
                     StudioPreviewTool)

struct _StudioBalanceTool {
    StudioPreviewTool parent;
    double shifts[RANGES][AXES];
    GtkWidget *range, *sliders[AXES], *keep_lightness;
};

G_DEFINE_FINAL_TYPE(StudioBalanceTool, studio_balance_tool, studio_preview_tool_get_type())

static double *shifts_on_show(StudioBalanceTool *self)
{
    return self->shifts[gtk_drop_down_get_selected(GTK_DROP_DOWN(self->range))];
}

static json_object *command(StudioPreviewTool *tool)
{
    StudioBalanceTool *self = STUDIO_BALANCE_TOOL(tool);
    double total = 0;
    for (int axis = 0; axis < AXES; axis++) {
        shifts_on_show(self)[axis] = studio_slider_value(self->sliders[axis]);
        for (int range = 0; range < RANGES; range++)
            total += fabs(self->shifts[range][axis]);
    }
    if (total == 0)
        return NULL;
    return studio_json("{'op': 'adjust.balance', 'shadows': %p, 'midtones': %p, 'highlights': %p, "
                       "'keep_luminosity': %i}",
                       studio_json_numbers(self->shifts[0], AXES),
                       studio_json_numbers(self->shifts[1], AXES),
                       studio_json_numbers(self->shifts[2], AXES),
                       gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->keep_lightness)));
}

static void show_range(StudioBalanceTool *self)
{
    for (int axis = 0; axis < AXES; axis++)
        studio_slider_set_value(self->sliders[axis], shifts_on_show(self)[axis]);
}

static void reset(StudioPreviewTool *tool)
{
    StudioBalanceTool *self = STUDIO_BALANCE_TOOL(tool);
    memset(self->shifts, 0, sizeof self->shifts);
    show_range(self);
}

static void studio_balance_tool_class_init(StudioBalanceToolClass *class)
{
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static void studio_balance_tool_init(StudioBalanceTool *self)
{
    static const char *const axes[AXES][2] = {{N_("Cyan–Red"), "cyan-red"},
                                              {N_("Magenta–Green"), "magenta-green"},
                                              {N_("Yellow–Blue"), "yellow-blue"}};
    self->range = studio_drop_down(
        _("Tones"), (const char *[]){N_("Shadows"), N_("Midtones"), N_("Highlights"), NULL});
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->range), MIDTONES);
    studio_tool_add(self, self->range);
    for (int axis = 0; axis < AXES; axis++) {
        self->sliders[axis] = studio_preview_tool_add(
            self,
            studio_slider_new(&(StudioSliderSpec){_(axes[axis][0]), -1, 1, 0, STUDIO_PERCENT}));
        gtk_widget_add_css_class(self->sliders[axis], axes[axis][1]);
    }
    studio_watch(self->range, "notify::selected", show_range, self);
    self->keep_lightness = studio_text_toggle(_("Keep Lightness"));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->keep_lightness), TRUE);
    studio_watch(self->keep_lightness, "toggled", studio_preview_tool_update, self);
    studio_tool_add(self, self->keep_lightness);
    studio_tool_add_ending(self, true);
}

StudioTool *studio_balance_tool_new(Studio *studio)
{
    return studio_preview_tool_new(studio_balance_tool_get_type(), studio);
}
