/* One tick of water on paper, after the layers of Curtis and others (1997), with Darcy's law for a
 * thin film in place of their shallow-water equations.
 *
 * Whatever crosses the side between two cells is worked out once, from the last tick's values, and
 * is taken from one and given to the other. So pigment is conserved, and no order matters. */
#include "wet/vector-cells.h"

/* Rates are for a tick, and lengths in cells. */

/* Water levels itself, but damp paper pins it and lets only a little seep through. */
static const float levelling = 0.2F, pinning = 0.26F, seepage = 0.008F;
static const float cockling = 0.25F, gravity = 0.11F;
/* It soaks in by a share while it stands on the paper, and evaporates steadily. */
static const float soaking = 0.0008F, evaporation = 0.0002F, edge_evaporation = 1.1F;
/* Pigment spreads by itself and with eddies, but far less once it has begun to settle. */
static const float diffusion = 0.1F, swirling = 0.33F, stale_share = 0.06F;
static const float settling = 0.003F, most_settled = 0.45F, erosion = 0.5F;
/* Running water leaves its pigment short of a cell that is this thick with it, in all bands
 * together. Otherwise the foot of a tilted wash would dry black. */
static const float thickening = 4, thickest = 9;
static const float sediment_mobility = 0.7F;
static const float salt_spread = 0.02F, salt_push = 0.7F, salt_decay = 0.004F;
/* No side may pass more of a cell than this, or four of them would overdraw it. */
static const float fastest = 0.24F;

typedef enum {
    DEPTH,
    LOOSE, /* the share of the pigment that has not settled */
    SALT,
    PIGMENT,
    SHAPE = PIGMENT + FIELDS,
    /* For the side to the east of each cell, and then the same for that to the south. */
    EAST = SHAPE + SCU_SHAPES,
    WATER_ACROSS = 0,
    SALT_ACROSS,
    PIGMENT_FORTH, /* the share of this cell's pigment that goes */
    PIGMENT_BACK,  /* and of the other's that comes */
    OPENING,
    SIDE_FIELDS,
    SOUTH = EAST + SIDE_FIELDS,
} Field;

/* Each field keeps just three rows, in turn, so that all of them stay in the first-level cache. */
enum { ROWS_KEPT = 3 };
typedef float (*Fields)[ROWS_KEPT * SCU_PAD_STRIDE];

/* Where some cells are in the fields, and in the terrain. */
typedef struct {
    int own, above, below;
    int terrain;
} Place;

static inline int field_index(int x, int y)
{
    return (y + ROWS_KEPT) % ROWS_KEPT * SCU_PAD_STRIDE + SCU_PAD_LEFT + x;
}

static inline Place place_of(int x, int y)
{
    return (Place){field_index(x, y), field_index(x, y - 1), field_index(x, y + 1),
                   scu_padded_index(x, y)};
}

typedef struct {
    float size, strength;
    bool is_veined; /* high along a net of lines, as fibres are */
} Octave;

static void make_terrain(ScuBed *bed, ScuTilePos block, float scale)
{
    enum { OCTAVES = 3 };
    static const Octave octaves[SCU_TERRAINS][OCTAVES] = {
        [SCU_TERRAIN_RELIEF] = {{70, 0.65F}, {24, 0.27F}, {8, 0.08F}},
        [SCU_TERRAIN_POROSITY] = {{11, 0.32F}, {5, 0.42F, true}, {1.8F, 0.36F}},
        [SCU_TERRAIN_EDDIES] = {{36, 0.6F}, {10, 0.26F}, {3.5F, 0.14F}},
    };
    for (int index = 0; index < SCU_PAD_AREA; index += SCU_LANES) {
        int column = block.x * SCU_TILE_SIDE + index % SCU_PAD_STRIDE - SCU_PAD_LEFT;
        int row = block.y * SCU_TILE_SIDE + index / SCU_PAD_STRIDE - 1;
        vfloat x = v_to_float(v_lane_numbers() + column), y = v_splat((float)row);
        for (int kind = 0; kind < SCU_TERRAINS; kind++) {
            vfloat sum = v_splat(0.5F);
            for (int i = 0; i < OCTAVES; i++) {
                Octave octave = octaves[kind][i];
                vfloat noise =
                    smooth_noise(x, y, MAX(octave.size * scale, 1.5F), OCTAVES * kind + i);
                sum += octave.strength * (octave.is_veined ? 0.44F - 2.5F * v_abs(noise) : noise);
            }
            v_store_u16(&bed->terrain[kind][index],
                        to_steps(sum, UINT16_MAX, UINT16_MAX, (vfloat){0}));
        }
    }
}

