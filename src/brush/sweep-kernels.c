/* Paints the pixels that a row of bristles passes over in one step.
 *
 * A pixel is painted when it goes from one side of the row to the other, so a stroke paints it once
 * and its steps meet without a seam. Those pixels make a thin, curved band at any angle. They are
 * first collected, with the touch that each gets, so that vectors are full. */
#include "base/vector-math.h"
#include "brush/bristle-kernels.h"
#include "brush/kubelka-munk.h"
#include "document/relief.h"

enum { BATCH = 256 };

typedef enum {
    HEIGHT = SCU_CHANNELS,
    GLOSS,
    TOOTH,
    PIXEL_VALUES,
} PixelValue;

typedef struct {
    int index, length;
} Run;

typedef struct {
    int count, run_count;
    Run runs[BATCH];
    float touches[SCU_TOUCH_VALUES][BATCH + SCU_LANES];
    uint16_t pixels[PIXEL_VALUES][BATCH + SCU_LANES];
} Batch;

/* Painting */

SCU_INLINE vfloat touch_at(const Batch *batch, int value, int first)
{
    return v_load(batch->touches[value] + first);
}

SCU_INLINE vfloat steps_at(const Batch *batch, int value, int first)
{
    return v_to_float(v_load_u16(batch->pixels[value] + first));
}

SCU_INLINE void lay_color(const ScuTuft *tuft, Batch *batch, int first, vfloat cover)
{
    Rgba old = v_straighten((Rgba){steps_at(batch, SCU_R, first), steps_at(batch, SCU_G, first),
                                   steps_at(batch, SCU_B, first), steps_at(batch, SCU_A, first)});
    Rgba color = v_straighten((Rgba){touch_at(batch, SCU_R, first), touch_at(batch, SCU_G, first),
                                     touch_at(batch, SCU_B, first), touch_at(batch, SCU_A, first)});
    vfloat laid = cover * color.a * (tuft->alpha_lock ? old.a : v_splat(SCU_FIX15_ONE));
    vfloat alpha =
        tuft->alpha_lock ? old.a : v_min(laid + (1 - cover) * old.a, v_splat(SCU_FIX15_ONE));
    vfloat share = v_min(laid / v_max(alpha, v_splat(1e-6F)), v_splat(1));
    Rgba mixed = mix_colors(old, color, NULL, share);
    v_store_u16(batch->pixels[SCU_R] + first, v_round(mixed.r * alpha));
    v_store_u16(batch->pixels[SCU_G] + first, v_round(mixed.g * alpha));
    v_store_u16(batch->pixels[SCU_B] + first, v_round(mixed.b * alpha));
    v_store_u16(batch->pixels[SCU_A] + first, v_round(alpha));
}

/* How much of the paper's tooth shows through paint of a height. */
SCU_INLINE vfloat unburied(vfloat height)
{
    return 1 / (1 + height * height * 0.3F);
}

/* `press` is how far the brush's own shape replaces what was there. */
SCU_INLINE void shape_height(const ScuTuft *tuft, const ScuBristleStep *step, Batch *batch,
                             int first, vfloat press, vfloat cover)
{
    const float per_pixel = (float)SCU_FIX15_ONE / SCU_GREATEST_HEIGHT;
    const ScuBristleSettings *settings = &tuft->settings;
    float weave_height = 0.45F + (float)settings->gloss; /* matt paint hides it better */
    float plough = (float)settings->plough;
    float shoulder_width = 1 + 0.45F * scu_film_thickness(settings, step->radius);
    float bank_width = 2 + (0.22F + 0.2F * (float)settings->thickness) * step->radius;
    vfloat steps = steps_at(batch, HEIGHT, first), old = steps * (1 / per_pixel);
    vfloat inside = touch_at(batch, SCU_TOUCH_INSIDE, first);

    /* A bank has a steep outer face, a sharp crest and a hollow slope behind it. */
    vfloat across = v_clamp(inside * (1 / bank_width), 0, 1), behind = 1 - across;
    vfloat bank = v_min(5 * across, 1.5F * behind * behind * behind * (1 + across));
    vfloat height = old * (1 - plough) + touch_at(batch, SCU_TOUCH_FILM, first) +
                    touch_at(batch, SCU_TOUCH_BANK, first) * bank;
    height = v_max(height, v_splat(0));
    height += steps_at(batch, TOOTH, first) * (weave_height * plough / SCU_FIX15_ONE) *
              tuft->tooth * unburied(height) *
              (settings->load > 0 ? v_splat(1) : old / (old + 0.3F));
    /* Where there is no paint there is no height. */
    vfloat alpha = steps_at(batch, SCU_A, first) * (1.0F / SCU_FIX15_ONE);
    if (tuft->alpha_lock || settings->load == 0)
        height *= tuft->erases ? v_splat(0) : v_min(alpha * 4, v_splat(1));
    vfloat below_shoulder = 1 - v_clamp((inside + 0.5F) * (1 / shoulder_width), 0, 1);
    press = tuft->erases ? cover : press * (1 - below_shoulder * below_shoulder);
    height = v_clamp(v_mix(old, height, press) * per_pixel, 0, SCU_FIX15_ONE);

    vfloat gloss = v_min(steps_at(batch, GLOSS, first) / v_max(steps, v_splat(1)), v_splat(1));
    if (settings->load > 0)
        gloss = v_mix(gloss, v_splat((float)settings->gloss), v_pick(steps > 0, cover, v_splat(1)));
    v_store_u16(batch->pixels[HEIGHT] + first, v_round(height));
    v_store_u16(batch->pixels[GLOSS] + first, v_round(height * v_min(gloss, v_splat(1))));
}

