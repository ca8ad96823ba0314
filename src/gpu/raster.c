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
    bool is_checked; /* since it was last resized */
};

static GLuint program_of(const char *shader, const char *const *samplers, GError **error)
{
    GLuint program = scu_gl_fragment_program(shader, error);
    if (!program)
        return 0;
    glUseProgram(program);
    for (int i = 0; i < MOST_TEXTURES && samplers[i]; i++)
        glUniform1i(glGetUniformLocation(program, samplers[i]), i);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Uniforms"), 0);
    return program;
}

ScuRaster *scu_raster_new(const char *shader, const char *const *samplers, GError **error)
{
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 33 : 30)) {
        scu_set_error(error, SCU_ERROR_UNSUPPORTED, "Drawing needs OpenGL 3.3 or OpenGL ES 3.0");
        return NULL;
    }
    GLuint program = shader ? program_of(shader, samplers, error) : 0;
    if (shader && !program)
        return NULL;
    ScuRaster *raster = g_new0(ScuRaster, 1);
    raster->program = program;
    glGenVertexArrays(1, &raster->vertices);
    glGenBuffers(1, &raster->uniforms);
    glGenTextures(MOST_TEXTURES, raster->textures);
    glGenFramebuffers(1, &raster->framebuffer);
    glGenTextures(1, &raster->picture);
    return raster;
}

void scu_raster_free(ScuRaster *raster)
{
    glDeleteTextures(1, &raster->picture);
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

/* Binds the picture, at that size, and gives the framebuffer that was bound. */
static GLint open_picture(ScuRaster *raster, int width, int height)
{
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, raster->framebuffer);
    glBindTexture(GL_TEXTURE_2D, raster->picture);
    if (width != raster->width || height != raster->height) {
        raster->width = width;
        raster->height = height;
        raster->is_checked = false;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, raster->picture,
                               0);
    }
    return target;
}

static bool copy_picture(ScuRaster *raster, GLint target, GError **error)
{
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(0, 0, raster->width, raster->height, 0, 0, raster->width, raster->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
    /* In a browser, asking waits for the GPU's process, and only a new size can fail. */
    raster->is_checked = raster->is_checked || scu_gl_check(error);
    return raster->is_checked;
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
    GLint target = open_picture(raster, width, height);
    if (!scu_rect_is_empty(changed))
        shade(raster, uniforms, size, changed);
    return copy_picture(raster, target, error);
}

bool scu_raster_show(ScuRaster *raster, const uint32_t *pixels, int width, int height,
                     ScuRect changed, GError **error)
{
    if (width <= 0 || height <= 0)
        return true;
    GLint target = open_picture(raster, width, height);
    /* GL's rows go upwards, and GLES takes only red first. */
    g_autofree uint32_t *row = g_new(uint32_t, width);
    for (int y = changed.y; y < scu_rect_bottom(changed); y++) {
        const uint32_t *from = pixels + (size_t)y * width + changed.x;
        for (int x = 0; x < changed.width; x++)
            row[x] = GUINT32_FROM_BE(from[x] << 8 | from[x] >> 24);
        glTexSubImage2D(GL_TEXTURE_2D, 0, changed.x, height - 1 - y, changed.width, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, row);
    }
    return copy_picture(raster, target, error);
}