SCU_INLINE vfloat terrain(const ScuBed *bed, ScuTerrain kind, int index)
{
    return v_load_scaled(&bed->terrain[kind][index], UINT16_MAX);
}

enum { STORED = SCU_CELL_PLANES * SCU_CHANNELS + SCU_SHAPES };

/* The columns to the left and right of a block, in the order of stored_values(). */
typedef struct {
    uint16_t value[SCU_TILE_SIDE][2][STORED];
} Borders;

static const uint16_t *stored_values(const ScuCellsAround *around, int block, int n)
{
    static const uint16_t zeros[SCU_TILE_AREA];
    int shape = n - SCU_CELL_PLANES * SCU_CHANNELS;
    if (shape < 0)
        return around->planes[n / SCU_CHANNELS][block]->plane[n % SCU_CHANNELS];
    return around->beds[block] ? around->beds[block]->shape[shape] : zeros;
}

/* One column at a time, which the processor can fetch ahead. */
static void gather_borders(Borders *borders, const ScuCellsAround *around, int first, int end)
{
    for (int side = 0; side < 2; side++) {
        for (int n = 0; n < STORED; n++) {
            const uint16_t *values = stored_values(around, SCU_MIDDLE - 1 + 2 * side, n);
            for (int y = first; y < end; y++)
                borders->value[y][side][n] = values[scu_index_in_tile(side ? 0 : -1, y)];
        }
    }
}

static void load_border(Fields fields, int to, const uint16_t stored[STORED])
{
    fields[DEPTH][to] = (float)stored[SCU_R] / SCU_DEPTH_STEPS;
    fields[LOOSE][to] = 1 - (float)stored[SCU_G] / SCU_FIX15_ONE;
    fields[SALT][to] = (float)stored[SCU_B] / SCU_FIX15_ONE;
    for (int field = 0; field < FIELDS; field += PIGMENT_FIELDS) {
        const uint16_t *pigment = stored + SCU_CHANNELS + field;
        int greatest = MAX(MAX(pigment[SCU_R], pigment[SCU_G]), pigment[SCU_B]);
        for (int n = 0; n < PIGMENT_FIELDS; n++)
            fields[PIGMENT + field + n][to] =
                (float)(pigment[n] - (n == YELLOW ? greatest : 0)) / SCU_DENSITY_STEPS;
    }
    for (int shape = 0; shape < SCU_SHAPES; shape++)
        fields[SHAPE + shape][to] = (float)stored[STORED - SCU_SHAPES + shape] / SCU_AREA_STEPS;
}

static void load_row(Fields fields, const ScuCellsAround *around, const Borders *borders, int y)
{
    int block = SCU_MIDDLE + 3 * (y >> SCU_TILE_SHIFT);
    const ScuPixels *planes[] = {around->planes[0][block], around->planes[1][block],
                                 around->planes[2][block]};
    const ScuBed *bed = around->beds[block];
    for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES) {
        int from = scu_index_in_tile(x, y), to = field_index(x, y);
        Cells cells = load_cells(planes, from);
        v_store(&fields[DEPTH][to], cells.depth);
        v_store(&fields[LOOSE][to], 1 - cells.settled);
        v_store(&fields[SALT][to], cells.salt);
#pragma GCC unroll 8
        for (int field = 0; field < FIELDS; field++)
            v_store(&fields[PIGMENT + field][to], cells.pigment[field]);
#pragma GCC unroll 5
        for (int shape = 0; shape < SCU_SHAPES; shape++)
            v_store(&fields[SHAPE + shape][to],
                    bed ? v_load_scaled(&bed->shape[shape][from], SCU_AREA_STEPS) : v_splat(0));
    }
    if (block == SCU_MIDDLE) {
        load_border(fields, field_index(-1, y), borders->value[y][0]);
        load_border(fields, field_index(SCU_TILE_SIDE, y), borders->value[y][1]);
    }
}

/* The speed at which water crosses, as a share of the cell that it leaves. */
SCU_INLINE vfloat levelling_speed(vfloat here, vfloat there, vfloat fall, vfloat porosity)
{
    vfloat head = here - there + fall;
    vint forwards = head > 0;
    vfloat source = v_pick(forwards, here, there), sink = v_pick(forwards, there, here);
    /* Damp paper holds a flood back, and gives way first where it is most porous. That makes the
     * crinkled edge of a backrun. */
    vfloat dampness = 1 - v_ease_between(sink, 0.25F, 0.6F);
    vfloat flood = v_max(v_abs(head) - pinning * dampness * (2 - 2 * porosity), v_splat(0));
    vfloat tightest = 0.4F - 0.38F * dampness;
    vfloat volume = levelling * flood * v_mix(tightest, v_splat(1), porosity * porosity) +
                    seepage * v_abs(head);
    vfloat speed = volume / v_max(source, v_splat(0.05F));
    return v_pick(forwards, speed, -speed);
}

