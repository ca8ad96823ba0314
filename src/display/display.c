#include "display/display.h"

#include "base/parallel.h"
#include "display/composite.h"
#include "display/frame.h"
#include "display/monitor.h"
#include "display/prefetch.h"
#include "document/painting.h"
#include "document/planning.h"

const char *const scu_backend_names[] = {"auto", "cpu", "gpu", NULL};

enum { DEFAULT_SLICE_MS = 12 };

/* A composite, and the size of canvas that it was made for. */
typedef struct {
    ScuComposite *composite;
    ScuRect canvas;
} Cache;

struct ScuDisplay {
    ScuDisplayOptions options;
    ScuRenderer renderer;
    Cache exact, coarse;         /* the second only while a coarse preview shows */
    const ScuPainting *painting; /* only to tell when it is another */
    ScuRect prefetched;          /* the blocks whose paint has been asked for */
    bool has_failed;             /* for that painting */
    ScuLayerId playing;
    ScuProof proof;
    ScuMonitor monitor;
    ScuFrame *last;
};

ScuDisplay *scu_display_new(const ScuDisplayOptions *options)
{
    ScuDisplay *display = g_new0(ScuDisplay, 1);
    if (options)
        display->options = *options;
    if (display->options.profile)
        g_bytes_ref(display->options.profile);
    if (display->options.slice_ms <= 0)
        display->options.slice_ms = DEFAULT_SLICE_MS;
    scu_renderer_init(&display->renderer, &display->options);
    scu_monitor_init(&display->monitor, display->options.profile);
    return display;
}

static void cache_clear(Cache *cache)
{
    g_clear_pointer(&cache->composite, scu_composite_free);
    cache->canvas = (ScuRect){0};
}

void scu_display_free(ScuDisplay *display)
{
    g_clear_pointer(&display->last, scu_frame_unref);
    scu_monitor_clear(&display->monitor);
    g_bytes_unref(display->options.profile);
    cache_clear(&display->exact);
    cache_clear(&display->coarse);
    scu_renderer_clear(&display->renderer);
    g_free(display);
}

void scu_display_play_frame(ScuDisplay *display, ScuLayerId frame)
{
    display->playing = frame;
}

void scu_display_set_proof(ScuDisplay *display, ScuProof proof)
{
    display->proof = proof;
}

static size_t cache_bytes(const Cache *cache)
{
    return cache->composite ? scu_pyramid_bytes(scu_composite_pyramid(cache->composite)) : 0;
}

ScuDisplayStats scu_display_stats(const ScuDisplay *display)
{
    ScuDisplayStats stats = display->renderer.stats;
    stats.cached_bytes = cache_bytes(&display->exact) + cache_bytes(&display->coarse) +
                         scu_partials_bytes(display->renderer.partials);
    return stats;
}

static ScuComposite *composite_for(ScuDisplay *display, const ScuDocument *shown)
{
    if (shown->coarseness == 0)
        cache_clear(&display->coarse);
    Cache *cache = shown->coarseness == 0 ? &display->exact : &display->coarse;
    if (!scu_rect_equal(cache->canvas, scu_document_rect(shown))) {
        cache_clear(cache);
        cache->canvas = scu_document_rect(shown);
        cache->composite = scu_composite_new(cache->canvas.width, cache->canvas.height);
        if (cache == &display->coarse && display->exact.composite)
            scu_pyramid_seed(scu_composite_pyramid(cache->composite),
                             scu_composite_pyramid(display->exact.composite), shown->coarseness);
    }
    return cache->composite;
}

static ScuPlan *plan_for(const ScuDisplay *display, const ScuDocument *shown, double zoom)
{
    if (display->playing && scu_document_find(shown, display->playing))
        return scu_document_playing_plan(shown, display->playing, zoom);
    return scu_document_zoomed_plan(shown, SCU_PLAN_SCREEN, zoom);
}

