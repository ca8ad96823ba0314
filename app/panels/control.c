#include "panels/control.h"

struct _StudioControl {
    GtkBox parent;
    StudioLook look;
    bool is_member; /* its group hands it its descriptions */
    bool updating;
    json_object *description;
    const StudioControlKind *kind;
    GtkWidget *widget, *title, *help;
};

G_DEFINE_FINAL_TYPE(StudioControl, studio_control, GTK_TYPE_BOX)

static const char *const look_names[] = {"bar", "row", "menu", "footer"};

static StudioControl *control_of(GtkWidget *widget)
{
    return STUDIO_CONTROL(gtk_widget_get_ancestor(widget, studio_control_get_type()));
}

json_object *studio_control_description(GtkWidget *widget)
{
    return control_of(widget)->description;
}

void studio_control_send(GtkWidget *widget, json_object *value)
{
    StudioControl *self = control_of(widget);
    if (!self || self->updating) {
        json_object_put(value);
        return;
    }
    studio_panel_send(widget, gtk_widget_get_name(GTK_WIDGET(self)), value);
}

/* --- Groups --- */

static void show(StudioControl *self, json_object *description);

static StudioLook look_within(json_object *group, StudioLook look)
{
    return scu_json_get_bool(group, "across") ? STUDIO_BAR : look;
}

static GtkWidget *make_group(StudioControl *control, StudioLook look)
{
    look = look_within(control->description, look);
    bool across = look == STUDIO_BAR || look == STUDIO_FOOTER;
    return g_object_new(GTK_TYPE_BOX, "orientation",
                        across ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL,
                        "css-classes", (const char *[]){"members", NULL}, NULL);
}

static bool belongs_in(json_object *member, StudioLook look)
{
    bool ends_dialog = scu_json_get_text(member, "role") != NULL;
    return look == STUDIO_FOOTER ? ends_dialog : look != STUDIO_ROW || !ends_dialog;
}

static void show_group(GtkWidget *box, StudioLook look, json_object *description)
{
    json_object *members = json_object_object_get(description, "members");
    GtkWidget *child = gtk_widget_get_first_child(box);
    for (int i = 0; i < scu_json_length(members); i++) {
        json_object *member = json_object_array_get_idx(members, i);
        const char *name = scu_json_get_text(member, "name");
        if (!belongs_in(member, look))
            continue;
        if (!child || !g_str_equal(gtk_widget_get_name(child), name)) {
            GtkWidget *made = studio_control_new(name, look_names[look_within(description, look)]);
            /* The first takes the room that the rest leave, unless it is a picture. */
            if (scu_json_get_bool(description, "across"))
                gtk_widget_set_hexpand(
                    made, i == 0 && !g_str_equal(scu_json_get_text(member, "type"), "picture"));
            STUDIO_CONTROL(made)->is_member = true;
            gtk_widget_insert_before(made, box, child);
            child = made;
        }
        show(STUDIO_CONTROL(child), member);
        child = gtk_widget_get_next_sibling(child);
    }
    for (GtkWidget *next; child; child = next) {
        next = gtk_widget_get_next_sibling(child);
        gtk_box_remove(GTK_BOX(box), child);
    }
}

static const StudioControlKind group_kind = {"group", make_group, show_group, true};

/* --- Any control --- */

static const StudioControlKind *find_kind(const char *type)
{
    static const StudioControlKind *const kinds[] = {
        &studio_button_kind,    &studio_toggle_kind,    &studio_swatch_kind,  &studio_menu_kind,
        &studio_choice_kind,    &studio_drop_down_kind, &studio_slider_kind,  &studio_number_kind,
        &studio_text_kind,      &studio_font_kind,      &studio_label_kind,   &studio_progress_kind,
        &studio_separator_kind, &studio_curve_kind,     &studio_picture_kind,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_strcmp0(kinds[i]->type, type) == 0)
            return kinds[i];
    }
    return &group_kind;
}

