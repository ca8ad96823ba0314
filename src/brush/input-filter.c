#include "brush/input-filter.h"

#include "brush/pen/samples.h"

static const double tick = 1.0 / 120;
/* A pen is only taken to rest once it has been silent for this long, as its samples travel. */
static const double rest_delay = 0.03;
static const double shortest_step = 0.0005, longest_step = 60;
static const double most_lead = 0.05;
/* A hovering pen that is silent for longer has stopped, or left the tablet's range. */
static const double longest_hover_gap = 0.1;

static double cleaned(double value, double least, double most, double otherwise)
{
    return isnan(value) ? otherwise : CLAMP(value, least, most);
}

/* Pens send several samples under one timestamp, and a brush that follows speed would take those
 * for a dash. They are spread at the recent rate, and later samples pay back the time. */
static double step_for(ScuInputFilter *input, double elapsed)
{
    const double memory = 16, briefest = 0.001, slowest = 0.016;
    double step = elapsed - input->lead;
    if (step < shortest_step)
        step = MAX(input->interval, briefest) * (1 - input->lead / (2 * most_lead));
    input->lead = CLAMP(input->lead + step - elapsed, 0, most_lead);
    input->interval += (MIN(elapsed, 2 * slowest) - input->interval) / memory;
    return step;
}

void scu_input_approach(ScuInputFilter *input, const ScuPenSample *samples, size_t count)
{
    /* Long enough to even out timestamps that are coarse or shared. */
    const double speed_window = 0.05;
    if (input->begun)
        return;
    ScuApproach approach = {0};
    const ScuPenSample *later = NULL;
    double length = 0;
    for (size_t i = count; i-- > 0;) {
        const ScuPenSample *sample = &samples[i];
        if (!isfinite(sample->time + sample->x + sample->y))
            continue;
        if (!later) {
            input->heard_at = sample->time;
            later = sample;
        }
        if (later->time - sample->time > longest_hover_gap || later->time < sample->time)
            break;
        length += point_distance(point_within_reach(sample_place(*sample)),
                                 point_within_reach(sample_place(*later)));
        bool in_window = approach.seconds < speed_window;
        approach.seconds = input->heard_at - sample->time;
        if (in_window)
            approach.speed = length / MAX(approach.seconds, shortest_step);
        later = sample;
    }
    input->approach = approach;
}

void scu_input_rest(ScuInputFilter *input, double time)
{
    if (!input->begun || !isfinite(time))
        return;
    /* A clock that leaps has not seen the pen rest all that while. */
    double silence = MIN(time - input->heard_at, input->ticks * tick + longest_step);
    while ((input->ticks + 1) * tick + rest_delay <= silence) {
        input->ticks++;
        input->last.time += tick;
        scu_pen_add(input->pen, input->last);
    }
}

void scu_input_add(ScuInputFilter *input, ScuPenSample sample)
{
    if (!isfinite(sample.x) || !isfinite(sample.y))
        return;
    double heard_at = isfinite(sample.time) ? sample.time : input->heard_at;
    if (input->live)
        scu_input_rest(input, heard_at);

    if (input->begun) {
        double elapsed = heard_at - input->heard_at - input->ticks * tick;
        sample.time = input->last.time + step_for(input, CLAMP(elapsed, 0, longest_step));
    } else {
        sample.time = 0;
        input->interval = tick;
        if (fabs(heard_at - input->heard_at) > longest_hover_gap)
            input->approach = (ScuApproach){0};
    }
    sample.x = CLAMP(sample.x, -SCU_MAX_COORDINATE, SCU_MAX_COORDINATE);
    sample.y = CLAMP(sample.y, -SCU_MAX_COORDINATE, SCU_MAX_COORDINATE);
    sample.pressure = cleaned(sample.pressure, 0, 1, input->last.pressure);
    sample.tilt_x = cleaned(sample.tilt_x, -1, 1, input->last.tilt_x);
    sample.tilt_y = cleaned(sample.tilt_y, -1, 1, input->last.tilt_y);
    sample.barrel = cleaned(sample.barrel - floor(sample.barrel), 0, 1, input->last.barrel);

    input->begun = true;
    input->last = sample;
    input->heard_at = heard_at;
    input->ticks = 0;
    scu_pen_add(input->pen, sample);
}
