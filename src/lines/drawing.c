#include "lines/drawing.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "brush/brush.h"
#include "brush/stroke-tile.h"
#include "document/paper.h"
#include "document/selection.h"
#include "lines/brushes.h"
#include "lines/centerline.h"

#include <stdatomic.h>

enum {
    DABS_IN_BATCH = 1 << 14, /* by an estimate */
    MOST_DABS = 1 << 20,     /* of one line */
    DABS_AT_ONCE = 1024,
};

/* Replaying */

/* The path as the pen drew it, before it was turned and mirrored, and the way back from there. */
static ScuSymmetryCopy unturn(ScuLine *line)
{
    const ScuLineSettings *style = &line->style;
    if (style->turn == 0 && !style->mirrored)
        return SCU_SAME_PLACE;
    ScuPoint x_axis = point_at_angle(style->turn);
    ScuPoint y_axis = point_scale(point_quarter_turn(x_axis), style->mirrored ? -1 : 1);
    ScuSymmetryCopy copy = {x_axis, y_axis, .mirrors = style->mirrored};
    ScuPoint pivot = centerline_place(line->samples, 0);
    copy.shift = point_sub(pivot, scu_symmetry_copy_direction(&copy, pivot.x, pivot.y));
    for (guint i = 0; i < line->samples->len; i++) {
        ScuPenSample *pen = &centerline_sample(line->samples, i)->pen;
        ScuPoint way = point_sub(sample_place(*pen), pivot);
        *pen = sample_moved(
            *pen, point_add(pivot, (ScuPoint){point_dot(way, x_axis), point_dot(way, y_axis)}));
    }
    return copy;
}

static ScuStrokeOptions options_for(const ScuLineSettings *style, const ScuBrush *brush)
{
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.tool = style->tool;
    options.color = style->color;
    options.radius = (float)scu_brush_radius(brush) == style->radius ? 0 : style->radius;
    options.opacity = style->opacity;
    options.seed = style->seed;
    options.view_zoom = style->zoom;
    options.view_rotation = style->rotation;
    return options;
}

/* It changes the line's samples. The caller clears the setup, even after a failure. */
static bool replay(const ScuDocument *document, const ScuBrush *brush, ScuLine *line,
                   const ScuReplayPart *part, ScuDabRecorder *recorder, ScuStrokeSetup *setup,
                   GError **error)
{
    g_autoptr(ScuPaper) paper = brush->settings.paper ? scu_document_paper(document, error) : NULL;
    if (brush->settings.paper && !paper)
        return false;
    ScuStrokeOptions options = options_for(&line->style, brush);
    *setup = scu_stroke_setup_make(&options, paper, false);
    if (!scu_stroke_setup_can_replay(setup))
        return scu_fail(error, SCU_ERROR_DAMAGED, "The brush of a line cannot draw lines");
    ScuSymmetryCopy copy = unturn(line);
    ScuDrawnStroke stroke = {&options, centerline_sample(line->samples, 0), line->samples->len,
                             line->style.approach};
    return scu_stroke_replay(&stroke, setup, copy, part, recorder, error);
}

/* From lines to dabs */

/* Some dabs in a row, of one line, that all reach one tile. */
typedef struct {
    ScuTilePos pos;
    guint line; /* in the batch */
    guint first, end;
} Visit;

typedef struct Batch Batch;

typedef struct {
    ScuDabRecorder recorder;
    Batch *batch;
    guint index;
    ScuStrokeSetup setup;
    GArray *dabs, *visits;
    GArray *tiles; /* of ScuLineTile, with repeats; NULL unless it is being measured */
    size_t dab_count;

    /* The dabs since the tiles that they reach last changed. */
    ScuRect reached;
    guint first;
    size_t last_sample;
    bool is_wanted;
} Trace;

struct Batch {
    const ScuLineDrawing *drawing;
    ScuDocument *page; /* the document without its selection */
    ScuLineRecord **records;
    Trace *traces;
    atomic_size_t kept_dabs;
    ScuTileMap *map;
    GArray *visits;
    GArray *starts; /* the first visit of each tile, and the end */
    ScuTile **made;
};

static bool is_wanted(const ScuLineDrawing *drawing, ScuTilePos pos)
{
    return drawing->wants_all || scu_tile_map_get(drawing->wanted, pos);
}

static bool is_any_wanted(const ScuLineDrawing *drawing, ScuRect tiles)
{
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        if (is_wanted(drawing, scu_nth_tile(tiles, i)))
            return true;
    }
    return false;
}

static ScuRect tiles_on_page(const Trace *trace, ScuRect pixels)
{
    return scu_tiles_touching(scu_rect_intersect(pixels, scu_document_rect(trace->batch->page)));
}

