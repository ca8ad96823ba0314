#include "lines/record.h"

#include "lines/centerline.h"

#include <scumble/brush.h>

enum { VERSION = 1, NOT_DRAWN = -1 };

/* A double in a struct, stored in 32 bits. */
typedef struct {
    size_t offset;
    double least, most;
} Number;

#define FAR ((double)SCU_MAX_COORDINATE)
#define STYLE(member, least, most)                                                                 \
    {                                                                                              \
        offsetof(ScuLineSettings, member), least, most                                             \
    }
#define SAMPLE(member, least, most)                                                                \
    {                                                                                              \
        offsetof(ScuPathSample, member), least, most                                               \
    }

static const Number style_numbers[] = {
    STYLE(color.r, 0, 1),
    STYLE(color.g, 0, 1),
    STYLE(color.b, 0, 1),
    STYLE(color.a, 0, 1),
    STYLE(radius, 0x1p-10, SCU_MAX_RADIUS),
    STYLE(opacity, 0, 1),
    STYLE(zoom, 1 / FAR, FAR),
    STYLE(rotation, -FAR, FAR),
    STYLE(approach.speed, 0, 0x1p40),
    STYLE(approach.seconds, 0, 1024),
    STYLE(turn, -8, 8),
};

/* It comes last, and only in a line that has been scaled. */
static const Number log_scale = STYLE(log_scale, -32, 32);

/* The time is stored as the step from the sample before. */
static const Number columns[] = {
    SAMPLE(pen.x, -FAR, FAR),   SAMPLE(pen.y, -FAR, FAR),  SAMPLE(pen.time, 0x1p-20, 1024),
    SAMPLE(pen.pressure, 0, 1), SAMPLE(pen.tilt_x, -1, 1), SAMPLE(pen.tilt_y, -1, 1),
    SAMPLE(pen.barrel, 0, 1),   SAMPLE(size, 0x1p-10, 64), SAMPLE(opacity, 0x1p-16, 1),
};

/* Longer than this, in pixels and in seconds, a line would take too long to draw. */
static const double longest_line = 1 << 22, longest_time = 1 << 16;

static double *number_in(const void *values, const Number *number)
{
    return (double *)((char *)values + number->offset);
}

/* Writing */

static void put_u32(GByteArray *bytes, uint32_t value)
{
    g_byte_array_append(bytes, (guint8 *)&(uint32_t){GUINT32_TO_BE(value)}, sizeof value);
}

/* What is not a number becomes the least. */
static uint32_t stored_form(double value, const Number *number)
{
    float rounded = (float)(value > number->least ? MIN(value, number->most) : number->least);
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits;
}

/* One that never varies is stored once, but for the first, whose size bounds the count. */
static void put_column(GByteArray *bytes, const GArray *samples, const Number *column)
{
    g_autofree uint32_t *values = g_new(uint32_t, samples->len);
    bool varies = column == columns;
    for (guint i = 0; i < samples->len; i++) {
        double value = *number_in(centerline_sample(samples, i), column);
        if (column->offset == offsetof(ScuPathSample, pen.time))
            value -= centerline_sample(samples, i - (i > 0))->pen.time;
        values[i] = GUINT32_TO_BE(stored_form(value, column));
        varies |= values[i] != values[0];
    }
    g_byte_array_append(bytes, &(guint8){varies}, 1);
    g_byte_array_append(bytes, (guint8 *)values, (varies ? samples->len : 1) * sizeof *values);
}

static GBytes *write_body(const ScuLine *line)
{
    const ScuLineSettings *style = &line->style;
    GByteArray *bytes = g_byte_array_new();
    put_u32(bytes, line->id);
    put_u32(bytes, (uint32_t)(style->brush >> 32));
    put_u32(bytes, (uint32_t)style->brush);
    put_u32(bytes, style->seed);
    g_byte_array_append(bytes, (guint8[]){style->tool, style->mirrored}, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(style_numbers); i++)
        put_u32(bytes, stored_form(*number_in(style, &style_numbers[i]), &style_numbers[i]));
    put_u32(bytes, line->samples->len);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        put_column(bytes, line->samples, &columns[i]);
    if (fabs(style->log_scale) > 1e-5)
        put_u32(bytes, stored_form(style->log_scale, &log_scale));
    return g_byte_array_free_to_bytes(bytes);
}

