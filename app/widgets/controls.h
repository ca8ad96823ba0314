/* The plain controls that panels and options bars are made of. Each has a tooltip or a label, and
 * an accessible name; none takes the focus from the canvas when it is clicked. An icon's name is
 * the NAME of icons/studio-NAME-symbolic.svg. */
#pragma once

#include "core/actions.h"

GtkWidget *studio_row(int spacing);
GtkWidget *studio_column(int spacing);
/* Appends to a box, and gives the child back. */
GtkWidget *studio_add(void *box, GtkWidget *child);
void studio_remove_children(GtkWidget *box);
/* Gives the widget back, set to take spare width. */
GtkWidget *studio_wide(GtkWidget *widget);
/* Scrolls up and down only when the window is too low for the child. */
GtkWidget *studio_scroller(GtkWidget *child);

/* Sets the tooltip and the accessible name. */
void studio_name(GtkWidget *widget, const char *name);
/* Aligned to the start; the style class may be NULL. */
GtkWidget *studio_label(const char *text, const char *style);
GtkWidget *studio_icon(const char *icon);
void studio_set_icon(GtkWidget *image_or_button, const char *icon);

GtkWidget *studio_icon_button(const char *icon, const char *name);
GtkWidget *studio_icon_toggle(const char *icon, const char *name);
GtkWidget *studio_text_button(const char *label);
GtkWidget *studio_text_toggle(const char *label);
GtkWidget *studio_menu_button(const char *icon, const char *name, GMenuModel *menu);
/* A button that opens a popover with that child. */
GtkWidget *studio_popover_button(const char *icon, const char *name, GtkWidget *child);
/* The titles are marked with N_(), and ended by NULL. */
GtkWidget *studio_drop_down(const char *name, const char *const *titles);
/* Appends a label and a switch to a box, and gives the switch. */
GtkWidget *studio_add_switch(void *box, const char *label, bool active);
/* Has a switch or a toggle show and set a preference. Gives it back. */
GtkWidget *studio_bind_switch(Studio *studio, const char *setting, GtkWidget *toggle);

/* The action's icon, with its title and keys as the tooltip. */
GtkWidget *studio_action_button(Studio *studio, const char *name);
/* A new menu of the actions in a list ended by NULL, in which "" starts a section. */
GMenuModel *studio_action_menu(const char *const *names);

/* For the actions of one widget. A list ends with an item that has no action. */
typedef struct {
    const char *action;
    const char *title; /* marked with N_() */
} StudioMenuItem;

GMenuModel *studio_item_menu(const StudioMenuItem *items);
void studio_install_items(void *widget_class, const StudioMenuItem *items,
                          GtkWidgetActionActivateFunc activate);
/* Shows a menu at a place in a widget. */
void studio_pop_up_menu(GtkWidget *widget, GMenuModel *menu, double x, double y);

/* Makes a box a panel, and gives its header, which holds the title, for buttons to be added to. */
GtkWidget *studio_make_panel(void *box, const char *title);
GtkWidget *studio_pin_button(Studio *studio, const char *setting);
