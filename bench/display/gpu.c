/* The GPU's kernel and uploads beside the card's own bandwidth, and the GPU beside the CPU. */
#include "gpu/gpu.h"
#include "display/display.h"
#include "display/sessions.h"
#include "document/planning.h"
#include "gpu/program.h"

#include <stdio.h>
#include <stdlib.h>

enum { LAYERS = 16, RUNS = 21 };

typedef struct {
    GLsizeiptr bytes;
    void *source;
} Copy;

static const char reading_shader[] =
    "layout(local_size_x = 256) in;"
    "layout(std430, binding = 0) buffer Words { uvec4 words[]; };"
    "void main() {"
    "    uvec4 sum = uvec4(0);"
    "    for (uint i = 0u; i < 8u; i++)"
    "        sum += words[(gl_WorkGroupID.x * 8u + i) * 256u + gl_LocalInvocationID.x];"
    "    if (sum == uvec4(7)) words[0] = sum;"
    "}";

/* Twice over half as many bytes, as one buffer cannot hold 2 GiB. */
static double reading_ms(const Copy *copy)
{
    GError *error = NULL;
    glUseProgram(scu_gl_compute_program(reading_shader, 1, &error));
    bench_check(error);
    GLuint timer;
    glGenQueries(1, &timer);
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        glBeginQuery(GL_TIME_ELAPSED, timer);
        glDispatchCompute(copy->bytes / sizeof(ScuPixels), 2, 1);
        glEndQuery(GL_TIME_ELAPSED);
        GLuint nanoseconds;
        glGetQueryObjectuiv(timer, GL_QUERY_RESULT, &nanoseconds);
        times[run] = nanoseconds / 1e6;
    }
    return bench_percentile(times, RUNS, 0.5);
}

static void upload_by_tiles(void *context)
{
    const Copy *copy = context;
    for (GLsizeiptr at = 0; at < copy->bytes; at += sizeof(ScuPixels))
        glBufferSubData(GL_SHADER_STORAGE_BUFFER, at, sizeof(ScuPixels), (char *)copy->source + at);
    glFinish();
}

typedef struct {
    double reading_ms, uploading_ms;
} Peers;

static Peers time_peers(size_t bytes)
{
    GError *error = NULL;
    g_autoptr(ScuGlContext) context = scu_gl_context_new(SCU_GL_DESKTOP, false, &error);
    bench_check(error);
    printf("\n%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    g_autofree void *source = memset(g_malloc(bytes / 2), 1, bytes / 2);
    Copy copy = {(GLsizeiptr)bytes / 2, source};
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, copy.bytes, source, GL_STATIC_DRAW);
    Peers peers = {reading_ms(&copy)};
    peers.uploading_ms = 2 * bench_median_ms(upload_by_tiles, &copy, 1);
    return peers;
}

static void ignore(G_GNUC_UNUSED void *context, G_GNUC_UNUSED ScuTilePos pos,
                   G_GNUC_UNUSED const void *result)
{
}

/* Composes that many tiles at full size, but brings back only a pixel of each. */
static double compose_ms(ScuGpu *gpu, const ScuDocument *document, size_t count)
{
    ScuRect tiles = scu_tiles_touching(scu_document_rect(document));
    g_autofree ScuTilePos *positions = g_new(ScuTilePos, count);
    for (size_t i = 0; i < count; i++)
        positions[i] = scu_nth_tile(tiles, i);
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    GError *error = NULL;
    double start = bench_now_ms();
    scu_gpu_compose(gpu, &(ScuGpuJob){plan, positions, count, SCU_TILE_SHIFT, ignore}, &error);
    bench_check(error);
    return bench_now_ms() - start;
}

/* A driver may go on optimising a shader in the background, so that is waited out. */
static void time_kernel(const char *work, ScuGpu *gpu, const ScuDocument *document, size_t count,
                        Peers peers)
{
    compose_ms(gpu, document, count);
    for (double end = bench_now_ms() + 2000; bench_now_ms() < end;)
        compose_ms(gpu, document, count);
    double kernel[RUNS];
    for (int run = 0; run < RUNS; run++) {
        uint64_t before = scu_gpu_stats(gpu).kernel_ns;
        compose_ms(gpu, document, count);
        kernel[run] = (double)(scu_gpu_stats(gpu).kernel_ns - before) / 1e6;
    }
    bench_row(work, bench_percentile(kernel, RUNS, 0.5), "only reading as many bytes on the card",
              peers.reading_ms);
}

