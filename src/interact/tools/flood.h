/* What the fill and the magic wand share: where they take their edges from, and a threshold that
 * is set by sliding sideways from the press. They share their preferences, but for `grow`, which
 * names the one that says how far to reach under lines. */
#pragma once

#include "interact/core/tool.h"

typedef struct {
    ScuPoint at, pressed;
    double threshold_at_press;
} ScuFlood;

/* False if the press is off the canvas. */
bool scu_flood_press(ScuFlood *flood, ScuEditor *editor, const ScuPointer *pointer);
/* False if the threshold is as it was. */
bool scu_flood_slide(const ScuFlood *flood, ScuEditor *editor, const ScuPointer *pointer);
/* Where edges come from, as a command's "reference". */
const char *scu_flood_reference(ScuEditor *editor);
/* Adds the preferences for edges to a command, and gives it back. */
json_object *scu_flood_add_edges(ScuEditor *editor, const char *grow, json_object *command);
/* The same, with the place. */
json_object *scu_flood_complete(const ScuFlood *flood, ScuEditor *editor, const char *grow,
                                json_object *command);

#define SCU_FLOOD_THRESHOLD                                                                        \
    {                                                                                              \
        "threshold", SCU_CONTROL_SLIDER, N_("Threshold"), .setting = "fill-threshold",             \
                                                          .unit = SCU_UNIT_PERCENT                 \
    }
#define SCU_FLOOD_EDGES(grow)                                                                      \
    {"gap",                                                                                        \
     SCU_CONTROL_SLIDER,                                                                           \
     N_("Close Gaps"),                                                                             \
     .setting = "fill-gap",                                                                        \
     .unit = SCU_UNIT_WHOLE_PIXELS,                                                                \
     .scale = SCU_SCALE_CUBIC},                                                                    \
        {"reach", SCU_CONTROL_SLIDER, N_("Reach Under Lines"), .setting = (grow),                  \
         .unit = SCU_UNIT_WHOLE_PIXELS},                                                           \
        {"all-layers", SCU_CONTROL_TOGGLE, N_("Edges from All Layers"),                            \
         .setting = "fill-all-layers"},                                                            \
    {                                                                                              \
        "everywhere", SCU_CONTROL_TOGGLE, N_("That Colour Everywhere"),                            \
            .setting = "fill-everywhere"                                                           \
    }