/* Two neighbouring cells, and the side between them. */
typedef struct {
    int here, there; /* their indices in the fields */
    int terrain;     /* and that of the first in the terrain */
    bool is_south;
    vfloat shallower, porosity;
} Side;

SCU_INLINE vfloat downhill_speed(vfloat here, vfloat there, float slope)
{
    vfloat upper = slope > 0 ? here : there, lower = slope > 0 ? there : here;
    return gravity * slope * v_ease_between(upper, 0.25F, 1.1F) * v_ease_between(lower, 3.9F, 2.5F);
}

/* Salt creeps along the most porous fibres and drives the pigment before it. Gives that speed. */
SCU_INLINE vfloat cross_salt(Fields fields, Side side, vfloat opening, float *across)
{
    vfloat here = v_load(&fields[SALT][side.here]), there = v_load(&fields[SALT][side.there]);
    vfloat fibre = side.porosity * side.porosity;
    v_store(across, opening * salt_spread * fibre * (here - there));
    return v_any(here != there) ? salt_push * fibre * (v_sqrt(here) - v_sqrt(there)) : v_splat(0);
}

SCU_INLINE vfloat eddy_speed(const ScuBed *bed, Side side)
{
    vfloat corner = terrain(bed, SCU_TERRAIN_EDDIES, side.terrain);
    vfloat speed = side.is_south
                       ? terrain(bed, SCU_TERRAIN_EDDIES, side.terrain - 1) - corner
                       : corner - terrain(bed, SCU_TERRAIN_EDDIES, side.terrain - SCU_PAD_STRIDE);
    return swirling * speed * v_ease_between(side.shallower, 0.4F, 0.7F);
}

/* The share of the water's speed at which pigment can go with it. */
SCU_INLINE vfloat room_ahead(Fields fields, Side side, vfloat speed)
{
    vfloat here = v_splat(0), there = v_splat(0);
    for (int field = 0; field < FIELDS; field++) {
        if (field % PIGMENT_FIELDS != YELLOW) {
            here += v_load(&fields[PIGMENT + field][side.here]);
            there += v_load(&fields[PIGMENT + field][side.there]);
        }
    }
    vfloat ahead = v_pick(speed > 0, there, here), behind = v_pick(speed > 0, here, there);
    /* Ink that is thicker still may go on into thinner. */
    return v_max(v_ease_between(ahead, thickest, thickening),
                 v_ease_between(behind - v_max(ahead, v_splat(thickest)), 0, 1));
}

SCU_INLINE void cross_pigment(Fields fields, const ScuBed *bed, Side side, vfloat opening,
                              vfloat water_speed)
{
    Fields out = fields + (side.is_south ? SOUTH : EAST);
    vfloat loose_here = v_load(&fields[LOOSE][side.here]);
    vfloat loose_there = v_load(&fields[LOOSE][side.there]);
    /* Fresh paint rushes out over wet paper, and soon comes to rest. */
    vfloat fresh = v_ease_between(v_max(loose_here, loose_there), 1 - most_settled, 1);
    vfloat unrest =
        v_ease_between(side.shallower, 0.12F, 0.7F) * (stale_share + (1 - stale_share) * fresh);
    /* Water soaks on into damp paper, but its pigment is stranded where it runs shallow. */
    vfloat afloat = v_ease_between(side.shallower + 0.14F * side.porosity, 0.32F, 0.37F);
    vfloat speed = water_speed * afloat + unrest * eddy_speed(bed, side) +
                   cross_salt(fields, side, opening, &out[SALT_ACROSS][side.here]);
    /* Tight paper stops it first, which feathers a bloom. */
    vfloat spread = diffusion * afloat * v_max(unrest - 0.6F * (1 - side.porosity), 0.05F * unrest);

    const vfloat zero = v_splat(0), most = v_splat(fastest);
    v_store(&out[PIGMENT_FORTH][side.here],
            opening * loose_here * v_min(spread + v_max(speed, zero), most));
    v_store(&out[PIGMENT_BACK][side.here],
            opening * loose_there * v_min(spread + v_max(-speed, zero), most));
}

