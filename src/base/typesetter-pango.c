#include "base/error.h"
#include "base/fonts-pango.h"
#include "base/mix.h"
#include "base/outlines-cairo.h"

#include <math.h>

/* Pango counts in ints, so a paragraph is set with its largest letters at one size, and scaled. */
enum { SET_SIZE = 16 };

typedef enum { LETTER, EMOJI, RULE } MarkKind;

/* A glyph, or a rule under or through a run of them, which fills its `ink`. */
typedef struct {
    MarkKind kind;
    int style;
    ScuBox ink;
    ScuPoint origin;
    PangoFont *font; /* a layout's */
    PangoGlyphInfo glyph;
} Mark;

typedef struct {
    guint first_mark, end_mark;
    double scale; /* from the size at which it is set */
} Line;

struct ScuTypeset {
    GPtrArray *layouts;
    GArray *lines, *marks;
};

/* Setting */

typedef struct {
    ScuTypeset *typeset;
    const ScuParagraphs *text;
    ScuSetCharacter *places;
    PangoContext *context;
    int start, end; /* of the paragraph in hand, whose '\n' is at `end` */
    double scale;
    GString *utf8;
    GArray *character_at; /* of int, for each byte of that and for its end */
} Setter;

static double to_pixels(const Setter *setter, int units)
{
    return setter->scale * pango_units_to_double(units);
}

static int character_at(const Setter *setter, int byte)
{
    return g_array_index(setter->character_at, int, byte);
}

static const ScuTextStyle *style_at(const Setter *setter, int character)
{
    return &setter->text->styles[setter->text->characters[character].style];
}

static PangoFontDescription *font_new(const Setter *setter, const ScuTextStyle *style)
{
    PangoFontDescription *font = scu_pango_font_new(style);
    double size = fmax(style->size / setter->scale, 1.0 / SET_SIZE);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    return font;
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, guint start, guint end)
{
    attribute->start_index = start;
    attribute->end_index = end;
    pango_attr_list_change(list, attribute);
}

/* Also spells the paragraph out in UTF-8. */
static PangoAttrList *attributes_new(const Setter *setter)
{
    const ScuCharacter *characters = setter->text->characters;
    PangoAttrList *list = pango_attr_list_new();
    g_string_truncate(setter->utf8, 0);
    g_array_set_size(setter->character_at, 0);
    for (int i = setter->start, run_start = 0; i < setter->end; i++) {
        g_string_append_unichar(setter->utf8, characters[i].code);
        while (setter->character_at->len < setter->utf8->len)
            g_array_append_val(setter->character_at, i);
        if (i + 1 < setter->end && characters[i + 1].style == characters[i].style)
            continue;
        const ScuTextStyle *style = style_at(setter, i);
        g_autoptr(PangoFontDescription) font = font_new(setter, style);
        int spacing = pango_units_from_double(style->letter_spacing / setter->scale);
        add_attribute(list, pango_attr_font_desc_new(font), run_start, setter->utf8->len);
        if (spacing != 0)
            add_attribute(list, pango_attr_letter_spacing_new(spacing), run_start,
                          setter->utf8->len);
        run_start = (int)setter->utf8->len;
    }
    g_array_append_val(setter->character_at, setter->end);
    return list;
}

static PangoLayout *layout_new(const Setter *setter)
{
    const ScuParagraphs *text = setter->text;
    const ScuTextStyle *first = style_at(setter, setter->start);
    g_autoptr(PangoFontDescription) font = font_new(setter, first);
    g_autoptr(PangoAttrList) attributes = attributes_new(setter);
    PangoLayout *layout = pango_layout_new(setter->context);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_auto_dir(layout, text->direction == SCU_DIRECTION_AUTO);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_justify(layout, first->align == SCU_ALIGN_JUSTIFY);
    if (text->room > 0)
        pango_layout_set_width(layout,
                               pango_units_from_double(fmin(text->room / setter->scale, 1e6)));
    pango_layout_set_text(layout, setter->utf8->str, (int)setter->utf8->len);
    return layout;
}

