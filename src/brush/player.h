/* Plays a stroke's path through libmypaint and on to a surface: once for the brush, once for its
 * dual, and for a smudge once for each copy that symmetry makes. */
#pragma once

#include "brush/input-filter.h"
#include "brush/loaded-stroke.h"

typedef struct ScuPlayer ScuPlayer;

/* All that it points to is borrowed, and must outlive the player. */
typedef struct {
    const ScuStrokeOptions *options;
    const ScuStrokeSetup *setup;
    ScuRect canvas;
    /* Where each mark is likely to be rolled back, it gets brushes of its own, so that those
     * before it need not be played again. */
    bool settles_marks;
    ScuSurface *surface;
    ScuLoadedStroke *loaded; /* or NULL */
} ScuPlayerOptions;

ScuPlayer *scu_player_new(const ScuPlayerOptions *options);
void scu_player_free(ScuPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPlayer, scu_player_free)

/* How many samples of the path it has played. */
size_t scu_player_position(const ScuPlayer *player);
size_t scu_player_dab_count(const ScuPlayer *player);

/* Takes back what was painted from a sample on, as far as that has not settled. */
void scu_player_roll_back(ScuPlayer *player, size_t sample);
/* Plays the samples that it has not yet. After a failure of either, it can only be freed. */
bool scu_player_play(ScuPlayer *player, ScuPenPath path, ScuApproach approach, GError **error);
bool scu_player_lift(ScuPlayer *player, GError **error);
