#include "shell/panels.h"

#include "tools/tool.h"
#include "widgets/controls.h"
#include "widgets/lists.h"
#include "widgets/shelf.h"

enum { WIDEST_OPTIONS = 920, ROOMY_HEIGHT = 860 };

typedef struct {
    Studio *studio;
    GtkWidget *places[STUDIO_PLACE_FREE + 1];
    GtkWidget *options_beside_dock, *options_under_dock;
    GHashTable *made; /* from StudioAction to GtkWidget */
} Panels;

static bool is_loose(Studio *studio, const StudioAction *action)
{
    return action->panel && action->place < STUDIO_PLACE_BOTTOM &&
           !(action->pinned && studio_settings_flag(studio->settings, action->pinned));
}

static bool close_loose(Studio *studio, const StudioAction *except)
{
    bool any = false;
    FOR_EACH_ACTION(action) {
        if (action != except && is_loose(studio, action) &&
            studio_action_is_on(studio, action->name)) {
            studio_show_panel(studio, action->name, false);
            any = true;
        }
    }
    return any;
}

bool studio_close_loose_panels(Studio *studio)
{
    return close_loose(studio, NULL);
}

static gboolean canvas_touched(Studio *studio)
{
    return studio_close_loose_panels(studio);
}

static void place_panel(Panels *self, const StudioAction *action, GtkWidget *panel)
{
    GtkWidget *place = self->places[action->place];
    if (action->place == STUDIO_PLACE_FREE)
        gtk_widget_set_vexpand(studio_add(place, panel), TRUE);
    else if (g_str_equal(action->name, "colors"))
        gtk_box_prepend(GTK_BOX(place), panel); /* above the layers, whose height varies */
    else
        studio_add(place, panel);
    g_hash_table_insert(self->made, (void *)action, panel);
}

