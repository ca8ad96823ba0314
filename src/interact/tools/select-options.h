/* The controls that act on the selection there is: its edge, and those that are saved. They belong
 * to a tool whose struct begins with a ScuSelectOptions. */
#pragma once

#include "interact/core/tool.h"

typedef struct {
    ScuCanvasTool tool;
    double feather, grow, shrink, outline; /* 0 but while one is dragged */
    int saved;                             /* the place of the chosen one */
    ScuChoice *saved_names;
} ScuSelectOptions;

extern const ScuControl scu_selection_menu[];

/* Ends a drag of an edge's slider that is under way. False if there is none. */
bool scu_select_options_finish(ScuSelectOptions *self, bool keep);
void scu_select_options_clear(ScuSelectOptions *self);
