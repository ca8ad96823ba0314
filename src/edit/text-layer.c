#include "edit/text-layer.h"

#include "compose/floating.h"
#include "document/naming.h"
#include "document/sources.h"
#include "text/fonts.h"

#include <scumble/json.h>

/* Text is drawn beyond the canvas too, so that it can be moved as tiles, unless it is this large.
 */
static const double MOST_PIXELS = 64e6;

/* The fonts that were missing when its tiles were drawn, as a list in JSON. */
#define SUBSTITUTED "text/substituted"

/* The same for now, or NULL if none is. Where there is no typesetter, the list is empty. */
static GBytes *list_missing_fonts(const ScuLayer *layer)
{
    g_autoptr(json_object) names = json_object_new_array();
    if (scu_text_list_missing_fonts(scu_layer_text(layer), names, NULL) &&
        scu_json_length(names) == 0)
        return NULL;
    return g_bytes_new(scu_json_text(names), strlen(scu_json_text(names)));
}

/* The tiles are the only true picture of a font that has gone missing since. */
static bool can_draw(const ScuLayer *layer)
{
    g_autoptr(GBytes) missing = scu_layer_text(layer) ? list_missing_fonts(layer) : NULL;
    ScuAttachment *attachment = scu_extras_attachment(&layer->extras, SUBSTITUTED);
    g_autoptr(GBytes) then = missing && attachment ? scu_attachment_read(attachment, NULL) : NULL;
    return !missing || (then && g_bytes_equal(then, missing));
}

static bool draw_text(const ScuDocument *draft, ScuLayer *layer, ScuTextWork work,
                      ScuDrawnText *drawn, GError **error)
{
    ScuTextSurface surface = {work.visible ? *work.visible : scu_document_rect(draft),
                              1.0 / (1 << draft->coarseness), draft->canvas.profile, work.cache,
                              work.visible ? 0 : MOST_PIXELS};
    if (!scu_text_draw(scu_layer_text(layer), &surface, drawn, work.progress, error))
        return false;
    scu_tile_map_replace(&layer->pixels, g_steal_pointer(&drawn->paint));
    g_autoptr(GBytes) missing = list_missing_fonts(layer);
    scu_extras_attach(&layer->extras, SUBSTITUTED, missing, SCU_ATTACHED_ALWAYS);
    return true;
}

/* The mark holds how much paint the words are, for when the layer is no longer text. */
static bool renew_name_mark(ScuLayer *layer, GError **error)
{
    return !scu_extras_member(&layer->extras, scu_words_member.name) ||
           scu_layer_mark_named_after_words(layer, error);
}

/* Editing */

static char *words_of(const ScuText *text)
{
    return scu_text_words(text, (ScuTextRange){0, scu_text_length(text)});
}

/* Less each " copy" or " copy 2" at its end. */
static char *name_of_original(const char *name)
{
    char *original = g_strdup(name);
    for (char *tail; (tail = g_strrstr(original, " copy")); *tail = '\0') {
        const char *number = tail + strlen(" copy");
        if (*number && (*number != ' ' ||
                        !g_ascii_string_to_unsigned(number + 1, 10, 0, G_MAXINT, NULL, NULL)))
            break;
    }
    return original;
}

/* Photoshop joins the lines with spaces, may have cut the name short, and numbers its copies. */
static bool is_named_after(const ScuLayer *layer, const ScuText *text)
{
    g_autofree char *title = scu_text_title(text), *words = words_of(text);
    g_autofree char *name = name_of_original(layer->props.name);
    return scu_extras_member(&layer->extras, scu_words_member.name) && *name &&
           (g_str_equal(name, title) || g_str_has_prefix(g_strdelimit(words, "\r\n\v", ' '), name));
}

static void follow_words(ScuLayer *layer, const ScuText *before, const ScuText *text)
{
    g_autofree char *old = words_of(before), *new = words_of(text), *title = scu_text_title(text);
    if (!g_str_equal(old, new) && is_named_after(layer, before))
        scu_layer_rename(layer, title);
}

/* Whether one is the other moved by whole pixels, and by how many. */
static bool is_only_moved(const ScuText *before, const ScuText *text, ScuMatrix *move)
{
    double dx = round(text->x - before->x), dy = round(text->y - before->y);
    *move = scu_matrix_move(dx, dy);
    ScuText moved = *before;
    moved.x = text->x;
    moved.y = text->y;
    g_autoptr(json_object) first = scu_text_describe(&moved);
    g_autoptr(json_object) second = scu_text_describe(text);
    return hypot(before->x + dx - text->x, before->y + dy - text->y) < 1e-6 &&
           json_object_equal(first, second);
}

