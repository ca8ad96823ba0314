/* Line layers as filled outlines, in groups like the painting's. */
#include "base/error.h"
#include "base/progress.h"
#include "document/adjustment-layer.h"
#include "document/layer-effects.h"
#include "document/live-layer.h"
#include "document/target.h"
#include "formats/flat.h"

#include <math.h>

typedef struct {
    const ScuExport *export;
    ScuOutput *output;
    GString *text; /* that has yet to be written */
    int masks;
} Writing;

static bool flush(Writing *writing, GError **error)
{
    bool ok = scu_output_write(writing->output, writing->text->str, writing->text->len, error);
    g_string_truncate(writing->text, 0);
    return ok;
}

/* In any locale, with no zeros at its end. */
static void add_hundredths(GString *text, long hundredths)
{
    long whole = labs(hundredths) / 100, part = labs(hundredths) % 100;
    g_string_append_printf(text, "%s%ld", hundredths < 0 ? "-" : "", whole);
    if (part)
        g_string_append_printf(text, part % 10 ? ".%02ld" : ".%ld", part % 10 ? part : part / 10);
}

static void add_attribute(GString *text, const char *name, double value, const char *unit)
{
    g_string_append_printf(text, " %s=\"", name);
    add_hundredths(text, lrint(100 * value));
    g_string_append_printf(text, "%s\"", unit);
}

static void add_fill(GString *text, ScuColor color)
{
    g_string_append_printf(text, " fill=\"#%02lx%02lx%02lx\"", lrint(color.r * UINT8_MAX),
                           lrint(color.g * UINT8_MAX), lrint(color.b * UINT8_MAX));
    if (color.a < 1)
        add_attribute(text, "fill-opacity", color.a, "");
}

static bool write_outline(void *context, const ScuPoint *points, size_t count, ScuColor color,
                          GError **error)
{
    Writing *writing = context;
    GString *text = g_string_append(writing->text, "<path");
    add_fill(text, color);
    long last[2] = {0};
    for (size_t i = 0; i < count; i++) {
        long at[] = {lrint(100 * points[i].x), lrint(100 * points[i].y)};
        g_string_append(text, i == 0 ? " d=\"m" : " ");
        add_hundredths(text, at[0] - last[0]);
        add_hundredths(g_string_append_c(text, ','), at[1] - last[1]);
        memcpy(last, at, sizeof last);
    }
    g_string_append(text, "z\"/>\n");
    return flush(writing, error);
}

static bool has_outlines(const ScuLayer *layer)
{
    if (!layer->props.visible || layer->props.draft)
        return false;
    for (int i = 0; i < scu_layer_child_count(layer); i++) {
        if (has_outlines(scu_layer_child(layer, i)))
            return true;
    }
    return scu_layer_is_live(layer) && scu_live_kind(layer)->outline;
}

/* XML has no way to write most control characters. */
static void add_title(GString *text, const char *name)
{
    g_autoptr(GString) printable = g_string_new(NULL);
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_iscntrl(letter) && letter != 0xfffe && letter != 0xffff)
            g_string_append_unichar(printable, letter);
    }
    g_autofree char *title = g_markup_printf_escaped("<title>%s</title>\n", printable->str);
    g_string_append(text, title);
}

/* Masks */

/* A white layer over black, through another's mask or else clipped to that other. */
static ScuDocument *mask_picture(const ScuCanvas *canvas, const ScuLayer *source, bool clips,
                                 GError **error)
{
    g_autoptr(ScuDocument) picture = scu_document_new(canvas->width, canvas->height, error);
    if (!picture)
        return NULL;
    picture->canvas.background = (ScuColor){0, 0, 0, 1};
    ScuLayer *white = scu_layer_new(SCU_LAYER_PAINT, "White");
    ScuLayer *lowest = clips ? scu_layer_duplicate(source) : white;
    if (!clips) {
        scu_layer_set_props(white, &source->props);
        white->mask = scu_tile_map_ref(source->mask);
        scu_layer_show_plainly(white);
    }
    lowest->props.blend = SCU_BLEND_NORMAL;
    lowest->props.effects_enabled = false;
    white->props.clip = clips;
    scu_layer_insert_child(picture->root, -1, lowest);
    if (clips)
        scu_layer_insert_child(picture->root, -1, white);
    if (!scu_document_settle(picture, error))
        return NULL;
    ScuTarget target = {scu_layer_child(picture->root, clips)->id};
    return scu_target_fill(picture, &target, (ScuColor){1, 1, 1, 1}, NULL, error)
               ? g_steal_pointer(&picture)
               : NULL;
}

