/* The dialogs that come before an export, or a change of the painting's size. */
#pragma once

#include "interact/core/panel.h"

#define SCU_FORM_CANCEL_BUTTON                                                                     \
    {                                                                                              \
        "cancel", SCU_CONTROL_BUTTON, N_("Cancel"), .role = SCU_ROLE_CANCEL,                       \
                                                    .changed = scu_panel_close                     \
    }

enum { SCU_MOST_DPI = 9600 };

extern const ScuPanelClass scu_export_form, scu_animation_form, scu_timelapse_form, scu_share_form;
extern const ScuPanelClass scu_resize_form, scu_book_form;

/* For SCU_EVENT_OPENED, since a form is about one painting. */
void scu_close_form(void *form, ScuEvent event);
/* Asks for an ICC file. The function's owner is the editor. */
void scu_ask_for_profile(ScuEditor *editor, const char *title, ScuAnswerFunc answer);
/* Opens the time-lapse's or the copy's form for a native file, and not the open painting. */
void scu_open_export_form_for(ScuEditor *editor, const ScuPanelClass *class, const char *path);
void scu_open_book_form(ScuEditor *editor, const char *folder);
/* A new, short name for the press that a painting is meant for. */
char *scu_press_title(const ScuDocument *document);
