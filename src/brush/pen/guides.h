#pragma once

#include <scumble/guides.h>

/* Of the ways that the guides run through a place, the one most like a heading, as a unit vector.
 * Zero if there are none. */
ScuPoint scu_guides_direction(const ScuGuides *guides, ScuPoint place, ScuPoint heading);

static inline bool scu_guides_are_perspective(const ScuGuides *guides)
{
    return guides->kind >= SCU_GUIDES_ONE_POINT && guides->kind <= SCU_GUIDES_THREE_POINT;
}
