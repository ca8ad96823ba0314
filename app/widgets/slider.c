#include "widgets/slider.h"

#include "widgets/controls.h"

/* Keys have no letting go, so a pause stands for it. */
enum { SETTLE_AFTER_MS = 400 };

struct _StudioSlider {
    GtkBox parent;
    StudioSliderSpec spec;
    GtkWidget *scale, *number;
    bool held, unsettled;
    guint settle_source;
};

G_DEFINE_FINAL_TYPE(StudioSlider, studio_slider, GTK_TYPE_BOX)

enum { CHANGED, SETTLED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

static double steepness(const StudioSlider *self)
{
    return self->spec.fine_at_start ? 3 : 1;
}

static char *format_value(const StudioSliderSpec *spec)
{
    double value = spec->value;
    switch (spec->unit) {
    case STUDIO_PERCENT:
        return g_strdup_printf(_("%.0f%%"), round(value * 100) + 0.0);
    case STUDIO_PIXELS:
    case STUDIO_WHOLE_PIXELS:
        return g_strdup_printf(_("%.*f px"), spec->unit == STUDIO_PIXELS && value < 10, value);
    case STUDIO_DEGREES:
        return g_strdup_printf("%.0f°", round(value) + 0.0);
    case STUDIO_WHOLE_NUMBER:
        return g_strdup_printf("%.0f", value);
    default:
        return g_strdup_printf("%.*f", fabs(value) < 100 ? 2 : 0, value);
    }
}

static void show_value(StudioSlider *self, double value)
{
    StudioSliderSpec *spec = &self->spec;
    bool whole = spec->unit == STUDIO_WHOLE_NUMBER || spec->unit == STUDIO_WHOLE_PIXELS;
    spec->value = fmin(fmax(whole ? round(value) : value, spec->min), spec->max);
    g_autofree char *text = format_value(spec);
    gtk_editable_set_text(GTK_EDITABLE(self->number), text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                   text, -1);
    double share = pow((spec->value - spec->min) / (spec->max - spec->min), 1 / steepness(self));
    gtk_range_set_value(GTK_RANGE(self->scale), spec->min + share * (spec->max - spec->min));
}

static void settle(void *data)
{
    StudioSlider *self = data;
    self->settle_source = 0;
    if (self->unsettled && !self->held) {
        self->unsettled = false;
        g_signal_emit(self, signals[SETTLED], 0);
    }
}

static void change(StudioSlider *self, double value, guint settle_after_ms)
{
    double before = self->spec.value;
    show_value(self, value);
    if (self->spec.value == before)
        return;
    self->unsettled = true;
    g_signal_emit(self, signals[CHANGED], 0);
    g_clear_handle_id(&self->settle_source, g_source_remove);
    self->settle_source = g_timeout_add_once(settle_after_ms, settle, self);
}

static gboolean slid(StudioSlider *self, G_GNUC_UNUSED GtkScrollType how, double position)
{
    const double detent = 0.008; /* about a pixel either side of zero */
    double span = self->spec.max - self->spec.min;
    double share = CLAMP((position - self->spec.min) / span, 0, 1);
    double value = self->spec.min + span * pow(share, steepness(self));
    change(self, self->held && self->spec.min < 0 && fabs(value) < span * detent ? 0 : value,
           SETTLE_AFTER_MS);
    return TRUE;
}

static void typed(StudioSlider *self)
{
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->number)));
    g_autofree char *shown = format_value(&self->spec);
    if (g_str_equal(text, shown))
        return;
    char *end = NULL;
    double value = g_ascii_strtod(g_strdelimit(text, ",", '.'), &end);
    if (end == text || !isfinite(value))
        show_value(self, self->spec.value);
    else
        change(self, self->spec.unit == STUDIO_PERCENT ? value / 100 : value, 0);
}

static void number_entered(StudioSlider *self)
{
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
}

/* The scale's own gestures claim the pointer, so this looks on from outside them. */
static gboolean watch_pointer(StudioSlider *self, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) {
        self->held = true;
    } else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL) {
        self->held = false;
        g_clear_handle_id(&self->settle_source, g_source_remove);
        settle(self);
    }
    return GDK_EVENT_PROPAGATE;
}

