#include "gpu/card.h"

#include "base/error.h"
#include "gpu/program.h"

/* The kernel's five are numbered as it binds them. */
enum {
    STEPS,
    OPS,
    TASKS,
    RESULTS,
    NUMBERS,
    HALVES,
    READBACK,
    DRAWINGS,
    SOURCES,
    UPLOAD,
    BUFFER_COUNT = UPLOAD + 2
};

struct ScuCard {
    ScuGlContext *context;
    GLuint shaders[SCU_SHADER_COUNT];
    GLuint atlas;
    GLuint buffers[BUFFER_COUNT];
    size_t sizes[BUFFER_COUNT];
    GLuint timer; /* 0 on GLES, which has none */
    bool reading;
};

ScuCard *scu_card_new(ScuGlApi api, bool software, GError **error)
{
    ScuGlContext *context = scu_gl_context_new(api, software, error);
    if (!context)
        return NULL;
    ScuCard *card = g_new0(ScuCard, 1);
    card->context = context;
    glGenBuffers(BUFFER_COUNT, card->buffers);
    if (epoxy_is_desktop_gl())
        glGenQueries(1, &card->timer);
    return card;
}

/* Its objects go with its context. */
void scu_card_free(ScuCard *card)
{
    glFinish();
    scu_gl_context_free(card->context);
    g_free(card);
}

bool scu_card_build_shaders(ScuCard *card, unsigned shaders, GError **error)
{
    for (ScuShader shader = 0; shader < SCU_SHADER_COUNT; shader++) {
        if (shaders >> shader & 1 && !card->shaders[shader]) {
            card->shaders[shader] = scu_shader_build(shader, error);
            if (!card->shaders[shader])
                return false;
        }
    }
    return true;
}

size_t scu_card_spare_memory(void)
{
    /* A GPU that does not say most likely shares the machine's memory. */
    GLint free_kilobytes = 1 << 20;
    if (epoxy_has_gl_extension("GL_NVX_gpu_memory_info"))
        glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, &free_kilobytes);
    GLint pages;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &pages);
    return MIN((size_t)free_kilobytes * 1024 / 2,
               (sizeof(ScuPixels) << 2 * SCU_PAGE_SHIFT) * pages);
}

bool scu_card_resize_atlas(ScuCard *card, size_t slots, GError **error)
{
    const int side = SCU_TILE_SIDE << SCU_PAGE_SHIFT;
    size_t pages = ((slots - 1) >> 2 * SCU_PAGE_SHIFT) + 1;
    glDeleteTextures(1, &card->atlas);
    glGenTextures(1, &card->atlas);
    glBindTexture(GL_TEXTURE_2D_ARRAY, card->atlas);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA16UI, side, side, (GLsizei)pages);
    glBindImageTexture(0, card->atlas, 0, GL_TRUE, 0, GL_WRITE_ONLY, GL_RGBA16UI);
    return scu_gl_check(error);
}

/* Binds a buffer to a target, and sees that it is large enough. */
static void reserve(ScuCard *card, int buffer, GLenum target, size_t size, GLenum usage)
{
    glBindBuffer(target, card->buffers[buffer]);
    if (card->sizes[buffer] < size) {
        glBufferData(target, (GLsizeiptr)size, NULL, usage);
        card->sizes[buffer] = size;
    }
}

static void bind(const ScuCard *card, int binding, int buffer)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, card->buffers[buffer]);
}

static void bind_list(const ScuCard *card, int binding, int buffer, ScuGpuList list,
                      size_t item_size)
{
    bind(card, binding, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)(MAX(list.count, 1) * item_size),
                 list.count ? list.items : NULL, GL_STREAM_DRAW);
}

static void *map(GLenum target, size_t size, GLbitfield access, GError **error)
{
    void *mapped = glMapBufferRange(target, 0, (GLsizeiptr)size, access);
    return scu_gl_check(error) ? mapped : NULL;
}

/* Mapping waits for the last transfer to end. That is quicker than having the driver find new
 * memory.
 */
ScuUpload *scu_card_map_upload(ScuCard *card, int which, GError **error)
{
    reserve(card, UPLOAD + which, GL_COPY_WRITE_BUFFER, sizeof(ScuUpload), GL_STREAM_DRAW);
    return map(GL_COPY_WRITE_BUFFER, sizeof(ScuUpload),
               GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT, error);
}

