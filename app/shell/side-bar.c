#include "shell/side-bar.h"

#include "tools/tool.h"
#include "widgets/controls.h"

G_DECLARE_FINAL_TYPE(StudioSideBar, studio_side_bar, STUDIO, SIDE_BAR, GtkBox)

struct _StudioSideBar {
    GtkBox parent;
    Studio *studio;
    GtkWidget *size, *opacity;
};

G_DEFINE_FINAL_TYPE(StudioSideBar, studio_side_bar, GTK_TYPE_BOX)

void studio_tell_brush_size(Studio *studio)
{
    double size = 2 * studio_kit_radius(studio->kit, studio_kit_mode(studio->kit));
    studio_notice(studio, _("Size %.*f px"), size < 10, size);
}

void studio_tell_brush_opacity(Studio *studio)
{
    studio_notice(studio, _("Opacity %.0f%%"),
                  100 * studio_kit_opacity(studio->kit, studio_kit_mode(studio->kit)));
}

/* The size slider is logarithmic: a step is the same share of any size. */
static gboolean size_slid(StudioSideBar *self, G_GNUC_UNUSED GtkScrollType how, double value)
{
    Studio *studio = self->studio;
    studio_kit_set_radius(studio->kit, exp(value));
    studio_tell_brush_size(studio);
    /* The pen is on the slider, so the outline shows in the middle instead. */
    ScuPoint middle = studio_view_middle(studio->view);
    StudioToolClass *class = STUDIO_TOOL_GET_CLASS(studio->tool);
    if (class->paints && class->hover)
        class->hover(studio->tool,
                     &(StudioPointer){studio_view_to_canvas(studio->view, middle), middle});
    return TRUE;
}

static gboolean opacity_slid(StudioSideBar *self, G_GNUC_UNUSED GtkScrollType how, double value)
{
    studio_kit_set_opacity(self->studio->kit, value);
    studio_tell_brush_opacity(self->studio);
    return TRUE;
}

static void brush_changed(StudioSideBar *self)
{
    StudioKit *kit = self->studio->kit;
    gtk_range_set_value(GTK_RANGE(self->size), log(studio_kit_radius(kit, studio_kit_mode(kit))));
    gtk_range_set_value(GTK_RANGE(self->opacity), studio_kit_opacity(kit, studio_kit_mode(kit)));
}

static GtkWidget *upright_slider(const char *name, double min, double max)
{
    double step = (max - min) / 100;
    GtkWidget *scale = gtk_scale_new(GTK_ORIENTATION_VERTICAL,
                                     gtk_adjustment_new(min, min, max, step, 5 * step, 0));
    gtk_range_set_inverted(GTK_RANGE(scale), TRUE);
    gtk_widget_set_focus_on_click(scale, FALSE);
    studio_name(scale, name);
    return scale;
}

static void studio_side_bar_class_init(StudioSideBarClass *class)
{
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void studio_side_bar_init(StudioSideBar *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "side-bar");
    gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

GtkWidget *studio_side_bar_new(Studio *studio)
{
    StudioSideBar *self = g_object_new(studio_side_bar_get_type(), NULL);
    self->studio = studio;
    self->size =
        studio_add(self, upright_slider(_("Brush Size"), log(SCU_MIN_RADIUS), log(SCU_MAX_RADIUS)));
    studio_add(self, studio_action_button(studio, "pick"));
    self->opacity = studio_add(self, upright_slider(_("Brush Opacity"), 0, 1));
    studio_add(self, studio_action_button(studio, "undo"));
    studio_add(self, studio_action_button(studio, "redo"));
    studio_watch(self->size, "change-value", size_slid, self);
    studio_watch(self->opacity, "change-value", opacity_slid, self);
    studio_watch(studio->kit, "brush-changed", brush_changed, self);
    brush_changed(self);
    return GTK_WIDGET(self);
}
