#pragma once

/* The fragment shader, for scu_gl_fragment_program(). */
extern const char scu_screen_shader[];
