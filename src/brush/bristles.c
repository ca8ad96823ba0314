#include "brush/bristles.h"

#include "base/mix.h"
#include "document/relief.h"

static const float degree = (float)(G_PI / 180);

/* The brush at one moment, in the place of its copy. */
typedef struct {
    float x, y;
    float heading; /* in radians */
    float radius, skew;
    float pressure, flow;
} Pose;

struct ScuBristles {
    const ScuStamper *stamper;
    ScuSurface *height;
    ScuRect canvas;
    float color[3];
    ScuResidue residue;
    uint32_t landings;

    enum { IN_THE_AIR, WAITING, /* for a direction */ DRAGGING } state;
    ScuMappedDab pen;    /* the latest */
    ScuMappedDab landed; /* where it came down, at the greatest pressure since */
    Pose pose;           /* of the last row */
    float give;          /* how far to one side of the pen that row lies */
    float hand;          /* -1 where the bristles are in the other order */
    ScuBristleStep step;

    ScuTuft tuft;
    ScuBristleRow rows[2];
    int last_row;
};

ScuBristles *scu_bristles_new(const ScuStamper *stamper, ScuSurface *height, ScuRect canvas,
                              const float color[3], const ScuResidue *residue, bool erases)
{
    const float finest = 0.6F; /* pixels to a bristle */
    const ScuBrushSettings *settings = &stamper->brush->settings;
    ScuBristles *bristles = g_aligned_alloc0(1, sizeof *bristles, alignof(ScuBristles));
    bristles->stamper = stamper;
    bristles->height = height;
    bristles->canvas = canvas;
    memcpy(bristles->color, color, sizeof bristles->color);
    bristles->residue = *residue;

    ScuTuft *tuft = &bristles->tuft;
    tuft->settings = settings->bristles;
    tuft->radius = MAX((float)scu_brush_radius(stamper->brush), 1);
    float spacing = MAX(finest, 0.08F * sqrtf(tuft->radius));
    tuft->count =
        MIN(((int)(2 * scu_row_half_width(tuft->radius) / spacing) + 16) & -16, SCU_MOST_BRISTLES);
    tuft->erases = erases;
    tuft->alpha_lock = stamper->alpha_lock;
    tuft->tooth = (float)settings->grain_depth;
    tuft->tooth_softness = (float)settings->grain_softness;
    return bristles;
}

void scu_bristles_free(ScuBristles *bristles)
{
    g_aligned_free(bristles);
}

const ScuResidue *scu_bristles_residue(const ScuBristles *bristles)
{
    return &bristles->residue;
}

/* One step */

typedef struct {
    float x, y;
} Spot;

static Spot spot_on(const ScuRowPlace *place, float u)
{
    float across = u * place->half_width, ahead = place->bow * (1 - u * u) + place->skew * u;
    return (Spot){place->x + across * place->across_x + ahead * place->ahead_x,
                  place->y + across * place->across_y + ahead * place->ahead_y};
}

/* Reads a surface's pixels one after another, most of them near the last. */
typedef struct {
    ScuSurface *surface;
    ScuTilePos pos;
    ScuTile *pinned;
    const ScuPixels *pixels;
} Reader;

