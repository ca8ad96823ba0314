#include "brushes/setting-row.h"

#include "widgets/controls.h"
#include "widgets/curve.h"
#include "widgets/lists.h"
#include "widgets/slider.h"

G_DECLARE_FINAL_TYPE(StudioSettingRow, studio_setting_row, STUDIO, SETTING_ROW, GtkBox)

struct _StudioSettingRow {
    GtkBox parent;
    const StudioBrushSettings *settings;
    const char *name; /* the table's */
    json_object *schema;
    GtkWidget *curves;
};

G_DEFINE_FINAL_TYPE(StudioSettingRow, studio_setting_row, GTK_TYPE_BOX)

json_object *studio_setting_schema(const StudioBrushSettings *settings, const char *name)
{
    return json_object_object_get(json_object_object_get(settings->table, "settings"), name);
}

json_object *studio_setting_curves(const StudioBrushSettings *settings, const char *name)
{
    return json_object_object_get(json_object_object_get(settings->values, "curves"), name);
}

static void change(StudioSettingRow *self, json_object *value)
{
    self->settings->change(self->settings->owner, studio_json("{%s: %p}", self->name, value));
}

static bool has_type(StudioSettingRow *self, const char *type)
{
    return g_strcmp0(studio_json_text(self->schema, "type"), type) == 0;
}

static void slider_changed(StudioSettingRow *self, GtkWidget *slider)
{
    double value = studio_slider_value(slider);
    change(self, has_type(self, "integer") ? json_object_new_int((int)value)
                                           : json_object_new_double(value));
}

static void switch_changed(StudioSettingRow *self, G_GNUC_UNUSED GParamSpec *spec,
                           GtkSwitch *toggle)
{
    change(self, json_object_new_boolean(gtk_switch_get_active(toggle)));
}

static void choice_changed(StudioSettingRow *self, G_GNUC_UNUSED GParamSpec *spec,
                           GtkDropDown *drop_down)
{
    change(self,
           json_object_get(json_object_array_get_idx(json_object_object_get(self->schema, "enum"),
                                                     gtk_drop_down_get_selected(drop_down))));
}

static void pressure_curve_changed(StudioSettingRow *self, GtkWidget *curve)
{
    double levels[5];
    studio_pressure_curve_get(curve, levels);
    change(self, studio_json_numbers(levels, 5));
}

static void toggle_curves(StudioSettingRow *self, GtkToggleButton *toggle)
{
    if (!self->curves)
        self->curves = studio_add(self, studio_setting_curves_new(self->settings, self->name));
    gtk_widget_set_visible(self->curves, gtk_toggle_button_get_active(toggle));
    json_object *curves = studio_setting_curves(self->settings, self->name);
    studio_set_style(GTK_WIDGET(toggle), "accent", curves && json_object_object_length(curves) > 0);
}

static void add_slider(StudioSettingRow *self, const char *title, json_object *value)
{
    StudioSliderSpec spec = {title, studio_json_number(self->schema, "minimum"),
                             studio_json_number(self->schema, "maximum"),
                             json_object_get_double(value)};
    bool is_share = spec.max == 1 && spec.min >= -1;
    spec.unit = has_type(self, "integer") ? STUDIO_WHOLE_NUMBER
                : is_share                ? STUDIO_PERCENT
                                          : STUDIO_NUMBER;
    spec.fine_at_start = spec.min >= 0 && spec.max >= 16;
    GtkWidget *row = studio_add(self, studio_row(4));
    studio_watch(studio_add(row, studio_wide(studio_slider_new(&spec))), "changed", slider_changed,
                 self);

    GtkWidget *toggle = studio_add(row, studio_icon_toggle("curves", _("Let the Pen Vary It")));
    bool bends = studio_json_bool(self->schema, "curves");
    json_object *curves = studio_setting_curves(self->settings, self->name);
    gtk_widget_set_sensitive(toggle, bends);
    gtk_widget_set_opacity(toggle, bends);
    studio_set_style(toggle, "accent", curves && json_object_object_length(curves) > 0);
    studio_watch(toggle, "toggled", toggle_curves, self);
}

static void add_choice(StudioSettingRow *self, const char *title, json_object *value)
{
    GtkWidget *row = studio_add(self, studio_row(12));
    gtk_widget_add_css_class(row, "slider-row");
    studio_add(row, studio_wide(studio_label(title, NULL)));
    GtkDropDown *drop_down =
        GTK_DROP_DOWN(studio_add(row, studio_drop_down(title, (const char *[]){NULL})));
    json_object *choices = json_object_object_get(self->schema, "enum");
    json_object *titles = json_object_object_get(self->schema, "enum_titles");
    for (int i = 0; i < studio_json_length(choices); i++) {
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(drop_down)),
                               _(json_object_get_string(json_object_array_get_idx(titles, i))));
        if (json_object_equal(json_object_array_get_idx(choices, i), value))
            gtk_drop_down_set_selected(drop_down, i);
    }
    studio_watch(drop_down, "notify::selected", choice_changed, self);
}

static void studio_setting_row_class_init(G_GNUC_UNUSED StudioSettingRowClass *class)
{
}

static void studio_setting_row_init(StudioSettingRow *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
}

GtkWidget *studio_setting_row_new(const StudioBrushSettings *settings, const char *name)
{
    StudioSettingRow *self = g_object_new(studio_setting_row_get_type(), NULL);
    self->settings = settings;
    self->name = name;
    self->schema = studio_setting_schema(settings, name);
    const char *title = _(studio_json_text(self->schema, "title"));
    json_object *value = json_object_object_get(settings->values, name);
    double levels[5];
    if (json_object_object_get(self->schema, "enum")) {
        add_choice(self, title, value);
    } else if (has_type(self, "boolean")) {
        GtkWidget *toggle = studio_add_switch(self, title, json_object_get_boolean(value));
        gtk_widget_add_css_class(gtk_widget_get_parent(toggle), "slider-row");
        studio_watch(toggle, "notify::active", switch_changed, self);
    } else if (studio_json_read_numbers(value, levels, 5)) {
        studio_add(self, studio_label(title, "slider-row"));
        studio_watch(studio_add(self, studio_pressure_curve_new(levels, 200, 150)), "changed",
                     pressure_curve_changed, self);
    } else {
        add_slider(self, title, value);
    }
    gtk_widget_set_tooltip_text(gtk_widget_get_first_child(GTK_WIDGET(self)),
                                _(studio_json_text(self->schema, "description")));
    return GTK_WIDGET(self);
}
