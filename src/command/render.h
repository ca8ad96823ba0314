#pragma once

#include "formats/picture.h"

#include <scumble/session.h>

/* Brings the session's full-resolution composite up to date with what its painting shows, a stroke
 * under way included. */
bool scu_session_render(ScuSession *session, ScuProgress *progress, GError **error);

/* For one export with the GPU backend, and borrowed. If the CPU has to take over, it says so in
 * `notes`, which may be NULL. */
const ScuComposer *scu_session_gpu_composer(ScuSession *session, GPtrArray *notes);