SCU_INLINE void paint_some(const ScuTuft *tuft, const ScuSweep *sweep, Batch *batch, int first)
{
    const ScuBristleStep *step = sweep->step;
    vfloat height = steps_at(batch, HEIGHT, first) * ((float)SCU_GREATEST_HEIGHT / SCU_FIX15_ONE);
    vfloat tooth = steps_at(batch, TOOTH, first) * (1.0F / SCU_FIX15_ONE) - 0.5F;
    vfloat ridge = (height - touch_at(batch, SCU_TOUCH_LEVEL, first)) * 0.45F;
    vfloat laid = touch_at(batch, SCU_TOUCH_FILM, first);
    vfloat surface = tooth * tuft->tooth * (0.2F + 0.8F * unburied(0.6F * v_max(height, laid))) +
                     0.6F * ridge / (0.6F + v_abs(ridge));
    vfloat reach = touch_at(batch, SCU_TOUCH_REACH, first);
    vfloat sunk = reach + surface - 0.5F;
    /* A bristle with nothing on it leaves even the highest peak alone. */
    vfloat contact = v_ease(sunk * (1 / tuft->tooth_softness) + 0.5F) * v_clamp(reach * 8, 0, 1);

    vfloat inside = touch_at(batch, SCU_TOUCH_INSIDE, first);
    float edge_width = 1.5F + (float)tuft->settings.feather * step->radius;
    vfloat edge = v_ease((inside + 0.75F) * (1 / edge_width));
    vfloat share = touch_at(batch, SCU_TOUCH_SHARE, first);
    /* On bare canvas there is no paint to mix with. */
    vfloat bare = 1 - steps_at(batch, SCU_A, first) * (1.0F / SCU_FIX15_ONE);
    share = v_mix(share, v_splat(1), bare * (1 - scu_veiling(&tuft->settings)));
    /* Thin paint drains off the peaks. */
    vfloat sheer = touch_at(batch, SCU_TOUCH_SHEER, first) * (1 + 0.7F * surface);
    share *= 1 - v_clamp(sheer, 0, 0.92F);
    vfloat cover = v_clamp(edge * contact * share * step->flow, 0, 1);
    lay_color(tuft, batch, first, cover);
    if (sweep->height) {
        vfloat press = contact * v_clamp(0.25F + sunk, 0, 1) * step->flow;
        shape_height(tuft, step, batch, first, tuft->settings.feather > 0 ? press * edge : press,
                     cover);
    }
}

/* Copies between a plane and the batch, one run of neighbouring pixels after another. */
SCU_INLINE void copy_runs(Batch *batch, int value, uint16_t *plane, bool to_plane)
{
    enum { AT_ONCE = 4 };
    uint16_t *packed = batch->pixels[value];
    for (const Run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        uint16_t *to = to_plane ? plane + run->index : packed;
        const uint16_t *from = to_plane ? packed : plane + run->index;
        int last = run->length - AT_ONCE;
        for (int i = 0; last < 0 && i < run->length; i++)
            to[i] = from[i];
        for (int i = 0; last >= 0 && i < run->length; i += AT_ONCE)
            memcpy(to + MIN(i, last), from + MIN(i, last), AT_ONCE * sizeof *to);
        packed += run->length;
    }
}

static void paint_batch(const ScuTuft *tuft, const ScuSweep *sweep, Batch *batch)
{
    uint16_t *planes[TOOTH];
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        planes[channel] = sweep->paint->plane[channel];
    planes[HEIGHT] = sweep->height ? sweep->height->plane[SCU_HEIGHT] : NULL;
    planes[GLOSS] = sweep->height ? sweep->height->plane[SCU_GLOSS] : NULL;

    int count = batch->count;
    for (int value = 0; value < PIXEL_VALUES; value++) {
        const uint16_t *plane = value == TOOTH ? sweep->tooth : planes[value];
        uint16_t absent = value == TOOTH ? SCU_FIX15_ONE / 2 : 0;
        for (int i = 0; !plane && i < count; i += SCU_LANES)
            v_store_u16(batch->pixels[value] + i, v_splat_int(absent));
        if (plane)
            copy_runs(batch, value, (uint16_t *)plane, false);
        v_store_u16(batch->pixels[value] + count, v_splat_int(0));
    }
    for (int value = 0; value < SCU_TOUCH_VALUES; value++)
        v_store(batch->touches[value] + count, v_splat(0));

    for (int first = 0; first < count; first += SCU_LANES)
        paint_some(tuft, sweep, batch, first);

    for (int value = 0; value < TOOTH && planes[value]; value++)
        copy_runs(batch, value, planes[value], true);
    batch->count = batch->run_count = 0;
}

