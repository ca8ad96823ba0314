/* A row of bristles, one step on: what each picks up, what it has left, and the mark it makes.
 *
 * A brush that only repeated its cross-section would leave corduroy. So all that shapes the mark is
 * noise in two dimensions, long in the direction of travel: furrows wander, merge and fade out. */
#include "brush/bristle-kernels.h"

#include "base/mix.h"
#include "base/vector-math.h"
#include "brush/kubelka-munk.h"

G_STATIC_ASSERT(sizeof(Pigment) == SCU_PIGMENT_NUMBERS * sizeof(vfloat));

enum { CROSSED_SQUARES = SCU_PIGMENT_NUMBERS, CROSSED_ALPHA, CROSSED_WEIGHT };

/* Keeps running means clear of denormal numbers, and an empty brush's colour defined. */
static const float trace = 1e-7F;

/* Noise */

SCU_INLINE vfloat lattice_value(vuint key)
{
    key = (key ^ key >> 15) * 0x2c1b3c6dU;
    return v_to_float((vint)(key ^ key << 13)) * 0x1p-31F;
}

/* From -1 to 1, with features a unit apart. The lattice is sheared, or neighbouring streaks would
 * all begin and end together. */
static vfloat noise(vfloat x, vfloat y, uint32_t seed)
{
    const uint32_t per_column = 0x9e3779b1, per_row = 0x85ebca77;
    y += 0.381F * x;
    vfloat column = v_floor(x), row = v_floor(y);
    vuint key = (vuint)v_truncate(column) * per_column + (vuint)v_truncate(row) * per_row + seed;
    vfloat right = v_ease(x - column);
    return v_mix(
        v_mix(lattice_value(key), lattice_value(key + per_column), right),
        v_mix(lattice_value(key + per_row), lattice_value(key + per_row + per_column), right),
        v_ease(y - row));
}

/* Some bristles at one moment. */
typedef struct {
    const ScuTuft *tuft;
    int first;
    vfloat u;
    vfloat across; /* as they were made, whatever the pressure */
    vfloat along;
    float clump; /* the width of a furrow */
} Bristles;

static Bristles bristles_at(const ScuTuft *tuft, int first)
{
    vfloat u = v_to_float(v_lane_numbers() + first) * (2 / (float)(tuft->count - 1)) - 1;
    float clump = (0.3F + 0.9F * (float)tuft->settings.coarseness) * sqrtf(tuft->radius);
    return (Bristles){tuft, first, u, u * scu_row_half_width(tuft->radius), v_splat(0), clump};
}

/* Streaks of a size. Each `pattern` is unlike the others. */
SCU_INLINE vfloat streaks(const Bristles *at, float width, float length, uint32_t pattern)
{
    const float finest = 1.2F; /* that pixels can show */
    return noise(at->across * (1 / MAX(width, finest)) + 0.37F * (float)pattern,
                 at->along * (1 / MAX(length, finest)), at->tuft->seed + pattern * 0x632be5abU);
}

/* The paint on the brush */

SCU_INLINE Pigment load_pigment(const float *first, size_t stride)
{
    Pigment pigment = {.scattering = v_load(first + PIGMENT_BANDS * stride)};
    for (int band = 0; band < PIGMENT_BANDS; band++)
        pigment.absorption[band] = v_load(first + band * stride);
    return pigment;
}

SCU_INLINE void store_pigment(float *first, size_t stride, Pigment pigment)
{
    for (int band = 0; band < PIGMENT_BANDS; band++)
        v_store(first + band * stride, pigment.absorption[band]);
    v_store(first + PIGMENT_BANDS * stride, pigment.scattering);
}

typedef struct {
    vfloat load;
    Pigment belly, crossed;
    vfloat squares, alpha, weight; /* of what was crossed */
} Paint;

SCU_INLINE Paint load_paint(const ScuTuft *tuft, int first)
{
    int padded = SCU_BRISTLE_MARGIN + first;
    return (Paint){
        v_load(tuft->load + first),
        load_pigment((const float *)tuft->belly + first, G_N_ELEMENTS(*tuft->belly)),
        load_pigment((const float *)tuft->crossed + padded, G_N_ELEMENTS(*tuft->crossed)),
        v_load(tuft->crossed[CROSSED_SQUARES] + padded),
        v_load(tuft->crossed[CROSSED_ALPHA] + padded),
        v_load(tuft->crossed[CROSSED_WEIGHT] + padded)};
}

