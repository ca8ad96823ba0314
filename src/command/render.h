#pragma once

#include <scumble/session.h>

/* Brings the session's full-resolution composite up to date with what its painting shows, a stroke
 * under way included. */
bool scu_session_render(ScuSession *session, ScuProgress *progress, GError **error);