static void reader_clear(Reader *reader)
{
    g_clear_pointer(&reader->pinned, scu_tile_unpin);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static inline const ScuPixels *pixels_at(Reader *reader, ScuTilePos pos)
{
    if (!reader->pixels || pos.x != reader->pos.x || pos.y != reader->pos.y) {
        reader_clear(reader);
        reader->pos = pos;
        reader->pixels = scu_surface_pin(reader->surface, pos, &reader->pinned);
    }
    return reader->pixels;
}

/* Finds what is under each bristle. Past the canvas's edge, that is what lies at the edge. */
static void feel(ScuBristles *bristles, const ScuRowPlace *place)
{
    ScuTuft *tuft = &bristles->tuft;
    g_auto(Reader) paint = {bristles->stamper->surface};
    g_auto(Reader) height = {bristles->height};
    float right = (float)bristles->canvas.width - 1, bottom = (float)bristles->canvas.height - 1;
    for (int i = 0; tuft->settings.pickup > 0 && i < tuft->count; i++) {
        float u = (float)i * (2 / (float)(tuft->count - 1)) - 1;
        Spot spot = spot_on(place, u + tuft->stray[i]);
        int x = (int)CLAMP(spot.x, 0, right), y = (int)CLAMP(spot.y, 0, bottom);
        ScuPixel pixel =
            scu_pixels_get(pixels_at(&paint, scu_tile_at(x, y)), scu_index_in_tile(x, y));
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            tuft->under[channel][i] = (float)pixel.channel[channel] * (1.0F / SCU_FIX15_ONE);
    }
    for (int i = 0; bristles->height && i < tuft->count; i++) {
        Spot spot = spot_on(place, (float)i * (2 / (float)(tuft->count - 1)) - 1);
        int x = (int)CLAMP(spot.x, 0, right), y = (int)CLAMP(spot.y, 0, bottom);
        uint16_t steps =
            pixels_at(&height, scu_tile_at(x, y))->plane[SCU_HEIGHT][scu_index_in_tile(x, y)];
        tuft->height_under[SCU_BRISTLE_MARGIN + i] =
            (float)steps * ((float)SCU_GREATEST_HEIGHT / SCU_FIX15_ONE);
    }
}

/* Adds a rectangle of the canvas to a list of those that are each within a tile. */
static void add_part(GArray *parts, ScuRect rect)
{
    ScuRect tiles = scu_tiles_touching(rect);
    for (size_t n = 0; n < scu_rect_area(tiles); n++) {
        ScuRect tile = scu_tile_rect(scu_nth_tile(tiles, n));
        guint i = parts->len;
        while (i > 0 && !scu_rect_contains(tile, g_array_index(parts, ScuRect, i - 1).x,
                                           g_array_index(parts, ScuRect, i - 1).y))
            i--;
        if (i == 0)
            i = g_array_set_size(parts, parts->len + 1)->len;
        ScuRect *part = &g_array_index(parts, ScuRect, i - 1);
        *part = scu_rect_union(*part, scu_rect_intersect(rect, tile));
    }
}

/* What of each tile may lie between two rows, and within the stroke. */
static GArray *parts_between(const ScuBristles *bristles, const ScuBristleRow *from,
                             const ScuBristleRow *to)
{
    enum { PIECE = 8 }; /* bristles */
    int last = bristles->tuft.count - 1;
    GArray *parts = g_array_new(false, true, sizeof(ScuRect));
    for (int first = 0; first < last; first += PIECE) {
        int end = MIN(first + PIECE, last);
        bool touches = false;
        for (int i = first; i <= end; i++)
            touches |= from->touches[i].values[SCU_TOUCH_INSIDE] > -1 ||
                       to->touches[i].values[SCU_TOUCH_INSIDE] > -1;
        ScuRect bounds = {0};
        for (int corner = 0; touches && corner < 4; corner++) {
            float u = (float)(corner & 1 ? end : first) * 2 / (float)last - 1;
            Spot spot = spot_on(corner & 2 ? &to->place : &from->place, u);
            bounds = scu_rect_union(
                bounds, (ScuRect){(int)floorf(spot.x) - 1, (int)floorf(spot.y) - 1, 3, 3});
        }
        add_part(parts, scu_rect_intersect(bounds, bristles->canvas));
    }
    return parts;
}

static void sweep(ScuBristles *bristles, const ScuBristleRow *from, const ScuBristleRow *to)
{
    ScuSurface *surface = bristles->stamper->surface;
    g_autoptr(GArray) parts = parts_between(bristles, from, to);
    for (guint i = 0; i < parts->len; i++) {
        ScuRect part = g_array_index(parts, ScuRect, i);
        ScuTilePos pos = scu_tile_at(part.x, part.y);
        const ScuDabBuffers *paint = scu_surface_begin_work(surface, pos);
        if (!paint)
            continue;
        const ScuDabBuffers *height =
            bristles->height ? scu_surface_begin_work(bristles->height, pos) : NULL;
        SCU_KERNELS(scu_sweep_kernels)
            ->sweep(&bristles->tuft,
                    &(ScuSweep){from, to, &bristles->step, part, paint->paint,
                                height ? height->paint : NULL, paint->planes[SCU_PLANE_GRAIN]});
        scu_surface_end_work(surface, part);
        if (height)
            scu_surface_end_work(bristles->height, part);
    }
}

static float bow_of(const ScuBristles *bristles, float radius)
{
    return radius * (0.06F + 0.4F * (float)bristles->tuft.settings.tip);
}

/* A length of 0 puts the row down without painting. */
static void step_to(ScuBristles *bristles, Pose pose, float length)
{
    const ScuBristleSettings *settings = &bristles->tuft.settings;
    ScuBristleStep *step = &bristles->step;
    *step = (ScuBristleStep){length,
                             step->distance + length,
                             step->end,
                             pose.radius,
                             pose.pressure,
                             pose.flow,
                             .depth = pose.radius * (0.22F + 0.62F * (float)settings->tip),
                             .tail = pose.radius * (1.1F - 0.6F * (float)settings->tip)};
    const ScuBristleRow *from = &bristles->rows[bristles->last_row];
    bristles->last_row ^= 1;
    ScuBristleRow *to = &bristles->rows[bristles->last_row];
    float cos = cosf(pose.heading), sin = sinf(pose.heading), hand = bristles->hand;
    to->place = (ScuRowPlace){pose.x,
                              pose.y,
                              cos,
                              sin,
                              -sin * hand,
                              cos * hand,
                              scu_row_half_width(pose.radius),
                              bow_of(bristles, pose.radius),
                              pose.skew * hand};
    feel(bristles, &to->place);
    SCU_KERNELS(scu_bristle_kernels)->advance(&bristles->tuft, step, to);
    if (length > 0)
        sweep(bristles, from, to);
    bristles->pose = pose;
}

/* The path */

static float step_length(const ScuBristles *bristles)
{
    return MAX(0.42F * sqrtf(bristles->tuft.radius), 1);
}

static float between(float from, float to, float share)
{
    return from + (to - from) * share;
}

static void travel(ScuBristles *bristles, Pose to)
{
    Pose from = bristles->pose;
    float length = hypotf(to.x - from.x, to.y - from.y);
    float swing = fabsf(to.heading - from.heading) * to.radius;
    int steps = (int)ceilf(MAX(length, 0.5F * swing) / (1.5F * step_length(bristles)));
    for (int step = 1; step <= steps; step++) {
        float share = (float)step / (float)steps;
        step_to(bristles,
                (Pose){between(from.x, to.x, share), between(from.y, to.y, share),
                       between(from.heading, to.heading, share),
                       between(from.radius, to.radius, share), between(from.skew, to.skew, share),
                       between(from.pressure, to.pressure, share),
                       between(from.flow, to.flow, share)},
                MAX(length / (float)steps, 0.01F));
    }
}

static Pose moved_on(Pose pose, float distance)
{
    pose.x += distance * cosf(pose.heading);
    pose.y += distance * sinf(pose.heading);
    return pose;
}

static Pose moved_aside(Pose pose, float distance)
{
    pose.x -= distance * sinf(pose.heading);
    pose.y += distance * cosf(pose.heading);
    return pose;
}

static ScuPoint place_of(const ScuBristles *bristles, const ScuMappedDab *dab)
{
    return scu_symmetry_copy_place(bristles->stamper->copies, dab->x, dab->y);
}

/* A direction on the stroke itself, as the copy has it. */
static float copied_angle(const ScuBristles *bristles, float degrees)
{
    ScuPoint way = scu_symmetry_copy_direction(bristles->stamper->copies, cosf(degrees * degree),
                                               sinf(degrees * degree));
    return (float)atan2(way.y, way.x);
}

/* A flat brush is narrower along its x axis. Held at an angle to the path, it leaves a narrower
 * mark with slanting ends. */
static Pose pose_of(const ScuBristles *bristles, const ScuMappedDab *dab, float heading)
{
    const ScuStamper *stamper = bristles->stamper;
    const ScuBrushSettings *settings = &stamper->brush->settings;
    float turn = (float)settings->angle * degree * (stamper->copies->mirrors ? -1.0F : 1);
    if (settings->angle_source != SCU_ANGLE_DIRECTION)
        turn += copied_angle(bristles, scu_stamper_followed_angle(stamper, dab)) - heading;
    float cos = cosf(turn), sin = sinf(turn);
    float thinness = (float)(settings->roundness * settings->roundness);
    float width = sqrtf(cos * cos + thinness * sin * sin);
    float slant = CLAMP(-(1 - thinness) * sin * cos / (width * width), -1.5F, 1.5F);
    float radius = MAX(dab->radius * width, 0.3F);
    ScuPoint place = place_of(bristles, dab);
    return (Pose){(float)place.x,
                  (float)place.y,
                  heading,
                  radius,
                  slant * radius,
                  dab->pressure,
                  dab->opacity * dab->flow * stamper->flow};
}

static void come_down(ScuBristles *bristles, Pose pose)
{
    float run_up = 1.2F * pose.radius + bow_of(bristles, pose.radius) + fabsf(pose.skew) + 2;
    bristles->step = (ScuBristleStep){.distance = -run_up, .end = 1e9F};
    step_to(bristles, moved_on(pose, -run_up), 0);
    travel(bristles, pose);
    bristles->give = 0;
    bristles->state = DRAGGING;
}

static void run_on(ScuBristles *bristles)
{
    ScuBristleStep *step = &bristles->step;
    step->end = step->distance;
    travel(bristles,
           moved_on(bristles->pose, step->depth + step->tail + fabsf(bristles->pose.skew) + 2));
}

/* No two loads are alike, even with one seed. Mirror images are. */
static void reseed(ScuBristles *bristles, const ScuMappedDab *dab)
{
    uint64_t seed = scu_mix(bristles->stamper->seed, bristles->landings++);
    bristles->tuft.seed = (uint32_t)scu_mix(scu_mix(seed, lrintf(dab->x)), lrintf(dab->y));
}

static void land(ScuBristles *bristles, float heading)
{
    if (!bristles->tuft.settings.dirty)
        bristles->residue = (ScuResidue){0};
    reseed(bristles, &bristles->landed);
    bristles->hand = bristles->stamper->copies->mirrors ? -1 : 1;
    SCU_KERNELS(scu_bristle_kernels)->dip(&bristles->tuft, bristles->color, &bristles->residue);
    come_down(bristles, pose_of(bristles, &bristles->landed, heading));
}

/* The row swings round to follow the pen as a trailer would. */
static void drag(ScuBristles *bristles, float length, float direction)
{
    const float sharp_corner = 70 * degree;
    Pose last = bristles->pose;
    float turn = remainderf(direction - last.heading, 360 * degree);
    /* The hair gives a little before the row turns aside, so a shaky hand makes no corners. */
    if (fabsf(turn) > sharp_corner / 2 && length < 0.35F * last.radius + 2)
        return;
    if (fabsf(turn) > sharp_corner) {
        run_on(bristles);
        bristles->hand *= fabsf(turn) > 90 * degree ? -1 : 1;
        reseed(bristles, &bristles->pen);
        Pose turned = pose_of(bristles, &bristles->pen, direction);
        come_down(bristles, moved_on(turned, -length));
        travel(bristles, turned);
        return;
    }
    float lagging = 0.45F * last.radius / (length + 0.45F * last.radius);
    Pose next = pose_of(bristles, &bristles->pen, last.heading + turn * (1 - lagging));
    bristles->give = (bristles->give - length * sinf(turn * lagging)) * lagging * 0.9F;
    travel(bristles, moved_aside(next, bristles->give));
}

/* Goes to the pen if it is further off than `least`. */
static void catch_up(ScuBristles *bristles, float least)
{
    Pose last = moved_aside(bristles->pose, -bristles->give);
    ScuPoint to = place_of(bristles, &bristles->pen), from = {last.x, last.y};
    if (bristles->state == WAITING)
        from = place_of(bristles, &bristles->landed);
    float dx = (float)(to.x - from.x), dy = (float)(to.y - from.y), length = hypotf(dx, dy);
    if (length < least)
        return;
    if (bristles->state == WAITING)
        land(bristles, atan2f(dy, dx));
    drag(bristles, length, atan2f(dy, dx));
}

void scu_bristles_move(ScuBristles *bristles, const ScuMappedDab *dab)
{
    /* Far off the canvas no dabs are made, and the way from one side to the other is not known. */
    const float longest_gap = 1000;
    if (hypotf(dab->x - bristles->pen.x, dab->y - bristles->pen.y) > longest_gap)
        scu_bristles_lift(bristles);
    bristles->pen = *dab;
    if (bristles->state == IN_THE_AIR) {
        bristles->landed = *dab;
        bristles->state = WAITING;
    } else if (bristles->state == WAITING && dab->pressure > bristles->landed.pressure) {
        ScuMappedDab firmer = *dab;
        firmer.x = bristles->landed.x;
        firmer.y = bristles->landed.y;
        bristles->landed = firmer;
    }
    /* A hand wavers as it lands, so the first direction is taken over a longer way. */
    catch_up(bristles, step_length(bristles) * (bristles->state == WAITING ? 2.0F : 1));
}

void scu_bristles_lift(ScuBristles *bristles)
{
    const float usual_touch = 115; /* degrees: towards a right hand's wrist */
    if (bristles->state == IN_THE_AIR)
        return;
    if (bristles->state == WAITING) {
        const ScuMappedDab *tap = &bristles->landed;
        land(bristles, copied_angle(bristles, tap->tilt > 0 ? tap->azimuth : usual_touch));
    }
    run_on(bristles);
    bristles->residue = SCU_KERNELS(scu_bristle_kernels)->residue(&bristles->tuft);
    bristles->state = IN_THE_AIR;
}
