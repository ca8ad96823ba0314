#include "base/error.h"
#include "base/projection.h"
#include "base/typesetter.h"

#include <math.h>
#include <pango/pangocairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

/* Pango counts in ints, so text is set at one size and scaled. */
enum { SET_SIZE = 16 };

typedef struct {
    PangoFont *font; /* the layout's */
    PangoGlyphInfo info;
    ScuPoint origin; /* as it is set, from the text's corner */
    ScuRect ink;     /* on the canvas */
} Glyph;

struct ScuTextLayout {
    PangoLayout *pango;
    double x, y, scale;
    GArray *glyphs;
    char *family;
};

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
    pango_layout_set_line_spacing(layout, (float)text->line_spacing);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    if (text->width > 0)
        pango_layout_set_width(layout, pango_units_from_double(fmin(text->width / scale, 1e6)));
    pango_layout_set_text(layout, text->text, -1);
    return layout;
}

static char *family_found(PangoLayout *layout)
{
    g_autoptr(PangoFont) font = pango_context_load_font(pango_layout_get_context(layout),
                                                        pango_layout_get_font_description(layout));
    g_autoptr(PangoFontDescription) found = font ? pango_font_describe(font) : NULL;
    return found ? g_strdup(pango_font_description_get_family(found)) : NULL;
}

/* `rect` counts from `origin`. */
static ScuRect on_canvas(const ScuTextLayout *layout, ScuPoint origin, PangoRectangle rect)
{
    double unit = layout->scale / PANGO_SCALE;
    double left = layout->x + origin.x * layout->scale + rect.x * unit;
    double top = layout->y + origin.y * layout->scale + rect.y * unit;
    return scu_box_pixels((ScuBox){left, top, left + rect.width * unit, top + rect.height * unit});
}

static void place_glyphs(ScuTextLayout *layout, const PangoLayoutLine *line, ScuPoint pen,
                         ScuTextMetrics *metrics)
{
    for (const GSList *link = line->runs; link; link = link->next) {
        const PangoGlyphItem *run = link->data;
        for (int i = 0; i < run->glyphs->num_glyphs; i++) {
            Glyph glyph = {run->item->analysis.font, run->glyphs->glyphs[i], pen};
            pen.x += pango_units_to_double(glyph.info.geometry.width);
            PangoRectangle ink;
            pango_font_get_glyph_extents(glyph.font, glyph.info.glyph, &ink, NULL);
            if (ink.width == 0 || ink.height == 0)
                continue;
            ink.x += glyph.info.geometry.x_offset;
            ink.y += glyph.info.geometry.y_offset;
            glyph.ink =
                scu_rect_grow(on_canvas(layout, glyph.origin, ink), (int)ceil(layout->scale) + 1);
            g_array_append_val(layout->glyphs, glyph);
            metrics->ink = scu_rect_union(metrics->ink, glyph.ink);
            metrics->has_emoji |= glyph.info.attr.is_color;
        }
    }
}

/* Pango's own alignment swaps left and right in a paragraph that runs right to left. */
static void place_lines(ScuTextLayout *layout, ScuAlign align, ScuTextMetrics *metrics)
{
    int box = pango_layout_get_width(layout->pango);
    if (box < 0)
        pango_layout_get_size(layout->pango, &box, NULL);
    g_autoptr(PangoLayoutIter) lines = pango_layout_get_iter(layout->pango);
    do {
        PangoRectangle extent;
        pango_layout_iter_get_line_extents(lines, NULL, &extent);
        int spare = box - extent.width;
        extent.x = align == SCU_ALIGN_LEFT ? 0 : align == SCU_ALIGN_CENTER ? spare / 2 : spare;
        ScuRect rect = on_canvas(layout, (ScuPoint){0}, extent);
        rect.width = MAX(rect.width, 1);
        metrics->lines = scu_rect_union(metrics->lines, rect);
        place_glyphs(layout, pango_layout_iter_get_line_readonly(lines),
                     (ScuPoint){pango_units_to_double(extent.x),
                                pango_units_to_double(pango_layout_iter_get_baseline(lines))},
                     metrics);
    } while (pango_layout_iter_next_line(lines));
}

ScuTextLayout *scu_text_layout_new(const ScuText *text, ScuTextMetrics *metrics, GError **error)
{
    double scale = text->size / SET_SIZE;
    g_autoptr(ScuTextLayout) layout = g_new(ScuTextLayout, 1);
    *layout = (ScuTextLayout){layout_new(text, scale), text->x, text->y, scale,
                              g_array_new(false, false, sizeof(Glyph))};
    layout->family = family_found(layout->pango);
    if (!layout->family) {
        scu_set_error(error, SCU_ERROR_UNSUPPORTED, "No fonts are installed");
        return NULL;
    }
    *metrics = (ScuTextMetrics){.family = layout->family};
    place_lines(layout, text->align, metrics);
    return g_steal_pointer(&layout);
}