bool scu_display_render(ScuDisplay *display, ScuPainting *painting, bool full,
                        ScuProgress *progress, GError **error)
{
    g_autoptr(ScuDocument) shown = scu_painting_shown(painting, error);
    if (!shown)
        return false;
    g_autoptr(ScuPlan) plan = plan_for(display, shown, 1);
    g_autoptr(ScuScene) scene = scu_scene_new(plan, shown->active);
    ScuComposite *composite = composite_for(display, shown);
    if (full)
        scu_composite_invalidate(composite);
    ScuRefresh refresh = {scene, .tiles = scu_tiles_touching(scu_document_rect(shown)),
                          .progress = progress};
    bool complete;
    return scu_composite_refresh(composite, &display->renderer, &refresh, &complete, error);
}

typedef struct {
    const ScuMonitor *monitor;
    ScuFrameImage *image;
    GArray *indices;
} Conversion;

static void convert_tile(void *context, size_t index)
{
    const Conversion *conversion = context;
    ScuScreenTile **tile =
        &conversion->image->tiles[g_array_index(conversion->indices, size_t, index)];
    ScuScreenTile *converted = scu_monitor_convert(conversion->monitor, *tile);
    scu_screen_tile_unref(*tile);
    *tile = converted;
}

/* Takes an image's tiles from a level, or from the image before it where they have not changed. */
static void fill_image(const ScuDisplay *display, ScuFrameImage *image, ScuPyramid *pyramid,
                       int level, const ScuFrameImage *before)
{
    g_autoptr(GArray) fresh = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < scu_rect_area(image->rect); i++) {
        ScuTilePos pos = scu_nth_tile(image->rect, i);
        ScuScreenTile *tile = scu_pyramid_tile(pyramid, level, pos);
        image->sources[i] = tile->revision;
        if (scu_rect_contains(before->rect, pos.x, pos.y) &&
            before->sources[scu_index_in_rect(before->rect, pos)] == tile->revision)
            tile = before->tiles[scu_index_in_rect(before->rect, pos)];
        else
            g_array_append_val(fresh, i);
        image->tiles[i] = scu_screen_tile_ref(tile);
    }
    if (scu_monitor_converts(&display->monitor))
        scu_parallel_for(fresh->len, convert_tile, &(Conversion){&display->monitor, image, fresh});
}

static ScuFrame *make_frame(const ScuDisplay *display, const ScuDocument *shown,
                            const ScuCanvas *canvas, ScuPyramid *pyramid, const ScuRefresh *refresh)
{
    static const ScuFrame none;
    const ScuFrame *last = display->last ?: &none;
    ScuFrame *frame = scu_frame_new();
    frame->width = canvas->width;
    frame->height = canvas->height;
    frame->has_selection = shown->has_selection;
    frame->selection = shown->has_selection ? scu_tile_map_ref(shown->selection) : NULL;
    frame->selection_shift = shown->coarseness;

    scu_frame_image_init(&frame->detail, refresh->level + shown->coarseness, refresh->tiles);
    fill_image(display, &frame->detail, pyramid, refresh->level, &last->detail);
    int level = scu_pyramid_overview_level(pyramid);
    scu_frame_image_init(&frame->overview, level + shown->coarseness,
                         scu_pyramid_tiles(pyramid, level));
    fill_image(display, &frame->overview, pyramid, level, &last->overview);
    return frame;
}

/* What is in view, and a ring of tiles round it for the first pixels of a pan. */
static ScuRefresh refresh_for(const ScuView *view, const ScuPyramid *pyramid, int coarseness)
{
    int level = CLAMP(scu_view_coarseness(view) - coarseness, 0, SCU_TOP_LEVEL);
    ScuRect visible = scu_rect_shrink(scu_view_visible(view), coarseness + SCU_TILE_SHIFT);
    return (ScuRefresh){
        .level = level,
        .tiles = scu_rect_intersect(scu_rect_grow(scu_rect_shrink(visible, level), 1),
                                    scu_pyramid_tiles(pyramid, level)),
        .for_screen = true,
        .focus = {visible.x + visible.width / 2, visible.y + visible.height / 2},
    };
}

/* A painting that was just opened has its picture stored small, which saves reading its layers for
 * as long as that is sharp enough. If it cannot be read, the layers will do. */
