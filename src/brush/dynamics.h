/* The mapping: libmypaint turns the pen's path into dabs, which go to a stamper. This is the only
 * place that runs it, and it keeps clear of the inputs that it aborts, prints or hangs on. */
#pragma once

#include "brush/input-filter.h"
#include "brush/stamper.h"

/* The share of a dab that a stroke starts with. With whole pixels and a round spacing, dabs would
 * fall exactly on events, where libmypaint's rounding leaves it a negative time, and it complains
 * on standard output. */
#define SCU_HEAD_START 0.00137F

/* In seconds. Where there was no pressure, libmypaint takes an event 0.1 s later for a jump. */
#define SCU_LONGEST_STEP 0.09

typedef struct ScuDynamics ScuDynamics;

typedef struct {
    ScuRect canvas;
    double zoom, rotation;
} ScuDynamicsView;

/* Borrows the stamper, and paints with its seed and its brush, which must come from a
 * ScuStrokeSetup. */
ScuDynamics *scu_dynamics_new(ScuStamper *stamper, const ScuDynamicsView *view);
void scu_dynamics_free(ScuDynamics *dynamics);

/* Before the first sample. */
void scu_dynamics_approach(ScuDynamics *dynamics, ScuApproach approach);

/* After a failure, the dynamics can only be freed. */
bool scu_dynamics_add(ScuDynamics *dynamics, const ScuPathSample *sample, GError **error);
bool scu_dynamics_lift(ScuDynamics *dynamics, GError **error);

/* All that the next dabs depend on, between two samples, for a brush that can resume. New dynamics
 * for the same stroke may take it up. Free it with g_free(). */
typedef struct ScuDynamicsState ScuDynamicsState;

bool scu_dynamics_can_resume(const ScuBrush *brush);
ScuDynamicsState *scu_dynamics_save(const ScuDynamics *dynamics);
void scu_dynamics_resume(ScuDynamics *dynamics, const ScuDynamicsState *saved);
