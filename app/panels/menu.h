/* A menu control's members, in a popover. */
#pragma once

#include "panels/panel.h"

GtkWidget *studio_menu_new(const char *name);
/* Pops up the menu of that name in a widget's panel, at a place in the widget. */
void studio_pop_up_controls(GtkWidget *widget, const char *name, double x, double y);
