#include "edit/liquify.h"

#include "compose/quads.h"

/* What one dab at full strength does in its middle. */
static const float twirl_radians = 0.15F;
static const float pinch_share = 0.06F;
static const float reconstruct_share = 0.3F;

typedef struct {
    vfloat x, y; /* in pixels, to where the paint was */
    vfloat kept; /* the share of the earlier bending that stays */
} Motion;

SCU_INLINE vfloat column_centers(int index)
{
    return v_to_float(v_lane_numbers() + index % SCU_TILE_SIDE) + 0.5F;
}

SCU_INLINE vfloat row_center(int index)
{
    return v_splat((float)(index >> SCU_TILE_SHIFT) + 0.5F);
}

SCU_INLINE Motion motion_at(const ScuLiquifyDab *dab, ScuTilePos pos, int index)
{
    vfloat x =
        (column_centers(index) + (float)(pos.x * SCU_TILE_SIDE)) * (float)SCU_LIQUIFY_STEP - dab->x;
    vfloat y =
        (row_center(index) + (float)(pos.y * SCU_TILE_SIDE)) * (float)SCU_LIQUIFY_STEP - dab->y;
    vfloat falloff = v_max(1 - (x * x + y * y) * (1 / (dab->radius * dab->radius)), v_splat(0));
    vfloat weight = falloff * falloff * dab->strength;
    vfloat all = v_splat(1);

    switch (dab->tool) {
    case SCU_LIQUIFY_PUSH:
        return (Motion){-dab->move_x * weight, -dab->move_y * weight, all};
    case SCU_LIQUIFY_TWIRL: {
        vfloat angle = weight * twirl_radians;
        vfloat sine = angle - angle * angle * angle * (1.0F / 6);
        vfloat versine = 1 - v_sqrt(1 - sine * sine);
        return (Motion){y * sine - x * versine, -x * sine - y * versine, all};
    }
    case SCU_LIQUIFY_PINCH:
        return (Motion){x * weight * pinch_share, y * weight * pinch_share, all};
    case SCU_LIQUIFY_EXPAND:
        return (Motion){x * weight * -pinch_share, y * weight * -pinch_share, all};
    default:
        return (Motion){.kept = 1 - weight * reconstruct_share};
    }
}

static void trace(ScuMapping *mapping, ScuTilePos pos, const ScuLiquifyDab *dab)
{
    mapping->x.origin = pos.x * SCU_TILE_SIDE;
    mapping->y.origin = pos.y * SCU_TILE_SIDE;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Motion motion = motion_at(dab, pos, i);
        v_store(&mapping->x.place[i], column_centers(i) + motion.x / (float)SCU_LIQUIFY_STEP);
        v_store(&mapping->y.place[i], row_center(i) + motion.y / (float)SCU_LIQUIFY_STEP);
        v_store(&mapping->x.footprint[i], v_splat(1));
        v_store(&mapping->y.footprint[i], v_splat(1));
    }
}

/* Reconstructing would only ever approach no bending; this lets it get there. */
SCU_INLINE vfloat unless_tiny(vfloat distance)
{
    return v_pick(v_abs(distance) < 1e-4F, v_splat(0), distance);
}

static void bend(ScuQuads *field, ScuTilePos pos, const ScuLiquifyDab *dab)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Motion motion = motion_at(dab, pos, i);
        Rgba was = v_load_quads(&field->at[i]);
        v_store_quads(&field->at[i], (Rgba){unless_tiny(was.r * motion.kept + motion.x),
                                            unless_tiny(was.g * motion.kept + motion.y)});
    }
}

static void follow(ScuMapping *mapping, ScuTilePos pos, const ScuQuads *field)
{
    mapping->x.origin = pos.x * SCU_TILE_SIDE;
    mapping->y.origin = pos.y * SCU_TILE_SIDE;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba offset = v_load_quads(&field->at[i]);
        v_store(&mapping->x.place[i], column_centers(i) + offset.r);
        v_store(&mapping->y.place[i], row_center(i) + offset.g);
    }
}

const ScuLiquifyKernels SCU_FOR_TIER(scu_liquify_kernels) = {
    .trace = trace,
    .bend = bend,
    .follow = follow,
};
