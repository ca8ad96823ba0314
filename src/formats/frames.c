#include "formats/frames.h"

#include "base/error.h"
#include "document/planning.h"
#include "document/playback.h"
#include "formats/losses.h"

struct ScuFrameList {
    GPtrArray *images;
    GArray *seconds; /* of double */
};

static double within(const ScuField *fields, const char *name, double value)
{
    const ScuField *field = scu_field_find(fields, name);
    return CLAMP(value, field->min, field->max);
}

static ScuLayer *add_layer(ScuDocument *draft, const ScuImage *image, const char *name)
{
    ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, name);
    layer->pixels = scu_tile_map_ref(image->tiles);
    scu_layer_insert_child(draft->root, -1, layer);
    return layer;
}

static ScuDocument *canvas_for(const ScuImage *image, GError **error)
{
    ScuDocument *draft = scu_document_new(image->rect.width, image->rect.height, error);
    if (!draft)
        return NULL;
    ScuCanvas canvas = draft->canvas;
    canvas.profile = image->profile;
    if (image->dpi > 0)
        canvas.dpi = within(scu_canvas_fields, "dpi", image->dpi);
    scu_document_set_canvas(draft, &canvas);
    scu_document_add_source_depth(draft, image->depth);
    return draft;
}

ScuDocument *scu_document_from_image(const ScuImage *image, const char *layer_name, GError **error)
{
    ScuDocument *draft = canvas_for(image, error);
    if (draft)
        add_layer(draft, image, layer_name);
    return draft;
}

ScuFrameList *scu_frame_list_new(ScuRect rect, int64_t frame_count, GError **error)
{
    /* In whole tiles, as those are what a frame costs. */
    int64_t area = (int64_t)scu_rect_area(scu_tiles_touching(rect)) * SCU_TILE_AREA;
    int most = (int)MIN(SCU_MAX_IMAGE_PIXELS / MAX(area, 1), SCU_MAX_LAYERS);
    if (frame_count > most) {
        scu_set_error(error, SCU_ERROR_LIMIT,
                      "The animation has too many frames: at %d × %d the limit is %d", rect.width,
                      rect.height, most);
        return NULL;
    }
    ScuFrameList *frames = g_new(ScuFrameList, 1);
    frames->images = g_ptr_array_new_with_free_func((GDestroyNotify)scu_image_free);
    frames->seconds = g_array_new(false, false, sizeof(double));
    return frames;
}

void scu_frame_list_free(ScuFrameList *frames)
{
    if (!frames)
        return;
    g_ptr_array_unref(frames->images);
    g_array_unref(frames->seconds);
    g_free(frames);
}

static bool share_if_same(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    ScuTile *earlier = scu_tile_map_get(context, entry.pos);
    const ScuPixels *before = scu_tile_pin(earlier, error);
    if (!before)
        return false;
    const ScuPixels *now = scu_tile_pin(entry.tile, error);
    if (now) {
        *made = scu_tile_ref(memcmp(before, now, sizeof *now) == 0 ? earlier : entry.tile);
        scu_tile_unpin(entry.tile);
    }
    scu_tile_unpin(earlier);
    return now != NULL;
}

bool scu_frame_list_add(ScuFrameList *frames, ScuImage *taken, double seconds, GError **error)
{
    /* Browsers play frames with next to no delay at ten a second, and files count on it. */
    double shown = seconds > 0.0101 ? seconds : 0.1;
    g_array_append_val(frames->seconds, shown);
    g_ptr_array_add(frames->images, taken);
    if (frames->images->len == 1)
        return true;
    const ScuImage *previous = frames->images->pdata[frames->images->len - 2];
    g_autoptr(ScuTileMap) changed = scu_tile_map_without(taken->tiles, previous->tiles);
    g_autoptr(GArray) entries = scu_tile_map_list(changed, SCU_ALL_TILES);
    return scu_tile_map_make(&taken->tiles, entries, share_if_same, previous->tiles, NULL, error);
}

static double ticks_of(double seconds, double frame_rate)
{
    return MAX(rint(seconds * frame_rate), 1);
}