/* Collecting */

typedef float Quad __attribute__((vector_size(16)));

/* Each row of each plane is a line of the cache, which has as a rule gone cold since the last step.
 */
SCU_INLINE void start_run(Batch *batch, const ScuSweep *sweep, int index)
{
    batch->runs[batch->run_count++] = (Run){index, 1};
#pragma GCC unroll 4
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        __builtin_prefetch(sweep->paint->plane[channel] + index);
    if (sweep->height) {
        __builtin_prefetch(sweep->height->plane[SCU_HEIGHT] + index);
        __builtin_prefetch(sweep->height->plane[SCU_GLOSS] + index);
    }
    if (sweep->tooth)
        __builtin_prefetch(sweep->tooth + index);
}

/* `bristle` need not be whole, and `time` is from 0 to 1 within the step. */
SCU_INLINE void collect(Batch *batch, const ScuSweep *sweep, int index, float bristle, float time)
{
    int left = (int)bristle;
    float right_share = bristle - (float)left;
    const ScuTouch *from = &sweep->from->touches[left], *to = &sweep->to->touches[left];
    ScuTouch touch;
#pragma GCC unroll 3
    for (int i = 0; i < SCU_TOUCH_VALUES; i += 4) {
        Quad on_left = V_LOAD(Quad, from[0].values + i),
             on_right = V_LOAD(Quad, from[1].values + i);
        on_left += (V_LOAD(Quad, to[0].values + i) - on_left) * time;
        on_right += (V_LOAD(Quad, to[1].values + i) - on_right) * time;
        V_STORE(touch.values + i, on_left + (on_right - on_left) * right_share);
    }
    if (touch.values[SCU_TOUCH_INSIDE] <= -0.75F)
        return;
#pragma GCC unroll 12
    for (int value = 0; value < SCU_TOUCH_VALUES; value++)
        batch->touches[value][batch->count] = touch.values[value];
    batch->count++;
    Run *run = batch->runs + batch->run_count;
    if (batch->run_count > 0 && run[-1].index + run[-1].length == index)
        run[-1].length++;
    else
        start_run(batch, sweep, index);
}

typedef struct {
    vfloat u, ahead;
} FromRow;

SCU_INLINE FromRow from_row(const ScuRowPlace *place, vfloat x, float y)
{
    vfloat dx = x - place->x;
    float dy = y - place->y;
    vfloat u = (dx * place->across_x + dy * place->across_y) * (1 / place->half_width);
    vfloat row = place->bow + u * (place->skew - u * place->bow);
    return (FromRow){u, dx * place->ahead_x + dy * place->ahead_y - row};
}

static void sweep_tile(const ScuTuft *tuft, const ScuSweep *sweep)
{
    ScuRowPlace from = sweep->from->place, to = sweep->to->place;
    ScuRect part = sweep->part;
    float middle = (float)(tuft->count - 1) / 2;
    Batch batch;
    batch.count = batch.run_count = 0;
    for (int y = part.y; y < scu_rect_bottom(part); y++) {
        for (int x = part.x; x < scu_rect_right(part); x += SCU_LANES) {
            vint columns = v_lane_numbers() + x;
            vfloat centres = v_to_float(columns) + 0.5F;
            FromRow before = from_row(&from, centres, (float)y + 0.5F);
            FromRow after = from_row(&to, centres, (float)y + 0.5F);
            vint crossed =
                ((before.ahead > 0) ^ (after.ahead > 0)) & (columns < scu_rect_right(part));
            if (!v_any(crossed))
                continue;
            vfloat time = before.ahead / (before.ahead - after.ahead);
            vfloat u = v_mix(before.u, after.u, time);
            float bristles[SCU_LANES], times[SCU_LANES];
            v_store(bristles, middle + u * middle);
            v_store(times, time);
            for (unsigned lanes = v_bits(crossed & (v_abs(u) < 0.999F)); lanes;
                 lanes &= lanes - 1) {
                int lane = __builtin_ctz(lanes);
                collect(&batch, sweep, scu_index_in_tile(x + lane, y), bristles[lane], times[lane]);
            }
            if (batch.count > BATCH - SCU_LANES)
                paint_batch(tuft, sweep, &batch);
        }
    }
    paint_batch(tuft, sweep, &batch);
}

const ScuSweepKernels SCU_FOR_TIER(scu_sweep_kernels) = {.sweep = sweep_tile};