/* Every four layers are an isolated group, with one of them as its mask too. */
static ScuDocument *grouped(const ScuDocument *flat)
{
    ScuDocument *draft = scu_document_new(flat->canvas.width, flat->canvas.height, NULL);
    draft->canvas.background = flat->canvas.background;
    for (int first = 0; first < LAYERS; first += 4) {
        ScuLayer *group = scu_layer_new(SCU_LAYER_GROUP, "Group");
        group->props.blend = SCU_BLEND_NORMAL;
        group->props.has_mask = true;
        group->mask = scu_tile_map_ref(scu_layer_child(flat->root, first)->pixels);
        for (int i = first; i < first + 4; i++)
            scu_layer_insert_child(group, -1, scu_layer_duplicate(scu_layer_child(flat->root, i)));
        scu_layer_insert_child(draft->root, -1, group);
    }
    scu_document_settle(draft, NULL);
    return draft;
}

static void time_card(const ScuDocument *document, size_t count, Peers peers)
{
    g_autoptr(ScuGpu) gpu = scu_gpu_new((ScuGpuOptions){SCU_GL_DESKTOP});
    scu_gpu_reserve(gpu, count * (LAYERS + LAYERS / 4), NULL);
    compose_ms(gpu, document, 1);
    double time = compose_ms(gpu, document, count);
    g_autofree char *upload =
        g_strdup_printf("Uploading the layers, at %.1f GB/s",
                        (double)((count - 1) * LAYERS * sizeof(ScuPixels)) / time / 1e6);
    bench_row(upload, time, "a call for each tile", peers.uploading_ms);
    time_kernel("The kernel, mixed modes", gpu, document, count, peers);
    g_autoptr(ScuDocument) in_groups = grouped(document);
    time_kernel("The kernel, in four masked groups", gpu, in_groups, count, peers);
}

typedef struct {
    ScuDisplay *display;
    ScuSession *session;
} Render;

static void render_in_full(void *context)
{
    const Render *render = context;
    GError *error = NULL;
    scu_display_render(render->display, scu_session_painting(render->session), true, NULL, &error);
    bench_check(error);
}

static void time_display(const ScuDocument *document)
{
    const char *works[] = {"`render`, with the picture brought back",
                           "A step of the middle layer's opacity, all in view",
                           "A step of turning it, all in view", "The same at 100%"};
    ScuView fitted = scu_view_fit(1920, 1080, document->canvas.width, document->canvas.height);
    ScuView close = fitted;
    close.zoom = 1;
    double times[2][G_N_ELEMENTS(works)];
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        ScuDocument *draft = scu_document_copy(document);
        draft->active = scu_layer_child(draft->root, LAYERS / 2)->id;
        g_autoptr(ScuSession) session = session_of(draft);
        g_autoptr(ScuDisplay) display =
            scu_display_new(&(ScuDisplayOptions){on_gpu ? SCU_BACKEND_GPU : SCU_BACKEND_CPU});
        for (double end = bench_now_ms() + 2000; on_gpu && bench_now_ms() < end;)
            render_in_full(&(Render){display, session});
        times[on_gpu][0] = bench_median_ms(render_in_full, &(Render){display, session}, RUNS);
        times[on_gpu][1] = drag_ms(display, session, &fitted, "layer.set", "opacity");
        times[on_gpu][2] = drag_ms(display, session, &fitted, "transform.by", "rotate");
        times[on_gpu][3] = drag_ms(display, session, &close, "transform.by", "rotate");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(works); i++)
        bench_row(works[i], times[true][i], "our CPU path", times[false][i]);
}

/* It lasts long enough for the driver to start, build its shaders and take over. */
static double slowest_frame_ms(const ScuDocument *document, ScuBackend backend)
{
    g_autoptr(ScuSession) session = session_of(scu_document_copy(document));
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){backend});
    ScuView view = scu_view_fit(1920, 1080, document->canvas.width, document->canvas.height);
    scu_frame_unref(settle(display, session, &view));
    double slowest = 0;
    double end = bench_now_ms() + 4000;
    for (int step = 0; bench_now_ms() < end; step++) {
        bench_run(session, "{'op':'layer.set','opacity':%f}", 0.3 + step % 50 / 100.0);
        GError *error = NULL;
        double start = bench_now_ms();
        g_autoptr(ScuFrame) frame G_GNUC_UNUSED =
            scu_display_update(display, scu_session_painting(session), &view, &error);
        slowest = MAX(slowest, bench_now_ms() - start);
        bench_check(error);
    }
    return slowest;
}

/* An argument gives another side, a multiple of 64. */
int main(int argc, char **argv)
{
    int side = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 4096;
    g_autoptr(ScuDocument) document = picture_document(side, side, LAYERS, true);
    size_t count = scu_rect_area(scu_tiles_touching(scu_document_rect(document)));
    double starting_ms = slowest_frame_ms(document, SCU_BACKEND_AUTO);
    Peers peers = time_peers(count * LAYERS * sizeof(ScuPixels));
    g_autofree char *title = g_strdup_printf("%d², %d dense layers", side, LAYERS);
    bench_heading(title);
    time_card(document, count, peers);
    time_display(document);
    bench_row("The slowest frame of a slider's drag, while the driver starts and takes over",
              starting_ms, "our CPU path", slowest_frame_ms(document, SCU_BACKEND_CPU));
    return 0;
}
