/* Shaders and errors, in whichever GL or GLES context is current. */
#pragma once

#include <scumble/core.h>

#include <epoxy/gl.h>

/* The text of a shader follows that of formulas.h and step.h, in which a `real` is one float, or in
 * a compute shader `lanes` of them. A fragment shader gets one triangle that covers the viewport,
 * drawn from three vertices with no attributes. These give 0 on failure. */
GLuint scu_gl_fragment_program(const char *text, GError **error);
GLuint scu_gl_compute_program(const char *text, int lanes, GError **error);

/* False if GL has noted an error since the last check. */
bool scu_gl_check(GError **error);
bool scu_gl_is_software(void);
