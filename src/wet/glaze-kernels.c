/* Drawing wet paint: the cells' pigment, spread over the wash's pixels, as a glaze on the ground.
 *
 * The paper supplies all that is finer than a cell. It shifts each pixel among its four cells, so
 * that contours crinkle and show no grid, and its hollows gather the sediment. */
#include "wet/vector-cells.h"

static const float crinkle = 1.0F;
static const float tooth = 0.8F;
static const float speckle = 0.7F;
static const float light_grain = 0.15F;
static const float greening = 0.4F;

enum {
    DENSITY,
    GRAIN = DENSITY + 3, /* the part of that which follows the tooth */
    PRESENCE = GRAIN + 3,
    CHANNELS,
    /* Room for what goes into those. */
    DEPTH = CHANNELS,
    PIGMENT,
    SPREAD = PIGMENT + FIELDS,
    /* A tile's cells and those around, with each repeated for every pixel across it. */
    SPREAD_ROWS = SCU_TILE_CELLS + 2,
    SPREAD_STRIDE = 2 * SCU_TILE_SIDE,
};

static void prepare_cells(ScuWetScratch *scratch, ScuTilePos block, int x, int y)
{
    int i = scu_padded_index(x, y);
    vfloat light[PIGMENT_FIELDS], heavy[PIGMENT_FIELDS], density[3];
    for (int field = 0; field < PIGMENT_FIELDS; field++) {
        light[field] = v_load(&scratch->fields[PIGMENT + field][i]);
        heavy[field] = v_load(&scratch->fields[PIGMENT + PIGMENT_FIELDS + field][i]);
    }
    for (int band = 0; band < 3; band++)
        density[band] = light[band] + heavy[band];
    /* Yellow that the sum no longer shows has met blue, and both let some green through. */
    vfloat yellow = light[YELLOW] - v_max3(light[SCU_R], light[SCU_G], light[SCU_B]) +
                    heavy[YELLOW] - v_max3(heavy[SCU_R], heavy[SCU_G], heavy[SCU_B]);
    vfloat hidden = v_max(yellow - yellow_in(density), v_splat(0));
    density[SCU_G] -= greening * v_min(hidden, density[SCU_G]);

    vfloat sunk = 1 - 0.45F * v_ease(v_load(&scratch->fields[DEPTH][i]) * 1.5F);
    /* Sediment clumps more in some places than in others. */
    sunk *= 1 + 1.3F * smooth_noise(v_to_float(v_lane_numbers() + (block.x * SCU_TILE_SIDE + x)),
                                    v_splat((float)(block.y * SCU_TILE_SIDE + y)), 19, 12);
    for (int band = 0; band < 3; band++) {
        vfloat grain = v_min(heavy[band] + light_grain * light[band], density[band]);
        /* A thick coat fills the hollows and covers the peaks too. */
        grain *= sunk / (1 + 0.25F * density[band]);
        v_store(&scratch->fields[DENSITY + band][i], density[band]);
        v_store(&scratch->fields[GRAIN + band][i], grain);
    }
}

static void prepare(const ScuCellsAround *cells, ScuTilePos block, ScuTileBits tiles, ScuWetScratch *scratch)
{
    const int origin = scu_padded_index(0, 0);
    int first, end;
    rows_of_tiles(tiles, &first, &end);
    first--, end++;
    load_padded_channel(scratch->fields[DEPTH] + origin, cells->planes[0], SCU_R, SCU_DEPTH_STEPS,
                        first, end);
    load_padded_channel(scratch->fields[PRESENCE] + origin, cells->planes[0], SCU_A, SCU_FIX15_ONE,
                        first, end);
    for (int field = 0; field < FIELDS; field++)
        load_padded_channel(scratch->fields[PIGMENT + field] + origin,
                            cells->planes[1 + field / PIGMENT_FIELDS], field % PIGMENT_FIELDS,
                            SCU_DENSITY_STEPS, first, end);
    for (int y = first; y < end; y++) {
        for (int x = -SCU_LANES; x <= SCU_TILE_SIDE; x += SCU_LANES)
            prepare_cells(scratch, block, x, y);
    }
}

static inline float *spread_row(ScuWetScratch *scratch, int channel, int row)
{
    return scratch->fields[SPREAD + channel] + row * SPREAD_STRIDE;
}

static void spread_cells(ScuWetScratch *scratch, int tile)
{
    int first = scu_first_cell(tile);
    int corner = scu_padded_index(first % SCU_TILE_SIDE - 1, first / SCU_TILE_SIDE - 1);
    for (int channel = 0; channel < CHANNELS; channel++) {
        for (int row = 0; row < SPREAD_ROWS; row++) {
            const float *from = &scratch->fields[channel][corner + row * SCU_PAD_STRIDE];
            float *to = spread_row(scratch, channel, row);
            for (int x = 0; x < SCU_TILE_CELLS + 2; x += SCU_LANES, to += 4 * SCU_LANES) {
                vfloat cells = v_load(from + x);
                vfloat low = v_zip_low(cells, cells), high = v_zip_high(cells, cells);
                v_store(to, v_zip_low(low, low));
                v_store(to + SCU_LANES, v_zip_high(low, low));
                v_store(to + 2 * SCU_LANES, v_zip_low(high, high));
                v_store(to + 3 * SCU_LANES, v_zip_high(high, high));
            }
        }
    }
}