static bool wants_dabs_within(ScuDabRecorder *recorder, ScuRect pixels)
{
    const Trace *trace = (Trace *)recorder;
    return trace->tiles || is_any_wanted(trace->batch->drawing, tiles_on_page(trace, pixels));
}

static void end_visits(Trace *trace)
{
    for (size_t i = 0; i < scu_rect_area(trace->reached); i++) {
        ScuTilePos pos = scu_nth_tile(trace->reached, i);
        if (trace->tiles)
            g_array_append_vals(trace->tiles, &(ScuLineTile){pos.x, pos.y, trace->last_sample}, 1);
        if (trace->is_wanted && is_wanted(trace->batch->drawing, pos))
            g_array_append_vals(trace->visits,
                                &(Visit){pos, trace->index, trace->first, trace->dabs->len}, 1);
    }
}

static void begin_visits(Trace *trace, ScuRect tiles)
{
    trace->reached = tiles;
    trace->first = trace->dabs->len;
    trace->is_wanted = is_any_wanted(trace->batch->drawing, tiles);
}

static void trace_dab(ScuDabRecorder *recorder, const ScuDab *dab, G_GNUC_UNUSED ScuEllipse nib)
{
    Trace *trace = (Trace *)recorder;
    if (recorder->is_full)
        return;
    ScuRect tiles = tiles_on_page(trace, dab->footprint.bounds);
    if (!scu_rect_equal(tiles, trace->reached)) {
        end_visits(trace);
        begin_visits(trace, tiles);
        trace->dab_count += scu_rect_area(tiles) / 16; /* as their visits take room too */
    }
    trace->last_sample = recorder->sample;
    recorder->is_full = ++trace->dab_count > MOST_DABS;
    if (!trace->is_wanted)
        return;
    g_array_append_vals(trace->dabs, dab, 1);
    if (trace->dabs->len % DABS_AT_ONCE == 0)
        recorder->is_full |=
            atomic_fetch_add(&trace->batch->kept_dabs, DABS_AT_ONCE) > 2 * (size_t)MOST_DABS;
}

static int compare_line_tiles(const void *first, const void *second)
{
    const ScuLineTile *a = first, *b = second;
    return a->y != b->y   ? a->y - b->y
           : a->x != b->x ? a->x - b->x
                          : (int)b->last_sample - (int)a->last_sample;
}

/* Each tile once, with its last sample. */
static GArray *distinct_tiles(GArray *tiles)
{
    g_array_sort(tiles, compare_line_tiles);
    GArray *distinct = g_array_new(false, false, sizeof(ScuLineTile));
    for (guint i = 0; i < tiles->len; i++) {
        const ScuLineTile *tile = &g_array_index(tiles, ScuLineTile, i);
        if (i == 0 || tile->x != tile[-1].x || tile->y != tile[-1].y)
            g_array_append_vals(distinct, tile, 1);
    }
    return distinct;
}

/* -1 if it reaches no tile that is wanted. */
static int last_wanted_sample(const ScuLineDrawing *drawing, const ScuLineRecord *record)
{
    if (!record->tiles)
        return (int)record->sample_count;
    int last = -1;
    for (guint i = 0; i < record->tiles->len; i++) {
        ScuLineTile tile = g_array_index(record->tiles, ScuLineTile, i);
        if ((int)tile.last_sample > last && is_wanted(drawing, (ScuTilePos){tile.x, tile.y}))
            last = (int)tile.last_sample;
    }
    return last;
}

static double likely_dabs(const ScuLineRecord *record)
{
    return 64 + 2 * record->length / MAX(record->style.radius, SCU_MIN_RADIUS);
}

static bool has_grain(const ScuBrush *brush)
{
    return brush->grain || brush->settings.paper;
}

/* Below this, a brush's line no longer thins in step with its radius. */
static double least_even_radius(const ScuBrush *brush)
{
    const double plain = 0.3, textured = 1.25;
    double aspect = brush->base[MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_RATIO] /
                    MAX(brush->settings.roundness, 0.01);
    return has_grain(brush) || brush->tips->len > 0 ? textured
                                                    : CLAMP(plain * aspect, plain, textured);
}

/* Overlapping dabs fill in each other's anti-aliased edges, which widens a solid line by a part of
 * a pixel at any size. A line that has been shrunk makes up for that by a smaller radius, and where
 * that would be too small, by its opacity. */
static void keep_weight(ScuLineSettings *style, const ScuBrush *brush)
{
    const double solid_spread = 0.3;
    if (style->log_scale >= 0)
        return;
    double spread = has_grain(brush)
                        ? 0
                        : solid_spread * CLAMP(brush->base[MYPAINT_BRUSH_SETTING_OPAQUE], 0, 1) *
                              CLAMP(brush->base[MYPAINT_BRUSH_SETTING_HARDNESS], 0, 1);
    double scale = exp(style->log_scale);
    double radius = style->radius - spread * (1 - scale);
    style->radius = MAX(radius, MIN(least_even_radius(brush), style->radius / scale));
    style->opacity *= (radius + spread) / (style->radius + spread);
}

