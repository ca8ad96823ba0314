/* From a brush's coverage to wet paper: the wash's shape and rim, pixel by pixel, and what that
 * adds to each cell. */
#include "wet/vector-cells.h"

G_STATIC_ASSERT(SCU_CELL_SIDE == 4);

/* The columns of SCU_LANES cells, from a row of their pixels. */
typedef struct {
    vfloat west, east, sum;
} Columns;

SCU_INLINE Columns split_columns(const float *row)
{
    vfloat a = v_load(row), b = v_load(row + SCU_LANES), c = v_load(row + 2 * SCU_LANES),
           d = v_load(row + 3 * SCU_LANES);
    vfloat evens[] = {v_evens(a, b), v_evens(c, d)}, odds[] = {v_odds(a, b), v_odds(c, d)};
    vfloat west = v_evens(evens[0], evens[1]), east = v_odds(odds[0], odds[1]);
    return (Columns){west, east,
                     west + east + v_odds(evens[0], evens[1]) + v_evens(odds[0], odds[1])};
}

/* The sums down each column of one row of cells. */
typedef struct {
    alignas(64) float value[SCU_TILE_SIDE];
} Sums;

SCU_INLINE void add_to(Sums *sums, int x, vfloat value)
{
    v_store(&sums->value[x], v_load(&sums->value[x]) + value);
}

static void store_means(float *cells, const Sums *sums)
{
    for (int x = 0; x < SCU_TILE_CELLS; x += SCU_LANES)
        v_store(cells + x, split_columns(&sums->value[SCU_CELL_SIDE * x]).sum / 16);
}

/* Thins the ground by a share, and gives the density that it lost. */
static void lift_ground(ScuPixels *ground, int index, vfloat amount, vfloat lost[3])
{
    const vfloat darkest = v_splat(1.0F / 256);
    Rgba paint = v_load_fix15(ground, index);
    vfloat left = v_exp2(-amount), bare = 1 - paint.a;
    vfloat now_bare = v_pick(bare > 0, v_exp2(left * v_log2(v_max(bare, darkest))), bare);
    vfloat colors[] = {paint.r, paint.g, paint.b};
    for (int band = 0; band < 3; band++) {
        vfloat density = -v_log2(v_clamp(colors[band] + bare, darkest[0], 1));
        lost[band] = density * (1 - left);
        colors[band] = v_pick(amount > 0, v_exp2(-density * left) - now_bare, colors[band]);
    }
    v_store_fix15(ground, index,
                  (Rgba){colors[SCU_R], colors[SCU_G], colors[SCU_B],
                         v_pick(amount > 0, 1 - now_bare, paint.a)});
}

/* The coverage of a tile, with its outer rows repeated. */
typedef struct {
    uint16_t value[SCU_TILE_AREA + 2 * SCU_TILE_SIDE];
} Coverage;

static void pad_coverage(Coverage *padded, const uint16_t *coverage)
{
    const size_t row = SCU_TILE_SIDE * sizeof *coverage;
    memcpy(padded->value, coverage, row);
    memcpy(padded->value + SCU_TILE_SIDE, coverage, SCU_TILE_SIDE * row);
    memcpy(padded->value + SCU_TILE_SIDE + SCU_TILE_AREA, coverage + SCU_TILE_AREA - SCU_TILE_SIDE,
           row);
}

/* How much it changes from one side of each pixel to the other. */
SCU_INLINE vfloat span_of(const Coverage *coverage, int i)
{
    const uint16_t *at = coverage->value + SCU_TILE_SIDE + i;
    vint own = v_load_u16(at), x = v_lane_numbers() + i % SCU_TILE_SIDE;
    vfloat across = v_to_float(v_pick_int(x < SCU_TILE_SIDE - 1, v_load_u16(at + 1), own) -
                               v_pick_int(x > 0, v_load_u16(at - 1), own));
    vfloat down = v_to_float(v_load_u16(at + SCU_TILE_SIDE) - v_load_u16(at - SCU_TILE_SIDE));
    return v_max(v_abs(across), v_abs(down)) * (1.0F / SCU_FIX15_ONE);
}

