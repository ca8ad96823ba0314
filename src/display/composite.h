/* One canvas's composite: finds what is out of date in a region, and composes it. */
#pragma once

#include "compose/scene.h"
#include "display/pyramid.h"
#include "display/renderer.h"

typedef struct {
    const ScuScene *scene;
    int level;
    ScuRect tiles;         /* of that level */
    bool for_screen;       /* if not, no other level is made, and the tiles may be evicted again */
    bool skips_unreadable; /* paint that cannot be read is no error */
    ScuTilePos focus;      /* the position whose surroundings come first */
    int64_t deadline;      /* on the monotonic clock, after which it stops; or 0 */
    ScuProgress *progress; /* may be NULL */
} ScuRefresh;

typedef struct ScuComposite ScuComposite;

ScuComposite *scu_composite_new(int width, int height);
void scu_composite_free(ScuComposite *composite);

ScuPyramid *scu_composite_pyramid(const ScuComposite *composite);
/* Takes nothing to be up to date any more. */
void scu_composite_invalidate(ScuComposite *composite);
/* Takes a finished pyramid of the same scene, 2^shift times smaller, for its own coarser levels. */
void scu_composite_adopt(ScuComposite *composite, const ScuScene *scene, ScuPyramid *smaller,
                         int shift);

/* `complete` is false if the deadline came first. */
bool scu_composite_refresh(ScuComposite *composite, ScuRenderer *renderer,
                           const ScuRefresh *refresh, bool *complete, GError **error);