static bool trace_line(void *context, size_t index, GError **error)
{
    Batch *batch = context;
    ScuLineRecord *record = batch->records[index];
    g_autoptr(GArray) tiles = record->tiles ? NULL : g_array_new(false, false, sizeof(ScuLineTile));
    Trace *trace = &batch->traces[index];
    guint room =
        batch->drawing->wants_all ? (guint)MIN(2 * likely_dabs(record), 4 * DABS_AT_ONCE) : 0;
    *trace = (Trace){{trace_dab},
                     batch,
                     (guint)index,
                     .dabs = g_array_sized_new(false, false, sizeof(ScuDab), room),
                     .visits = g_array_new(false, false, sizeof(Visit)),
                     .tiles = tiles};
    g_autoptr(ScuLine) line = scu_line_record_open(record);
    const ScuBrush *brush = scu_line_brush_find(batch->drawing->brushes, line->style.brush, error);
    if (!brush)
        return false;
    keep_weight(&line->style, brush);
    ScuReplayPart part = {last_wanted_sample(batch->drawing, record), record->checkpoints,
                          wants_dabs_within};
    if (!replay(batch->page, brush, line, &part, &trace->recorder, &trace->setup, error))
        return false;
    if (trace->recorder.is_full)
        return scu_fail(error, SCU_ERROR_LIMIT,
                        "A line may have %d dabs: draw it in parts, or with a plainer brush",
                        MOST_DABS);
    end_visits(trace);
    if (tiles) {
        batch->records[index] = scu_line_record_with_tiles(record, distinct_tiles(tiles));
        scu_line_record_unref(record);
    }
    return true;
}

/* From dabs to tiles */

static bool paint_dabs(ScuStrokeTile *tile, const Trace *trace, guint first, guint end,
                       GError **error)
{
    uint16_t in_order[DABS_AT_ONCE];
    for (guint i = 0; i < MIN(end - first, DABS_AT_ONCE); i++)
        in_order[i] = (uint16_t)i;
    for (; first < end; first += DABS_AT_ONCE) {
        if (!scu_stroke_tile_paint(tile, &(ScuTarget){0}, &trace->setup.finish,
                                   &g_array_index(trace->dabs, ScuDab, first), in_order,
                                   MIN(end - first, DABS_AT_ONCE), error))
            return false;
    }
    return true;
}

/* Paints the visits of one line, and moves past them. */
static bool paint_line(const Batch *batch, const Visit **visit, const Visit *end, ScuTile **paint,
                       GError **error)
{
    guint line = (*visit)->line;
    ScuStrokeTile tile;
    scu_stroke_tile_init(&tile, batch->page, &(ScuTarget){0}, (*visit)->pos);
    tile.before = *paint;
    bool ok = true;
    while (ok && *visit < end && (*visit)->line == line) {
        guint first = (*visit)->first, last = (*visit)++->end;
        for (; *visit < end && (*visit)->line == line && (*visit)->first == last; ++*visit)
            last = (*visit)->end;
        ok = paint_dabs(&tile, &batch->traces[line], first, last, error);
    }
    *paint = scu_stroke_tile_freeze(&tile);
    scu_stroke_tile_clear(&tile);
    scu_tile_unref(tile.before);
    return ok;
}

static const Visit *visit_at(const Batch *batch, size_t tile)
{
    return &g_array_index(batch->visits, Visit, g_array_index(batch->starts, guint, tile));
}

static bool paint_tile(void *context, size_t index, GError **error)
{
    const Batch *batch = context;
    const Visit *visit = visit_at(batch, index), *end = visit_at(batch, index + 1);
    batch->made[index] = scu_tile_ref(scu_tile_map_get(batch->map, visit->pos));
    while (visit < end) {
        if (!paint_line(batch, &visit, end, &batch->made[index], error))
            return false;
    }
    return true;
}

static int compare_visits(const void *first, const void *second)
{
    const Visit *a = first, *b = second;
    return a->pos.y != b->pos.y   ? a->pos.y - b->pos.y
           : a->pos.x != b->pos.x ? a->pos.x - b->pos.x
           : a->line != b->line   ? (int)a->line - (int)b->line
                                  : (int)a->first - (int)b->first;
}

