#include "brush/pen/stabilizer.h"

#define LONGEST_LAG 0.09
#define STEP_SECONDS (1.0 / 120)
#define CLOSE_ENOUGH 0.05

enum { MAX_STEPS = 256 };

ScuStabilizer scu_stabilizer_start(double smoothing, double string)
{
    return (ScuStabilizer){.string = string, .lag = LONGEST_LAG * pow(smoothing, 1.5)};
}

static void smooth_toward(ScuStabilizer *stabilizer, ScuPenSample target, GArray *steady)
{
    double share = -expm1((stabilizer->stages[0].time - target.time) / stabilizer->lag);
    for (size_t i = 0; i < G_N_ELEMENTS(stabilizer->stages); i++) {
        stabilizer->stages[i] = sample_between(stabilizer->stages[i], target, share);
        stabilizer->stages[i].time = target.time;
        target = stabilizer->stages[i];
    }
    g_array_append_val(steady, target);
}

/* In short steps, so that a mouse's few samples come out as a curve too. */
static void move_string_end(ScuStabilizer *stabilizer, ScuPenSample to, GArray *steady)
{
    ScuPenSample from = stabilizer->pulled;
    stabilizer->pulled = to;
    if (stabilizer->lag == 0) {
        g_array_append_val(steady, to);
        return;
    }
    int steps = (int)CLAMP(rint((to.time - from.time) / STEP_SECONDS), 1, MAX_STEPS);
    for (int i = 1; i <= steps; i++)
        smooth_toward(stabilizer, sample_between(from, to, (double)i / steps), steady);
}

static ScuPenSample pull(ScuStabilizer *stabilizer, const GArray *drawn)
{
    ScuPenSample pen = samples_last(drawn);
    if (stabilizer->string == 0) {
        stabilizer->trailing = drawn->len - 1;
        return pen;
    }
    while (sample_distance(samples_at(drawn, stabilizer->trailing), pen) > stabilizer->string)
        stabilizer->trailing++;

    ScuPoint end = sample_place(stabilizer->pulled);
    double reach = point_distance(end, sample_place(pen));
    if (reach > stabilizer->string)
        end = point_between(sample_place(pen), end, stabilizer->string / reach);
    ScuPenSample pulled = sample_moved(samples_at(drawn, stabilizer->trailing), end);
    pulled.time = pen.time;
    return pulled;
}

void scu_stabilizer_follow(ScuStabilizer *stabilizer, const GArray *drawn, GArray *steady)
{
    if (drawn->len > 1) {
        move_string_end(stabilizer, pull(stabilizer, drawn), steady);
        return;
    }
    stabilizer->pulled = stabilizer->stages[0] = stabilizer->stages[1] = samples_last(drawn);
    g_array_append_val(steady, stabilizer->pulled);
}

/* Straight along the string, with the pressures of the samples that it still spans. */
static void reel_in(ScuStabilizer *stabilizer, const GArray *drawn, GArray *steady)
{
    ScuPoint from = sample_place(stabilizer->pulled);
    ScuPoint to = sample_place(samples_last(drawn));
    double length = samples_length(drawn, stabilizer->trailing, drawn->len - 1);
    double covered = 0;
    for (size_t i = MIN(stabilizer->trailing + 1, drawn->len - 1); i < drawn->len; i++) {
        ScuPenSample sample = samples_at(drawn, i);
        ScuPenSample previous = samples_at(drawn, i - 1);
        /* Time spent at rest has been painted once already. */
        if (sample_distance(previous, sample) == 0 && previous.pressure == sample.pressure &&
            i + 1 < drawn->len)
            continue;
        covered += sample_distance(previous, sample);
        if (covered < length)
            sample = sample_moved(sample, point_between(from, to, covered / length));
        sample.time = stabilizer->pulled.time + STEP_SECONDS;
        move_string_end(stabilizer, sample, steady);
    }
}

void scu_stabilizer_catch_up(ScuStabilizer *stabilizer, const GArray *drawn, GArray *steady)
{
    if (stabilizer->string > 0 && drawn->len > 1)
        reel_in(stabilizer, drawn, steady);
    if (stabilizer->lag == 0)
        return;

    ScuPenSample end = stabilizer->pulled;
    for (int i = 0; i < MAX_STEPS && sample_distance(samples_last(steady), end) > CLOSE_ENOUGH;
         i++) {
        end.time += STEP_SECONDS;
        smooth_toward(stabilizer, end, steady);
    }
    end.time += STEP_SECONDS;
    g_array_append_val(steady, end);
}