static void build(StudioControl *self, const StudioControlKind *kind)
{
    GtkWidget *box = GTK_WIDGET(self);
    studio_remove_children(box);
    self->kind = kind;
    self->title = self->help = NULL;
    bool is_section = kind == &group_kind && self->look == STUDIO_ROW;
    bool needs_title = kind == &studio_drop_down_kind || kind == &studio_swatch_kind;
    bool is_field = !kind->has_title &&
                    (self->look == STUDIO_ROW || (self->look == STUDIO_MENU && needs_title));
    if (is_section || is_field) {
        GtkWidget *words = studio_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
        g_object_set(words, "hexpand", is_field, "valign", GTK_ALIGN_CENTER, NULL);
        self->title = studio_add(words, studio_label(NULL, is_section ? "heading" : NULL));
        self->help = studio_add(words, studio_label(NULL, "quiet"));
        g_object_set(self->help, "wrap", TRUE, "max-width-chars", 40, NULL);
    }
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), is_field ? GTK_ORIENTATION_HORIZONTAL
                                                                  : GTK_ORIENTATION_VERTICAL);
    studio_set_style(box, "field", is_field);
    studio_set_style(box, "section", is_section);
    self->widget = studio_add(box, kind->make(self, self->look));
    if (self->look == STUDIO_BAR || is_field)
        gtk_widget_set_valign(is_field ? self->widget : box, GTK_ALIGN_CENTER);
}

static void show_text(GtkWidget *label, const char *text)
{
    gtk_label_set_text(GTK_LABEL(label), text ? text : "");
    gtk_widget_set_visible(label, text != NULL);
}

static void show(StudioControl *self, json_object *description)
{
    gtk_widget_set_visible(GTK_WIDGET(self),
                           description && !scu_json_get_bool(description, "hidden"));
    if (!description || json_object_equal(description, self->description))
        return;
    json_object_put(self->description);
    self->description = json_object_get(description);
    self->updating = true;
    const StudioControlKind *kind = find_kind(scu_json_get_text(description, "type"));
    /* Asked for by name, a menu in a menu's look is its rows. */
    if (kind == &studio_menu_kind && self->look == STUDIO_MENU && !self->is_member)
        kind = &group_kind;
    if (kind != self->kind)
        build(self, kind);
    gtk_widget_set_sensitive(GTK_WIDGET(self), !scu_json_get_bool(description, "disabled"));
    const char *title = scu_json_get_text(description, "title");
    if (self->title) {
        show_text(self->title, title);
        show_text(self->help,
                  self->look == STUDIO_MENU ? NULL : scu_json_get_text(description, "help"));
        gtk_widget_set_visible(gtk_widget_get_parent(self->title), title != NULL);
        gtk_widget_set_hexpand(self->widget, title == NULL);
    }
    studio_name(self->widget, title);
    if (kind->show)
        kind->show(self->widget, self->look, description);
    self->updating = false;
}

static void panel_changed(GtkWidget *widget, json_object *panel)
{
    StudioControl *self = STUDIO_CONTROL(widget);
    const char *name = gtk_widget_get_name(widget);
    if (self->is_member)
        return;
    if (!g_str_equal(name, G_OBJECT_TYPE_NAME(self))) {
        show(self, studio_panel_control(widget, name));
        return;
    }
    g_autoptr(json_object) table = json_object_new_object();
    json_object_object_add(table, "members",
                           json_object_get(json_object_object_get(panel, "controls")));
    show(self, table);
}

static void set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec)
{
    for (StudioLook look = STUDIO_BAR; look <= STUDIO_FOOTER; look++) {
        bool is_it = g_str_equal(look_names[look], g_value_get_string(value));
        g_autofree char *style = g_strconcat("in-", look_names[look], NULL);
        studio_set_style(GTK_WIDGET(object), style, is_it);
        if (is_it)
            STUDIO_CONTROL(object)->look = look;
    }
}

static void finalize(GObject *object)
{
    json_object_put(STUDIO_CONTROL(object)->description);
    G_OBJECT_CLASS(studio_control_parent_class)->finalize(object);
}

static void studio_control_class_init(StudioControlClass *class)
{
    G_OBJECT_CLASS(class)->set_property = set_property;
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_object_class_install_property(
        G_OBJECT_CLASS(class), 1,
        g_param_spec_string("look", NULL, NULL, "bar",
                            G_PARAM_WRITABLE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "control");
}

static void studio_control_init(StudioControl *self)
{
    studio_panel_watch(GTK_WIDGET(self), panel_changed);
}

GtkWidget *studio_control_new(const char *name, const char *look)
{
    return g_object_new(studio_control_get_type(), "name", name, "look", look, NULL);
}
