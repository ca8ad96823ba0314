/* A curve says what an input adds to a setting: the input runs across, and the middle adds none. */
#include "brushes/setting-row.h"

#include "widgets/controls.h"
#include "widgets/curve.h"

G_DECLARE_FINAL_TYPE(StudioSettingCurves, studio_setting_curves_box, STUDIO, SETTING_CURVES, GtkBox)

struct _StudioSettingCurves {
    GtkBox parent;
    const StudioBrushSettings *settings;
    const char *name;
    GPtrArray *inputs; /* their names, which are the table's */
    GtkWidget *chooser, *curve, *scale;
    double least, most, reach; /* of the box: the input's range, and the most that is added */
};

G_DEFINE_FINAL_TYPE(StudioSettingCurves, studio_setting_curves_box, GTK_TYPE_BOX)

static const char *chosen_input(StudioSettingCurves *self)
{
    return self->inputs->pdata[gtk_drop_down_get_selected(GTK_DROP_DOWN(self->chooser))];
}

static json_object *input_table(StudioSettingCurves *self)
{
    return json_object_object_get(self->settings->table, "inputs");
}

static void show_curve(StudioSettingCurves *self)
{
    json_object *input = json_object_object_get(input_table(self), chosen_input(self));
    json_object *schema = studio_setting_schema(self->settings, self->name);
    json_object *points = json_object_object_get(studio_setting_curves(self->settings, self->name),
                                                 chosen_input(self));
    const double widest_by_default = 2;
    self->least = studio_json_number(input, "minimum");
    self->most = studio_json_number(input, "maximum");
    self->reach =
        fmin(studio_json_number(schema, "maximum") - studio_json_number(schema, "minimum"),
             widest_by_default);

    StudioCurvePoints curve = {MIN(studio_json_length(points), STUDIO_MOST_CURVE_POINTS)};
    for (int i = 0; i < curve.count; i++) {
        studio_json_read_numbers(json_object_array_get_idx(points, i), &curve.points[i].x, 2);
        self->least = fmin(self->least, curve.points[i].x);
        self->most = fmax(self->most, curve.points[i].x);
        self->reach = fmax(self->reach, fabs(curve.points[i].y));
    }
    for (ScuPoint *point = curve.points; point < curve.points + curve.count; point++)
        *point = (ScuPoint){(point->x - self->least) / (self->most - self->least),
                            (point->y / self->reach + 1) / 2};
    studio_curve_set_points(
        self->curve, curve.count >= 2 ? &curve : &(StudioCurvePoints){2, {{0, 0.5}, {1, 0.5}}});
    g_autofree char *scale = g_strdup_printf(_("Across: %g to %g. Up and down: adds up to ±%.3g."),
                                             self->least, self->most, self->reach);
    gtk_label_set_text(GTK_LABEL(self->scale), scale);
    gtk_widget_set_tooltip_text(self->chooser, studio_json_text(input, "description"));
}

static void change(StudioSettingCurves *self, json_object *points)
{
    self->settings->change(
        self->settings->owner,
        studio_json("{'curves': {%s: {%s: %p}}}", self->name, chosen_input(self), points));
}

static void curve_changed(StudioSettingCurves *self)
{
    const StudioCurvePoints *curve = studio_curve_points(self->curve);
    json_object *points = json_object_new_array();
    for (const ScuPoint *point = curve->points; point < curve->points + curve->count; point++)
        json_object_array_add(
            points, studio_json("[%f, %f]", self->least + point->x * (self->most - self->least),
                                (2 * point->y - 1) * self->reach));
    change(self, points);
}

static void remove_curve(StudioSettingCurves *self)
{
    change(self, NULL);
    show_curve(self);
}

static void list_inputs(StudioSettingCurves *self)
{
    GtkDropDown *chooser = GTK_DROP_DOWN(self->chooser);
    json_object *curves = studio_setting_curves(self->settings, self->name);
    guint first_used = G_MAXUINT;
    json_object_object_foreach(input_table(self), name, input) {
        bool used = json_object_object_get(curves, name) != NULL;
        g_autofree char *title =
            g_strconcat(_(studio_json_text(input, "title")), used ? " •" : "", NULL);
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(chooser)), title);
        first_used = used ? MIN(first_used, self->inputs->len) : first_used;
        g_ptr_array_add(self->inputs, name);
    }
    gtk_drop_down_set_selected(chooser, first_used == G_MAXUINT ? 0 : first_used);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(STUDIO_SETTING_CURVES(object)->inputs);
    G_OBJECT_CLASS(studio_setting_curves_box_parent_class)->finalize(object);
}

static void studio_setting_curves_box_class_init(StudioSettingCurvesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void studio_setting_curves_box_init(StudioSettingCurves *self)
{
    self->inputs = g_ptr_array_new();
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "setting-curves");
}

GtkWidget *studio_setting_curves_new(const StudioBrushSettings *settings, const char *name)
{
    StudioSettingCurves *self = g_object_new(studio_setting_curves_box_get_type(), NULL);
    self->settings = settings;
    self->name = name;
    GtkWidget *row = studio_add(self, studio_row(6));
    self->chooser =
        studio_add(row, studio_wide(studio_drop_down(_("Input"), (const char *[]){NULL})));
    studio_watch(studio_add(row, studio_icon_button("trash", _("Remove the Curve"))), "clicked",
                 remove_curve, self);
    self->curve = studio_add(self, studio_curve_new(_("Curve"), STUDIO_CURVE_STRAIGHT, 200, 140));
    self->scale = studio_add(self, studio_label(NULL, "quiet"));
    gtk_label_set_wrap(GTK_LABEL(self->scale), TRUE);
    list_inputs(self);
    studio_watch(self->chooser, "notify::selected", show_curve, self);
    studio_watch(self->curve, "changed", curve_changed, self);
    show_curve(self);
    return GTK_WIDGET(self);
}