/* Water has a sharp edge however soft the brush, and creeps further along the paper's hollows. The
 * span antialiases that edge. */
SCU_INLINE vfloat shape_of(const ScuWetLoad *load, const ScuMarking *tile, vfloat coverage,
                           vfloat span, int i)
{
    vfloat level =
        (0.195F + load->roughness * (v_load_scaled(&tile->paper[i], SCU_FIX15_ONE) - 0.5F)) *
        (1 - 0.9F * load->bleed);
    vfloat softness = v_clamp(span + load->softness, 0, 1);
    vfloat shape = v_ease((coverage - level * (1 - softness)) / softness);
    shape *= v_to_float(v_load_u8(&tile->allowed->value[i])) * (1.0F / UINT8_MAX);
    if (tile->locked_paint)
        shape = v_pick(v_load_u16(&tile->locked_paint->plane[SCU_A][i]) > 0, shape, v_splat(0));
    return shape;
}

static bool mark(const ScuWetLoad *load, const ScuMarking *tile, ScuDose *dose, ScuRect *reshaped)
{
    const float step = 1.0F / SCU_FIX15_ONE;
    bool wets = load->water > 0, changed = false;
    Coverage covered;
    pad_coverage(&covered, tile->coverage->plane[SCU_A]);
    uint64_t reshaped_columns = 0, reshaped_rows = 0;
    for (int row = 0; row < SCU_TILE_CELLS; row++) {
        Sums before = {0}, after = {0}, touch = {0}, paint = {0}, lifted[3] = {0};
        for (int n = 0; n < SCU_CELL_SIDE * SCU_TILE_SIDE; n += SCU_LANES) {
            int i = row * SCU_CELL_SIDE * SCU_TILE_SIDE + n, x = n % SCU_TILE_SIDE;
            vfloat coverage = v_load_scaled(&tile->coverage->plane[SCU_A][i], SCU_FIX15_ONE);
            vfloat shape = shape_of(load, tile, coverage, span_of(&covered, i), i) * SCU_FIX15_ONE;
            vfloat strength = v_mix(0.3F + 0.7F * coverage, v_ease_between(coverage, 0.1F, 1),
                                    v_splat(load->bleed));
            vint new_shape = v_round(shape), new_paint = v_round(shape * strength);
            vint growth = new_shape - v_load_u16(&tile->mark->plane[SCU_A][i]);
            vint added = new_paint - v_load_u16(&tile->mark->plane[SCU_R][i]);
            vint was = v_load_u16(&tile->wash->plane[SCU_A][i]), wet = was;
            if (v_any((growth | added) != 0)) {
                changed = true;
                v_store_u16(&tile->mark->plane[SCU_A][i], new_shape);
                v_store_u16(&tile->mark->plane[SCU_R][i], new_paint);
                vint first = v_load_u16(&tile->first_wash->plane[SCU_A][i]);
                vint shrunk = v_min_int(was, v_max_int(first, new_shape));
                if (wets)
                    wet = v_pick_int(
                        growth < 0, shrunk,
                        v_pick_int((growth | added) != 0, v_max_int(was, new_shape), was));
                v_store_u16(&tile->wash->plane[SCU_A][i], wet);
                v_store_u16(&tile->wash->plane[SCU_R][i],
                            v_min_int(v_load_u16(&tile->wash->plane[SCU_R][i]), wet));
                uint64_t lanes = v_bits(wet != was);
                reshaped_columns |= lanes << x;
                reshaped_rows |= (uint64_t)(lanes != 0) << i / SCU_TILE_SIDE;

                vfloat share = wets ? v_splat(step) : v_to_float(wet) * (step * step);
                add_to(&touch, x, v_to_float(growth) * share);
                add_to(&paint, x, v_to_float(added) * share);
                if (tile->ground) {
                    vfloat lost[3], rubbed = v_max(v_to_float(added) * step, v_splat(0));
                    lift_ground(tile->ground, i, load->lift * rubbed, lost);
                    for (int band = 0; band < 3; band++)
                        add_to(&lifted[band], x, lost[band]);
                }
            }
            add_to(&before, x, v_to_float(was) * step);
            add_to(&after, x, v_to_float(wet) * step);
        }
        int cell = row * SCU_TILE_CELLS;
        store_means(dose->wet_before + cell, &before);
        store_means(dose->wet_after + cell, &after);
        store_means(dose->touch + cell, &touch);
        store_means(dose->paint + cell, &paint);
        for (int band = 0; band < 3; band++)
            store_means(dose->lifted[band] + cell, &lifted[band]);
    }
    *reshaped =
        !reshaped_rows
            ? (ScuRect){0}
            : scu_rect_from_edges(__builtin_ctzll(reshaped_columns), __builtin_ctzll(reshaped_rows),
                                  SCU_TILE_SIDE - __builtin_clzll(reshaped_columns),
                                  SCU_TILE_SIDE - __builtin_clzll(reshaped_rows));
    return changed;
}