/* A list of sliders must scroll without changing those that pass under the pointer. */
static void ignore_wheel(GtkWidget *scale)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(scale);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

double studio_slider_value(GtkWidget *slider)
{
    return STUDIO_SLIDER(slider)->spec.value;
}

void studio_slider_set_value(GtkWidget *slider, double value)
{
    if (!STUDIO_SLIDER(slider)->held)
        show_value(STUDIO_SLIDER(slider), value);
}

GtkWidget *studio_slider_scale(GtkWidget *slider)
{
    return STUDIO_SLIDER(slider)->scale;
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&STUDIO_SLIDER(object)->settle_source, g_source_remove);
    G_OBJECT_CLASS(studio_slider_parent_class)->dispose(object);
}

static void studio_slider_class_init(StudioSliderClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    static const char *const names[] = {"changed", "settled"};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void studio_slider_init(StudioSlider *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "slider-row");
    gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
    gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

static GtkWidget *make_scale(StudioSlider *self)
{
    const StudioSliderSpec *spec = &self->spec;
    bool whole = spec->unit == STUDIO_WHOLE_NUMBER || spec->unit == STUDIO_WHOLE_PIXELS;
    double step = fmax((spec->max - spec->min) / 100, whole);
    GtkWidget *scale =
        gtk_scale_new(GTK_ORIENTATION_HORIZONTAL,
                      gtk_adjustment_new(spec->min, spec->min, spec->max, step, 10 * step, 0));
    gtk_widget_set_focus_on_click(scale, FALSE);
    gtk_scale_set_has_origin(GTK_SCALE(scale), spec->min >= 0);
    gtk_accessible_update_property(GTK_ACCESSIBLE(scale), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   spec->title, -1);
    studio_watch(scale, "change-value", slid, self);
    ignore_wheel(scale);
    GtkEventController *watcher = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(watcher, GTK_PHASE_CAPTURE);
    studio_watch(watcher, "event", watch_pointer, self);
    gtk_widget_add_controller(scale, watcher);
    return scale;
}

GtkWidget *studio_slider_new(const StudioSliderSpec *spec)
{
    StudioSlider *self = g_object_new(studio_slider_get_type(), NULL);
    self->spec = *spec;
    GtkWidget *heading = studio_add(self, studio_row(8));
    studio_add(heading, studio_wide(studio_label(spec->title, NULL)));
    self->number = studio_add(heading, g_object_new(GTK_TYPE_TEXT, "width-chars", 7,
                                                    "max-width-chars", 7, "xalign", 1.0, NULL));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->number), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   spec->title, -1);
    studio_watch(self->number, "activate", number_entered, self);
    GtkEventController *focus = gtk_event_controller_focus_new();
    studio_watch(focus, "leave", typed, self);
    gtk_widget_add_controller(self->number, focus);
    self->scale = studio_add(self, make_scale(self));
    self->spec.title = NULL;
    show_value(self, spec->value);
    return GTK_WIDGET(self);
}

static void store_setting(StudioSettings *settings, GtkWidget *slider)
{
    g_object_set(settings, g_object_get_data(G_OBJECT(slider), "setting"),
                 studio_slider_value(slider), NULL);
}

static void load_setting(GtkWidget *slider, GParamSpec *spec, StudioSettings *settings)
{
    studio_slider_set_value(slider, studio_settings_number(settings, spec->name));
}

GtkWidget *studio_setting_slider_new(Studio *studio, const char *setting, const char *title,
                                     StudioUnit unit)
{
    GParamSpecDouble *range = G_PARAM_SPEC_DOUBLE(
        g_object_class_find_property(G_OBJECT_GET_CLASS(studio->settings), setting));
    GtkWidget *slider = studio_slider_new(
        &(StudioSliderSpec){title, range->minimum, range->maximum,
                            studio_settings_number(studio->settings, setting), unit});
    g_object_set_data(G_OBJECT(slider), "setting", (void *)g_intern_string(setting));
    studio_watch(slider, "changed", store_setting, studio->settings);
    g_autofree char *notify = g_strconcat("notify::", setting, NULL);
    studio_watch(studio->settings, notify, load_setting, slider);
    return slider;
}