static void adopt_overview(ScuComposite *composite, const ScuScene *scene, ScuPainting *painting)
{
    g_autoptr(ScuDocument) overview = scu_painting_overview(painting);
    if (!overview)
        return;
    /* It has no drafts, and its screentones may be flat where the screen's are not. */
    g_autoptr(ScuPlan) stored = scu_document_zoomed_plan(
        scu_painting_document(painting), SCU_PLAN_PICTURE, ldexp(1, -overview->coarseness));
    g_autoptr(ScuScene) stored_scene = scu_scene_new(stored, scene->hot_layer);
    if (stored_scene->everything != scene->everything)
        return;
    g_autoptr(ScuPlan) plan = scu_document_plan(overview, SCU_PLAN_PICTURE);
    g_autoptr(ScuScene) its_scene = scu_scene_new(plan, 0);
    ScuComposite *small = scu_composite_new(overview->canvas.width, overview->canvas.height);
    ScuRenderer renderer;
    scu_renderer_init(&renderer, &(ScuDisplayOptions){SCU_BACKEND_CPU, SIZE_MAX});
    ScuRefresh all = {its_scene, .tiles = scu_tiles_touching(scu_document_rect(overview)),
                      .for_screen = true};
    bool complete;
    if (scu_composite_refresh(small, &renderer, &all, &complete, NULL))
        scu_composite_adopt(composite, scene, scu_composite_pyramid(small), overview->coarseness);
    scu_renderer_clear(&renderer);
    scu_composite_free(small);
}

static void prefetch_near(ScuDisplay *display, const ScuPlan *plan, const ScuPyramid *pyramid,
                          const ScuRefresh *refresh)
{
    ScuRect in_view =
        scu_rect_shrink(scu_rect_enlarge(refresh->tiles, refresh->level), SCU_MAP_BLOCK_SHIFT);
    ScuRect wanted = scu_rect_intersect(scu_rect_grow(in_view, 1),
                                        scu_pyramid_tiles(pyramid, SCU_MAP_BLOCK_SHIFT));
    if (!scu_rect_equal(wanted, display->prefetched))
        scu_prefetch_blocks(plan, wanted, display->prefetched);
    display->prefetched = wanted;
}

ScuFrame *scu_display_update(ScuDisplay *display, ScuPainting *painting, const ScuView *view,
                             GError **error)
{
    g_autoptr(ScuDocument) shown = scu_painting_shown(painting, error);
    if (!shown)
        return NULL;
    g_autoptr(ScuPlan) plan = plan_for(display, shown, view->zoom);
    g_autoptr(ScuScene) scene = scu_scene_new(plan, shown->active);
    bool another = painting != display->painting;
    if (another) {
        display->painting = painting;
        display->prefetched = (ScuRect){0};
        display->has_failed = false;
        cache_clear(&display->exact);
    }
    ScuComposite *composite = composite_for(display, shown);
    ScuPyramid *pyramid = scu_composite_pyramid(composite);
    if (another && shown == scu_painting_document(painting) && !shown->canvas.animation.enabled)
        adopt_overview(composite, scene, painting);

    ScuRefresh refresh = refresh_for(view, pyramid, shown->coarseness);
    refresh.scene = scene;
    refresh.skips_unreadable = display->has_failed;
    refresh.deadline = g_get_monotonic_time() +
                       (int64_t)(MIN(display->options.slice_ms, INT_MAX) * G_TIME_SPAN_MILLISECOND);
    bool complete;
    if (!scu_composite_refresh(composite, &display->renderer, &refresh, &complete, error)) {
        display->has_failed = true;
        return NULL;
    }
    if (complete && shown->coarseness == 0)
        prefetch_near(display, plan, pyramid, &refresh);

    if (!scu_monitor_suits(&display->monitor, shown, display->proof)) {
        g_clear_pointer(&display->last, scu_frame_unref);
        if (!scu_monitor_prepare(&display->monitor, shown, display->proof, error))
            return NULL;
    }
    const ScuDocument *full_size = shown->coarseness ? scu_painting_document(painting) : shown;
    g_autoptr(ScuFrame) frame = make_frame(display, shown, &full_size->canvas, pyramid, &refresh);
    frame->complete = complete;
    if (!display->last || !scu_frame_equal(frame, display->last)) {
        g_clear_pointer(&display->last, scu_frame_unref);
        display->last = g_steal_pointer(&frame);
    }
    return scu_frame_ref(display->last);
}