/* Whether each frame then starts as near to its time as a GIF's hundredths could put it. */
static bool fits(const GArray *seconds, double frame_rate)
{
    double time = 0, ticks = 0;
    for (guint i = 0; i < seconds->len; i++) {
        time += g_array_index(seconds, double, i);
        ticks += ticks_of(g_array_index(seconds, double, i), frame_rate);
        if (fabs(ticks / frame_rate - time) > 0.0051)
            return false;
    }
    return true;
}

/* The lowest rate that fits: a whole one, or one with a tick that divides the shortest frame. */
static double fit_frame_rate(const GArray *seconds)
{
    double shortest = INFINITY;
    for (guint i = 0; i < seconds->len; i++)
        shortest = MIN(shortest, g_array_index(seconds, double, i));
    double highest = within(scu_animation_fields, "frame_rate", 100);
    for (int parts = 1; parts / shortest <= highest; parts++) {
        double rate = parts / shortest;
        /* Each of several frames' times may have been rounded, the shortest one's too. */
        const double candidates[] = {rint(rate), floor(rate), floor(rate) - 1, rate};
        for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
            if (candidates[i] == within(scu_animation_fields, "frame_rate", candidates[i]) &&
                fits(seconds, candidates[i]))
                return candidates[i];
        }
    }
    return highest;
}

ScuDocument *scu_frame_list_finish(const ScuFrameList *frames, bool loops, GError **error)
{
    ScuDocument *draft = canvas_for(frames->images->pdata[0], error);
    if (!draft)
        return NULL;
    ScuAnimation *animation = &draft->canvas.animation;
    animation->enabled = true;
    animation->frame_rate = fit_frame_rate(frames->seconds);
    animation->playback = loops ? SCU_PLAYBACK_LOOP : SCU_PLAYBACK_ONCE;
    for (guint i = 0; i < frames->images->len; i++) {
        g_autofree char *name = g_strdup_printf("Frame %u", i + 1);
        double ticks = ticks_of(g_array_index(frames->seconds, double, i), animation->frame_rate);
        add_layer(draft, frames->images->pdata[i], name)->props.hold =
            (int)within(scu_layer_fields, "hold", ticks - 1);
    }
    if (!scu_document_settle(draft, error)) {
        scu_document_unref(draft);
        return NULL;
    }
    draft->active = scu_layer_child(draft->root, 0)->id;
    return draft;
}

ScuDocument *scu_document_as_animation(const ScuDocument *document)
{
    ScuDocument *copy = scu_document_copy(document);
    copy->canvas.animation.enabled = true;
    return copy;
}

static void clear_frame(void *frame)
{
    scu_plan_free(((ScuExportFrame *)frame)->plan);
}

GArray *scu_export_frames(const ScuDocument *document)
{
    GArray *frames = g_array_new(false, false, sizeof(ScuExportFrame));
    g_array_set_clear_func(frames, clear_frame);
    g_autoptr(GArray) cycle =
        document->canvas.animation.enabled ? scu_animation_cycle(document) : NULL;
    int tick = 0;
    for (guint i = 0; cycle && i < cycle->len; i++) {
        ScuShowing showing = g_array_index(cycle, ScuShowing, i);
        ScuExportFrame frame = {scu_document_frame_plan(document, showing.frame), tick,
                                showing.ticks};
        g_array_append_val(frames, frame);
        tick += showing.ticks;
    }
    if (frames->len == 0) {
        ScuExportFrame only = {scu_document_plan(document, SCU_PLAN_PICTURE), 0, 1};
        g_array_append_val(frames, only);
    }
    return frames;
}

int scu_export_frame_duration(const ScuDocument *document, const ScuExportFrame *frame,
                              int units_a_second)
{
    double units_a_tick = units_a_second / document->canvas.animation.frame_rate;
    return (int)(rint((frame->first_tick + frame->ticks) * units_a_tick) -
                 rint(frame->first_tick * units_a_tick));
}

bool scu_export_frames_are_opaque(const ScuExport *export, const GArray *frames)
{
    for (guint i = 0; i < frames->len; i++) {
        ScuPicture picture =
            scu_export_picture(export, g_array_index(frames, ScuExportFrame, i).plan);
        if (!scu_picture_is_opaque(&picture))
            return false;
    }
    return true;
}