void scu_text_layout_free(ScuTextLayout *layout)
{
    g_object_unref(layout->pango);
    g_array_unref(layout->glyphs);
    g_free(layout->family);
    g_free(layout);
}

/* Drawing */

static PangoGlyphString string_of(const Glyph *glyph)
{
    return (PangoGlyphString){.num_glyphs = 1, .glyphs = (PangoGlyphInfo *)&glyph->info};
}

static void enter_layout(cairo_t *cairo, const ScuTextLayout *layout, const Glyph *glyph)
{
    cairo_translate(cairo, layout->x, layout->y);
    cairo_scale(cairo, layout->scale, layout->scale);
    cairo_move_to(cairo, glyph->origin.x, glyph->origin.y);
}

static void add_outline(cairo_t *cairo, const ScuTextLayout *layout, const Glyph *glyph)
{
    PangoGlyphString string = string_of(glyph);
    enter_layout(cairo, layout, glyph);
    pango_cairo_glyph_string_path(cairo, glyph->font, &string);
}

/* Cairo would keep a bitmap of the whole glyph, so a huge one is drawn smaller and enlarged. */
static void paint_emoji(cairo_t *cairo, const ScuTextLayout *layout, const Glyph *glyph)
{
    const double largest_em = 1024;
    double shrink = fmin(largest_em / (layout->scale * SET_SIZE), 1);
    g_autoptr(cairo_surface_t) picture =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)ceil(glyph->ink.width * shrink),
                                   (int)ceil(glyph->ink.height * shrink));
    g_autoptr(cairo_t) own = cairo_create(picture);
    PangoGlyphString string = string_of(glyph);
    cairo_scale(own, shrink, shrink);
    cairo_translate(own, -glyph->ink.x, -glyph->ink.y);
    enter_layout(own, layout, glyph);
    pango_cairo_show_glyph_string(own, glyph->font, &string);

    cairo_translate(cairo, glyph->ink.x, glyph->ink.y);
    cairo_scale(cairo, 1 / shrink, 1 / shrink);
    cairo_set_source_surface(cairo, picture, 0, 0);
    cairo_paint(cairo);
}

static bool draw(const ScuTextLayout *layout, bool emoji, ScuRect rect, uint8_t *pixels,
                 GError **error)
{
    g_autoptr(cairo_surface_t) surface =
        cairo_image_surface_create_for_data(pixels, emoji ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_A8,
                                            rect.width, rect.height, rect.width * (emoji ? 4 : 1));
    g_autoptr(cairo_t) cairo = cairo_create(surface);
    cairo_translate(cairo, -rect.x, -rect.y);
    for (guint i = 0; i < layout->glyphs->len; i++) {
        const Glyph *glyph = &g_array_index(layout->glyphs, Glyph, i);
        if (glyph->info.attr.is_color != emoji ||
            scu_rect_is_empty(scu_rect_intersect(glyph->ink, rect)))
            continue;
        cairo_save(cairo);
        (emoji ? paint_emoji : add_outline)(cairo, layout, glyph);
        cairo_restore(cairo);
    }
    /* All outlines at once, so that joined letters show no seam. */
    cairo_fill(cairo);
    cairo_surface_flush(surface);
    return cairo_status(cairo) == CAIRO_STATUS_SUCCESS ||
           scu_fail(error, SCU_ERROR_UNSUPPORTED, "The text could not be drawn: %s",
                    cairo_status_to_string(cairo_status(cairo)));
}

bool scu_text_layout_draw_letters(const ScuTextLayout *layout, ScuRect rect, uint8_t *coverage,
                                  GError **error)
{
    return draw(layout, false, rect, coverage, error);
}

bool scu_text_layout_draw_emoji(const ScuTextLayout *layout, ScuRect rect, uint8_t *rgba,
                                GError **error)
{
    if (!draw(layout, true, rect, rgba, error))
        return false;
    for (uint8_t *pixel = rgba, *end = rgba + 4 * scu_rect_area(rect); pixel < end; pixel += 4) {
        uint32_t argb;
        memcpy(&argb, pixel, sizeof argb);
        uint32_t alpha = pixel[3] = argb >> 24;
        for (int channel = 0; alpha > 0 && channel < 3; channel++) {
            uint32_t value = argb >> (16 - 8 * channel) & UINT8_MAX;
            pixel[channel] = MIN((value * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX);
        }
    }
    return true;
}
