/* The gallery's grid of cards. It hides while there are none, and fills in the page's titles. */
#include "gallery/card.h"
#include "widgets/lists.h"

G_DECLARE_FINAL_TYPE(StudioCards, studio_cards, STUDIO, CARDS, AdwBin)

struct _StudioCards {
    AdwBin parent;
    GtkStringList *rows; /* their numbers */
};

G_DEFINE_FINAL_TYPE(StudioCards, studio_cards, ADW_TYPE_BIN)

static void show(GtkWidget *widget, json_object *description)
{
    GtkStringList *rows = STUDIO_CARDS(widget)->rows;
    guint count = scu_json_get_int(description, "count");
    guint before = g_list_model_get_n_items(G_LIST_MODEL(rows));
    if (count < before)
        gtk_string_list_splice(rows, count, before - count, NULL);
    for (guint row = before; row < count; row++)
        gtk_string_list_take(rows, g_strdup_printf("%u", row));
    gtk_widget_set_visible(widget, count > 0);
    GtkWidget *page = gtk_widget_get_parent(widget);
    g_object_set(studio_find_widget(page, "heading"), "label",
                 scu_json_get_text(description, "title"), NULL);
    g_object_set(studio_find_widget(page, "empty"), "title",
                 scu_json_get_text(description, "emptyTitle"), "description",
                 scu_json_get_text(description, "emptyHelp"), NULL);
}

static GtkWidget *make_card(void)
{
    return g_object_new(studio_card_get_type(), NULL);
}

static void show_card(GtkWidget *card, void *row)
{
    studio_card_set_row(STUDIO_CARD(card),
                        (int)g_ascii_strtoll(gtk_string_object_get_string(row), NULL, 10));
}

static void studio_cards_class_init(G_GNUC_UNUSED StudioCardsClass *class)
{
}

static void studio_cards_init(StudioCards *self)
{
    self->rows = gtk_string_list_new(NULL);
    GtkWidget *grid =
        gtk_grid_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->rows))),
                          studio_row_factory((StudioRows){make_card, show_card}));
    gtk_widget_add_css_class(grid, "bare");
    gtk_grid_view_set_max_columns(GTK_GRID_VIEW(grid), 8);
    adw_bin_set_child(ADW_BIN(self), studio_let_pen_scroll(g_object_new(
                                         GTK_TYPE_SCROLLED_WINDOW, "child", grid,
                                         "hscrollbar-policy", GTK_POLICY_NEVER, NULL)));
    studio_panel_watch(GTK_WIDGET(self), show);
}