SCU_INLINE void store_paint(ScuTuft *tuft, int first, const Paint *paint)
{
    int padded = SCU_BRISTLE_MARGIN + first;
    v_store(tuft->load + first, paint->load);
    store_pigment((float *)tuft->belly + first, G_N_ELEMENTS(*tuft->belly), paint->belly);
    store_pigment((float *)tuft->crossed + padded, G_N_ELEMENTS(*tuft->crossed), paint->crossed);
    v_store(tuft->crossed[CROSSED_SQUARES] + padded, paint->squares);
    v_store(tuft->crossed[CROSSED_ALPHA] + padded, paint->alpha);
    v_store(tuft->crossed[CROSSED_WEIGHT] + padded, paint->weight);
}

static bool holds_paint(const ScuTuft *tuft)
{
    return tuft->settings.load > 0;
}

static void dip(ScuTuft *tuft, const float color[3], const ScuResidue *residue)
{
    Pigment fresh = pigment_of((Rgba){v_splat(color[0]), v_splat(color[1]), v_splat(color[2])});
    float wetness = 1 - 0.97F * (float)tuft->settings.dryness;
    for (int first = 0; first < tuft->count; first += SCU_LANES) {
        Bristles at = bristles_at(tuft, first);
        Rgba left = {0};
        for (int lane = 0; lane < SCU_LANES; lane++) {
            ScuColor zone = residue->zones[(first + lane) * SCU_RESIDUE_ZONES / tuft->count];
            left.r[lane] = (float)zone.r, left.g[lane] = (float)zone.g;
            left.b[lane] = (float)zone.b, left.a[lane] = (float)zone.a;
        }
        Pigment old = pigment_of(left);
        vfloat soiled = v_ease(0.4F + 0.6F * streaks(&at, 1.5F * at.clump, 1, 1));
        Paint paint = {
            wetness * wetness * (1 + 0.2F * streaks(&at, 3 * at.clump, 1, 2)),
            pigment_mix(fresh, old, left.a * (0.04F + 0.4F * soiled)),
            pigment_scaled(old, left.a + trace * trace),
            left.a + trace * trace,
            left.a + trace * trace,
            left.a + trace,
        };
        store_paint(tuft, first, &paint);
        v_store(tuft->stray + first, v_splat(0));
    }
}

/* What the bristles lay, where `taken` of it would be the paint that they have crossed if they were
 * full. As they run out, that paint takes over. */
SCU_INLINE Rgba color_on(const ScuTuft *tuft, const Paint *paint, vfloat taken)
{
    vfloat own = holds_paint(tuft) ? v_sqrt(paint->load) * (1 - taken) + trace : v_splat(0);
    Rgba color = pigment_color(pigment_add(pigment_scaled(paint->belly, own), paint->crossed,
                                           holds_paint(tuft) ? taken : 1 / paint->alpha));
    color.a = holds_paint(tuft) ? v_splat(1) : v_min(paint->alpha / paint->weight, v_splat(1));
    return color;
}

static ScuResidue residue(const ScuTuft *tuft)
{
    ScuResidue left;
    for (int zone = 0; zone < SCU_RESIDUE_ZONES; zone++) {
        /* The outermost bristles lie beyond the stroke. */
        int bristle = tuft->count * (zone + 2) / (SCU_RESIDUE_ZONES + 3);
        int lane = bristle % SCU_LANES;
        Paint paint = load_paint(tuft, bristle - lane);
        Rgba color = color_on(tuft, &paint, v_splat(0.9F * (float)tuft->settings.pickup));
        left.zones[zone] = (ScuColor){color.r[lane], color.g[lane], color.b[lane], color.a[lane]};
    }
    return left;
}

/* The share of the way that a running mean goes in a step of `x` times its length. */
SCU_INLINE vfloat approach(vfloat x)
{
    return x / (1 + x);
}