static bool begin_masked_group(Writing *writing, const ScuLayer *source, bool clips, GError **error)
{
    const ScuCanvas *canvas = &writing->export->document->canvas;
    g_autoptr(ScuDocument) picture = mask_picture(canvas, source, clips, error);
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    if (!picture ||
        !scu_png_format.write(&(ScuExport){picture, scu_default_export_options}, output, error))
        return false;
    g_autoptr(GBytes) png = scu_output_take_bytes(output);
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *area = g_strdup_printf("x=\"0\" y=\"0\" width=\"%d\" height=\"%d\"",
                                            canvas->width, canvas->height);
    writing->masks++;
    g_string_append_printf(writing->text,
                           "<mask id=\"mask%d\" maskUnits=\"userSpaceOnUse\" %s><image %s "
                           "xlink:href=\"data:image/png;base64,%s\"/></mask>\n"
                           "<g mask=\"url(#mask%d)\">\n",
                           writing->masks, area, area, encoded, writing->masks);
    return flush(writing, error);
}

/* Layers */

static bool write_children(Writing *writing, const ScuLayer *group, GError **error);

static void note_left_out(const ScuExport *export, const ScuLayer *layer)
{
    if (layer->props.visible && !layer->props.draft &&
        (layer->pixels || scu_layer_child_count(layer) > 0 || scu_layer_is_described(layer)))
        scu_note(export->notes, "\"%s\" is left out, as SVG holds only line layers.",
                 layer->props.name);
}

/* `base` is what it is clipped to, or NULL. */
static bool write_layer(Writing *writing, const ScuLayer *layer, const ScuLayer *base,
                        GError **error)
{
    const ScuExport *export = writing->export;
    const ScuLayerProps *props = &layer->props;
    if (scu_extras_member(&layer->extras, scu_effects_member.name) ||
        (props->blend != SCU_BLEND_NORMAL && props->blend != SCU_BLEND_PASS_THROUGH))
        scu_note(export->notes, "\"%s\" is written without its effects and its blend mode.",
                 props->name);
    g_string_append(writing->text, "<g");
    if (props->opacity * props->fill_opacity < 1)
        add_attribute(writing->text, "opacity", props->opacity * props->fill_opacity, "");
    add_title(g_string_append_c(writing->text, '>'), props->name);
    bool is_masked = scu_layer_is_masked(layer);
    if ((base && !begin_masked_group(writing, base, true, error)) ||
        (is_masked && !begin_masked_group(writing, layer, false, error)))
        return false;
    if (layer->children ? !write_children(writing, layer, error)
                        : !scu_live_kind(layer)->outline(export->document, layer, write_outline,
                                                         writing, export->progress, error))
        return false;
    for (int open = 1 + (base != NULL) + is_masked; open > 0; open--)
        g_string_append(writing->text, "</g>\n");
    return true;
}

static bool write_children(Writing *writing, const ScuLayer *group, GError **error)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        const ScuLayer *base = scu_layer_child(group, scu_clipping_base(group, i));
        if (!base->props.visible || base->props.draft)
            continue;
        if (!has_outlines(layer))
            note_left_out(writing->export, layer);
        else if (!write_layer(writing, layer, base == layer ? NULL : base, error))
            return false;
    }
    return true;
}

static bool write_svg(const ScuExport *export, ScuOutput *output, GError **error)
{
    const double millimetres_an_inch = 25.4;
    const ScuCanvas *canvas = &export->document->canvas;
    if (!has_outlines(export->document->root))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "SVG holds only line layers, and none is visible");
    if (canvas->profile)
        scu_note(export->notes, "SVG holds no colour profile, so its colours are read as sRGB.");
    g_autoptr(GString) text = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                           "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                                           "xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
    add_attribute(text, "width", canvas->width * millimetres_an_inch / canvas->dpi, "mm");
    add_attribute(text, "height", canvas->height * millimetres_an_inch / canvas->dpi, "mm");
    g_string_append_printf(text, " viewBox=\"0 0 %d %d\">\n", canvas->width, canvas->height);
    Writing writing = {export, output, text};
    if (!write_children(&writing, export->document->root, error))
        return false;
    g_string_append(text, "</svg>\n");
    return flush(&writing, error);
}

const ScuFormat scu_svg_format = {
    {"SVG", {"svg"}, "image/svg+xml", SCU_FORMAT_WRITES | SCU_FORMAT_ONLY_LINES},
    .write = write_svg,
};
