/* The widget of one of the studio's panels. It holds the latest description, and any widget within
 * it can follow that and send to the panel. */
#pragma once

#include "host/host.h"

G_DECLARE_FINAL_TYPE(StudioPanel, studio_panel, STUDIO, PANEL, AdwBin)

/* With no child yet. */
StudioPanel *studio_panel_new(StudioHost *host, const char *name, json_object *description);
void studio_panel_show(StudioPanel *self, json_object *description);

/* The rest take the panel, or any widget within it. */

typedef void (*StudioDescriptionFunc)(GtkWidget *widget, json_object *description);

/* Has the function given the description as the widget joins a window, and each new one. Call it
 * once, when the widget is made. */
void studio_panel_watch(GtkWidget *widget, StudioDescriptionFunc function);

/* Borrowed; NULL outside a panel. */
json_object *studio_panel_description(GtkWidget *widget);
StudioHost *studio_panel_host(GtkWidget *widget);
const char *studio_panel_name(GtkWidget *widget);
/* A control's description, by its name; NULL if there is none. */
json_object *studio_panel_control(GtkWidget *widget, const char *name);

/* These take the value, which may be NULL. The caller owns the reply. */
void studio_panel_send(GtkWidget *widget, const char *name, json_object *value);
json_object *studio_panel_ask(GtkWidget *widget, const char *name, json_object *value);
