#include "compose/fill.h"

#include "base/error.h"
#include "tile/placement.h"

const char *const scu_gradient_shape_names[] = {"linear", "radial",  "reflected",
                                                "angle",  "diamond", NULL};

#define POINT(member)                                                                              \
    .count = 2, .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE,                             \
    .offset = offsetof(ScuFill, member)

const ScuField scu_solid_fields[] = {
    {"color", SCU_FIELD_COLOR, "The colour.", .required = true, .offset = offsetof(ScuFill, color)},
    {0},
};

const ScuField scu_gradient_fields[] = {
    {"from", SCU_FIELD_TUPLE, "The [x, y] of position 0, which is the centre of a radial gradient.",
     .required = true, POINT(from)},
    {"to", SCU_FIELD_TUPLE, "The [x, y] of position 1.", .required = true, POINT(to)},
    {"stops", SCU_FIELD_LIST, "The stops, as [position, colour] pairs in order from 0 to 1.",
     .required = true},
    {"shape", SCU_FIELD_CHOICE, "Its shape.", .fallback = "\"linear\"",
     .choices = scu_gradient_shape_names, .offset = offsetof(ScuFill, shape)},
    {0},
};

const ScuField scu_pattern_fields[] = {
    {"path", SCU_FIELD_PATH, "A picture file to repeat, of at most 1024 × 1024 pixels' area."},
    {"image", SCU_FIELD_OBJECT,
     "The picture itself instead: `width`, `height`, and `pixels`, which is 8-bit RGBA in base64."},
    {"scale", SCU_FIELD_NUMBER, "How much it is enlarged.", .fallback = "1", .min = 0.01,
     .max = 100, .offset = offsetof(ScuFill, scale)},
    {"angle", SCU_FIELD_NUMBER, "The angle in degrees clockwise.", .fallback = "0", .min = -360,
     .max = 360, .offset = offsetof(ScuFill, angle)},
    {"offset", SCU_FIELD_TUPLE, "[x, y] of a top left corner.", .fallback = "[0, 0]",
     POINT(offset)},
    {0},
};

static const ScuField image_fields[] = {
    {"width", SCU_FIELD_INT, .required = true, .min = 1, .max = SCU_MAX_PATTERN_PIXELS,
     .offset = offsetof(ScuFill, width)},
    {"height", SCU_FIELD_INT, .required = true, .min = 1, .max = SCU_MAX_PATTERN_PIXELS,
     .offset = offsetof(ScuFill, height)},
    {0},
};

int scu_pattern_halvings(int width, int height, double scale)
{
    int count = 0;
    while (ldexp(scale, count + 1) <= 1 && ((width | height) >> count & 1) == 0 &&
           width >> count > 0)
        count++;
    return count;
}

/* In place. Each colour counts as much as its alpha. */
static void halve_image(ScuFill *fill)
{
    size_t row = (size_t)SCU_CHANNELS * fill->width;
    fill->width /= 2;
    fill->height /= 2;
    for (int i = 0; i < fill->width * fill->height; i++) {
        const uint8_t *corner =
            fill->image + 2 * (i / fill->width * row + (size_t)(i % fill->width) * SCU_CHANNELS);
        unsigned sums[SCU_CHANNELS] = {0};
        for (int n = 0; n < 4; n++) {
            const uint8_t *pixel = corner + n / 2 * row + n % 2 * SCU_CHANNELS;
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                sums[channel] += (channel == SCU_A ? 1 : pixel[channel]) * pixel[SCU_A];
        }
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            unsigned weight = channel == SCU_A ? 4 : MAX(sums[SCU_A], 1);
            fill->image[SCU_CHANNELS * i + channel] =
                (uint8_t)((sums[channel] + weight / 2) / weight);
        }
    }
}

static bool read_image(ScuFill *fill, json_object *image, GError **error)
{
    static const ScuField texts[] = {{"pixels", SCU_FIELD_TEXT, .required = true},
                                     {"id", SCU_FIELD_TEXT},
                                     {"name", SCU_FIELD_TEXT},
                                     {0}};
    if (!image)
        return scu_fail(error, SCU_ERROR_INVALID, "A pattern needs a \"path\" or an \"image\"");
    if (!scu_fields_check((const ScuField *[]){image_fields, texts, NULL}, image,
                          "member of an image", error))
        return false;
    scu_fields_read(image_fields, image, fill);
    if ((int64_t)fill->width * fill->height > SCU_MAX_PATTERN_PIXELS)
        return scu_fail(error, SCU_ERROR_LIMIT, "A pattern can have at most %d pixels",
                        SCU_MAX_PATTERN_PIXELS);
    gsize size;
    fill->image =
        g_base64_decode(json_object_get_string(json_object_object_get(image, "pixels")), &size);
    if (size != (gsize)SCU_CHANNELS * fill->width * fill->height)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A pattern's \"pixels\" must be four bytes for each");
    fill->halvings = scu_pattern_halvings(fill->width, fill->height, fill->scale);
    for (int i = 0; i < fill->halvings; i++)
        halve_image(fill);
    return true;
}

json_object *scu_pattern_image_new(int width, int height, const uint8_t *rgba)
{
    g_autofree char *pixels = g_base64_encode(rgba, (gsize)SCU_CHANNELS * width * height);
    json_object *image = json_object_new_object();
    json_object_object_add(image, "width", json_object_new_int(width));
    json_object_object_add(image, "height", json_object_new_int(height));
    json_object_object_add(image, "pixels", json_object_new_string(pixels));
    return image;
}

