#pragma once

#include "base/fields.h"

#include <scumble/guides.h>

#define SCU_DEFAULT_GUIDES                                                                         \
    {                                                                                              \
        .spacing = 64                                                                              \
    }

/* Every member of ScuGuides. */
extern const ScuField scu_guides_fields[];
