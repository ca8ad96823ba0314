#include "store/camera.h"

#include "store/differences.h"
#include "store/reading.h"

enum {
    STEPS_IN_A_SLICE = 32,
    FARTHEST_LOADING = 1024, /* on a longer way, most tiles are painted over again unseen */
};

void scu_camera_clear(ScuCamera *camera)
{
    g_clear_pointer(&camera->document, scu_document_unref);
    scu_miniature_clear(&camera->miniature);
    scu_miniature_clear(&camera->last_shot);
}

static void move_to(ScuCamera *camera, ScuDocument *taken, int state)
{
    scu_document_unref(camera->document);
    camera->document = taken;
    camera->state = state;
}

typedef struct {
    ScuFile *file;
    const ScuTileMap *previous;
} Loading;

static bool load_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Loading *loading = context;
    *made = scu_tile_load_after(loading->file, entry.tile,
                                scu_tile_map_get(loading->previous, entry.pos), error);
    return *made;
}

/* For a step that was just read, while the tiles that it painted over are at hand. */
static bool load_differences(ScuChange *change, const ScuDocument *document, ScuFile *file,
                             GError **error)
{
    for (guint i = 0; i < change->after->records->len; i++) {
        ScuLayer *layer = g_array_index(change->after->records, ScuLayerRecord, i).layer;
        const ScuLayer *was = scu_document_find(document, layer->id);
        if (!was || was->kind == SCU_LAYER_SAVED_SELECTION ||
            layer->kind == SCU_LAYER_SAVED_SELECTION)
            continue;
        for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
            g_autoptr(GArray) entries = scu_tile_map_list(layer->planes[plane], SCU_ALL_TILES);
            if (!scu_tile_map_make(&layer->planes[plane], entries, load_tile,
                                   &(Loading){file, was->planes[plane]}, NULL, error))
                return false;
        }
    }
    return true;
}

static bool take_step(ScuCamera *camera, const ScuTimeline *timeline, ScuFile *file, int goal,
                      GError **error)
{
    bool back = goal < camera->state;
    int step = camera->state - back;
    g_autoptr(ScuChange) change = scu_timeline_step(timeline, file, step, error);
    bool loads = !back && !scu_timeline_change(timeline, step) && goal - step <= FARTHEST_LOADING;
    if (!change || (loads && !load_differences(change, camera->document, file, error)))
        return false;
    ScuDocument *next = scu_change_apply(change, camera->document, back, error);
    if (next)
        move_to(camera, next, camera->state + (back ? -1 : 1));
    return next;
}

bool scu_camera_approach(ScuCamera *camera, const ScuTimeline *timeline, ScuFile *file, int state,
                         const ScuMiniature *present, bool *arrived, GError **error)
{
    *arrived = false;
    if (!camera->document || camera->state < timeline->first || state == timeline->position ||
        ABS(timeline->position - state) < ABS(camera->state - state)) {
        move_to(camera, scu_document_ref(timeline->document), timeline->position);
        if (present && present->document && scu_miniature_is_finished(present))
            scu_miniature_set(&camera->miniature, present->document, present->tiles);
    }
    for (int i = 0; i < STEPS_IN_A_SLICE && camera->state != state; i++) {
        if (!take_step(camera, timeline, file, state, error))
            return false;
    }
    if (camera->state != state)
        return true;
    scu_miniature_aim(&camera->miniature, camera->document);
    bool ok = scu_miniature_work(&camera->miniature, error);
    *arrived = ok && scu_miniature_is_finished(&camera->miniature);
    return ok;
}

void scu_camera_shoot(ScuCamera *camera)
{
    scu_miniature_set(&camera->last_shot, camera->document, camera->miniature.tiles);
    camera->last_state = camera->state;
}

bool scu_camera_has_shot(const ScuCamera *camera, int state)
{
    return camera->last_shot.document && camera->last_state == state;
}

bool scu_state_is_due(const ScuTimeline *timeline, ScuFile *file, const ScuFilm *film, int state,
                      bool *is_due, GError **error)
{
    int step = MAX(state - 1, timeline->first);
    *is_due = state % film->spacing == 0;
    if (!*is_due || step >= timeline->end) {
        *is_due &= timeline->settings.timelapse.enabled;
        return true;
    }
    g_autoptr(ScuChange) change = scu_timeline_step(timeline, file, step, error);
    *is_due = change && !change->is_not_filmed;
    return change;
}

void scu_camera_forget_after(ScuCamera *camera, int state)
{
    if (camera->state > state)
        move_to(camera, NULL, 0);
    if (camera->last_state > state)
        scu_miniature_clear(&camera->last_shot);
}
