/* A row of buttons of which one is down. It emits "changed" when the painter picks another. */
#pragma once

#include "core/studio.h"

G_DECLARE_FINAL_TYPE(StudioChoice, studio_choice, STUDIO, CHOICE, GtkBox)

/* A list ends with an option that has no title. */
typedef struct {
    const char *title; /* marked with N_() */
    const char *icon;  /* shown instead of the title, if there is one */
    const char *value; /* for the caller: as a rule, a command's word for it */
} StudioOption;

/* The options must be static. */
GtkWidget *studio_choice_new(const StudioOption *options, int chosen);
int studio_choice_index(GtkWidget *choice);
const char *studio_choice_value(GtkWidget *choice);
/* Emits nothing. */
void studio_choice_set_index(GtkWidget *choice, int index);
/* Starts as it was last left under that key, and keeps itself there. */
void studio_choice_remember(GtkWidget *choice, Studio *studio, const char *key);