static void add_mark(const Setter *setter, Mark mark, ScuSetLine *line)
{
    bool is_first = line->ink.left == line->ink.right;
    line->ink = is_first ? mark.ink : scu_box_union(line->ink, mark.ink);
    line->has_emoji |= mark.kind == EMOJI;
    g_array_append_val(setter->typeset->marks, mark);
}

/* `mark` is that of the glyph which they go with. They lie where the style's own font has them, so
 * that they run straight past emoji and letters from other fonts. */
static void add_rules(const Setter *setter, Mark mark, ScuSetLine *line)
{
    const ScuTextStyle *style = &setter->text->styles[mark.style];
    if (!style->underline && !style->strikethrough)
        return;
    g_autoptr(PangoFontDescription) description = font_new(setter, style);
    g_autoptr(PangoFont) font = pango_context_load_font(setter->context, description);
    PangoFontMetrics *metrics = pango_font_get_metrics(font, NULL);
    double under = -to_pixels(setter, pango_font_metrics_get_underline_position(metrics));
    double through = -to_pixels(setter, pango_font_metrics_get_strikethrough_position(metrics));
    double thickness = to_pixels(setter, pango_font_metrics_get_underline_thickness(metrics));
    pango_font_metrics_unref(metrics);
    if (setter->text->direction == SCU_DIRECTION_VERTICAL) {
        under = -style->size / 2 - 2 * thickness;
        through = -thickness / 2;
    }
    double left = mark.origin.x, right = left + to_pixels(setter, mark.glyph.geometry.width);
    const double tops[] = {style->underline ? under : NAN, style->strikethrough ? through : NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(tops); i++) {
        double top = tops[i] - style->rise;
        if (!isnan(top) && right > left)
            add_mark(setter, (Mark){RULE, mark.style, {left, top, right, top + thickness}}, line);
    }
}

static void place_characters(const Setter *setter, PangoGlyphItem *run, double left, double right)
{
    const PangoItem *item = run->item;
    g_autofree int *widths = g_new(int, item->num_chars);
    pango_glyph_item_get_logical_widths(run, setter->utf8->str, widths);
    bool is_rtl = item->analysis.level % 2;
    double at = is_rtl ? right : left;
    ScuSetCharacter *place = &setter->places[character_at(setter, item->offset)];
    for (int i = 0; i < item->num_chars; i++, place++) {
        place->from = (float)at;
        at += to_pixels(setter, is_rtl ? -widths[i] : widths[i]);
        place->to = (float)at;
    }
}

/* Gives the pen's place after it. */
static double add_run(const Setter *setter, PangoGlyphItem *run, double pen, ScuSetLine *line)
{
    const PangoAnalysis *analysis = &run->item->analysis;
    PangoRectangle extent = {0};
    if (analysis->flags & PANGO_ANALYSIS_FLAG_CENTERED_BASELINE)
        pango_glyph_string_extents(run->glyphs, analysis->font, NULL, &extent);
    double baseline = -to_pixels(setter, extent.y + extent.height / 2), start = pen;
    for (int i = 0; analysis->font && i < run->glyphs->num_glyphs; i++) {
        int character = character_at(setter, run->item->offset + run->glyphs->log_clusters[i]);
        PangoGlyphInfo glyph = run->glyphs->glyphs[i];
        Mark mark = {
            glyph.attr.is_color ? EMOJI : LETTER, setter->text->characters[character].style,
            .origin = {pen, baseline - style_at(setter, character)->rise}, analysis->font, glyph};
        pen += to_pixels(setter, glyph.geometry.width);
        add_rules(setter, mark, line);
        PangoRectangle ink;
        pango_font_get_glyph_extents(mark.font, glyph.glyph, &ink, NULL);
        if (ink.width == 0 || ink.height == 0)
            continue;
        double x = mark.origin.x + to_pixels(setter, ink.x + glyph.geometry.x_offset);
        double y = mark.origin.y + to_pixels(setter, ink.y + glyph.geometry.y_offset);
        mark.ink = scu_box_around(
            (double[]){x, y, x + to_pixels(setter, ink.width), y + to_pixels(setter, ink.height)},
            2);
        add_mark(setter, mark, line);
    }
    place_characters(setter, run, start, pen);
    return pen;
}

