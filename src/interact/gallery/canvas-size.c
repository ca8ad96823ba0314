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
    {N_("Comic Page"), {6.625, 10.25, SCU_INCHES, 600}},
    {N_("Manga B4"), {257, 364, SCU_MILLIMETRES, 600}},
    {0},
};

static double per_inch(ScuSizeUnit unit, double dpi)
{
    return (const double[]){dpi, 25.4, 2.54, 1}[unit];
}

ScuCanvasSize scu_canvas_size_in(ScuCanvasSize size, ScuSizeUnit unit)
{
    double from = per_inch(size.unit, size.dpi), to = per_inch(unit, size.dpi);
    double width = size.width / from * to, height = size.height / from * to;
    return unit == SCU_PIXELS ? (ScuCanvasSize){round(width), round(height), unit, size.dpi}
                              : (ScuCanvasSize){width, height, unit, size.dpi};
}

bool scu_canvas_size_is_valid(ScuCanvasSize size)
{
    ScuCanvasSize pixels = scu_canvas_size_in(size, SCU_PIXELS);
    return size.dpi >= 1 && size.dpi <= SCU_MOST_DPI && pixels.width >= 1 && pixels.height >= 1 &&
           pixels.width <= SCU_MAX_SIDE && pixels.height <= SCU_MAX_SIDE;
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
    return json;
}

bool scu_canvas_size_from_json(json_object *json, ScuCanvasSize *size)
{
    double numbers[] = {scu_json_get_number(json, "width"), scu_json_get_number(json, "height"),
                        scu_json_get_number(json, "dpi")};
    scu_json_read_numbers(json, numbers, G_N_ELEMENTS(numbers));
    ScuCanvasSize read = {numbers[0], numbers[1], SCU_PIXELS, round(numbers[2])};
    for (int unit = 0; scu_size_units[unit].title; unit++) {
        if (g_strcmp0(scu_size_units[unit].value, scu_json_get_text(json, "unit")) == 0)
            read.unit = unit;
    }
    if (!scu_canvas_size_is_valid(read))
        return false;
    *size = read.unit == SCU_PIXELS ? scu_canvas_size_in(read, SCU_PIXELS) : read;
    return true;
}
