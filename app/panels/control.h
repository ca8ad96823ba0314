/* The widget for one of a panel's controls, which it follows by itself. Its GtkWidget:name is the
 * control's; with none, it shows the panel's whole table. Its "look" is one of:
 *
 *     bar     compact, and side by side with others: an icon if it has one
 *     row     its title at the left, as in a form
 *     menu    a row of a menu
 *     footer  as a bar, but only those buttons of a table that end a dialog
 */
#pragma once

#include "panels/panel.h"

G_DECLARE_FINAL_TYPE(StudioControl, studio_control, STUDIO, CONTROL, GtkBox)

GtkWidget *studio_control_new(const char *name, const char *look);

/* --- For the kinds of control --- */

typedef enum { STUDIO_BAR, STUDIO_ROW, STUDIO_MENU, STUDIO_FOOTER } StudioLook;

typedef struct {
    const char *type;
    GtkWidget *(*make)(StudioControl *control, StudioLook look);
    void (*show)(GtkWidget *widget, StudioLook look, json_object *description);
    bool has_title; /* it shows its own, even in a row */
} StudioControlKind;

/* From the control, or any widget of its own. It takes the value, and sends nothing while the
 * widget is only being brought up to date. */
void studio_control_send(GtkWidget *widget, json_object *value);
json_object *studio_control_description(GtkWidget *widget);

extern const StudioControlKind studio_button_kind, studio_toggle_kind, studio_swatch_kind,
    studio_menu_kind, studio_choice_kind, studio_drop_down_kind, studio_slider_kind,
    studio_number_kind, studio_text_kind, studio_font_kind, studio_label_kind, studio_progress_kind,
    studio_separator_kind, studio_curve_kind, studio_picture_kind;
