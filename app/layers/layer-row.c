#include "layers/layer-row.h"

#include "layers/blend-button.h"
#include "layers/layer-actions.h"
#include "layers/thumbnail.h"
#include "widgets/controls.h"
#include "widgets/lists.h"

enum { INDENT = 14, DEEPEST_INDENT = 6, THUMBNAIL_WIDTH = 52, THUMBNAIL_HEIGHT = 40 };

typedef enum { BADGE_REFERENCE, BADGE_ALPHA_LOCK, BADGE_LOCK, BADGE_COUNT } Badge;

static const struct {
    const char *icon, *title;
} badges[BADGE_COUNT] = {
    {"reference", N_("Reference")}, {"alpha-lock", N_("Alpha Lock")}, {"lock", N_("Locked")}};

struct _StudioLayerRow {
    GtkBox parent;
    Studio *studio;
    StudioLayerList *list;
    ScuLayerId id;
    GtkWidget *picture, *words, *name, *details, *eye;
    GtkWidget *name_field; /* only while it is being renamed */
    /* Most rows need none of these, and a list keeps two hundred rows: each is made on demand. */
    GtkWidget *fold, *clip, *mask, *badges[BADGE_COUNT];
};

G_DEFINE_FINAL_TYPE(StudioLayerRow, studio_layer_row, GTK_TYPE_BOX)

ScuLayerId studio_layer_row_id(StudioLayerRow *self)
{
    return self->id;
}

static void toggle_fold(StudioLayerRow *self)
{
    studio_layer_list_toggle_fold(self->list, self->id);
}

static void toggle_visible(StudioLayerRow *self)
{
    const ScuLayer *layer = studio_layer_list_layer(self->list, self->id);
    if (layer)
        studio_run(self->studio, "{'op': 'layer.set', 'layer': %u, 'visible': %i}", self->id,
                   !scu_layer_props(layer)->visible);
}

/* True if a part that may not exist yet has to be made. */
static bool show_part(GtkWidget *part, bool shown)
{
    if (part)
        gtk_widget_set_visible(part, shown);
    return shown && !part;
}

static GtkWidget *insert(StudioLayerRow *self, GtkWidget *part, GtkWidget *after)
{
    gtk_box_insert_child_after(GTK_BOX(self), part, after);
    return part;
}

static void show_parts(StudioLayerRow *self, const ScuLayer *layer)
{
    const ScuLayerProps *props = scu_layer_props(layer);
    bool is_group = scu_layer_kind(layer) == SCU_LAYER_GROUP;
    if (show_part(self->fold, is_group)) {
        self->fold = insert(self, studio_icon_button("expanded", _("Fold or Unfold")), NULL);
        gtk_widget_add_css_class(self->fold, "fold");
        studio_watch(self->fold, "clicked", toggle_fold, self);
    }
    if (is_group)
        studio_set_icon(self->fold, studio_layer_list_is_folded(self->list, self->id) ? "collapsed"
                                                                                      : "expanded");
    if (show_part(self->clip, props->clip))
        self->clip = insert(self, studio_icon("clip"), NULL);
    if (show_part(self->mask, props->has_mask)) {
        self->mask =
            insert(self, studio_thumbnail_new(self->studio, 40, THUMBNAIL_HEIGHT), self->picture);
        studio_name(self->mask, _("Mask"));
    }
    if (props->has_mask) {
        studio_thumbnail_show(self->mask, self->id, true);
        gtk_widget_set_opacity(self->mask, props->mask_enabled ? 1 : 0.3);
    }
    const bool has[BADGE_COUNT] = {props->reference, props->alpha_lock, props->locked};
    for (int i = 0; i < BADGE_COUNT; i++) {
        if (show_part(self->badges[i], has[i])) {
            self->badges[i] = insert(self, studio_icon(badges[i].icon), self->words);
            gtk_widget_set_tooltip_text(self->badges[i], _(badges[i].title));
        }
    }
}

static void set_text(GtkWidget *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        gtk_label_set_text(GTK_LABEL(label), text);
    gtk_widget_set_visible(label, *text != '\0');
}

static char *describe(const ScuLayerProps *props)
{
    bool is_plain = props->blend == SCU_BLEND_NORMAL || props->blend == SCU_BLEND_PASS_THROUGH;
    if (props->opacity == 1)
        return g_strdup(is_plain ? "" : studio_blend_title(props->blend));
    return is_plain ? g_strdup_printf(_("%.0f%%"), 100 * props->opacity)
                    : g_strdup_printf(_("%s · %.0f%%"), studio_blend_title(props->blend),
                                      100 * props->opacity);
}

static void refresh(StudioLayerRow *self)
{
    const ScuLayer *layer = studio_layer_list_layer(self->list, self->id);
    if (!layer)
        return;
    const ScuLayerProps *props = scu_layer_props(layer);
    const ScuDocument *document = studio_document(self->studio);
    bool active = scu_document_active(document) == self->id;
    bool chosen = studio_layer_is_chosen(self->studio, self->id);
    GtkWidget *row = GTK_WIDGET(self);
    studio_set_style(row, "active", active);
    studio_set_style(row, "chosen", chosen && !active);
    if (props->visible == gtk_widget_has_css_class(row, "hidden"))
        studio_set_icon(self->eye, props->visible ? "shown" : "hidden");
    studio_set_style(row, "hidden", !props->visible);

    g_autofree char *details = describe(props);
    set_text(self->name, props->name);
    set_text(self->details, details);
    studio_thumbnail_show(self->picture, self->id, false);
    show_parts(self, layer);
    bool on_mask = scu_document_mask_is_active(document);
    studio_set_style(self->picture, "target", active && props->has_mask && !on_mask);
    if (self->mask)
        studio_set_style(self->mask, "target", active && on_mask);
}