SCU_INLINE vfloat blur(const float *at, int stride)
{
    G_STATIC_ASSERT(SCU_RIM_REACH == 3);
    return 0.3F * v_load(at) + 0.2F * (v_load(at - stride) + v_load(at + stride)) +
           0.1F * (v_load(at - 2 * stride) + v_load(at + 2 * stride)) +
           0.05F * (v_load(at - 3 * stride) + v_load(at + 3 * stride));
}

static bool draw_rim(const ScuPixels *const before[SCU_AROUND],
                     const ScuPixels *const after[SCU_AROUND], ScuTilePos pos, float strength,
                     ScuPixels *wash, ScuWetScratch *scratch)
{
    /* Each takes two of the scratch's fields, as its border is wider. */
    enum { FIRST = -SCU_RIM_REACH, END = SCU_TILE_SIDE + SCU_RIM_REACH, SIZE = 2 * SCU_PAD_AREA };
    float *wet = (float *)scratch->fields + scu_padded_index(0, SCU_RIM_REACH);
    float *change = wet + SIZE, *wet_across = change + SIZE, *change_across = wet_across + SIZE;
    load_padded_channel(wet, after, SCU_A, SCU_FIX15_ONE, FIRST, END);
    load_padded_channel(change, before, SCU_A, SCU_FIX15_ONE, FIRST, END);
    for (int y = FIRST; y < END; y++) {
        int row = y * SCU_PAD_STRIDE;
        for (int i = row - SCU_LANES; i <= row + SCU_TILE_SIDE; i += SCU_LANES)
            v_store(change + i, v_abs(v_load(change + i) - v_load(wet + i)));
    }
    for (int y = FIRST; y < END; y++) {
        for (int i = y * SCU_PAD_STRIDE; i < y * SCU_PAD_STRIDE + SCU_TILE_SIDE; i += SCU_LANES) {
            v_store(wet_across + i, blur(wet + i, 1));
            v_store(change_across + i, blur(change + i, 1));
        }
    }
    bool drawn = false;
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        int x = index % SCU_TILE_SIDE, y = index / SCU_TILE_SIDE, i = y * SCU_PAD_STRIDE + x;
        vint is_near = blur(change_across + i, SCU_PAD_STRIDE) > 0;
        if (!v_any(is_near))
            continue;
        drawn = true;
        /* Measured against the pixel's own wetness, so that a feathered edge has no rim. */
        vfloat own = v_load(wet + i);
        vfloat rim = v_max(own - blur(wet_across + i, SCU_PAD_STRIDE) - 0.01F, v_splat(0));
        if (v_any(rim > 0)) {
            vfloat column = v_to_float(v_lane_numbers() + (pos.x * SCU_TILE_SIDE + x));
            vfloat row = v_splat((float)(pos.y * SCU_TILE_SIDE + y));
            rim *= strength * (2.6F + 4 * smooth_noise(column, row, 47, 11));
        }
        uint16_t *to = &wash->plane[SCU_R][index];
        v_store_u16(to,
                    v_pick_int(is_near, v_round(v_min(rim, own) * SCU_FIX15_ONE), v_load_u16(to)));
    }
    return drawn;
}

