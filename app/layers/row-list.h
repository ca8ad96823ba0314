/* A scrolling list of rows of one size, for a panel that describes a "list" and answers "rows". It
 * has widgets only for the rows in sight, where GtkListView would keep two hundred up to date. */
#pragma once

#include "panels/panel.h"

G_DECLARE_DERIVABLE_TYPE(StudioRowList, studio_row_list, STUDIO, ROW_LIST, GtkWidget)

struct _StudioRowListClass {
    GtkWidgetClass parent;
    GtkOrientation orientation;
    GtkWidget *(*make_row)(void);
    /* Called when its description differs, which may be because it now stands for another item. */
    void (*show_row)(GtkWidget *row, json_object *description, bool is_another);
};

/* A distance from the widget's edge, as a number of rows from the start of the list. */
double studio_row_list_place(StudioRowList *self, double distance);
/* Of the item at such a distance, or 0. */
int studio_row_list_id_at(StudioRowList *self, double distance);
