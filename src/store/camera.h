/* Walks through a painting's history and takes a miniature of one state after another. */
#pragma once

#include "document/history.h"
#include "store/file.h"
#include "store/header.h"
#include "store/miniature.h"

/* All zero is one that has not started. */
typedef struct {
    ScuDocument *document; /* NULL unless `state` means something */
    int state;
    ScuMiniature miniature;
    ScuMiniature last_shot;
    int last_state; /* of that */
} ScuCamera;

void scu_camera_clear(ScuCamera *camera);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuCamera, scu_camera_clear)

/* Does a slice of the work towards a finished miniature of a state. `present` may be a finished one
 * of the timeline's own document, to start from. */
bool scu_camera_approach(ScuCamera *camera, const ScuTimeline *timeline, ScuFile *file, int state,
                         const ScuMiniature *present, bool *arrived, GError **error);
/* Having arrived, makes that the last shot. */
void scu_camera_shoot(ScuCamera *camera);
bool scu_camera_has_shot(const ScuCamera *camera, int state);

/* Whether a state gets a frame: the spacing comes round to it, and the time-lapse was on. */
bool scu_state_is_due(const ScuTimeline *timeline, ScuFile *file, const ScuFilm *film, int state,
                      bool *is_due, GError **error);

/* For when the states after one have been replaced by others. */
void scu_camera_forget_after(ScuCamera *camera, int state);
