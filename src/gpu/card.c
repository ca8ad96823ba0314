#include "gpu/card.h"

#include "base/error.h"
#include "gpu/program.h"

#include <string.h>

/* The kernel's five are numbered as it binds them. */
enum { STEPS, OPS, TASKS, RESULTS, NUMBERS, HALVES, DRAWINGS, SOURCES, BUFFER_COUNT };

/* A buffer in the machine's memory, which a shader reads or writes across the bus. It stays mapped,
 * since mapping would wait for all that the card has been given. */
typedef struct {
    GLuint buffer;
    void *bytes;
    GLsync fence; /* after its last use */
} SharedBuffer;

struct ScuCard {
    ScuGlContext *context;
    GLuint shaders[SCU_SHADER_COUNT];
    GLuint atlas;
    GLuint buffers[BUFFER_COUNT];
    size_t sizes[BUFFER_COUNT];
    SharedBuffer uploads[SCU_UPLOADS], results[SCU_RESULT_SETS];
    GLuint timers[SCU_RESULT_SETS]; /* 0 on GLES, which has none */
};

static void share(SharedBuffer *shared, size_t size)
{
    const GLbitfield access =
        GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glGenBuffers(1, &shared->buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, shared->buffer);
    glBufferStorage(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL,
                    access | GL_CLIENT_STORAGE_BIT);
    shared->bytes = glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, access);
    /* So that the first frame does not wait for its pages. */
    if (shared->bytes)
        memset(shared->bytes, 0, size);
}

static void end_use(SharedBuffer *shared)
{
    glDeleteSync(shared->fence);
    shared->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

static void *await(const SharedBuffer *shared, GError **error)
{
    if (shared->fence)
        glClientWaitSync(shared->fence, 0, GL_TIMEOUT_IGNORED);
    return scu_gl_check(error) ? shared->bytes : NULL;
}

static bool share_buffers(ScuCard *card, GError **error)
{
    if (!epoxy_has_gl_extension("GL_ARB_buffer_storage") &&
        !epoxy_has_gl_extension("GL_EXT_buffer_storage"))
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "The graphics driver cannot keep a buffer mapped");
    for (int i = 0; i < SCU_UPLOADS; i++)
        share(&card->uploads[i], sizeof(ScuUpload));
    for (int i = 0; i < SCU_RESULT_SETS; i++)
        share(&card->results[i], SCU_MOST_RESULT_BYTES);
    return scu_gl_check(error);
}

ScuCard *scu_card_new(ScuGlApi api, bool software, GError **error)
{
    ScuGlContext *context = scu_gl_context_new(api, software, error);
    if (!context)
        return NULL;
    ScuCard *card = g_new0(ScuCard, 1);
    card->context = context;
    glGenBuffers(BUFFER_COUNT, card->buffers);
    if (epoxy_is_desktop_gl())
        glGenQueries(SCU_RESULT_SETS, card->timers);
    if (!share_buffers(card, error))
        g_clear_pointer(&card, scu_card_free);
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
    /* A driver finds the memory, and readies a shader, only at their first use. */
    ScuUpload *upload = scu_card_await_upload(card, 0, error);
    if (!upload)
        return false;
    upload->slots[0] = 0;
    return scu_card_send_upload(card, 0, 1, error) && scu_card_await_upload(card, 0, error);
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

ScuUpload *scu_card_await_upload(ScuCard *card, int which, GError **error)
{
    return await(&card->uploads[which], error);
}

bool scu_card_send_upload(ScuCard *card, int which, size_t tiles, GError **error)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, card->uploads[which].buffer);
    glUseProgram(card->shaders[SCU_SHADER_SCATTER]);
    glDispatchCompute(1, SCU_TILE_SIDE / SCU_SCATTER_ROWS, tiles);
    end_use(&card->uploads[which]);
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

/* The last pass writes straight into the machine's memory, so the transfer overlaps its work. */
static void bind_output(ScuCard *card, int binding, int which, const ScuDispatch *dispatch,
                        int level)
{
    if (level == dispatch->level) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, card->results[which].buffer);
        return;
    }
    int buffer = level % 2 ? HALVES : RESULTS;
    size_t size = dispatch->tasks.count * scu_gpu_result_size(level);
    bind(card, binding, buffer);
    if (card->sizes[buffer] < size) {
        glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
        card->sizes[buffer] = size;
    }
}

static void run_kernel(ScuCard *card, int which, const ScuDispatch *dispatch)
{
    bind_list(card, STEPS, STEPS, dispatch->steps, sizeof(ScuGpuStep));
    bind_list(card, OPS, OPS, dispatch->ops, sizeof(ScuGpuOp));
    bind_list(card, TASKS, TASKS, dispatch->tasks, sizeof(ScuGpuTask));
    if (dispatch->kernel >= SCU_SHADER_ADJUSTING_KERNEL_2)
        bind_list(card, NUMBERS, NUMBERS, dispatch->numbers, sizeof(float));
    bind_output(card, RESULTS, which, dispatch, MIN(dispatch->level, 0));

    ScuColor color = dispatch->background;
    glUseProgram(card->shaders[dispatch->kernel]);
    glUniform4f(0, (float)(color.r * color.a), (float)(color.g * color.a),
                (float)(color.b * color.a), (float)color.a);
    glUniform1i(1, dispatch->level == SCU_GPU_EXACT);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    if (card->timers[which])
        glBeginQuery(GL_TIME_ELAPSED, card->timers[which]);
    glDispatchCompute(1, SCU_TILE_SIDE / SCU_COMPOSE_ROWS, dispatch->tasks.count);
    if (card->timers[which])
        glEndQuery(GL_TIME_ELAPSED);
}

static void run_halving(ScuCard *card, int which, const ScuDispatch *dispatch)
{
    for (int level = 1; level <= dispatch->level; level++) {
        int side = SCU_TILE_SIDE >> level;
        bind(card, 0, level % 2 ? RESULTS : HALVES);
        bind_output(card, 1, which, dispatch, level);
        glUseProgram(card->shaders[SCU_SHADER_HALVE]);
        glUniform1i(0, side);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        glDispatchCompute((side * side - 1) / SCU_HALVE_PIXELS + 1, dispatch->tasks.count, 1);
    }
}

bool scu_card_compose(ScuCard *card, int which, const ScuDispatch *dispatch, GError **error)
{
    if (dispatch->drawings.count > 0)
        draw_floating(card, dispatch);
    run_kernel(card, which, dispatch);
    run_halving(card, which, dispatch);
    /* The next batch may write over what this one reads. */
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    end_use(&card->results[which]);
    return scu_gl_check(error);
}

const void *scu_card_await_results(ScuCard *card, int which, uint64_t *nanoseconds, GError **error)
{
    const void *results = await(&card->results[which], error);
    GLuint elapsed = 0;
    if (results && card->timers[which])
        glGetQueryObjectuiv(card->timers[which], GL_QUERY_RESULT, &elapsed);
    *nanoseconds += elapsed;
    return results;
}