/* GTK's own search goes by where widgets are, and these have yet to be laid out. */
static bool focus_first_control(GtkWidget *widget)
{
    bool found =
        (GTK_IS_BUTTON(widget) || GTK_IS_EDITABLE(widget)) && gtk_widget_grab_focus(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = focus_first_control(child);
    return found;
}

/* In a low window, the style sheet shrinks the colours to leave room for a list of layers. */
static void fit_dock(GtkWidget *widget)
{
    Panels *self = g_object_get_data(G_OBJECT(widget), "panels");
    Studio *studio = self->studio;
    studio_set_style(self->places[STUDIO_PLACE_DOCK], "cramped",
                     gtk_widget_get_height(studio->canvas) < ROOMY_HEIGHT &&
                         studio_action_is_on(studio, "colors") &&
                         studio_action_is_on(studio, "layers"));
}

static void state_changed(GtkWidget *widget, const char *name, GVariant *state)
{
    Panels *self = g_object_get_data(G_OBJECT(widget), "panels");
    const StudioAction *action = studio_action_find(name);
    if (!action->panel)
        return;
    bool shown = g_variant_get_boolean(state);
    if (shown && action->place < STUDIO_PLACE_BOTTOM)
        close_loose(self->studio, action);
    if (!g_hash_table_contains(self->made, action))
        place_panel(self, action, action->panel(self->studio));

    GtkWidget *panel = g_hash_table_lookup(self->made, action);
    GtkWidget *focus = gtk_window_get_focus(self->studio->window);
    if (!shown && focus && gtk_widget_is_ancestor(focus, panel))
        gtk_widget_grab_focus(self->studio->canvas);
    gtk_widget_set_visible(panel, shown);
    fit_dock(widget);
    /* A list that was opened by a key is worked by keys. */
    if (shown && action->place < STUDIO_PLACE_DOCK && studio_is_acting_on_key(self->studio))
        focus_first_control(panel);
}

/* Under the dock, a tool's options would shorten the list of layers: they go there only if they
 * must. */
static void tool_changed(GtkWidget *widget)
{
    Panels *self = g_object_get_data(G_OBJECT(widget), "panels");
    GtkWidget *focus = gtk_window_get_focus(self->studio->window);
    if (focus && gtk_widget_get_ancestor(focus, studio_tool_get_type()))
        gtk_widget_grab_focus(self->studio->canvas);
    if (!STUDIO_TOOL_GET_CLASS(self->studio->tool)->paints)
        studio_close_loose_panels(self->studio);
    studio_remove_children(self->options_beside_dock);
    studio_remove_children(self->options_under_dock);
    bool fits_beside = gtk_widget_get_width(widget) >= WIDEST_OPTIONS + STUDIO_DOCK_WIDTH;
    studio_add(fits_beside ? self->options_beside_dock : self->options_under_dock,
               GTK_WIDGET(self->studio->tool));
}

/* Pinned panels are there from the start. */
static void painting_opened(Studio *studio)
{
    FOR_EACH_ACTION(action) {
        if (action->panel)
            studio_show_panel(studio, action->name,
                              studio_document(studio) && action->pinned &&
                                  !is_loose(studio, action));
    }
}

static void free_panels(void *data)
{
    g_hash_table_unref(((Panels *)data)->made);
    g_free(data);
}

static GtkWidget *add_place(GtkWidget *parent, GtkAlign valign)
{
    GtkWidget *place = studio_add(parent, studio_shelf_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_widget_set_valign(place, valign);
    return place;
}

GtkWidget *studio_panels_new(Studio *studio)
{
    Panels *self = g_new0(Panels, 1);
    self->studio = studio;
    self->made = g_hash_table_new(NULL, NULL);

    GtkWidget *all = studio_shelf_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(all, "panels");
    g_object_set_data_full(G_OBJECT(all), "panels", self, free_panels);
    GtkWidget *columns = studio_add(all, studio_shelf_new(GTK_ORIENTATION_HORIZONTAL, 0));
    GtkWidget *over_canvas = studio_wide(add_place(columns, GTK_ALIGN_FILL));
    /* In a low window, two pinned panels must not push the tool's options out of it. */
    self->places[STUDIO_PLACE_DOCK] = studio_column(0);
    g_object_set(studio_add(columns, studio_scroller(self->places[STUDIO_PLACE_DOCK])), "valign",
                 GTK_ALIGN_START, "overlay-scrolling", TRUE, NULL);
    GtkWidget *row = studio_add(over_canvas, studio_shelf_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_set_vexpand(row, TRUE);
    self->places[STUDIO_PLACE_LEFT] = add_place(row, GTK_ALIGN_START);
    studio_wide(add_place(row, GTK_ALIGN_FILL));
    self->places[STUDIO_PLACE_RIGHT] = add_place(row, GTK_ALIGN_START);
    self->options_beside_dock = add_place(over_canvas, GTK_ALIGN_END);
    self->options_under_dock = add_place(all, GTK_ALIGN_END);
    self->places[STUDIO_PLACE_BOTTOM] = add_place(all, GTK_ALIGN_END);

    /* Free panels lie under the others, and are measured by none of them. */
    GtkWidget *layers = studio_shelf_new(GTK_ORIENTATION_VERTICAL, 0);
    self->places[STUDIO_PLACE_FREE] = add_place(layers, GTK_ALIGN_FILL);
    studio_add(layers, all);
    gtk_widget_set_layout_manager(layers, gtk_bin_layout_new());
    gtk_widget_set_vexpand(layers, TRUE);

    studio_watch(studio->actions, "action-state-changed", state_changed, all);
    studio_watch(studio->view, "changed", fit_dock, all);
    studio_watch(studio, "tool-changed", tool_changed, all);
    studio_watch(studio->engine, "opened", painting_opened, studio);
    g_signal_connect(studio, "touched", G_CALLBACK(canvas_touched), NULL);
    tool_changed(all);
    return layers;
}