static ScuSetLine add_line(const Setter *setter, PangoLayoutLine *set)
{
    PangoRectangle extent;
    int height;
    pango_layout_line_get_extents(set, NULL, &extent);
    pango_layout_line_get_height(set, &height);
    if (setter->text->direction == SCU_DIRECTION_VERTICAL)
        extent.y = -extent.height / 2;
    ScuSetLine line = {character_at(setter, set->start_index),
                       character_at(setter, set->start_index + set->length),
                       .ascent = to_pixels(setter, -extent.y),
                       .descent = to_pixels(setter, extent.y + extent.height),
                       .height = to_pixels(setter, height > 0 ? height : extent.height),
                       .is_rtl = set->resolved_dir == PANGO_DIRECTION_RTL};
    Line own = {setter->typeset->marks->len, .scale = setter->scale};
    for (const GSList *link = set->runs; link; link = link->next)
        line.width = add_run(setter, link->data, line.width, &line);
    own.end_mark = setter->typeset->marks->len;
    g_array_append_val(setter->typeset->lines, own);
    return line;
}

ScuTypeset *scu_typeset_new(const ScuParagraphs *text, GArray *lines, ScuSetCharacter *places,
                            G_GNUC_UNUSED GError **error)
{
    ScuTypeset *typeset = g_new(ScuTypeset, 1);
    *typeset = (ScuTypeset){g_ptr_array_new_with_free_func(g_object_unref),
                            g_array_new(false, false, sizeof(Line)),
                            g_array_new(false, false, sizeof(Mark))};
    g_autoptr(GString) utf8 = g_string_new(NULL);
    g_autoptr(GArray) indices = g_array_new(false, false, sizeof(int));
    PangoContext *context = scu_pango_context_new();
    Setter setter = {typeset, text, places, context, .utf8 = utf8, .character_at = indices};
    if (text->direction == SCU_DIRECTION_VERTICAL)
        pango_context_set_base_gravity(context, PANGO_GRAVITY_EAST);
    if (text->direction != SCU_DIRECTION_AUTO)
        pango_context_set_base_dir(context, text->direction == SCU_DIRECTION_RTL
                                                ? PANGO_DIRECTION_RTL
                                                : PANGO_DIRECTION_LTR);
    for (; setter.end < text->count; setter.end++) {
        setter.scale = fmax(setter.scale, style_at(&setter, setter.end)->size / SET_SIZE);
        if (text->characters[setter.end].code != '\n')
            continue;
        PangoLayout *layout = layout_new(&setter);
        g_ptr_array_add(typeset->layouts, layout);
        for (GSList *link = pango_layout_get_lines_readonly(layout); link; link = link->next) {
            ScuSetLine line = add_line(&setter, link->data);
            g_array_append_val(lines, line);
        }
        setter.start = setter.end + 1;
        setter.scale = 0;
    }
    g_object_unref(context);
    return typeset;
}

void scu_typeset_free(ScuTypeset *typeset)
{
    g_ptr_array_unref(typeset->layouts);
    g_array_unref(typeset->lines);
    g_array_unref(typeset->marks);
    g_free(typeset);
}

/* Drawing. A line's matrix takes it to the pixels, from the size at which it is set. */

static PangoGlyphString string_of(const Mark *mark)
{
    return (PangoGlyphString){.num_glyphs = 1, .glyphs = (PangoGlyphInfo *)&mark->glyph};
}

static void add_rule(cairo_t *cairo, const Mark *mark, double scale)
{
    ScuBox box = mark->ink;
    cairo_rectangle(cairo, box.left / scale, box.top / scale, (box.right - box.left) / scale,
                    (box.bottom - box.top) / scale);
}

/* Cairo keeps a bitmap of the whole glyph and may not turn it well. So it is drawn upright, at no
 * more than a size that is cheap to keep, and that picture is transformed. */
