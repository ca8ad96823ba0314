/* List views whose rows are made by one function and filled in by another. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *(*make)(void);
    void (*show)(GtkWidget *row, void *item);
} StudioRows;

GtkListItemFactory *studio_row_factory(StudioRows rows);
/* Takes the model. Rows see to their own clicks and to what is chosen. */
GtkWidget *studio_list_view(void *model, StudioRows rows);
/* Scrolls a list view until that row shows. */
void studio_scroll_to(GtkWidget *list, guint position);
/* GTK lets only a finger drag a scrolled window up and down. Gives it back. */
GtkWidget *studio_let_pen_scroll(GtkWidget *scroller);
/* Calls function(widget, x, y) on a click with the other button, or a long press. */
void studio_on_menu_request(GtkWidget *widget, GCallback function);
