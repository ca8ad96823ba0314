#include "gpu/raster.h"

#include "base/error.h"
#include "base/geometry.h"
#include "gpu/program.h"

enum { MOST_TEXTURES = 4 };

struct ScuRaster {
    GLuint program, vertices, uniforms;
    GLuint textures[MOST_TEXTURES];
    /* A toolkit's framebuffer does not keep its pixels from one frame to the next. This does. */
    GLuint framebuffer, picture;
    int width, height;
};

ScuRaster *scu_raster_new(const char *shader, const char *const *samplers, GError **error)
{
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 33 : 30)) {
        g_set_error(error, SCU_ERROR, SCU_ERROR_UNSUPPORTED,
                    "Drawing needs OpenGL 3.3 or OpenGL ES 3.0");
        return NULL;
    }
    GLuint program = scu_gl_fragment_program(shader, error);
    if (!program)
        return NULL;
    ScuRaster *raster = g_new0(ScuRaster, 1);
    raster->program = program;
    glUseProgram(program);
    for (int i = 0; i < MOST_TEXTURES && samplers[i]; i++)
        glUniform1i(glGetUniformLocation(program, samplers[i]), i);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Uniforms"), 0);
    glGenVertexArrays(1, &raster->vertices);
    glGenBuffers(1, &raster->uniforms);
    glGenTextures(MOST_TEXTURES, raster->textures);
    glGenFramebuffers(1, &raster->framebuffer);
    glGenRenderbuffers(1, &raster->picture);
    return raster;
}

void scu_raster_free(ScuRaster *raster)
{
    glDeleteRenderbuffers(1, &raster->picture);
    glDeleteFramebuffers(1, &raster->framebuffer);
    glDeleteTextures(MOST_TEXTURES, raster->textures);
    glDeleteBuffers(1, &raster->uniforms);
    glDeleteVertexArrays(1, &raster->vertices);
    glDeleteProgram(raster->program);
    g_free(raster);
}

static void bind_texture(const ScuRaster *raster, int which)
{
    glActiveTexture(GL_TEXTURE0 + which);
    glBindTexture(GL_TEXTURE_2D, raster->textures[which]);
}

static GLenum format_of(int channels)
{
    return channels == 1 ? GL_RED : GL_RGBA;
}

bool scu_raster_resize_texture(ScuRaster *raster, int which, int width, int height, int channels,
                               GError **error)
{
    GLint longest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (MAX(width, height) > longest)
        return scu_fail(error, SCU_ERROR_LIMIT, "The window is too large for the graphics card");
    bind_texture(raster, which);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, channels == 1 ? GL_R8 : GL_RGBA8, width, height, 0,
                 format_of(channels), GL_UNSIGNED_BYTE, NULL);
    return scu_gl_check(error);
}

void scu_raster_upload(ScuRaster *raster, int which, ScuRect part, int channels, const void *pixels)
{
    bind_texture(raster, which);
    glTexSubImage2D(GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, format_of(channels),
                    GL_UNSIGNED_BYTE, pixels);
}

static void resize_picture(ScuRaster *raster, int width, int height)
{
    raster->width = width;
    raster->height = height;
    glBindRenderbuffer(GL_RENDERBUFFER, raster->picture);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              raster->picture);
}

static void shade(const ScuRaster *raster, const void *uniforms, size_t size, ScuRect part)
{
    for (int which = MOST_TEXTURES - 1; which >= 0; which--)
        bind_texture(raster, which);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, raster->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, uniforms, GL_STREAM_DRAW);
    glUseProgram(raster->program);
    glBindVertexArray(raster->vertices);
    glViewport(0, 0, raster->width, raster->height);
    glDisable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    glScissor(part.x, raster->height - scu_rect_bottom(part), part.width, part.height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

bool scu_raster_draw(ScuRaster *raster, const void *uniforms, size_t size, int width, int height,
                     ScuRect changed, GError **error)
{
    if (width <= 0 || height <= 0)
        return true;
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, raster->framebuffer);
    if (width != raster->width || height != raster->height)
        resize_picture(raster, width, height);
    if (!scu_rect_is_empty(changed))
        shade(raster, uniforms, size, changed);

    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
    return scu_gl_check(error);
}
