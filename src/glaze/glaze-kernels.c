/* Drawing wet paint: the cells' pigment, spread over the wash's pixels, as a glaze on the ground.
 *
 * The paper supplies all that is finer than a cell. It shifts each pixel among its four cells, so
 * that contours crinkle and show no grid, and its hollows gather the sediment. */
#include "glaze/glaze-kernels.h"

#include "glaze/vector-fields.h"

/* How far sediment follows the paper's heights, and chance. */
static const float tooth = 0.8F, speckle = 0.7F;
/* The share of the light pigment that does so too. */
static const float light_grain = 0.15F;
/* The most green density that goes where blue meets yellow. */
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

G_STATIC_ASSERT(SPREAD + CHANNELS <= G_N_ELEMENTS(((ScuWetScratch *)NULL)->fields));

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
    sunk *= 1 + 0.9F * smooth_noise(v_to_float(v_lane_numbers() + (block.x * SCU_TILE_SIDE + x)),
                                    v_splat((float)(block.y * SCU_TILE_SIDE + y)), 19, 12);
    for (int band = 0; band < 3; band++) {
        vfloat grain = v_min(heavy[band] + light_grain * light[band], density[band]);
        /* A thick coat fills the hollows and covers the peaks too. */
        grain *= sunk / (1 + 0.25F * density[band]);
        v_store(&scratch->fields[DENSITY + band][i], density[band]);
        v_store(&scratch->fields[GRAIN + band][i], grain);
    }
}

static void prepare(const ScuGlazeCells *cells, ScuTilePos block, ScuTileBits tiles,
                    ScuWetScratch *scratch)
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
    return v_clamp(place + shift, 0.02F, 0.98F);
}

/* The four cells whose centres lie round each of some pixels. */
typedef struct {
    vfloat upper_left[CHANNELS], upper_right[CHANNELS], lower_left[CHANNELS], lower_right[CHANNELS];
} Corners;

enum { HALF_CELL = SCU_CELL_SIDE / 2 };

SCU_INLINE vfloat place_between_centres(vint coordinate)
{
    return (v_to_float((coordinate + HALF_CELL) & (SCU_CELL_SIDE - 1)) + 0.5F) /
           (float)SCU_CELL_SIDE;
}

SCU_INLINE vfloat paper_depth(const uint16_t *heights, int i)
{
    return 0.5F - v_load_scaled(&heights[i], SCU_FIX15_ONE);
}

SCU_INLINE void draw_pixels(const ScuGlazing *tile, const uint16_t *heights, const Corners *corners,
                            int x, int y)
{
    int i = scu_index_in_tile(x, y);
    vfloat wet = v_load_scaled(&tile->wash->plane[SCU_A][i], SCU_FIX15_ONE);
    vfloat weight = wet + v_load_scaled(&tile->wash->plane[SCU_R][i], SCU_FIX15_ONE / rim_gain);
    Rgba under = v_load_steps(tile->ground, i);
    if (!v_any(weight > 0)) {
        v_store_steps(tile->out, i, under);
        return;
    }
    /* Other parts of the same paper serve as two more noises. */
    vfloat right = share_between(place_between_centres(v_lane_numbers()),
                                 paper_depth(heights, i ^ SCU_TILE_AREA / 2));
    vfloat lower = share_between(place_between_centres(v_splat_int(y)),
                                 paper_depth(heights, i ^ SCU_TILE_SIDE / 2));
    vfloat lower_right = right * lower, upper_right = right - lower_right;
    vfloat lower_left = lower - lower_right, upper_left = 1 - right - lower_left;
    vfloat found[CHANNELS];
#pragma GCC unroll 7
    for (int n = 0; n < CHANNELS; n++)
        found[n] = upper_left * corners->upper_left[n] + upper_right * corners->upper_right[n] +
                   lower_left * corners->lower_left[n] + lower_right * corners->lower_right[n];
    weight /= v_max(wet * found[PRESENCE], v_splat(1e-9F));

    vfloat hollow = paper_depth(heights, i);
    vfloat specks = white_noise(v_lane_numbers() + (tile->pos.x * SCU_TILE_SIDE + x),
                                v_splat_int(tile->pos.y * SCU_TILE_SIDE + y));
    vfloat texture = tooth * hollow + speckle * specks * (1 + 1.6F * hollow);
    vfloat passed[3];
#pragma GCC unroll 3
    for (int band = 0; band < 3; band++) {
        vfloat density = (found[DENSITY + band] + found[GRAIN + band] * texture) * weight;
        passed[band] = 1 + wet * (v_exp2(-v_clamp(density, 0, 20)) - 1);
    }
    v_store_steps(tile->out, i, glaze(under, passed, tile->keeps_alpha));
}

static void draw(ScuWetScratch *scratch, const ScuPaper *paper, ScuGlazing tile)
{
    uint16_t heights[SCU_TILE_AREA];
    scu_paper_heights(paper, tile.pos, heights);
    spread_cells(scratch, scu_place_in_block(tile.pos));
    for (int row = 0; row <= SCU_TILE_CELLS; row++) {
        int first = MAX(row * SCU_CELL_SIDE - HALF_CELL, 0);
        int end = MIN(row * SCU_CELL_SIDE + HALF_CELL, SCU_TILE_SIDE);
        for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES) {
            Corners corners;
#pragma GCC unroll 7
            for (int n = 0; n < CHANNELS; n++) {
                const float *at = spread_row(scratch, n, row) + x + HALF_CELL;
                corners.upper_left[n] = v_load(at);
                corners.upper_right[n] = v_load(at + SCU_CELL_SIDE);
                corners.lower_left[n] = v_load(at + SPREAD_STRIDE);
                corners.lower_right[n] = v_load(at + SPREAD_STRIDE + SCU_CELL_SIDE);
            }
            for (int y = first; y < end; y++)
                draw_pixels(&tile, heights, &corners, x, y);
        }
    }
}

const ScuGlazeKernels SCU_FOR_TIER(scu_glaze_kernels) = {prepare, draw};