GBytes *scu_line_page_write(ScuLineRecord *const *records, size_t count)
{
    GByteArray *bytes = g_byte_array_new();
    put_u32(bytes, VERSION);
    for (size_t i = 0; i < count; i++) {
        const GArray *tiles = records[i]->tiles;
        ScuReader body = scu_reader_of(records[i]->body);
        put_u32(bytes, (uint32_t)body.left);
        g_byte_array_append(bytes, body.at, (guint)body.left);
        put_u32(bytes, tiles ? tiles->len : (uint32_t)NOT_DRAWN);
        for (guint n = 0; tiles && n < tiles->len; n++) {
            ScuLineTile tile = g_array_index(tiles, ScuLineTile, n);
            put_u32(bytes, (uint32_t)tile.x << 16 | tile.y);
            put_u32(bytes, tile.last_sample);
        }
    }
    return g_byte_array_free_to_bytes(bytes);
}

/* Reading */

static double read_number(ScuReader *reader, const Number *number)
{
    double value = scu_read_f32(reader);
    reader->failed |= !(value >= number->least && value <= number->most);
    return value;
}

static void read_column(ScuReader *reader, GArray *samples, const Number *column)
{
    int varies = scu_read_u8(reader);
    reader->failed |= varies > 1 || (column == columns && !varies);
    double value = 0;
    for (guint i = 0; i < samples->len && !reader->failed; i++) {
        value = varies || i == 0 ? read_number(reader, column) : value;
        *number_in(centerline_sample(samples, i), column) = value;
    }
}

/* NULL if it is damaged. */
static ScuLine *read_body(GBytes *body)
{
    ScuReader reader = scu_reader_of(body);
    g_autoptr(ScuLine) line = scu_line_new(&(ScuLineSettings){0}, NULL);
    ScuLineSettings *style = &line->style;
    line->samples = g_array_new(false, true, sizeof(ScuPathSample));
    line->id = scu_read_u32(&reader);
    style->brush = scu_read_unsigned(&reader, sizeof style->brush);
    style->seed = scu_read_u32(&reader);
    int tool = scu_read_u8(&reader);
    style->tool = tool == SCU_TOOL_PAINT ? SCU_TOOL_PAINT : SCU_TOOL_BRUSH;
    style->mirrored = scu_read_u8(&reader);
    for (size_t i = 0; i < G_N_ELEMENTS(style_numbers); i++)
        *number_in(style, &style_numbers[i]) = read_number(&reader, &style_numbers[i]);
    uint32_t count = scu_read_u32(&reader);
    if (reader.failed || tool > SCU_TOOL_PAINT || line->id > INT32_MAX || count == 0 ||
        count > MIN(SCU_MAX_LINE_SAMPLES, reader.left / sizeof(float)))
        return NULL;

    g_array_set_size(line->samples, count);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        read_column(&reader, line->samples, &columns[i]);
    if (reader.left > 0)
        style->log_scale = read_number(&reader, &log_scale);
    centerline_sample(line->samples, 0)->pen.time = 0;
    for (guint i = 1; i < count; i++)
        centerline_sample(line->samples, i)->pen.time +=
            centerline_sample(line->samples, i - 1)->pen.time;
    return reader.failed || reader.left > 0 ? NULL : g_steal_pointer(&line);
}

static void clear_record(void *data)
{
    ScuLineRecord *record = data;
    g_bytes_unref(record->body);
    scu_checkpoints_unref(record->checkpoints);
    g_clear_pointer(&record->tiles, g_array_unref);
}

ScuLineRecord *scu_line_record_ref(const ScuLineRecord *record)
{
    return g_atomic_rc_box_acquire((void *)record);
}

void scu_line_record_unref(ScuLineRecord *record)
{
    if (record)
        g_atomic_rc_box_release_full(record, clear_record);
}

/* NULL if it is damaged or too long. */
static ScuLineRecord *record_of(GBytes *body)
{
    g_autoptr(ScuLine) line = read_body(body);
    if (!line)
        return NULL;
    const GArray *samples = line->samples;
    double length = 0, radius = 0;
    for (guint i = 0; i < samples->len; i++) {
        length +=
            point_distance(centerline_place(samples, i - (i > 0)), centerline_place(samples, i));
        radius = MAX(radius, scu_line_radius_at(line, centerline_sample(samples, i)));
    }
    if (length > longest_line ||
        centerline_sample(samples, samples->len - 1)->pen.time > longest_time)
        return NULL;
    ScuRect bounds = scu_box_pixels(scu_box_grow(scu_centerline_box(samples), radius, radius));
    ScuLineRecord record = {line->id, line->style,       samples->len,         length,
                            bounds,   g_bytes_ref(body), scu_checkpoints_new()};
    return g_atomic_rc_box_dup(sizeof record, &record);
}

