/* The Colours panel's page for mixing: a pad on which to put out paint, work it together and take
 * up the result. Its paint is kept among the painter's data. */
#pragma once

#include "interact/core/actions.h"

#include <scumble/formats.h>

/* The Colours panel's controls for it, and its `pad_made`. */
extern const ScuChoice scu_mixer_uses[]; /* kept as the setting "mixer-use" */
extern const ScuControl scu_mixer_controls[];
void scu_mixer_take_pad(void *colors);

/* A new palette of the usual paints, in the kit's profile. */
ScuPalette *scu_mixer_tubes(ScuEditor *editor);