bool scu_fill_read_stops(ScuFill *fill, json_object *stops, double opacity, GError **error)
{
    if (hypot(fill->to[0] - fill->from[0], fill->to[1] - fill->from[1]) < 1e-3)
        return scu_fail(error, SCU_ERROR_INVALID, "A gradient must end elsewhere than it starts");
    return scu_gradient_from_json(stops, "stops", opacity, &fill->gradient, error);
}

double scu_box_length_along(double width, double height, double angle)
{
    return fmin(width / fabs(cos(angle * G_PI / 180)), height / fabs(sin(angle * G_PI / 180)));
}

/* The center is that of a pixel, and each half is a whole number of pixels long. */
void scu_fill_span_box(ScuFill *fill, const double box[4], double angle, double scale,
                       const double offset[2])
{
    const double direction[] = {cos(angle * G_PI / 180), -sin(angle * G_PI / 180)};
    double half = MAX(floor(scu_box_length_along(box[2], box[3], angle) * scale / 2 + 1e-6), 1);
    for (int axis = 0; axis < 2; axis++) {
        double center = floor(box[axis] + box[2 + axis] * (0.5 + offset[axis])) + 0.5;
        fill->from[axis] = center - (fill->shape == SCU_GRADIENT_LINEAR) * half * direction[axis];
        fill->to[axis] = center + half * direction[axis];
    }
}

ScuFill *scu_fill_new(json_object *description, GError **error)
{
    static const char *const kinds[] = {"solid", "gradient", "pattern", NULL};
    static const ScuField kind_field[] = {{"kind", SCU_FIELD_CHOICE, .required = true,
                                           .offset = offsetof(ScuFill, kind), .choices = kinds},
                                          {0}};
    static const ScuField *const fields[] = {scu_solid_fields, scu_gradient_fields,
                                             scu_pattern_fields};
    if (!scu_field_check(kind_field, json_object_object_get(description, "kind"), error))
        return NULL;
    g_autoptr(ScuFill) fill = g_new0(ScuFill, 1);
    fill->zoom = fill->scale = 1;
    scu_fields_read(kind_field, description, fill);
    if (!scu_fields_check((const ScuField *[]){fields[fill->kind], kind_field, NULL}, description,
                          "setting", error))
        return NULL;
    /* Past "path", which a command has already turned into the image. */
    scu_fields_read(fields[fill->kind] + (fill->kind == SCU_FILL_PATTERN), description, fill);
    bool sound =
        fill->kind == SCU_FILL_SOLID ||
        (fill->kind == SCU_FILL_GRADIENT
             ? scu_fill_read_stops(fill, json_object_object_get(description, "stops"), 1, error)
             : read_image(fill, json_object_object_get(description, "image"), error));
    return sound ? g_steal_pointer(&fill) : NULL;
}

void scu_fill_free(ScuFill *fill)
{
    g_free(fill->image);
    g_free(fill);
}

ScuTile *scu_fill_tile(const ScuFill *fill, ScuTilePos pos)
{
    if (fill->kind == SCU_FILL_SOLID)
        return scu_tile_new_uniform(scu_pixel_from_color(fill->color));
    const ScuFillKernels *kernels = SCU_KERNELS(scu_fill_kernels);
    ScuDraft *draft = scu_draft_new();
    (fill->kind == SCU_FILL_GRADIENT ? kernels->gradient : kernels->pattern)(scu_draft_write(draft),
                                                                             pos, fill);
    return scu_draft_freeze(draft);
}

bool scu_fill_make_tile(void *fill, ScuTileEntry entry, ScuTile **made,
                        G_GNUC_UNUSED GError **error)
{
    *made = scu_fill_tile(fill, entry.pos);
    return true;
}

typedef struct {
    const ScuFill *fill;
    ScuRect area;
    ScuTile *solid; /* shared by all positions, or NULL */
} Drawing;

static bool draw_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Drawing *drawing = context;
    g_autoptr(ScuTile) tile =
        drawing->solid ? scu_tile_ref(drawing->solid) : scu_fill_tile(drawing->fill, entry.pos);
    ScuRect own = scu_tile_rect(entry.pos);
    if (scu_rect_equal(scu_rect_intersect(own, drawing->area), own)) {
        *made = g_steal_pointer(&tile);
        return true;
    }
    ScuDraft *draft = scu_draft_copy(tile, error);
    if (!draft)
        return false;
    scu_pixels_crop(scu_draft_write(draft), entry.pos, drawing->area);
    *made = scu_draft_freeze(draft);
    return true;
}

bool scu_fill_draw(const ScuFill *fill, ScuRect area, ScuTileMap **map, ScuProgress *progress,
                   GError **error)
{
    g_autoptr(ScuTile) solid =
        fill->kind == SCU_FILL_SOLID ? scu_fill_tile(fill, (ScuTilePos){0}) : NULL;
    g_autoptr(GArray) entries = scu_tile_map_grid(NULL, scu_tiles_touching(area));
    g_autoptr(ScuTileMap) drawn = NULL;
    if (!scu_tile_map_make(&drawn, entries, draw_tile, &(Drawing){fill, area, solid}, progress,
                           error))
        return false;
    scu_tile_map_replace(map, g_steal_pointer(&drawn));
    return true;
}
