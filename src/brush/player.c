#include "brush/player.h"

#include "brush/dynamics.h"

/* One run of libmypaint along the path. */
typedef struct {
    ScuStamper stamper;
    ScuDynamics *dynamics;
} BrushInstance;

struct ScuPlayer {
    ScuPlayerOptions stroke;
    ScuSymmetryCopy copies[SCU_MAX_SYMMETRY_COPIES];
    int copy_count;

    size_t played;       /* samples of the path */
    size_t settled;      /* the sample that the instances started from */
    size_t settled_dabs; /* made before that */
    BrushInstance *instances;
    int instance_count;
};

static void add_instance(ScuPlayer *player, bool is_dual, int first_copy, int copy_count)
{
    const ScuPlayerOptions *stroke = &player->stroke;
    BrushInstance *instance = &player->instances[player->instance_count++];
    instance->stamper = scu_stamper_for(stroke->setup, stroke->options, is_dual);
    instance->stamper.surface = stroke->surface;
    instance->stamper.copies = player->copies + first_copy;
    instance->stamper.copy_count = copy_count;
    instance->stamper.seed += (uint32_t)player->settled;
    scu_loaded_stroke_equip(stroke->loaded, &instance->stamper);
    ScuDynamicsView view = {stroke->canvas, stroke->options->view_zoom,
                            stroke->options->view_rotation};
    instance->dynamics = scu_dynamics_new(&instance->stamper, &view);
}

static void start_instances(ScuPlayer *player)
{
    const ScuStrokeSetup *setup = player->stroke.setup;
    if (setup->dual)
        add_instance(player, true, 0, player->copy_count);
    /* Each copy of a smudge must carry the paint from its own part of the picture. */
    int copies_each = setup->smudges ? 1 : player->copy_count;
    for (int copy = 0; copy < player->copy_count; copy += copies_each)
        add_instance(player, false, copy, copies_each);
    player->played = player->settled;
}

static void stop_instances(ScuPlayer *player)
{
    while (player->instance_count > 0)
        scu_dynamics_free(player->instances[--player->instance_count].dynamics);
}

ScuPlayer *scu_player_new(const ScuPlayerOptions *options)
{
    ScuPlayer *player = g_new0(ScuPlayer, 1);
    player->stroke = *options;
    player->copy_count = scu_symmetry_copies(&options->options->symmetry, player->copies);
    player->instances = g_new(BrushInstance, player->copy_count + 1);
    start_instances(player);
    return player;
}

void scu_player_free(ScuPlayer *player)
{
    stop_instances(player);
    g_free(player->instances);
    g_free(player);
}

size_t scu_player_position(const ScuPlayer *player)
{
    return player->played;
}

size_t scu_player_dab_count(const ScuPlayer *player)
{
    size_t dabs = player->settled_dabs;
    for (int i = 0; i < player->instance_count; i++) {
        const ScuStamper *stamper = &player->instances[i].stamper;
        dabs += stamper->is_dual ? 0 : stamper->past.stamps * stamper->copy_count;
    }
    return dabs;
}

static void settle(ScuPlayer *player)
{
    scu_surface_settle(player->stroke.surface);
    scu_loaded_stroke_settle(player->stroke.loaded, player->played);
    player->settled = player->played;
    player->settled_dabs = scu_player_dab_count(player);
    stop_instances(player);
    start_instances(player);
}

void scu_player_roll_back(ScuPlayer *player, size_t sample)
{
    /* Bristles must cross the same paint again, on every tile. */
    size_t moment = player->stroke.loaded ? player->settled : MAX(sample, player->settled);
    scu_surface_roll_back(player->stroke.surface, moment);
    scu_loaded_stroke_roll_back(player->stroke.loaded);
    stop_instances(player);
    start_instances(player);
}

bool scu_player_play(ScuPlayer *player, ScuPenPath path, ScuApproach approach, GError **error)
{
    for (; player->played < path.count; player->played++) {
        const ScuPathSample *sample = &path.samples[player->played];
        scu_surface_set_moment(player->stroke.surface, player->played);
        if (player->stroke.settles_marks && sample->begins_mark && player->played > player->settled)
            settle(player);
        for (int i = 0; i < player->instance_count; i++) {
            ScuDynamics *dynamics = player->instances[i].dynamics;
            if (player->played == 0)
                scu_dynamics_approach(dynamics, approach);
            if (!scu_dynamics_add(dynamics, sample, error))
                return false;
        }
    }
    return true;
}

bool scu_player_lift(ScuPlayer *player, GError **error)
{
    scu_surface_set_moment(player->stroke.surface, player->played);
    for (int i = 0; i < player->instance_count; i++) {
        if (!scu_dynamics_lift(player->instances[i].dynamics, error))
            return false;
    }
    return true;
}