/* --- Renaming --- */

static void remove_field(void *field)
{
    if (gtk_widget_get_parent(field))
        gtk_box_remove(GTK_BOX(gtk_widget_get_parent(field)), field);
    g_object_unref(field);
}

static void end_renaming(StudioLayerRow *self)
{
    GtkWidget *field = g_steal_pointer(&self->name_field);
    if (!field)
        return;
    if (gtk_widget_get_focus_child(field))
        gtk_widget_grab_focus(self->studio->canvas);
    /* It may be in the middle of an event of its own. */
    gtk_widget_set_visible(field, FALSE);
    gtk_widget_set_visible(self->words, TRUE);
    g_idle_add_once(remove_field, g_object_ref(field));
}

static void take_name(StudioLayerRow *self)
{
    if (!self->name_field)
        return;
    g_autofree char *name =
        g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name_field))));
    const ScuLayer *layer = studio_layer_list_layer(self->list, self->id);
    end_renaming(self);
    if (layer && *name && !g_str_equal(name, scu_layer_props(layer)->name))
        studio_run(self->studio, "{'op': 'layer.set', 'layer': %u, 'name': %s}", self->id, name);
}

static gboolean key_in_name(StudioLayerRow *self, guint key)
{
    if (key == GDK_KEY_Escape)
        end_renaming(self);
    return key == GDK_KEY_Escape;
}

void studio_layer_row_rename(StudioLayerRow *self)
{
    if (self->name_field)
        return;
    self->name_field =
        insert(self,
               g_object_new(GTK_TYPE_ENTRY, "text", gtk_label_get_text(GTK_LABEL(self->name)),
                            "width-chars", 1, "max-width-chars", 1, "hexpand", TRUE, "valign",
                            GTK_ALIGN_CENTER, NULL),
               self->words);
    studio_name(self->name_field, _("Name"));
    gtk_widget_set_visible(self->words, FALSE);
    GtkEventController *focus = gtk_event_controller_focus_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    studio_watch(self->name_field, "activate", take_name, self);
    studio_watch(focus, "leave", take_name, self);
    studio_watch(keys, "key-pressed", key_in_name, self);
    gtk_widget_add_controller(self->name_field, focus);
    gtk_widget_add_controller(self->name_field, keys);
    gtk_widget_grab_focus(self->name_field);
}

void studio_layer_row_show(GtkWidget *row, void *item)
{
    take_name(STUDIO_LAYER_ROW(row));
    STUDIO_LAYER_ROW(row)->id = STUDIO_LAYER_ITEM(item)->id;
    gtk_widget_set_margin_start(row, INDENT * MIN(STUDIO_LAYER_ITEM(item)->depth, DEEPEST_INDENT));
    refresh(STUDIO_LAYER_ROW(row));
}

/* --- Clicks --- */

static void clicked(StudioLayerRow *self, int count, double x, double y, GtkEventController *click)
{
    GtkWidget *under = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    GdkModifierType keys = gtk_event_controller_get_current_event_state(click);
    if (!under || self->name_field || gtk_widget_get_ancestor(under, GTK_TYPE_BUTTON))
        return;
    if (count == 2 && !(keys & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) && under != self->mask &&
        under != self->picture)
        studio_layer_row_rename(self);
    else
        studio_layer_list_click(self->list, self->id, under == self->mask, keys);
}

static void show_menu(StudioLayerRow *self, double x, double y)
{
    if (!studio_layer_is_chosen(self->studio, self->id))
        studio_layer_list_click(self->list, self->id, false, 0);
    /* The row may be reused while the menu is open. */
    GtkWidget *panel =
        gtk_widget_get_parent(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_SCROLLED_WINDOW));
    gtk_widget_translate_coordinates(GTK_WIDGET(self), panel, x, y, &x, &y);
    g_autoptr(GMenuModel) menu = studio_layer_menu();
    studio_pop_up_menu(panel, menu, x, y);
}

static void studio_layer_row_class_init(G_GNUC_UNUSED StudioLayerRowClass *class)
{
}

static void studio_layer_row_init(StudioLayerRow *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 6);
    gtk_widget_add_css_class(GTK_WIDGET(self), "layer-row");
    gtk_widget_add_css_class(GTK_WIDGET(self), "draggable");
    GtkGesture *click = gtk_gesture_click_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    studio_watch(click, "released", clicked, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    studio_on_menu_request(GTK_WIDGET(self), G_CALLBACK(show_menu));
}

GtkWidget *studio_layer_row_new(Studio *studio, StudioLayerList *list)
{
    StudioLayerRow *self = g_object_new(studio_layer_row_get_type(), NULL);
    self->studio = studio;
    self->list = list;
    self->picture =
        studio_add(self, studio_thumbnail_new(studio, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT));
    self->words = studio_add(self, studio_wide(studio_column(0)));
    gtk_widget_set_valign(self->words, GTK_ALIGN_CENTER);
    self->name = studio_add(self->words, studio_label("", NULL));
    self->details = studio_add(self->words, studio_label("", "quiet"));
    g_object_set(self->name, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                 "max-width-chars", 1, NULL);
    g_object_set(self->details, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    self->eye = studio_add(self, studio_icon_button("shown", _("Show or Hide")));
    studio_watch(self->eye, "clicked", toggle_visible, self);
    studio_watch(list, "refreshed", refresh, self);
    return GTK_WIDGET(self);
}
