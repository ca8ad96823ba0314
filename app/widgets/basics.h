/* Small things that every part of the app uses. */
#pragma once

#include <adwaita.h>
#include <glib/gi18n.h>
#include <scumble/json.h>

/* Calls function(object, the signal's arguments...) on a signal, for as long as the object lives.
 */
#define studio_watch(source, signal, function, object)                                             \
    g_signal_connect_object(source, signal, G_CALLBACK(function), object, G_CONNECT_SWAPPED)

/* Appends to a box, and gives the child back. */
GtkWidget *studio_add(void *box, GtkWidget *child);
void studio_remove_children(GtkWidget *box);
/* Left-aligned. The style is a CSS class, or NULL. */
GtkWidget *studio_label(const char *text, const char *style);
/* NAME, for icons/studio-NAME-symbolic.svg; NULL or empty for none. */
void studio_set_icon(GtkWidget *image, const char *icon);
void studio_set_style(GtkWidget *widget, const char *style, gboolean on);
/* Its name for a screen reader. */
void studio_name(GtkWidget *widget, const char *name);
/* The first with that GtkWidget:name among a widget and all under it, or NULL. */
GtkWidget *studio_find_widget(GtkWidget *root, const char *name);
/* Gives the focus to the first field to type in or, failing that, the first button. */
void studio_focus_first(GtkWidget *root);
bool studio_is_for_typing(GtkWidget *widget);

GdkRGBA studio_rgba(ScuColor color);

/* Has the widget's own drags and keys call functions that take it first. `end` may be NULL. */
void studio_on_drag(GtkWidget *widget, GCallback begin, GCallback update, GCallback end);
void studio_on_key(GtkWidget *widget, GCallback pressed);
/* A widget class's `contains`, for one whose empty parts leave the pointer to what lies under it.
 */
gboolean studio_contains_nothing(GtkWidget *widget, double x, double y);
