#include "gpu/context.h"

#include "base/error.h"
#include "gpu/program.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

enum { MOST_DEVICES = 16 };

/* A device's display is shared by the whole process, so it is never terminated. */
struct ScuGlContext {
    EGLDisplay display;
    EGLContext context;
};

void scu_gl_context_free(ScuGlContext *context)
{
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->context);
    eglReleaseThread();
    g_free(context);
}

static ScuGlContext *context_on(EGLDisplay display, bool es)
{
    static const EGLint gl_4_3[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
                                    EGL_NONE};
    static const EGLint es_3_1[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1,
                                    EGL_NONE};
    if (!eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
        return NULL;
    EGLContext made =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, es ? es_3_1 : gl_4_3);
    if (made == EGL_NO_CONTEXT)
        return NULL;
    g_autoptr(ScuGlContext) context = g_memdup2(&(ScuGlContext){display, made}, sizeof *context);
    return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, made) ? g_steal_pointer(&context)
                                                                         : NULL;
}

static ScuGlContext *context_on_device(EGLDeviceEXT device, ScuGlApi api, bool software)
{
    /* This saves loading a large driver only to turn it down. It is not enough, as Mesa also falls
     * back on software for a card that it has no driver for. */
    const char *extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    if (!software && extensions && strstr(extensions, "EGL_MESA_device_software"))
        return NULL;
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL))
        return NULL;
    g_autoptr(ScuGlContext) context = api == SCU_GL_ES ? NULL : context_on(display, false);
    if (!context && api != SCU_GL_DESKTOP)
        context = context_on(display, true);
    return context && (software || !scu_gl_is_software()) ? g_steal_pointer(&context) : NULL;
}

ScuGlContext *scu_gl_context_new(ScuGlApi api, bool software, GError **error)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        eglQueryDevicesEXT(MOST_DEVICES, devices, &count);
    for (int settling = false; settling <= software; settling++) {
        for (int i = 0; i < count; i++) {
            ScuGlContext *context = context_on_device(devices[i], api, settling);
            if (context)
                return context;
        }
    }
    scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                  "There is no graphics card with OpenGL 4.3 or OpenGL ES 3.1");
    return NULL;
}