/* Rounded up, so that a cell with any wet pixel has an area. */
SCU_INLINE void store_shape(uint16_t *to, vfloat sum, int count)
{
    v_store_u16(to, -v_truncate(v_floor(sum * (-(float)SCU_AREA_STEPS / (float)count))));
}

static void survey(const ScuPixels *wash, int tile, ScuBed *bed)
{
    for (int row = 0; row < SCU_TILE_CELLS; row++) {
        Sums all = {0}, wet = {0}, top, bottom;
        for (int n = 0; n < SCU_CELL_SIDE * SCU_TILE_SIDE; n += SCU_LANES) {
            int i = row * SCU_CELL_SIDE * SCU_TILE_SIDE + n, x = n % SCU_TILE_SIDE;
            vfloat own = v_load_scaled(&wash->plane[SCU_A][i], SCU_FIX15_ONE);
            add_to(&wet, x, own);
            add_to(&all, x, own + v_load_scaled(&wash->plane[SCU_R][i], SCU_FIX15_ONE / rim_gain));
            v_store(&(n < SCU_TILE_SIDE ? &top : &bottom)->value[x], own);
        }
        for (int x = 0; x < SCU_TILE_CELLS; x += SCU_LANES) {
            int cell = scu_first_cell(tile) + row * SCU_TILE_SIDE + x, pixel = SCU_CELL_SIDE * x;
            Columns columns = split_columns(&wet.value[pixel]);
            store_shape(&bed->shape[SCU_SHAPE_AREA][cell], split_columns(&all.value[pixel]).sum,
                        16);
            store_shape(&bed->shape[SCU_SHAPE_WEST][cell], columns.west, 4);
            store_shape(&bed->shape[SCU_SHAPE_EAST][cell], columns.east, 4);
            store_shape(&bed->shape[SCU_SHAPE_NORTH][cell], split_columns(&top.value[pixel]).sum,
                        4);
            store_shape(&bed->shape[SCU_SHAPE_SOUTH][cell], split_columns(&bottom.value[pixel]).sum,
                        4);
        }
    }
}

/* How much of the brush's own paint is in the water already, from 0 to 1. */
SCU_INLINE vfloat share_present(const ScuWetLoad *load, const Cells *cells)
{
    const float trace = 0.05F;
    vfloat share = v_splat(1);
    for (int band = 0; band < 3; band++) {
        vfloat there = cells->pigment[band] + cells->pigment[PIGMENT_FIELDS + band];
        share = v_min(share, (there + trace) / (load->density[band] + trace));
    }
    return share * v_min(total_density(cells) / trace, v_splat(1));
}

/* No brush gives up its load evenly: here more pigment, and there more water. The finest and the
 * broadest of three noises bend the middle one, so that its patches are ragged. */
static vfloat mottle_at(const ScuWetLoad *load, vfloat x, vfloat y)
{
    float size = load->mottle_size;
    vfloat fine = smooth_noise(x, y, MAX(0.4F * size, 2), load->seed + 1);
    vfloat broad = smooth_noise(x, y, 2.7F * size, load->seed + 2);
    vfloat middle = smooth_noise(x + size * (0.5F * fine + broad), y + size * (broad - 0.4F * fine),
                                 size, load->seed);
    return 0.8F * middle + 0.35F * fine + 0.22F * broad;
}

