#include "edit/text.h"

#include "base/error.h"
#include "edit/shapes.h"

#include <pango/pangocairo.h>

/* Pango counts in ints, so text is set at one size and scaled, and its length is bounded. */
enum { SET_SIZE = 16, MAX_CHARACTERS = 10000 };

typedef struct {
    PangoLayout *layout;
    double x, y, scale;
} Placed;

static PangoContext *context_new(void)
{
    /* With no hinting, letters keep their shapes and places at any size. */
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    return context;
}

static PangoLayout *layout_new(const ScuText *text, double scale)
{
    static const PangoAlignment alignments[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER,
                                                PANGO_ALIGN_RIGHT};
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(text->font);
    pango_font_description_set_absolute_size(font, SET_SIZE * PANGO_SCALE);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    if (text->letter_spacing != 0) {
        double spacing = CLAMP(text->letter_spacing / scale, -SET_SIZE, 2 * SET_SIZE);
        pango_attr_list_insert(attributes,
                               pango_attr_letter_spacing_new(pango_units_from_double(spacing)));
    }

    PangoContext *context = context_new();
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_alignment(layout, alignments[text->align]);
    pango_layout_set_line_spacing(layout, (float)text->line_spacing);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    if (text->width > 0)
        pango_layout_set_width(layout, pango_units_from_double(fmin(text->width / scale, 1e6)));
    pango_layout_set_text(layout, text->text, -1);
    return layout;
}

static void draw_text(cairo_t *cairo, const void *shape)
{
    const Placed *placed = shape;
    cairo_translate(cairo, placed->x, placed->y);
    cairo_scale(cairo, placed->scale, placed->scale);
    pango_cairo_layout_path(cairo, placed->layout);
    cairo_fill(cairo);
}

static ScuRect on_canvas(const Placed *placed, PangoRectangle rect)
{
    double unit = placed->scale / PANGO_SCALE;
    double left = placed->x + rect.x * unit;
    double top = placed->y + rect.y * unit;
    return scu_box_pixels((ScuBox){left, top, left + rect.width * unit, top + rect.height * unit});
}

static char *family_found(PangoLayout *layout)
{
    g_autoptr(PangoFont) font = pango_context_load_font(pango_layout_get_context(layout),
                                                        pango_layout_get_font_description(layout));
    g_autoptr(PangoFontDescription) found = font ? pango_font_describe(font) : NULL;
    return found ? g_strdup(pango_font_description_get_family(found)) : NULL;
}

bool scu_text_set(const ScuText *text, ScuRect clip, ScuSetText *set, ScuProgress *progress,
                  GError **error)
{
    if (g_utf8_strlen(text->text, -1) > MAX_CHARACTERS)
        return scu_fail(error, SCU_ERROR_LIMIT, "Text may have at most %d characters",
                        MAX_CHARACTERS);
    g_autoptr(PangoLayout) layout = layout_new(text, text->size / SET_SIZE);
    set->family = family_found(layout);
    if (!set->family)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "No fonts are installed");

    Placed placed = {layout, text->x, text->y, text->size / SET_SIZE};
    PangoRectangle ink;
    PangoRectangle lines;
    pango_layout_get_extents(layout, &ink, &lines);
    set->rect = on_canvas(&placed, lines);
    if (MAX(set->rect.width, set->rect.height) > 4 * SCU_MAX_SIDE)
        return scu_fail(error, SCU_ERROR_LIMIT, "The text would be more than %d pixels long",
                        4 * SCU_MAX_SIDE);
    ScuRect inked = scu_rect_grow(on_canvas(&placed, ink), (int)ceil(placed.scale) + 1);
    return scu_shape_drawn(draw_text, &placed, scu_rect_intersect(inked, clip), &set->coverage,
                           progress, error);
}

void scu_set_text_clear(ScuSetText *set)
{
    scu_tile_map_unref(set->coverage);
    g_free(set->family);
}
