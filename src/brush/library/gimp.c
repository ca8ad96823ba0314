/* GIMP's brushes. A .gbr is a header, a name and bare pixels. A .gih is two lines of text, a name
 * and then the count of cells with rules for choosing among them, followed by a .gbr for each. */
#include "brush/library/dynamics.h"
#include "brush/library/file.h"
#include "formats/format.h"
#include "io/reader.h"

enum { MAX_LINE = 1024, OLD_HEADER_SIZE = 20, HEADER_SIZE = 28, DEFAULT_SPACING = 25 };

typedef struct {
    uint32_t width, height, channels;
    uint32_t spacing; /* in hundredths of its size */
    ScuReader name, pixels;
} Cell;

static bool starts_with_cell(ScuReader reader)
{
    uint32_t header_size = scu_read_u32(&reader);
    uint32_t version = scu_read_u32(&reader);
    scu_read_bytes(&reader, 12);
    return version == 1 ? header_size >= OLD_HEADER_SIZE && header_size < MAX_LINE
                        : header_size >= HEADER_SIZE && scu_read_tag(&reader, "GIMP");
}

static char *read_line(ScuReader *reader)
{
    const uint8_t *end =
        reader->left ? memchr(reader->at, '\n', MIN(reader->left, MAX_LINE)) : NULL;
    size_t length = end ? (size_t)(end - reader->at) : 0;
    const char *line = (const char *)scu_read_bytes(reader, end ? length + 1 : UINT64_MAX);
    return g_strstrip(g_strndup(line ? line : "", length));
}

bool scu_gimp_brush_recognize(GBytes *bytes)
{
    ScuReader reader = scu_reader_of(bytes);
    if (starts_with_cell(reader))
        return true;
    g_free(read_line(&reader));
    g_autofree char *rules = read_line(&reader);
    return g_ascii_isdigit(*rules) && starts_with_cell(reader);
}

static bool read_cell(ScuReader *reader, Cell *cell, GError **error)
{
    if (!starts_with_cell(*reader))
        return scu_fail(error, SCU_ERROR_DAMAGED, "The GIMP brush is cut short or damaged");
    uint32_t header_size = scu_read_u32(reader);
    bool is_old = scu_read_u32(reader) == 1;
    cell->width = scu_read_u32(reader);
    cell->height = scu_read_u32(reader);
    cell->channels = scu_read_u32(reader);
    if (cell->channels != 1 && cell->channels != 4)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "Only 8-bit grey and RGBA GIMP brushes can be read");
    cell->spacing =
        !is_old && scu_read_tag(reader, "GIMP") ? scu_read_u32(reader) : DEFAULT_SPACING;
    cell->name = scu_read_part(reader, header_size - (is_old ? OLD_HEADER_SIZE : HEADER_SIZE));
    uint64_t area = (uint64_t)cell->width * cell->height;
    cell->pixels = scu_read_part(reader, MIN(area, UINT32_MAX) * cell->channels);
    return scu_reader_check(reader, "The GIMP brush", error);
}

static bool add_tip(ScuBrushFile *file, ScuBrush *brush, const Cell *cell, GError **error)
{
    if (!scu_brush_file_admit(file, cell->width, cell->height, (int)cell->channels, error))
        return false;
    if (brush->tips->len == 0) {
        scu_brush_set_radius(brush, MAX(cell->width, cell->height) / 2.0);
        scu_brush_set_spacing(brush, MAX(cell->spacing, 1) / 100.0);
    }
    g_ptr_array_add(brush->tips,
                    scu_brush_image_new((int)cell->width, (int)cell->height, (int)cell->channels,
                                        g_bytes_new(cell->pixels.at, cell->pixels.left)));
    return true;
}

static void read_rules(ScuFileBrush to, const char *rules)
{
    static const struct {
        const char *rule;
        ScuTipOrder order;
    } orders[] = {
        {"sel0:random", SCU_TIP_ORDER_RANDOM},
        {"sel0:incremental", SCU_TIP_ORDER_CYCLE},
        {"sel0:pressure", SCU_TIP_ORDER_PRESSURE},
        {"sel0:angular", SCU_TIP_ORDER_DIRECTION},
    };
    to.brush->settings.tip_order = SCU_TIP_ORDER_CYCLE;
    if (!strstr(rules, "sel0:"))
        return;
    if (!strstr(rules, "sel1:")) {
        for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
            to.brush->settings.tip_order = orders[i].order;
            if (strstr(rules, orders[i].rule))
                return;
        }
    }
    to.brush->settings.tip_order = SCU_TIP_ORDER_RANDOM;
    scu_note(to.lost, "Its tips come at random, not by speed, tilt or several rules at once.");
}

bool scu_gimp_brush_read(ScuBrushFile *file, GBytes *bytes, GError **error)
{
    ScuReader reader = scu_reader_of(bytes);
    bool is_pipe = !starts_with_cell(reader);
    g_autofree char *name = is_pipe ? read_line(&reader) : NULL;
    g_autofree char *rules = is_pipe ? read_line(&reader) : g_strdup("1");
    uint64_t count = g_ascii_strtoull(rules, NULL, 10);
    if (count < 1 || count > SCU_MAX_TIPS)
        return scu_fail(error, SCU_ERROR_LIMIT, "A brush may have from 1 to %d tips", SCU_MAX_TIPS);

    Cell cell;
    if (!read_cell(&reader, &cell, error))
        return false;
    if (!is_pipe)
        name = g_strndup((const char *)cell.name.at, cell.name.left);
    ScuFileBrush to;
    if (!scu_brush_file_add(file, name, &to, error))
        return false;
    if (!to.brush)
        return true;
    for (uint64_t i = 0; i < count; i++) {
        if ((i > 0 && !read_cell(&reader, &cell, error)) || !add_tip(file, to.brush, &cell, error))
            return false;
    }
    read_rules(to, rules);
    /* A GIMP brush has no dynamics of its own; this is the usual one to paint it with. */
    scu_brush_vary_flow(to.brush, SCU_BY_PRESSURE, 0, 1);
    return true;
}