static void paint_emoji(cairo_t *cairo, const Mark *mark, double scale)
{
    const double largest_em = 1024;
    cairo_matrix_t matrix;
    cairo_get_matrix(cairo, &matrix);
    double zoom =
        fmin(fmax(hypot(matrix.xx, matrix.yx), hypot(matrix.xy, matrix.yy)), largest_em / SET_SIZE);
    ScuBox ink = scu_box_grow(mark->ink, scale, scale);
    g_autoptr(cairo_surface_t) picture = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)ceil((ink.right - ink.left) / scale * zoom),
        (int)ceil((ink.bottom - ink.top) / scale * zoom));
    g_autoptr(cairo_t) own = cairo_create(picture);
    PangoGlyphString string = string_of(mark);
    cairo_scale(own, zoom, zoom);
    cairo_move_to(own, (mark->origin.x - ink.left) / scale, (mark->origin.y - ink.top) / scale);
    pango_cairo_show_glyph_string(own, mark->font, &string);

    cairo_save(cairo);
    cairo_translate(cairo, ink.left / scale, ink.top / scale);
    cairo_scale(cairo, 1 / zoom, 1 / zoom);
    cairo_get_matrix(cairo, &matrix);
    matrix.x0 = floor(matrix.x0 + 0.501); /* which keeps an upright one sharp */
    matrix.y0 = floor(matrix.y0 + 0.501);
    cairo_set_matrix(cairo, &matrix);
    cairo_set_source_surface(cairo, picture, 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
}

/* A line of a pass. */
typedef struct {
    const Mark *marks, *end;
    double scale;
    ScuMatrix placed;
} PassLine;

/* Also gives Cairo the line's matrix. */
static PassLine begin_line(cairo_t *cairo, const ScuTypeset *typeset, const ScuTypePass *pass,
                           int index)
{
    const Line *line = &g_array_index(typeset->lines, Line, pass->lines[index].line);
    ScuPoint origin = pass->lines[index].origin;
    ScuMatrix placed = scu_matrix_then(scu_matrix_move(origin.x, origin.y), pass->matrix);
    const double *m = placed.m;
    cairo_set_matrix(
        cairo, &(cairo_matrix_t){m[0], m[3], m[1], m[4], m[2] - pass->rect.x, m[5] - pass->rect.y});
    cairo_scale(cairo, line->scale, line->scale);
    return (PassLine){&g_array_index(typeset->marks, Mark, line->first_mark),
                      &g_array_index(typeset->marks, Mark, line->end_mark), line->scale, placed};
}

/* The pixels of the pass that it may draw on. */
static ScuRect reach_of(const Mark *mark, MarkKind kind, const PassLine *line,
                        const ScuTypePass *pass)
{
    ScuBox ink = scu_box_grow(mark->ink, line->scale, line->scale);
    return mark->kind == kind && mark->style == pass->style &&
                   scu_matrix_apply_to_box(&line->placed, ink, &ink)
               ? scu_rect_intersect(scu_box_pixels(ink), pass->rect)
               : (ScuRect){0};
}

static void draw_marks(cairo_t *cairo, const ScuTypeset *typeset, const ScuTypePass *pass,
                       MarkKind kind)
{
    for (int i = 0; i < pass->line_count; i++) {
        PassLine line = begin_line(cairo, typeset, pass, i);
        for (const Mark *mark = line.marks; mark < line.end; mark++) {
            if (!scu_rect_is_empty(reach_of(mark, kind, &line, pass)))
                (kind == EMOJI ? paint_emoji : add_rule)(cairo, mark, line.scale);
        }
        cairo_fill(cairo);
    }
}

/* Pango takes longer to give an outline than Cairo to copy one, so each is asked for once. */
typedef struct {
    uint64_t key;
    cairo_path_t *path;
} Shape;

static void free_shape(void *shape)
{
    cairo_path_destroy(((Shape *)shape)->path);
    g_free(shape);
}

