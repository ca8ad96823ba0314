/* Small windows that ask for a few values. */
#pragma once

#include "core/studio.h"

/* A modal window with Cancel and one other button, which calls accept(window) and closes it. Rows
 * go in `*group`; without one, add to the window's content, which is a column. */
GtkWidget *studio_form_new(Studio *studio, const char *title, const char *button, GCallback accept,
                           AdwPreferencesGroup **group);
/* These add a row to a group, and give its control. The titles are as for studio_drop_down(). */
GtkWidget *studio_form_choice(AdwPreferencesGroup *group, const char *title,
                              const char *const *titles);
GtkWidget *studio_form_number(AdwPreferencesGroup *group, const char *title, double min, double max,
                              double value);
GtkWidget *studio_form_switch(AdwPreferencesGroup *group, const char *title, bool active);
GtkWidget *studio_form_row(AdwPreferencesGroup *group, const char *title, GtkWidget *control);
void studio_form_show_row(GtkWidget *control, bool shown);