/* `diameters` is how far each has dragged over the canvas. */
SCU_INLINE void exchange(const Bristles *at, Paint *paint, vfloat diameters, float pressure)
{
    const ScuTuft *tuft = at->tuft;
    const ScuBristleSettings *settings = &tuft->settings;
    Rgba under = v_straighten(
        (Rgba){v_load(tuft->under[SCU_R] + at->first), v_load(tuft->under[SCU_G] + at->first),
               v_load(tuft->under[SCU_B] + at->first), v_load(tuft->under[SCU_A] + at->first)});
    under.a += trace;
    vfloat rate =
        1 + (0.8F - 0.7F * (float)settings->feather) * streaks(at, at->clump, 5 * tuft->radius, 3);
    /* Those that have yet to touch take a trace, so that a blender starts with what it lands on. */
    vfloat share = approach(diameters * rate * rate * (float)(1 / settings->carry) + 3e-4F);
    paint->crossed =
        pigment_add(pigment_scaled(paint->crossed, 1 - share), pigment_of(under), share * under.a);
    paint->squares = v_mix(paint->squares, under.a * under.a, share);
    paint->alpha = v_mix(paint->alpha, under.a, share);
    paint->weight = v_mix(paint->weight, v_splat(1), share);
    if (!holds_paint(tuft))
        return;

    /* Some works its way up into the belly, and stays. */
    vfloat soaked = approach(diameters * (0.12F * (float)settings->pickup));
    paint->belly = pigment_add(pigment_scaled(paint->belly, 1 - soaked * paint->alpha),
                               paint->crossed, soaked);
    vfloat used = approach(diameters * (float)((0.45 + pressure) / settings->load));
    paint->load = v_max(paint->load * (1 - used), v_splat(trace));
}

/* Soft hair passes paint from side to side. */
static void spread_crossed(ScuTuft *tuft, const ScuBristleStep *step)
{
    /* The stride changes from step to step, or every nth bristle would keep to its own kind. */
    float phase = step->distance / step->length * 0.618F;
    float widest = (float)tuft->settings.feather * (float)tuft->count / 8;
    int stride = 1 + (int)((phase - floorf(phase)) * (widest - 1));
    for (size_t i = 0; i < G_N_ELEMENTS(tuft->crossed); i++) {
        float *values = tuft->crossed[i] + SCU_BRISTLE_MARGIN;
        for (int n = 1; n <= stride; n++) {
            values[-n] = values[0];
            values[tuft->count - 1 + n] = values[tuft->count - 1];
        }
        ScuPerBristle spread;
        for (int n = 0; n < tuft->count; n += SCU_LANES) {
            v_store(spread + n, 0.5F * v_load(values + n) + 0.25F * (v_load(values + n - stride) +
                                                                     v_load(values + n + stride)));
        }
        memcpy(values, spread, tuft->count * sizeof *values);
    }
}

/* The mark */

/* From 0 for a blade to 1 for anything with bristles enough to show. */
static float hairiness(const ScuTuft *tuft)
{
    return MIN(2.5F * (float)tuft->settings.furrows, 1);
}

/* From -1 to 1: a way in which one stroke differs from the next. */
static float variation(const ScuTuft *tuft, int which)
{
    return (float)(int32_t)scu_mix(tuft->seed, which) * 0x1p-31F;
}

/* Where bristles are within the stroke. All but the first are from 0 to 1. */
typedef struct {
    vfloat inside;
    vfloat rim;               /* 1 on the outline, and 0 well within it */
    vfloat landing, trailing; /* how far into the stroke's two ends */
} Location;

SCU_INLINE vfloat rim_at(vfloat inside, float radius)
{
    return 1 - v_clamp(inside * (3 / radius), 0, 1);
}

/* The outline is a rounded box, with wavering sides and ragged ends. */
SCU_INLINE Location locate(const Bristles *at, const ScuBristleStep *step, float half_width)
{
    const ScuTuft *tuft = at->tuft;
    float radius = step->radius, made = tuft->radius, hairy = hairiness(tuft);
    float corner = MIN(radius * (0.2F + 0.8F * (float)tuft->settings.tip), step->depth);

    Bristles side = *at;
    side.across = v_pick(at->u < 0, v_splat(-9 * made), v_splat(9 * made));
    vfloat waver = 0.06F * streaks(&side, made, 1.5F * made, 4) +
                   0.028F * streaks(&side, made, 0.33F * made, 5);
    vfloat beside = v_abs(at->u) * half_width - radius * (1 + waver);

    float clear_of_ends = step->depth + step->tail + radius;
    if (step->distance > clear_of_ends && step->distance < step->end)
        return (Location){-beside, rim_at(-beside, radius)};

    Bristles ends = *at;
    vint lands = at->along < 0;
    ends.along = v_pick(lands, v_splat(0), v_splat(7));
    vfloat slant = v_pick(lands, v_splat(variation(tuft, 0)), v_splat(variation(tuft, 1)));
    vfloat longer = 0.5F + 0.17F * slant * at->u + 0.2F * streaks(&ends, 0.6F * made, 1, 6);
    vfloat fringe = (0.03F + 0.07F * hairy) * streaks(&ends, 1.2F * at->clump, 1, 7) +
                    0.09F * hairy * streaks(&ends, 0.35F * at->clump, 1, 21);
    vfloat head =
        step->depth + 0.35F * step->tail * longer + MIN(0.25F * step->tail, 2 * at->clump) * fringe;
    vfloat tail = step->depth + step->tail * (longer + fringe);
    vfloat beyond = v_max(-at->along - head, at->along - step->end - tail);

    vfloat x = v_max(beside + corner, v_splat(0)), y = v_max(beyond + corner, v_splat(0));
    vfloat inside =
        corner - v_sqrt(x * x + y * y) - v_min(v_max(beside, beyond) + corner, v_splat(0));
    return (Location){
        inside, rim_at(inside, radius), v_ease(-at->along / head),
        v_ease((at->along - step->end - 0.5F * step->depth) / (tail - 0.5F * step->depth))};
}

