#include "compose/dialect.h"
#include "compose/fill.h"
#include "compose/stages.h"

#include <scumble/projection.h>

/* The share of a turn from the x axis towards negative y, within 0.00002. */
SCU_INLINE real share_of_turn(real x, real y)
{
    real shorter = v_min(v_abs(x), v_abs(y));
    real t = shorter / v_max(v_max(v_abs(x), v_abs(y)), splat(TINY));
    real s = t * t;
    real turn = t * (0.1590298F + s * (-0.0511166F + s * (0.0232787F - s * 0.0062049F)));
    turn = pick(v_abs(y) > v_abs(x), 0.25F - turn, turn);
    turn = pick(x < 0, 0.5F - turn, turn);
    return pick(y > 0, 1 - turn, turn);
}

/* `along` and `across` are in lengths of the gradient, from its start. */
SCU_INLINE real position_at(ScuGradientShape shape, real along, real across)
{
    switch (shape) {
    case SCU_GRADIENT_RADIAL:
        return v_sqrt(along * along + across * across);
    case SCU_GRADIENT_REFLECTED:
        return v_abs(along);
    case SCU_GRADIENT_ANGLE:
        return share_of_turn(along, -across);
    case SCU_GRADIENT_DIAMOND:
        return v_abs(along) + v_abs(across);
    default:
        return along;
    }
}

static void gradient(ScuPixels *to, ScuTilePos pos, const ScuFill *fill)
{
    double run_x = (fill->to[0] - fill->from[0]) * fill->zoom;
    double run_y = (fill->to[1] - fill->from[1]) * fill->zoom;
    double square = fmax(run_x * run_x + run_y * run_y, TINY);
    float step_x = (float)(run_x / square);
    float step_y = (float)(run_y / square);
    float left = (float)(pos.x * SCU_TILE_SIDE + 0.5 - fill->from[0] * fill->zoom);
    float top = (float)(pos.y * SCU_TILE_SIDE + 0.5 - fill->from[1] * fill->zoom);

    for (int row = 0; row < SCU_TILE_SIDE; row++) {
        for (int column = 0; column < SCU_TILE_SIDE; column += SCU_LANES) {
            real x = left + v_to_float(v_lane_numbers() + column);
            float y = top + (float)row;
            real position =
                position_at(fill->shape, x * step_x + y * step_y, y * step_x - x * step_y);
            v_store_fix15(to, row * SCU_TILE_SIDE + column,
                          through_gradient(position, fill->gradient.count, fill->gradient.numbers));
        }
    }
}

/* A whole number, brought within a period. */
SCU_INLINE vint repeated(real place, int period)
{
    vint within_period = v_truncate(place - v_floor(place / (float)period) * (float)period);
    return v_min_int(v_max_int(within_period, v_splat_int(0)), v_splat_int(period - 1));
}

SCU_INLINE Rgba image_at(const ScuFill *fill, real x, real y)
{
    vuint bytes = (vuint)v_gather_int(fill->image, repeated(y, fill->height) * fill->width +
                                                       repeated(x, fill->width));
    Rgba pixel = {to_real(bytes & 0xff), to_real(bytes >> 8 & 0xff), to_real(bytes >> 16 & 0xff),
                  to_real(bytes >> 24)};
    return v_premultiply(scaled(pixel, splat(1.0F / UINT8_MAX)));
}

static void pattern(ScuPixels *to, ScuTilePos pos, const ScuFill *fill)
{
    double shrink = 1 / ldexp(fill->scale * fill->zoom, fill->halvings);
    ScuMatrix back = scu_matrix_then(
        scu_matrix_move(-fill->offset[0] * fill->zoom, -fill->offset[1] * fill->zoom),
        scu_matrix_then(scu_matrix_turn(-fill->angle), scu_matrix_scale(shrink, shrink)));
    for (int row = 0; row < SCU_TILE_SIDE; row++) {
        ScuPoint start = scu_matrix_project(
            &back, (ScuPoint){pos.x * SCU_TILE_SIDE + 0.5, pos.y * SCU_TILE_SIDE + row + 0.5});
        start = (ScuPoint){fmod(start.x - 0.5, fill->width), fmod(start.y - 0.5, fill->height)};
        for (int column = 0; column < SCU_TILE_SIDE; column += SCU_LANES) {
            real steps = v_to_float(v_lane_numbers() + column);
            real x = (float)start.x + steps * (float)back.m[0];
            real y = (float)start.y + steps * (float)back.m[3];
            real left = v_floor(x);
            real top = v_floor(y);
            Rgba upper = faded(image_at(fill, left, top), image_at(fill, left + 1, top), x - left);
            Rgba lower =
                faded(image_at(fill, left, top + 1), image_at(fill, left + 1, top + 1), x - left);
            v_store_fix15(to, row * SCU_TILE_SIDE + column, faded(upper, lower, y - top));
        }
    }
}

const ScuFillKernels SCU_FOR_TIER(scu_fill_kernels) = {gradient, pattern};
