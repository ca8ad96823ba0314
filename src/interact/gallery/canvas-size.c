#include "interact/gallery/canvas-size.h"

#include "interact/files/forms.h"

const ScuChoice scu_size_units[] = {{N_("px"), .value = "px"},
                                    {N_("mm"), .value = "mm"},
                                    {N_("cm"), .value = "cm"},
                                    {N_("in"), .value = "in"},
                                    {0}};

const ScuCanvasPreset scu_canvas_presets[] = {
    {N_("Landscape"), {3000, 2000, SCU_PIXELS, 300}},
    {N_("Square"), {2048, 2048, SCU_PIXELS, 300}},
    {N_("Large Square"), {4096, 4096, SCU_PIXELS, 300}},
    {N_("Full HD"), {1920, 1080, SCU_PIXELS, 96}},
    {N_("4K"), {3840, 2160, SCU_PIXELS, 96}},
    {N_("A3"), {297, 420, SCU_MILLIMETRES, 300}},
    {N_("A4"), {210, 297, SCU_MILLIMETRES, 300}},
    {N_("A5"), {148, 210, SCU_MILLIMETRES, 300}},
    {N_("A6"), {105, 148, SCU_MILLIMETRES, 300}},
    {N_("US Letter"), {8.5, 11, SCU_INCHES, 300}},
    {N_("US Legal"), {8.5, 14, SCU_INCHES, 300}},
    {N_("Tabloid"), {11, 17, SCU_INCHES, 300}},
    {N_("Postcard"), {6, 4, SCU_INCHES, 300}},
    {N_("Comic Page"), {6.625, 10.25, SCU_INCHES, 600, 0.125, 0.25}},
    {N_("Comic A4"), {210, 297, SCU_MILLIMETRES, 600, 3, 10}},
    {N_("Manga B5"), {182, 257, SCU_MILLIMETRES, 600, 3, 15}},
    {N_("Manga B4"), {257, 364, SCU_MILLIMETRES, 600}},
    {N_("Webtoon"), {1600, 10240, SCU_PIXELS, 300}},
    {0},
};

static double per_inch(ScuSizeUnit unit, double dpi)
{
    return (const double[]){dpi, 25.4, 2.54, 1}[unit];
}

ScuCanvasSize scu_canvas_size_in(ScuCanvasSize size, ScuSizeUnit unit)
{
    double from = per_inch(size.unit, size.dpi), to = per_inch(unit, size.dpi);
    double *lengths[] = {&size.width, &size.height, &size.bleed, &size.safe};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        *lengths[i] = unit == SCU_PIXELS ? round(*lengths[i] / from * to) : *lengths[i] / from * to;
    size.unit = unit;
    return size;
}

ScuCanvasSize scu_canvas_size_with_bleed(ScuCanvasSize size)
{
    ScuCanvasSize pixels = scu_canvas_size_in(size, SCU_PIXELS);
    return (ScuCanvasSize){pixels.width + 2 * pixels.bleed, pixels.height + 2 * pixels.bleed,
                           SCU_PIXELS, size.dpi};
}

bool scu_canvas_size_is_valid(ScuCanvasSize size)
{
    ScuCanvasSize page = scu_canvas_size_in(size, SCU_PIXELS);
    ScuCanvasSize whole = scu_canvas_size_with_bleed(size);
    return size.dpi >= 1 && size.dpi <= SCU_MOST_DPI && size.bleed >= 0 && size.safe >= 0 &&
           fmin(page.width, page.height) > 2 * page.safe && whole.width <= SCU_MAX_SIDE &&
           whole.height <= SCU_MAX_SIDE;
}

char *scu_canvas_size_text(ScuCanvasSize size)
{
    double parts = (const double[]){1, 10, 10, 100}[size.unit];
    return g_strdup_printf("%.10g × %.10g %s", round(size.width * parts) / parts,
                           round(size.height * parts) / parts, _(scu_size_units[size.unit].title));
}

json_object *scu_canvas_size_to_json(ScuCanvasSize size)
{
    json_object *json =
        scu_json_format("{'unit': %s, 'dpi': %d}", scu_size_units[size.unit].value, (int)size.dpi);
    if (size.unit == SCU_PIXELS)
        scu_json_add(json, "{'width': %d, 'height': %d}", (int)size.width, (int)size.height);
    else
        scu_json_add(json, "{'width': %f, 'height': %f}", size.width, size.height);
    if (size.bleed > 0 || size.safe > 0)
        scu_json_add(json, "{'bleed': %f, 'safe': %f}", size.bleed, size.safe);
    return json;
}

bool scu_canvas_size_from_json(json_object *json, ScuCanvasSize *size)
{
    double numbers[] = {scu_json_get_number(json, "width"), scu_json_get_number(json, "height"),
                        scu_json_get_number(json, "dpi")};
    scu_json_read_numbers(json, numbers, G_N_ELEMENTS(numbers));
    ScuCanvasSize read = {numbers[0],
                          numbers[1],
                          SCU_PIXELS,
                          round(numbers[2]),
                          scu_json_get_number(json, "bleed"),
                          scu_json_get_number(json, "safe")};
    for (int unit = 0; scu_size_units[unit].title; unit++) {
        if (g_strcmp0(scu_size_units[unit].value, scu_json_get_text(json, "unit")) == 0)
            read.unit = unit;
    }
    if (!scu_canvas_size_is_valid(read))
        return false;
    *size = read.unit == SCU_PIXELS ? scu_canvas_size_in(read, SCU_PIXELS) : read;
    return true;
}