/* Keeps the mean height that each has lately crossed, and gives the height that it rides at: it
 * goes up a rise at once, and sinks only slowly. */
SCU_INLINE vfloat follow_level(ScuTuft *tuft, const Bristles *at, const ScuBristleStep *step)
{
    float reach = 1.2F * sqrtf(tuft->radius);
    int stride = (int)(reach * (float)tuft->count / (4 * scu_row_half_width(tuft->radius))) + 1;
    const float *heights = tuft->height_under + SCU_BRISTLE_MARGIN + at->first;
    vfloat mean = v_splat(0);
    for (int tap = -3; tap <= 3; tap++)
        mean += v_load(heights + tap * stride) * ((float)(4 - abs(tap)) / 16);
    /* The offset keeps it from dwindling to a denormal number. */
    vfloat level = step->length > 0 ? v_mix(v_load(tuft->level + at->first), mean + trace,
                                            approach(v_splat(step->length / (1.5F * reach))))
                                    : mean;
    v_store(tuft->level + at->first, level);
    return v_max(level, mean - 0.25F);
}

/* Rounded troughs between sharp crests, about 0, in units of a clump's width. In places the paint
 * has flowed back, and is nearly smooth. */
SCU_INLINE vfloat furrows_at(const Bristles *at)
{
    float clump = at->clump;
    vfloat broad = streaks(at, 2.8F * clump, 17 * clump, 8);
    vfloat middling = streaks(at, clump, 11 * clump, 9);
    vfloat fine = streaks(at, 0.42F * clump, 7 * clump, 10);
    vfloat patchy = 0.14F + v_ease(0.42F + 0.75F * streaks(at, 3.5F * clump, 9 * clump, 11));
    vfloat crests = 0.4F - v_sqrt(broad * broad + 0.008F);
    return 0.62F * crests + patchy * (0.38F * middling + 0.2F * fine);
}

/* Towards a tint or a deeper shade of itself, as paint that was not quite mixed. */
SCU_INLINE Rgba streaked(Rgba color, vfloat amount)
{
    return (Rgba){color.r + amount * color.r * (1.06F - color.r),
                  color.g + amount * color.g * (1.06F - color.g),
                  color.b + amount * color.b * (1.06F - color.b), color.a};
}

/* Some bristles' work, on its way to being touches. */
typedef struct {
    Bristles at;
    Location where;
    Paint paint;
    vfloat furrows, lumps;
    vfloat leaning; /* above 0 on the side where the tool rides high */
    vfloat supply;  /* from 0 to 1: how much paint they have to give */
    vfloat own;     /* the thickness of the paint that they still hold */
    vfloat values[SCU_TOUCH_VALUES];
} Marking;