/* What crosses the sides between some cells and those to their east or south. */
SCU_INLINE void find_crossing(Fields fields, const ScuBed *bed, Place place, bool is_south,
                              float slope)
{
    int i = place.own, j = is_south ? place.below : i + 1;
    int beyond = place.terrain + (is_south ? SCU_PAD_STRIDE : 1);
    Fields out = fields + (is_south ? SOUTH : EAST), shape = fields + SHAPE;
    vfloat here = v_load(&fields[DEPTH][i]), there = v_load(&fields[DEPTH][j]);
    vfloat pores = terrain(bed, SCU_TERRAIN_POROSITY, place.terrain) +
                   terrain(bed, SCU_TERRAIN_POROSITY, beyond);
    Side side = {
        i, j, place.terrain, is_south, v_min(here, there), v_ease_between(pores, 0.6F, 1.4F)};

    vfloat opening = v_min(v_load(&shape[is_south ? SCU_SHAPE_SOUTH : SCU_SHAPE_EAST][i]),
                           v_load(&shape[is_south ? SCU_SHAPE_NORTH : SCU_SHAPE_WEST][j]));
    opening =
        v_min(opening, v_min(v_load(&shape[SCU_SHAPE_AREA][i]), v_load(&shape[SCU_SHAPE_AREA][j])));
    v_store(&out[OPENING][i], opening);
    opening = v_pick(side.shallower > 0, opening, v_splat(0));

    vfloat relief =
        terrain(bed, SCU_TERRAIN_RELIEF, place.terrain) - terrain(bed, SCU_TERRAIN_RELIEF, beyond);
    vfloat speed = levelling_speed(
        here, there, cockling * relief * v_min(side.shallower, v_splat(1)), side.porosity);
    if (slope != 0)
        speed += downhill_speed(here, there, slope);
    speed = v_clamp(speed, -fastest, fastest);
    v_store(&out[WATER_ACROSS][i], opening * speed * v_pick(speed > 0, here, there));
    if (slope != 0)
        speed *= room_ahead(fields, side, speed);
    cross_pigment(fields, bed, side, opening, speed);
}

SCU_INLINE vfloat net_inflow(Fields fields, Field across, Place place)
{
    int i = place.own;
    return v_load(&fields[EAST + across][i - 1]) - v_load(&fields[EAST + across][i]) +
           v_load(&fields[SOUTH + across][place.above]) - v_load(&fields[SOUTH + across][i]);
}

SCU_INLINE void move_pigment(Cells *cells, Fields fields, Place place, vfloat per_area)
{
    int i = place.own, above = place.above;
    Fields east = fields + EAST, south = fields + SOUTH;
    vfloat from_west = v_load(&east[PIGMENT_FORTH][i - 1]),
           from_east = v_load(&east[PIGMENT_BACK][i]);
    vfloat from_north = v_load(&south[PIGMENT_FORTH][above]);
    vfloat from_south = v_load(&south[PIGMENT_BACK][i]);
    vfloat leaving = v_load(&east[PIGMENT_BACK][i - 1]) + v_load(&east[PIGMENT_FORTH][i]) +
                     v_load(&south[PIGMENT_BACK][above]) + v_load(&south[PIGMENT_FORTH][i]);
#pragma GCC unroll 8
    for (int field = 0; field < FIELDS; field++) {
        const float *at = fields[PIGMENT + field];
        vfloat gain = from_west * v_load(at + i - 1) + from_east * v_load(at + i + 1) +
                      from_north * v_load(at + above) + from_south * v_load(at + place.below) -
                      leaving * cells->pigment[field];
        cells->pigment[field] +=
            gain * (field < PIGMENT_FIELDS ? per_area : per_area * sediment_mobility);
    }
}

