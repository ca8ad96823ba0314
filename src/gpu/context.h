/* A GL 4.3 or GLES 3.1 context with no window, through EGL. It is current on the thread that makes
 * it, until that thread frees it. */
#pragma once

#include <scumble/core.h>

typedef enum { SCU_GL_EITHER, SCU_GL_DESKTOP, SCU_GL_ES } ScuGlApi;

typedef struct ScuGlContext ScuGlContext;

/* Takes the first real GPU, and failing that a software one if `software` allows. */
ScuGlContext *scu_gl_context_new(ScuGlApi api, bool software, GError **error);
void scu_gl_context_free(ScuGlContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuGlContext, scu_gl_context_free)
