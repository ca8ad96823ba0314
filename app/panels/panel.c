#include "panels/panel.h"

struct _StudioPanel {
    AdwBin parent;
    StudioHost *host;
    char *name;
    json_object *description;
};

G_DEFINE_FINAL_TYPE(StudioPanel, studio_panel, ADW_TYPE_BIN)

static guint changed_signal;

static StudioPanel *panel_of(GtkWidget *widget)
{
    return (StudioPanel *)gtk_widget_get_ancestor(widget, studio_panel_get_type());
}

void studio_panel_show(StudioPanel *self, json_object *description)
{
    g_autoptr(json_object) before = self->description;
    self->description = json_object_get(description);
    g_signal_emit(self, changed_signal, 0, description);
}

static void root_changed(GtkWidget *widget, G_GNUC_UNUSED GParamSpec *spec,
                         StudioDescriptionFunc function)
{
    StudioPanel *panel = panel_of(widget);
    if (!panel)
        return;
    g_signal_handlers_disconnect_by_func(panel, function, widget);
    if (!gtk_widget_get_root(widget))
        return;
    studio_watch(panel, "changed", function, widget);
    function(widget, panel->description);
}

void studio_panel_watch(GtkWidget *widget, StudioDescriptionFunc function)
{
    g_signal_connect(widget, "notify::root", G_CALLBACK(root_changed), function);
}

json_object *studio_panel_description(GtkWidget *widget)
{
    return panel_of(widget) ? panel_of(widget)->description : NULL;
}

StudioHost *studio_panel_host(GtkWidget *widget)
{
    return panel_of(widget) ? panel_of(widget)->host : NULL;
}

const char *studio_panel_name(GtkWidget *widget)
{
    return panel_of(widget) ? panel_of(widget)->name : NULL;
}

static json_object *find_control(json_object *controls, const char *name)
{
    for (int i = 0; i < scu_json_length(controls); i++) {
        json_object *control = json_object_array_get_idx(controls, i);
        if (!g_str_equal(scu_json_get_text(control, "name"), name))
            control = find_control(json_object_object_get(control, "members"), name);
        if (control)
            return control;
    }
    return NULL;
}

json_object *studio_panel_control(GtkWidget *widget, const char *name)
{
    return find_control(json_object_object_get(studio_panel_description(widget), "controls"), name);
}

json_object *studio_panel_ask(GtkWidget *widget, const char *name, json_object *value)
{
    StudioPanel *self = panel_of(widget);
    if (self && studio_host_studio(self->host))
        return scu_studio_send(studio_host_studio(self->host), self->name, name, value);
    json_object_put(value);
    return NULL;
}

void studio_panel_send(GtkWidget *widget, const char *name, json_object *value)
{
    json_object_put(studio_panel_ask(widget, name, value));
}

static void finalize(GObject *object)
{
    StudioPanel *self = STUDIO_PANEL(object);
    g_object_unref(self->host);
    g_free(self->name);
    json_object_put(self->description);
    G_OBJECT_CLASS(studio_panel_parent_class)->finalize(object);
}

static void studio_panel_class_init(StudioPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    /* Its frame is all of it: around a free panel, the pointer goes to the canvas. */
    GTK_WIDGET_CLASS(class)->contains = studio_contains_nothing;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "panel");
    changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void studio_panel_init(G_GNUC_UNUSED StudioPanel *self)
{
}

StudioPanel *studio_panel_new(StudioHost *host, const char *name, json_object *description)
{
    StudioPanel *self = g_object_new(studio_panel_get_type(), NULL);
    self->host = g_object_ref(host);
    self->name = g_strdup(name);
    self->description = json_object_get(description);
    gtk_widget_add_css_class(GTK_WIDGET(self), name);
    studio_name(GTK_WIDGET(self), scu_json_get_text(description, "title"));
    return self;
}