/* Gives where there is still water. */
SCU_INLINE vint update_cells(Fields fields, int x, int y, ScuCellsOut out)
{
    Place place = place_of(x, y);
    int i = place.own;
    Cells cells = {v_load(&fields[DEPTH][i]), 1 - v_load(&fields[LOOSE][i]),
                   v_load(&fields[SALT][i])};
    vint was_wet = cells.depth > 0;
    if (!v_any(was_wet))
        return was_wet;
#pragma GCC unroll 8
    for (int field = 0; field < FIELDS; field++)
        cells.pigment[field] = v_load(&fields[PIGMENT + field][i]);
    /* The depth differs at every tick, so the dither needs no clock. */
    vfloat dither = 0.998F * white_noise(v_round(cells.depth * SCU_DEPTH_STEPS),
                                         v_lane_numbers() + scu_index_in_tile(x, y));

    vfloat area = v_load(&fields[SHAPE + SCU_SHAPE_AREA][i]);
    vfloat per_area = 1 / v_max(area, v_splat(1.0F / SCU_AREA_STEPS));
    vfloat settled = cells.settled * total_density(&cells);
    move_pigment(&cells, fields, place, per_area);
    settled /= v_max(total_density(&cells), v_splat(1e-4F));
    cells.salt =
        (cells.salt + net_inflow(fields, SALT_ACROSS, place) * per_area) * (1 - salt_decay);

    /* A wash dries fastest along its edge, and the water that makes up for it brings pigment. */
    vfloat enclosed = v_load(&fields[EAST + OPENING][i - 1]) + v_load(&fields[EAST + OPENING][i]) +
                      v_load(&fields[SOUTH + OPENING][place.above]) +
                      v_load(&fields[SOUTH + OPENING][i]);
    vfloat exposed = v_min(4 - enclosed, v_splat(1));
    vfloat inflow = net_inflow(fields, WATER_ACROSS, place) * per_area;
    vfloat current = v_abs(v_load(&fields[EAST + WATER_ACROSS][i])) +
                     v_abs(v_load(&fields[SOUTH + WATER_ACROSS][i]));
    settled *= 1 - erosion * v_clamp(current - 0.002F, 0, 0.1F);
    cells.depth += inflow - evaporation * (1 + edge_evaporation * exposed) -
                   soaking * v_max(cells.depth - 0.25F, v_splat(0));

    vint is_wet = cells.depth >= 1.0F / SCU_DEPTH_STEPS;
    settled += settling * v_max(most_settled - settled, v_splat(0));
    cells.settled = v_pick(is_wet, settled, v_splat(1));
    cells.depth = v_pick(is_wet, cells.depth, v_splat(0));
    cells.salt = v_pick(is_wet, cells.salt, v_splat(0));
    store_cells(out, scu_index_in_tile(x, y), &cells, area > 0, dither);
    return is_wet;
}

static inline ScuTileBits tile_bit(int x, int y)
{
    return 1 << (y / SCU_TILE_CELLS * SCU_BLOCK_TILES + x / SCU_TILE_CELLS);
}

static ScuTileBits flow(const ScuCellsAround *cells, ScuTileBits wet, const float slope[2],
                        ScuCellsOut out, ScuWetScratch *scratch)
{
    Fields fields = (Fields)scratch->fields;
    const ScuBed *bed = cells->beds[SCU_MIDDLE];
    int first, end;
    rows_of_tiles(wet, &first, &end);
    Borders borders;
    gather_borders(&borders, cells, MAX(first - 1, 0), MIN(end + 1, SCU_TILE_SIDE));
    load_row(fields, cells, &borders, first - 1);
    ScuTileBits still_wet = 0;
    for (int y = first - 1; y < end; y++) {
        load_row(fields, cells, &borders, y + 1);
        for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES)
            find_crossing(fields, bed, place_of(x, y), true, slope[1]);
        if (y < first)
            continue;
        for (int x = -SCU_LANES; x < SCU_TILE_SIDE; x += SCU_LANES)
            find_crossing(fields, bed, place_of(x, y), false, slope[0]);
        for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES)
            still_wet |= v_any(update_cells(fields, x, y, out)) ? tile_bit(x, y) : 0;
    }
    return still_wet;
}

static ScuTileBits find_water(const ScuPixels *water)
{
    ScuTileBits wet = 0;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        if (v_any(v_load_u16(&water->plane[SCU_R][i]) > 0))
            wet |= tile_bit(i % SCU_TILE_SIDE, i / SCU_TILE_SIDE);
    }
    return wet;
}

static ScuTileBits find_dry(const ScuPixels *const water[SCU_AROUND],
                            uint8_t near_water[SCU_TILE_AREA], ScuWetScratch *scratch)
{
    float *depths = scratch->fields[DEPTH];
    load_padded_channel(depths + scu_padded_index(0, 0), water, SCU_R, 1, -1, SCU_TILE_SIDE + 1);
    ScuTileBits dry = 0;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        int x = i % SCU_TILE_SIDE, y = i / SCU_TILE_SIDE;
        vfloat sum = {0};
        for (int n = 0; n < SCU_AROUND; n++)
            sum += v_load(depths + scu_padded_index(x + n % 3 - 1, y + n / 3 - 1));
        v_store_u8(near_water + i, (sum > 0) & 1);
        if (v_any((sum == 0) & (v_load_u16(&water[SCU_MIDDLE]->plane[SCU_A][i]) > 0)))
            dry |= tile_bit(x, y);
    }
    return dry;
}

const ScuFlowKernels SCU_FOR_TIER(scu_flow_kernels) = {make_terrain, flow, find_water, find_dry};
