/* Blend modes as the painter sees them. */
#pragma once

#include "interact/core/editor.h"

const char *scu_blend_title(ScuBlend blend);
/* A new list of columns, each a list of the modes that the chosen layers can take. */
json_object *scu_blend_modes_describe(ScuEditor *editor);