/* Over white, the result is the ground times the transmittance, with the least alpha that allows
 * it. So the layer needs no blend mode, and bare paper stays clear. */
SCU_INLINE Rgba glaze(Rgba ground, const vfloat passed[3], bool keep_alpha)
{
    vfloat least = v_min(v_min(passed[SCU_R], passed[SCU_G]), passed[SCU_B]);
    vfloat bare = keep_alpha ? v_splat(0) : SCU_FIX15_ONE - ground.a;
    return (Rgba){ground.r * passed[SCU_R] + bare * (passed[SCU_R] - least),
                  ground.g * passed[SCU_G] + bare * (passed[SCU_G] - least),
                  ground.b * passed[SCU_B] + bare * (passed[SCU_B] - least),
                  ground.a + bare * (1 - least)};
}

/* A pixel's place between the centres of two cells, which the paper shifts. Neither cell may lose
 * all its weight, as the other may lie outside the wash. */
SCU_INLINE vfloat share_between(vfloat place, vfloat shift)
{
    return v_clamp(place + crinkle * shift, 0.02F, 0.98F);
}

static void draw(ScuWetScratch *scratch, int tile, ScuTilePos pos, const ScuPixels *wash,
                 const ScuPixels *ground, const uint16_t *paper, bool keep_alpha, ScuPixels *out)
{
    const int half_cell = SCU_CELL_SIDE / 2;
    spread_cells(scratch, tile);
    vfloat across = (v_to_float((v_lane_numbers() + half_cell) & (SCU_CELL_SIDE - 1)) + 0.5F) /
                    (float)SCU_CELL_SIDE;
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        int row = (y + half_cell) / SCU_CELL_SIDE;
        vfloat down = v_splat(((float)((y + half_cell) % SCU_CELL_SIDE) + 0.5F) / SCU_CELL_SIDE);
        for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES) {
            int i = scu_index_in_tile(x, y);
            vfloat weight = v_load_scaled(&wash->plane[SCU_A][i], SCU_FIX15_ONE) +
                            v_load_scaled(&wash->plane[SCU_R][i], SCU_FIX15_ONE / rim_gain);
            Rgba under = v_load_steps(ground, i);
            if (!v_any(weight > 0)) {
                v_store_steps(out, i, under);
                continue;
            }
            vfloat hollow = 0.5F - v_load_scaled(&paper[i], SCU_FIX15_ONE);
            /* Other parts of the same paper serve as two more noises. */
            vfloat right = share_between(
                across, v_load_scaled(&paper[i ^ SCU_TILE_AREA / 2], SCU_FIX15_ONE) - 0.5F);
            vfloat lower = share_between(
                down, v_load_scaled(&paper[i ^ SCU_TILE_SIDE / 2], SCU_FIX15_ONE) - 0.5F);
            vfloat lower_right = right * lower, upper_right = right - lower_right;
            vfloat lower_left = lower - lower_right, upper_left = 1 - right - lower_left;
            vfloat found[CHANNELS];
#pragma GCC unroll 7
            for (int channel = 0; channel < CHANNELS; channel++) {
                const float *at = spread_row(scratch, channel, row) + x + half_cell;
                found[channel] = upper_left * v_load(at) +
                                 upper_right * v_load(at + SCU_CELL_SIDE) +
                                 lower_left * v_load(at + SPREAD_STRIDE) +
                                 lower_right * v_load(at + SPREAD_STRIDE + SCU_CELL_SIDE);
            }
            weight /= v_max(found[PRESENCE], v_splat(1e-4F));
            vfloat specks = white_noise(v_lane_numbers() + (pos.x * SCU_TILE_SIDE + x),
                                        v_splat_int(pos.y * SCU_TILE_SIDE + y));
            vfloat texture = tooth * hollow + speckle * specks * (1 + 1.6F * hollow);
            vfloat passed[3];
#pragma GCC unroll 3
            for (int band = 0; band < 3; band++) {
                vfloat density = (found[DENSITY + band] + found[GRAIN + band] * texture) * weight;
                passed[band] = v_exp2(-v_clamp(density, 0, 20));
            }
            v_store_steps(out, i, glaze(under, passed, keep_alpha));
        }
    }
}

const ScuGlazeKernels SCU_FOR_TIER(scu_glaze_kernels) = {prepare, draw};