SCU_INLINE void find_color(Marking *mark, float pressure)
{
    const Bristles *at = &mark->at;
    const ScuTuft *tuft = at->tuft;
    const ScuBristleSettings *settings = &tuft->settings;
    float made = tuft->radius, hairy = hairiness(tuft), pickup = (float)settings->pickup;
    vfloat threads = 0.65F * streaks(at, 2.2F * at->clump, 3 * made, 14) +
                     0.36F * streaks(at, 0.4F * at->clump, 1.6F * made, 15) -
                     0.5F * hairy * mark->furrows;
    vfloat soiled = v_ease(0.4F + 1.1F * threads);
    /* Pressure brings fresh paint down from the belly, so a light hand blends more. */
    vfloat taken = pickup * (1.4F - 0.7F * pressure) * (0.32F + 1.6F * soiled);
    Rgba color = color_on(tuft, &mark->paint, v_min(taken, v_splat(0.92F)));
    vfloat share = v_splat(1);
    mark->supply = v_splat(1 - 0.9F * (float)settings->dryness);
    if (holds_paint(tuft)) {
        /* What it has picked up keeps a spent brush going. */
        mark->supply = v_max(mark->paint.load, mark->paint.alpha * (0.5F * pickup));
        color = streaked(color, (float)settings->streaks * streaks(at, at->clump, 3 * made, 16));
        /* Wet paint shows through where the film is thin: at its ends, and down one side. */
        vfloat rim = mark->where.rim * mark->where.rim * v_clamp(0.5F - mark->leaning, 0, 1);
        vfloat thin = rim + 0.5F * mark->where.landing + hairy * mark->where.trailing +
                      (1 - hairy) * v_ease(-0.8F * mark->leaning - 0.7F * mark->lumps);
        share -= v_min(pickup * thin * (0.7F + 3 * soiled), v_splat(0.95F));
    } else if (tuft->erases) {
        color.a = v_splat(0);
    } else {
        /* Dragged onto bare canvas, paint stays as opaque as it was, and breaks up. Only soft hair
         * thins it to a veil. */
        vfloat opacity = v_mix(v_min(mark->paint.squares / mark->paint.alpha, v_splat(1)), color.a,
                               v_splat(scu_veiling(settings)));
        vfloat at_hand = v_max(color.a, v_load(tuft->under[SCU_A] + at->first));
        vfloat amount = v_min(at_hand / v_max(opacity, v_splat(0.002F)), v_splat(1));
        mark->supply *= amount * amount;
        color.a = opacity;
        /* Scraping to the ground leaves only a stain. */
        color.a *= 1 - 2 * MAX((float)settings->scrape - 0.8F, 0);
        share = pickup * (1 + 0.4F * hairy * threads) * (1 - mark->where.trailing);
    }
    color = v_premultiply(color);
    memcpy(mark->values, &color, sizeof color);
    mark->values[SCU_TOUCH_SHARE] = share;
    vfloat wiped = 0.9F - 0.5F * mark->paint.load - 1.3F * hairy * mark->furrows -
                   0.35F * mark->lumps - 0.3F * mark->where.rim;
    mark->values[SCU_TOUCH_SHEER] = (float)settings->thinned * wiped - 0.05F * mark->paint.load;
}

SCU_INLINE void find_reach(Marking *mark, float pressure)
{
    const Bristles *at = &mark->at;
    const ScuTuft *tuft = at->tuft;
    const ScuBristleSettings *settings = &tuft->settings;
    float hairy = hairiness(tuft);
    vfloat tufts =
        0.8F * streaks(at, 1.3F * at->clump, 5 * tuft->radius, 18) + 0.5F * mark->furrows;
    vfloat reach = v_sqrt(mark->supply) * (0.72F + 2.2F * pressure);
    reach *= 1 + 1.2F * mark->paint.load * approach(0.3F * mark->own);
    reach *=
        1 + hairy * (0.8F * mark->furrows + 0.3F * tufts) + (0.62F - 0.4F * hairy) * mark->lumps;
    reach *= (1 - 0.45F * mark->where.rim * mark->where.rim) * (1 - 0.72F * mark->where.trailing);
    mark->values[SCU_TOUCH_REACH] =
        reach * (1 - (float)settings->splay * v_ease(0.55F - 2.2F * tufts));
}

