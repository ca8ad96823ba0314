#pragma once

#include <scumble/display.h>

/* The fragment shader, for scu_gl_fragment_program(). */
extern const char scu_screen_shader[];

/* Without `shading`, the CPU draws and GL only shows the result. */
ScuGlScreen *scu_gl_screen_new_full(bool shading, GError **error);
