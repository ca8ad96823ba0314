#include "base/vector-math.h"
#include "brush/column.h"
#include "brush/finish.h"

static void apply_texture(vfloat *coverage, Column column, const ScuTexturing *texturing,
                          const uint16_t *texture)
{
    ScuRamp thin = texturing->thin.ramp, thick = texturing->thick.ramp;
    bool subtracts = texturing->thin.subtracts;
    float hardening = texturing->thin.hardens ? 32 : 1;
    for (int row = 0; row < column.rows; row++) {
        vfloat gain = thin.gain + coverage[row] * (thick.gain - thin.gain);
        vfloat bias = thin.bias + coverage[row] * (thick.bias - thin.bias);
        vfloat value = v_load_plane(texture, column_index(column, row));
        coverage[row] = textured(v_min(coverage[row] * hardening, v_splat(1)),
                                 v_clamp(value * gain + bias, 0, 1), subtracts);
    }
}

/* A wet wash has a sharp edge however soft the brush, and its pigment drifts there as it dries:
 *
 *     paint |   /\__
 *           |   |   \_____
 *           |__/___________ wetness
 */
static void dry(vfloat *coverage, Column column, float wet_edge, const uint16_t *wetness)
{
    const float edge = 0.2F, rim = 0.36F, most_thinning = 0.52F;
    for (int row = 0; row < column.rows; row++) {
        vfloat wet = v_load_plane(wetness, column_index(column, row));
        vfloat dried = v_ease((wet - edge) * (1 / (rim - edge))) *
                       (1 - most_thinning * v_ease((wet - edge) * (1 / (1 - edge))));
        coverage[row] *= 1 + wet_edge * (dried / v_max(wet, v_splat(edge)) - 1);
    }
}

/* The stroke's coverage, or where dabs are laid, the share of their work that stays. */
static void find_shares(vfloat *shares, Column column, const ScuFinish *finish,
                        uint16_t *const planes[SCU_PLANES])
{
    const uint16_t *cover = planes[SCU_PLANE_COVER];
    for (int row = 0; row < column.rows; row++)
        shares[row] = cover ? v_load_plane(cover, column_index(column, row)) : v_splat(1);
    if (!cover)
        return;
    if (finish->grain.acts)
        apply_texture(shares, column, &finish->grain, planes[SCU_PLANE_GRAIN]);
    if (finish->dual.acts)
        apply_texture(shares, column, &finish->dual, planes[SCU_PLANE_MARKS]);
    if (finish->wet_edge > 0)
        dry(shares, column, finish->wet_edge,
            planes[SCU_PLANE_WET] ? planes[SCU_PLANE_WET] : cover);
    for (int row = 0; finish->lays == SCU_LAYS_DABS && row < column.rows; row++) {
        vfloat covered = v_load_plane(cover, column_index(column, row));
        shares[row] = v_min(shares[row] / v_max(covered, v_splat(1e-9F)), v_splat(1));
    }
}

SCU_INLINE void lay(const vfloat *shares, Column column, const ScuFinish *finish,
                    const ScuFinishing *tile, ScuLays lays)
{
    const ScuPixels *under = tile->under;
    const ScuPixels *picture = lays == SCU_LAYS_DABS ? tile->buffers->paint : tile->clone;
    ScuPixels *shown = tile->shown;
    bool keep_alpha = tile->keep_alpha && lays != SCU_LAYS_DABS;
    float opacity = finish->opacity;
    Rgba paint = v_scale_rgba(opaque_color(finish->color),
                              v_splat(lays == SCU_LAYS_COLOR ? SCU_FIX15_ONE : 0));
    for (int row = 0; row < column.rows; row++) {
        int index = column_index(column, row);
        Rgba old = v_load_steps(under, index);
        if (lays == SCU_LAYS_DABS || lays == SCU_LAYS_CLONE)
            paint = v_load_steps(picture, index);
        vfloat laid = shares[row] * opacity;
        vfloat kept = 1 - (lays == SCU_LAYS_CLONE ? laid * paint.a * (1.0F / SCU_FIX15_ONE) : laid);
        if (keep_alpha)
            laid *= old.a * (1.0F / SCU_FIX15_ONE);
        v_store_u16(&shown->plane[SCU_R][index], v_round(old.r * kept + paint.r * laid));
        v_store_u16(&shown->plane[SCU_G][index], v_round(old.g * kept + paint.g * laid));
        v_store_u16(&shown->plane[SCU_B][index], v_round(old.b * kept + paint.b * laid));
        v_store_u16(&shown->plane[SCU_A][index], v_round(old.a * kept + paint.a * laid));
    }
}

static void run(const ScuFinish *finish, const ScuFinishing *tile, ScuRect part)
{
    for (int x = part.x & -SCU_LANES; x < scu_rect_right(part); x += SCU_LANES) {
        Column column = {x, part.y, part.height, 1};
        vfloat shares[SCU_TILE_SIDE];
        find_shares(shares, column, finish, tile->buffers->planes);
        if (finish->lays == SCU_LAYS_DABS)
            lay(shares, column, finish, tile, SCU_LAYS_DABS);
        else if (finish->lays == SCU_LAYS_COLOR)
            lay(shares, column, finish, tile, SCU_LAYS_COLOR);
        else if (finish->lays == SCU_LAYS_CLEAR)
            lay(shares, column, finish, tile, SCU_LAYS_CLEAR);
        else
            lay(shares, column, finish, tile, SCU_LAYS_CLONE);
    }
}

const ScuFinishKernels SCU_FOR_TIER(scu_finish_kernels) = {.run = run};