SCU_INLINE void find_height(Marking *mark, const ScuBristleStep *step)
{
    const Bristles *at = &mark->at;
    const ScuTuft *tuft = at->tuft;
    const ScuBristleSettings *settings = &tuft->settings;
    float made = tuft->radius, hairy = hairiness(tuft), scrape = (float)settings->scrape;
    vfloat ploughed = v_load(tuft->level + at->first) * (float)settings->plough;
    vfloat kept = ploughed * (1 - scrape);
    vfloat own = mark->own * (0.62F + 0.3F * mark->lumps) *
                 (1 + (0.7F - 0.35F * hairy) * mark->leaning) *
                 (1 - 0.6F * hairy * mark->where.trailing);

    /* Furrows need paint to be cut in: its own, or what lies there. */
    float deepest = (float)settings->furrows * 2 * at->clump * MIN(step->radius / made, 1) *
                    (1 + 0.25F * variation(tuft, 3));
    vfloat cut = approach((1.5F * own + 0.5F * kept) * (2 / at->clump)) * deepest;
    /* Ground pigment is not quite smooth, which breaks highlights up, and it has its crumbs. */
    vfloat grit = streaks(at, 0.09F * sqrtf(made) + 1, 0.7F * sqrtf(made), 20);
    vfloat crumbs = v_ease(2.4F * streaks(at, 0.9F * sqrtf(made), 1.7F * sqrtf(made), 22) - 1.75F +
                           0.5F * mark->lumps);
    vfloat paste =
        approach(own + 0.3F * kept) * (0.01F + 0.014F * hairy) * sqrtf(MAX(made, 25)) * grit +
        0.3F * own * crumbs * (0.3F + mark->where.rim);
    mark->values[SCU_TOUCH_FILM] = own + kept + cut * mark->furrows + paste;

    /* The paint that it pushes aside banks up, in heaps, and most of all where it lifts. */
    vfloat heaped =
        v_ease(0.4F + 0.8F * mark->leaning + 0.9F * streaks(at, 0.5F * made, 0.9F * made, 19));
    vfloat lifted =
        mark->where.trailing * (0.7F + 0.6F * mark->lumps) * (step->pressure * (1.4F - hairy));
    mark->values[SCU_TOUCH_BANK] = (float)settings->banks *
                                   (mark->own + (0.12F + 0.6F * scrape) * ploughed) *
                                   (heaped * (1 - 0.75F * mark->where.landing) + lifted);
}

static void advance_some(ScuTuft *tuft, const ScuBristleStep *step, ScuBristleRow *row, int first)
{
    const float least_diameter = 24; /* or a fine brush would be dry at once */
    float made = tuft->radius, lean = variation(tuft, 2);
    Marking mark;
    Bristles *at = &mark.at;
    *at = bristles_at(tuft, first);
    at->along = step->distance + row->place.bow * (1 - at->u * at->u) + row->place.skew * at->u;
    mark.where = locate(at, step, row->place.half_width);
    mark.values[SCU_TOUCH_INSIDE] = mark.where.inside;
    mark.values[SCU_TOUCH_LEVEL] = follow_level(tuft, at, step);
    at->across += 0.1F * made * streaks(at, 0.6F * made, 1.7F * made, 12);

    mark.paint = load_paint(tuft, first);
    vfloat dragged =
        v_clamp(mark.where.inside + 2, 0, 1) * (step->length / MAX(2 * made, least_diameter));
    exchange(at, &mark.paint, dragged, step->pressure);
    store_paint(tuft, first, &mark.paint);
    v_store(tuft->stray + first,
            (0.05F + 0.12F * hairiness(tuft)) * streaks(at, at->clump, 3 * made, 13));

    mark.furrows = furrows_at(at);
    mark.lumps = streaks(at, 0.6F * made, made, 17);
    mark.leaning = at->u * (0.5F * lean + copysignf(0.5F, lean));
    mark.own = holds_paint(tuft)
                   ? scu_film_thickness(&tuft->settings, step->radius) * mark.paint.load
                   : v_splat(0);
    find_color(&mark, step->pressure);
    find_reach(&mark, step->pressure);
    find_height(&mark, step);
    for (int lane = 0; lane < SCU_LANES; lane++) {
        for (int value = 0; value < SCU_TOUCH_VALUES; value++)
            row->touches[first + lane].values[value] = mark.values[value][lane];
    }
}

static void advance(ScuTuft *tuft, const ScuBristleStep *step, ScuBristleRow *row)
{
    float *heights = tuft->height_under + SCU_BRISTLE_MARGIN;
    for (int n = 1; n <= SCU_BRISTLE_MARGIN; n++) {
        heights[-n] = heights[0];
        heights[tuft->count - 1 + n] = heights[tuft->count - 1];
    }
    if (tuft->settings.feather > 0 && step->length > 0)
        spread_crossed(tuft, step);
    for (int first = 0; first < tuft->count; first += SCU_LANES)
        advance_some(tuft, step, row, first);
}

const ScuBristleKernels SCU_FOR_TIER(scu_bristle_kernels) = {
    .dip = dip, .advance = advance, .residue = residue};
