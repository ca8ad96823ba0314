/* The session's clipboard, joined to the system's by the front end. A copy stays in the session,
 * lossless; a PNG is made of it only when another program asks. */
#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_clipboard_actions[];

/* See scu_studio_encode_copy() and scu_studio_paste(). */
void scu_encode_copy(ScuEditor *editor, ScuBytesFunc done, void *data);
void scu_paste(ScuEditor *editor, GBytes *image);