static bool paint_batch(Batch *batch, size_t count, ScuTileMap **map, GError **error)
{
    g_autoptr(GArray) visits = batch->visits = g_array_new(false, false, sizeof(Visit));
    g_autoptr(GArray) starts = batch->starts = g_array_new(false, false, sizeof(guint));
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(visits, batch->traces[i].visits->data, batch->traces[i].visits->len);
    if (visits->len == 0)
        return true;
    qsort(visits->data, visits->len, sizeof(Visit), compare_visits);
    for (guint i = 0; i <= visits->len; i++) {
        const Visit *visit = &g_array_index(visits, Visit, i);
        if (i == 0 || i == visits->len ||
            memcmp(&visit->pos, &visit[-1].pos, sizeof visit->pos) != 0)
            g_array_append_val(starts, i);
    }

    guint tile_count = starts->len - 1;
    g_autofree ScuTile **made = batch->made = g_new0(ScuTile *, tile_count);
    batch->map = *map;
    bool ok = scu_parallel_try(tile_count, paint_tile, batch, NULL, error);
    for (guint i = 0; i < tile_count; i++)
        scu_tile_map_set(map, visit_at(batch, i)->pos, made[i]);
    return ok;
}

static bool draw_batch(Batch batch, size_t count, ScuTileMap **map, GError **error)
{
    g_autofree Trace *traces = batch.traces = g_new0(Trace, count);
    bool ok = scu_parallel_try(count, trace_line, &batch, NULL, error) &&
              paint_batch(&batch, count, map, error);
    for (Trace *trace = traces; trace < traces + count; trace++) {
        scu_stroke_setup_clear(&trace->setup);
        g_clear_pointer(&trace->dabs, g_array_unref);
        g_clear_pointer(&trace->visits, g_array_unref);
    }
    return ok;
}

bool scu_lines_draw(const ScuLineDrawing *drawing, ScuLineRecord **records, size_t count,
                    ScuTileMap **map, GError **error)
{
    g_autoptr(ScuDocument) page = scu_document_copy(drawing->document);
    scu_selection_clear(page);
    g_autofree ScuLineRecord **chosen = g_new(ScuLineRecord *, count);
    g_autofree size_t *places = g_new(size_t, count);
    ScuRect near = drawing->wants_all ? SCU_ALL_TILES : scu_tile_map_bounds(drawing->wanted);
    for (size_t next = 0; next < count;) {
        size_t size = 0;
        for (double dabs = 0; next < count && dabs < DABS_IN_BATCH * scu_thread_count(); next++) {
            const ScuLineRecord *record = records[next];
            if ((record->tiles &&
                 scu_rect_is_empty(scu_rect_intersect(record->tile_bounds, near))) ||
                last_wanted_sample(drawing, record) < 0)
                continue;
            dabs += likely_dabs(record);
            places[size] = next;
            chosen[size++] = records[next];
        }
        bool ok = draw_batch((Batch){drawing, page, chosen}, size, map, error);
        for (size_t i = 0; i < size; i++)
            records[places[i]] = chosen[i];
        if (!ok || !scu_progress_report(drawing->progress, (double)next / (double)count, error))
            return false;
    }
    return true;
}

/* Nibs */

typedef struct {
    ScuDabRecorder recorder;
    ScuEllipse *nibs;
    size_t count, known, dabs;
} NibList;

/* Each sample gets the first dab after it, and so the last ones get none. */
static void note_nib(ScuDabRecorder *recorder, const ScuDab *dab, ScuEllipse nib)
{
    NibList *list = (NibList *)recorder;
    recorder->is_full = ++list->dabs > MOST_DABS;
    if (dab->is_mark)
        return;
    while (list->known < recorder->sample)
        list->nibs[list->known++] = nib;
    list->nibs[list->count] = nib;
}

ScuEllipse *scu_line_nibs(const ScuDocument *document, const ScuExtras *brushes,
                          const ScuLine *line, GError **error)
{
    size_t count = line->samples->len;
    g_autofree ScuEllipse *nibs = g_new0(ScuEllipse, count + 1);
    NibList list = {{note_nib}, nibs, count};
    g_autoptr(ScuLine) copy = scu_line_new(&line->style, g_array_copy(line->samples));
    ScuStrokeSetup setup = {0};
    const ScuBrush *brush = scu_line_brush_find(brushes, line->style.brush, error);
    bool ok = brush &&
              replay(document, brush, copy, &(ScuReplayPart){count}, &list.recorder, &setup, error);
    scu_stroke_setup_clear(&setup);
    while (list.known < count)
        nibs[list.known++] = nibs[count];
    return ok ? g_steal_pointer(&nibs) : NULL;
}

ScuPoint scu_nib_extreme(ScuEllipse nib, ScuPoint direction)
{
    ScuPoint along = {nib.cos, nib.sin}, across = point_quarter_turn(along);
    ScuPoint on_circle = point_unit((ScuPoint){nib.along * point_dot(direction, along),
                                               nib.across * point_dot(direction, across)});
    return point_along(point_scale(along, nib.along * on_circle.x), across,
                       nib.across * on_circle.y);
}