bool scu_card_send_upload(ScuCard *card, int which, size_t tiles, GError **error)
{
    bind(card, 0, UPLOAD + which);
    glFlushMappedBufferRange(GL_SHADER_STORAGE_BUFFER, 0,
                             (GLsizeiptr)(offsetof(ScuUpload, tiles) + tiles * sizeof(ScuPixels)));
    if (!glUnmapBuffer(GL_SHADER_STORAGE_BUFFER))
        return scu_fail(error, SCU_ERROR_IO, "The graphics card lost what it was sent");
    glUseProgram(card->shaders[SCU_SHADER_SCATTER]);
    glDispatchCompute(1, SCU_TILE_SIDE / SCU_SCATTER_ROWS, tiles);
    glFlush();
    return scu_gl_check(error);
}

static void draw_floating(const ScuCard *card, const ScuDispatch *dispatch)
{
    bind_list(card, 0, DRAWINGS, dispatch->drawings, sizeof(ScuGpuDrawing));
    bind_list(card, 1, SOURCES, dispatch->sources, sizeof(int));
    glUseProgram(card->shaders[SCU_SHADER_FLOAT]);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    glDispatchCompute(1, SCU_TILE_SIDE / SCU_FLOAT_ROWS, dispatch->drawings.count);
}

static void run_kernel(ScuCard *card, const ScuDispatch *dispatch)
{
    bind_list(card, STEPS, STEPS, dispatch->steps, sizeof(ScuGpuStep));
    bind_list(card, OPS, OPS, dispatch->ops, sizeof(ScuGpuOp));
    bind_list(card, TASKS, TASKS, dispatch->tasks, sizeof(ScuGpuTask));
    if (dispatch->kernel >= SCU_SHADER_ADJUSTING_KERNEL_2)
        bind_list(card, NUMBERS, NUMBERS, dispatch->numbers, sizeof(float));
    reserve(card, RESULTS, GL_SHADER_STORAGE_BUFFER,
            dispatch->tasks.count * scu_gpu_result_size(MIN(dispatch->level, 0)), GL_DYNAMIC_COPY);
    bind(card, RESULTS, RESULTS);

    ScuColor color = dispatch->background;
    glUseProgram(card->shaders[dispatch->kernel]);
    glUniform4f(0, (float)(color.r * color.a), (float)(color.g * color.a),
                (float)(color.b * color.a), (float)color.a);
    glUniform1i(1, dispatch->level == SCU_GPU_EXACT);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    if (card->timer)
        glBeginQuery(GL_TIME_ELAPSED, card->timer);
    glDispatchCompute(1, SCU_TILE_SIDE / SCU_COMPOSE_ROWS, dispatch->tasks.count);
    if (card->timer)
        glEndQuery(GL_TIME_ELAPSED);
}

/* Gives the buffer that the last halves are in. */
static int run_halving(ScuCard *card, const ScuDispatch *dispatch)
{
    int from = RESULTS;
    for (int level = 1; level <= dispatch->level; level++) {
        int to = from == RESULTS ? HALVES : RESULTS;
        int side = SCU_TILE_SIDE >> level;
        reserve(card, to, GL_SHADER_STORAGE_BUFFER,
                dispatch->tasks.count * scu_gpu_result_size(level), GL_DYNAMIC_COPY);
        bind(card, 0, from);
        bind(card, 1, to);
        glUseProgram(card->shaders[SCU_SHADER_HALVE]);
        glUniform1i(0, side);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        glDispatchCompute((side * side - 1) / SCU_HALVE_PIXELS + 1, dispatch->tasks.count, 1);
        from = to;
    }
    return from;
}

const void *scu_card_compose(ScuCard *card, const ScuDispatch *dispatch, uint64_t *nanoseconds,
                             GError **error)
{
    if (card->reading)
        glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    if (dispatch->drawings.count > 0)
        draw_floating(card, dispatch);
    run_kernel(card, dispatch);
    int results = run_halving(card, dispatch);

    /* Mapping the results themselves would have the driver move them out of the card's memory. */
    size_t size = dispatch->tasks.count * scu_gpu_result_size(dispatch->level);
    reserve(card, READBACK, GL_PIXEL_PACK_BUFFER, size, GL_STREAM_READ);
    glBindBuffer(GL_COPY_READ_BUFFER, card->buffers[results]);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_PIXEL_PACK_BUFFER, 0, 0, (GLsizeiptr)size);
    const void *mapped = map(GL_PIXEL_PACK_BUFFER, size, GL_MAP_READ_BIT, error);
    card->reading = mapped;

    GLuint elapsed = 0;
    if (mapped && card->timer)
        glGetQueryObjectuiv(card->timer, GL_QUERY_RESULT, &elapsed);
    *nanoseconds += elapsed;
    return mapped;
}