static bool move_tiles(ScuLayer *layer, ScuMatrix move, ScuDrawnText *drawn, GError **error)
{
    g_autoptr(ScuTextLayout) layout = scu_text_lay_out(scu_layer_text(layer), NULL, error);
    if (!layout)
        return false;
    *drawn = (ScuDrawnText){NULL, scu_text_layout_rect(layout), g_steal_pointer(&layout->family)};
    if (move.m[2] == 0 && move.m[5] == 0)
        return true;
    g_autoptr(ScuFloating) floating =
        scu_floating_new(layer->pixels, (ScuRect){0}, move, SCU_FILTER_NEAREST, error);
    scu_tile_map_replace(&layer->pixels, NULL);
    return floating && scu_floating_land(floating, SCU_ALL_TILES, &layer->pixels, NULL, error);
}

/* Committing drops another program's form of a text along with its paint, but it may have none. */
static void drop_sources(ScuDocument *draft, ScuLayer *layer)
{
    ScuExtras before = {0};
    scu_extras_assign(&before, &layer->extras);
    if (before.attachments)
        scu_extras_attach(&draft->extras, SCU_LAYERS_SOURCE, NULL, SCU_ATTACHED_ALWAYS);
    scu_attachments_drop_outdated(&layer->extras, &before);
    scu_extras_clear(&before);
}

bool scu_text_layer_write(ScuDocument *draft, ScuLayer *layer, const ScuText *text,
                          ScuTextWork work, ScuDrawnText *drawn, GError **error)
{
    const ScuText *before = scu_layer_text(layer);
    ScuMatrix move = {0};
    bool keeps_tiles = before && !can_draw(layer) && is_only_moved(before, text, &move);
    if (before)
        follow_words(layer, before, text);
    if (!keeps_tiles)
        drop_sources(draft, layer);
    if (!scu_layer_set_text(layer, text, error) ||
        !(keeps_tiles ? move_tiles(layer, move, drawn, error)
                      : draw_text(draft, layer, work, drawn, error)))
        return false;
    scu_live_layer_mark_drawn(layer);
    return work.visible || renew_name_mark(layer, error);
}

ScuLayerId scu_text_layer_add(ScuDocument *draft, const ScuText *text, ScuTextWork work,
                              ScuDrawnText *drawn, GError **error)
{
    g_autofree char *title = scu_text_title(text);
    ScuLayerId id = scu_document_add(draft, scu_layer_new(SCU_LAYER_TEXT, title));
    ScuLayer *layer = scu_live_layer_edit(draft, id, SCU_LAYER_TEXT, error);
    return layer && scu_layer_mark_named_after_words(layer, error) &&
                   scu_text_layer_write(draft, layer, text, work, drawn, error)
               ? id
               : 0;
}

/* The kind. A layer that has been given no text has nothing to draw or to change. */

static bool draw(ScuDocument *draft, ScuLayer *layer, ScuProgress *progress, GError **error)
{
    g_auto(ScuDrawnText) drawn = {0};
    return !scu_layer_text(layer) ||
           (draw_text(draft, layer, (ScuTextWork){.progress = progress}, &drawn, error) &&
            renew_name_mark(layer, error));
}

static bool transform(ScuLayer *layer, const ScuMatrix *matrix, GError **error)
{
    if (!scu_layer_text(layer))
        return true;
    g_autoptr(ScuText) text = scu_text_copy(scu_layer_text(layer));
    scu_text_transform(text, matrix);
    return scu_layer_set_text(layer, text, error);
}

static bool can_transform(const ScuLayer *layer, const ScuMatrix *matrix)
{
    g_autoptr(ScuLayer) trial = scu_layer_copy(layer);
    return scu_matrix_is_affine(matrix) && transform(trial, matrix, NULL);
}

static bool has_all_tiles(const ScuLayer *layer)
{
    const ScuText *text = scu_layer_text(layer);
    g_autoptr(ScuTextLayout) layout = text ? scu_text_lay_out(text, NULL, NULL) : NULL;
    return !layout || scu_text_layout_area(layout) <= MOST_PIXELS;
}

static bool recolor(ScuLayer *layer, ScuRecolor convert, const void *context, GError **error)
{
    if (!scu_layer_text(layer))
        return true;
    g_autoptr(ScuText) text = scu_text_copy(scu_layer_text(layer));
    for (guint i = 0; i < text->styles->len; i++) {
        ScuColor *color = &scu_text_style(text, (int)i)->color;
        *color = scu_color_recolored(*color, convert, context);
    }
    return scu_layer_set_text(layer, text, error);
}

static json_object *describe(const ScuLayer *layer)
{
    return scu_layer_text(layer) ? scu_text_describe(scu_layer_text(layer)) : NULL;
}

const ScuLiveKind scu_text_kind = {draw,
                                   transform,
                                   recolor,
                                   .can_transform = can_transform,
                                   .can_draw = can_draw,
                                   .describe = describe,
                                   .keeps_exact_tiles = has_all_tiles};