static void charge(const ScuWetLoad *load, const ScuDose *dose, ScuTilePos pos, int tile,
                   const ScuPixels *const first[SCU_CELL_PLANES], ScuCellsOut out)
{
    /* A brush in a wet wash pushes some of it aside, and gives mainly what the wash lacks. That is
     * why overlapping strokes leave no stripes. */
    const float displaced = 0.2F, withheld = 0.7F, lifted_sediment = 0.25F;
    const vfloat zero = v_splat(0);
    vfloat own[PIGMENT_FIELDS] = {v_splat(load->density[SCU_R]), v_splat(load->density[SCU_G]),
                                  v_splat(load->density[SCU_B])};
    own[YELLOW] = yellow_in(own);
    float strength = MIN(load->density[SCU_R] + load->density[SCU_G] + load->density[SCU_B], 1);

    for (int i = 0; i < SCU_TILE_CELL_AREA; i += SCU_LANES) {
        int index = scu_first_cell(tile) + i / SCU_TILE_CELLS * SCU_TILE_SIDE + i % SCU_TILE_CELLS;
        Cells cells = load_cells((const ScuPixels *const *)out.planes, index);
        Cells found = load_cells(first, index);
        vfloat wet = v_load(&dose->wet_after[i]), per_area = 1 / v_max(wet, v_splat(1e-9F));
        vfloat diluted = v_min(v_load(&dose->wet_before[i]) * per_area, v_splat(1));
        vfloat touch = v_load(&dose->touch[i]) * per_area,
               paint = v_load(&dose->paint[i]) * per_area;
        vfloat absorbed = v_pick(cells.depth > 0, v_max(paint, zero) * load->absorb, zero);
        vfloat kept = diluted * v_exp2(-4 * absorbed);

        vfloat settled = cells.settled * total_density(&cells) * kept;
        settled *=
            v_pick(cells.depth > 0, v_exp2(-1.5F * load->water * v_max(paint, zero)), v_splat(1));
        vfloat x = v_to_float(v_lane_numbers() + (pos.x * SCU_TILE_CELLS + i % SCU_TILE_CELLS));
        vfloat y = v_to_float(v_splat_int(pos.y * SCU_TILE_CELLS + i / SCU_TILE_CELLS));
        vfloat uneven = mottle_at(load, x, y);
        vfloat given = paint * (1 + 1.4F * load->mottle * uneven) *
                       (1 - withheld * share_present(load, &found));
        vfloat taken = paint * (displaced * strength) * v_pick(found.depth > 0, v_splat(1), zero);
        vfloat lifted[PIGMENT_FIELDS];
        for (int band = 0; band < 3; band++)
            lifted[band] = v_load(&dose->lifted[band][i]) * per_area * (1 - load->absorb);
        lifted[YELLOW] = yellow_in(lifted);
        for (int field = 0; field < FIELDS; field++) {
            bool is_heavy = field >= PIGMENT_FIELDS;
            cells.pigment[field] =
                cells.pigment[field] * kept - found.pigment[field] * taken +
                own[field % PIGMENT_FIELDS] * given *
                    (is_heavy ? load->granulation : 1 - load->granulation) +
                lifted[field % PIGMENT_FIELDS] * (is_heavy ? lifted_sediment : 1 - lifted_sediment);
        }
        cells.settled = settled / v_max(total_density(&cells), v_splat(1e-4F));
        vfloat poured = load->water - 0.7F * strength * v_min(found.depth, v_splat(load->water));
        cells.depth = cells.depth * kept +
                      poured * (1 - 1.2F * load->mottle * uneven) * (0.3F * touch + 0.7F * paint);
        cells.salt = cells.salt * kept + v_pick(cells.depth > 0, load->salt * paint, zero);
        store_cells(out, index, &cells, wet > 0, zero);
    }
}

static bool cells_fit(const ScuBed *bed, const ScuPixels *water)
{
    vint misfits = {0};
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        misfits |= v_load_u16(&water->plane[SCU_A][i]) ^
                   ((v_load_u16(&bed->shape[SCU_SHAPE_AREA][i]) > 0) & SCU_FIX15_ONE);
    return !v_any(misfits != 0);
}

static void fit_cells(const ScuBed *bed, ScuCellsOut out)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Cells cells = load_cells((const ScuPixels *const *)out.planes, i);
        vfloat part = v_to_float(v_load_u16(&out.planes[0]->plane[SCU_A][i]));
        vfloat whole = SCU_FIX15_ONE / v_max(part, v_splat(1));
        cells.depth *= whole, cells.settled *= whole, cells.salt *= whole;
        for (int field = 0; field < FIELDS; field++)
            cells.pigment[field] *= whole;
        store_cells(out, i, &cells, v_load_u16(&bed->shape[SCU_SHAPE_AREA][i]) > 0, v_splat(0));
    }
}

const ScuLayingKernels SCU_FOR_TIER(scu_laying_kernels) = {mark,   draw_rim,  survey,
                                                           charge, cells_fit, fit_cells};
