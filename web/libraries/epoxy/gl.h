/* Stands in for libepoxy: a browser's GL is always WebGL 2, which is OpenGL ES 3.0. */
#pragma once

#include <GLES3/gl31.h>

#define epoxy_is_desktop_gl() 0
#define epoxy_gl_version() 30
