/* The painting that every script starts on. */
#pragma once

#include <scumble/session.h>

/* A ground, patches in mixed modes, the active layer in the middle, and a net of lines on top. */
ScuDocument *make_painting(int side);

/* A job for the engine, which gives the document a fresh history. */
bool open_copy(ScuSession *session, void *document, ScuProgress *progress, GError **error);
