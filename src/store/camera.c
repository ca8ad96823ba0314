#include "store/camera.h"

#include "store/reading.h"

enum { STEPS_IN_A_SLICE = 32 };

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
        bool back = state < camera->state;
        g_autoptr(ScuChange) change =
            scu_timeline_step(timeline, file, camera->state - back, error);
        ScuDocument *next = change ? scu_change_apply(change, camera->document, back, error) : NULL;
        if (!next)
            return false;
        move_to(camera, next, camera->state + (back ? -1 : 1));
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

void scu_camera_forget_after(ScuCamera *camera, int state)
{
    if (camera->state > state)
        move_to(camera, NULL, 0);
    if (camera->last_state > state)
        scu_miniature_clear(&camera->last_shot);
}