/* In pixels, from the glyph's origin. */
static const cairo_path_t *shape_of(const Mark *mark, double scale, cairo_t *cairo,
                                    GHashTable *shapes)
{
    const PangoGlyphGeometry *geometry = &mark->glyph.geometry;
    uint64_t key = scu_mix(scu_mix_number(0, scale), (uintptr_t)mark->font);
    key = scu_mix(scu_mix(key, mark->glyph.glyph), geometry->width);
    key = scu_mix(scu_mix(key, geometry->x_offset), geometry->y_offset);
    Shape *shape = g_hash_table_lookup(shapes, &key);
    if (shape)
        return shape->path;

    cairo_matrix_t m;
    cairo_get_matrix(cairo, &m);
    cairo_set_matrix(cairo, &(cairo_matrix_t){m.xx, m.yx, m.xy, m.yy});
    cairo_move_to(cairo, 0, 0);
    PangoGlyphString string = string_of(mark);
    pango_cairo_glyph_string_path(cairo, mark->font, &string);
    cairo_identity_matrix(cairo);
    shape = g_memdup2(&(Shape){key, cairo_copy_path(cairo)}, sizeof *shape);
    cairo_new_path(cairo);
    cairo_set_matrix(cairo, &m);
    g_hash_table_insert(shapes, &shape->key, shape);
    return shape->path;
}

/* A line's letters are filled at once, so that those that join show no seam. */
static cairo_status_t fill_letters(cairo_t *cairo, const ScuTypeset *typeset,
                                   const ScuTypePass *pass)
{
    g_autoptr(GHashTable) shapes =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_shape);
    g_autoptr(GArray) outlines = g_array_new(false, false, sizeof(ScuPlacedPath));
    g_autoptr(GArray) groups = g_array_new(false, false, sizeof(ScuPathGroup));
    for (int i = 0; i < pass->line_count; i++) {
        PassLine line = begin_line(cairo, typeset, pass, i);
        ScuPathGroup group = {outlines->len};
        for (const Mark *mark = line.marks; mark < line.end; mark++) {
            ScuRect reach = reach_of(mark, LETTER, &line, pass);
            if (scu_rect_is_empty(reach))
                continue;
            ScuPlacedPath outline = {shape_of(mark, line.scale, cairo, shapes),
                                     {mark->origin.x / line.scale, mark->origin.y / line.scale}};
            cairo_user_to_device(cairo, &outline.origin.x, &outline.origin.y);
            g_array_append_val(outlines, outline);
            group.reach = scu_rect_union(group.reach, reach);
        }
        group.end = outlines->len;
        group.reach.x -= pass->rect.x;
        group.reach.y -= pass->rect.y;
        g_array_append_val(groups, group);
    }
    return scu_outlines_fill(outlines, groups, cairo_get_target(cairo));
}

static bool draw_pass(const ScuTypeset *typeset, const ScuTypePass *pass, bool emoji,
                      uint8_t *pixels, GError **error)
{
    ScuRect rect = pass->rect;
    g_autoptr(cairo_surface_t) surface =
        cairo_image_surface_create_for_data(pixels, emoji ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_A8,
                                            rect.width, rect.height, rect.width * (emoji ? 4 : 1));
    g_autoptr(cairo_t) cairo = cairo_create(surface);
    cairo_status_t status = emoji ? CAIRO_STATUS_SUCCESS : fill_letters(cairo, typeset, pass);
    draw_marks(cairo, typeset, pass, emoji ? EMOJI : RULE);
    cairo_surface_flush(surface);
    if (cairo_status(cairo) != CAIRO_STATUS_SUCCESS)
        status = cairo_status(cairo);
    return status == CAIRO_STATUS_SUCCESS ||
           scu_fail(error, SCU_ERROR_UNSUPPORTED, "The text could not be drawn: %s",
                    cairo_status_to_string(status));
}

bool scu_typeset_draw_letters(const ScuTypeset *typeset, const ScuTypePass *pass, uint8_t *coverage,
                              GError **error)
{
    return draw_pass(typeset, pass, false, coverage, error);
}

bool scu_typeset_draw_emoji(const ScuTypeset *typeset, const ScuTypePass *pass, uint8_t *rgba,
                            GError **error)
{
    if (!draw_pass(typeset, pass, true, rgba, error))
        return false;
    const uint8_t *end = rgba + 4 * scu_rect_area(pass->rect);
    for (uint8_t *pixel = rgba; pixel < end; pixel += 4) {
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
