/* What the fill and the magic wand share: where they take their edges from, and a threshold that
 * is set by sliding sideways from the press. They share their preferences, but for `grow`, which
 * names the one that says how far to reach under lines. */
#pragma once

#include "tools/tool.h"

typedef struct {
    ScuPoint at, pressed;
    double threshold_at_press;
} StudioFlood;

/* False if the press is off the canvas. */
bool studio_flood_press(StudioFlood *flood, Studio *studio, const StudioPointer *pointer);
void studio_flood_slide(const StudioFlood *flood, Studio *studio, const StudioPointer *pointer);
/* Adds the place and the preferences to a command, and gives it back. */
json_object *studio_flood_complete(const StudioFlood *flood, Studio *studio, const char *grow,
                                   json_object *command);

/* A row with the threshold, and a button for the rest. */
GtkWidget *studio_flood_options_new(Studio *studio, const char *grow);