ScuLineRecord *scu_line_record_new(const ScuLine *line, GError **error)
{
    g_autoptr(GBytes) body = write_body(line);
    ScuLineRecord *record = record_of(body);
    if (!record)
        scu_set_error(error, SCU_ERROR_LIMIT,
                      "A line may have %d samples, and run for %.0f pixels and %.0f seconds",
                      SCU_MAX_LINE_SAMPLES, longest_line, longest_time);
    return record;
}

static void set_tiles(ScuLineRecord *record, GArray *taken)
{
    record->tiles = taken;
    record->tile_bounds = (ScuRect){0};
    for (guint i = 0; taken && i < taken->len; i++) {
        ScuLineTile tile = g_array_index(taken, ScuLineTile, i);
        record->tile_bounds = scu_rect_union(record->tile_bounds, (ScuRect){tile.x, tile.y, 1, 1});
    }
}

ScuLineRecord *scu_line_record_with_tiles(const ScuLineRecord *record, GArray *taken)
{
    ScuLineRecord *copy = g_atomic_rc_box_new(ScuLineRecord);
    *copy = *record;
    g_bytes_ref(copy->body);
    scu_checkpoints_ref(copy->checkpoints);
    set_tiles(copy, taken);
    return copy;
}

ScuLine *scu_line_record_open(const ScuLineRecord *record)
{
    return read_body(record->body);
}

static bool samples_equal(const ScuPathSample *a, const ScuPathSample *b)
{
    bool equal = true;
    for (size_t i = 0; equal && i < G_N_ELEMENTS(columns); i++)
        equal = *number_in(a, &columns[i]) == *number_in(b, &columns[i]);
    return equal;
}

guint scu_line_records_shared_start(const ScuLineRecord *a, const ScuLineRecord *b)
{
    /* From the id to the last of the style's numbers. */
    const size_t style_size = 4 + 8 + 4 + 2 + 4 * G_N_ELEMENTS(style_numbers);
    if (memcmp(g_bytes_get_data(a->body, NULL), g_bytes_get_data(b->body, NULL), style_size) != 0 ||
        a->style.log_scale != b->style.log_scale)
        return 0;
    g_autoptr(ScuLine) first = scu_line_record_open(a), second = scu_line_record_open(b);
    guint count = 0;
    while (count < MIN(a->sample_count, b->sample_count) &&
           samples_equal(centerline_sample(first->samples, count),
                         centerline_sample(second->samples, count)))
        count++;
    return count;
}

GPtrArray *scu_line_records_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)scu_line_record_unref);
}

static void read_tiles(ScuReader *reader, ScuLineRecord *record)
{
    int32_t count = scu_read_i32(reader);
    if (count == NOT_DRAWN)
        return;
    ScuReader part = scu_read_part(reader, (uint64_t)(uint32_t)count * 8);
    GArray *tiles = g_array_new(false, false, sizeof(ScuLineTile));
    while (part.left > 0 && !part.failed) {
        ScuLineTile tile;
        tile.x = scu_read_u16(&part);
        tile.y = scu_read_u16(&part);
        tile.last_sample = scu_read_u32(&part);
        reader->failed |= MAX(tile.x, tile.y) > SCU_MAX_SIDE / SCU_TILE_SIDE ||
                          tile.last_sample > record->sample_count;
        g_array_append_val(tiles, tile);
    }
    set_tiles(record, tiles);
}

GPtrArray *scu_line_page_read(GBytes *bytes, GError **error)
{
    ScuReader reader = scu_reader_of(bytes);
    if (scu_read_u32(&reader) > VERSION) {
        scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                      "The lines are from a later version of Scumble");
        return NULL;
    }
    g_autoptr(GPtrArray) records = scu_line_records_new();
    while (reader.left > 0 && !reader.failed) {
        ScuReader part = scu_read_part(&reader, scu_read_u32(&reader));
        g_autoptr(GBytes) body = g_bytes_new(part.at, reader.failed ? 0 : part.left);
        ScuLineRecord *record = record_of(body);
        reader.failed |= !record;
        if (record) {
            g_ptr_array_add(records, record);
            read_tiles(&reader, record);
        }
    }
    return scu_reader_check(&reader, "The list of lines", error) ? g_steal_pointer(&records) : NULL;
}
