#include "shapes/lettering.h"

#include "shapes/balloon.h"
#include "text/layout.h"

static const ScuFigure *nearest_balloon(const ScuLayer *layer, ScuPoint point)
{
    const GPtrArray *figures = scu_layer_figures(layer);
    const ScuFigure *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < figures->len; i++) {
        double distance = point_distance(scu_figure_middle(figures->pdata[i]), point);
        if (scu_figure_is_balloon(figures->pdata[i]) && distance < least) {
            least = distance;
            nearest = figures->pdata[i];
        }
    }
    return nearest;
}

static ScuPoint middle_of_box(const ScuText *text)
{
    const double *m = text->matrix;
    return (ScuPoint){text->x + (m[0] * text->width + m[1] * text->height) / 2,
                      text->y + (m[2] * text->width + m[3] * text->height) / 2};
}

static bool is_within(ScuRect rect, ScuPoint point)
{
    return point.x >= rect.x && point.x <= scu_rect_right(rect) && point.y >= rect.y &&
           point.y <= scu_rect_bottom(rect);
}

const ScuLayer *scu_balloon_find_text(const ScuDocument *document, ScuLayerId layer,
                                      const ScuFigure *balloon)
{
    ScuPlace place = scu_document_place_of(document, layer);
    const ScuLayer *group = scu_document_find(document, place.parent), *found = NULL;
    ScuRect bounds = scu_figure_bounds(balloon);
    double least = INFINITY;
    for (int i = place.index + 1; i < scu_layer_child_count(group); i++) {
        const ScuText *text = scu_layer_text(scu_layer_child(group, i));
        if (!text || text->width == 0 || text->height == 0)
            continue;
        ScuPoint middle = middle_of_box(text);
        double distance = point_distance(middle, scu_figure_middle(balloon));
        if (distance >= least || !is_within(bounds, middle))
            continue;
        const ScuFigure *nearest = nearest_balloon(scu_layer_child(group, place.index), middle);
        if (nearest && nearest->id == balloon->id && scu_figure_distance(balloon, middle) < 0) {
            least = distance;
            found = scu_layer_child(group, i);
        }
    }
    return found;
}

const ScuFigure *scu_text_find_balloon(const ScuDocument *document, ScuLayerId text_layer,
                                       const ScuLayer **layer)
{
    const ScuLayer *words = document ? scu_document_find(document, text_layer) : NULL;
    if (!words || !scu_layer_text(words))
        return NULL;
    ScuPlace place = scu_document_place_of(document, text_layer);
    for (int i = place.index - 1; i >= 0; i--) {
        *layer = scu_layer_child(scu_document_find(document, place.parent), i);
        const ScuFigure *balloon = nearest_balloon(*layer, middle_of_box(scu_layer_text(words)));
        if (balloon && scu_balloon_find_text(document, (*layer)->id, balloon) == words)
            return balloon;
    }
    return NULL;
}

/* Between the words and the part of the body that they may take. */
static double padding_of(const ScuFigure *balloon, const ScuText *text)
{
    return balloon->width +
           scu_text_style(text, 0)->size * (balloon->kind == SCU_FIGURE_CAPTION ? 0.45 : 0.1);
}

void scu_balloon_center_text(const ScuFigure *balloon, ScuText *text)
{
    double share = scu_balloon_text_share(balloon->kind), padding = padding_of(balloon, text);
    ScuMatrix turn = scu_matrix_turn(balloon->angle);
    if (!balloon->fit) {
        text->width = CLAMP(balloon->rect[2] * share - 2 * padding, 1, SCU_MAX_SIDE);
        text->height = CLAMP(balloon->rect[3] * share - 2 * padding, 1, SCU_MAX_SIDE);
    }
    text->anchor = SCU_ANCHOR_CORNER;
    text->valign = SCU_VALIGN_MIDDLE;
    memcpy(text->matrix, (double[]){turn.m[0], turn.m[1], turn.m[3], turn.m[4]},
           sizeof text->matrix);
    text->x = text->y = 0;
    ScuPoint corner = point_sub(scu_figure_middle(balloon), middle_of_box(text));
    text->x = corner.x;
    text->y = corner.y;
}

/* Along its lines and across them, when they wrap at `room`, or with 0 nowhere. */
static bool measure(const ScuText *text, double room, ScuPoint *size, int *lines, GError **error)
{
    ScuText wrapped = *text;
    bool is_vertical = text->direction == SCU_DIRECTION_VERTICAL;
    wrapped.width = is_vertical ? 0 : room;
    wrapped.height = is_vertical ? room : 0;
    g_autoptr(ScuTextLayout) layout = scu_text_lay_out(&wrapped, NULL, error);
    if (!layout)
        return false;
    *lines = layout->line_count;
    *size = (ScuPoint){0, scu_text_line_box(&layout->lines[*lines - 1]).bottom -
                              scu_text_line_box(&layout->lines[0]).top};
    for (int i = 0; i < *lines; i++) {
        ScuBox box = scu_text_line_box(&layout->lines[i]);
        size->x = fmax(size->x, box.right - box.left);
    }
    return true;
}

static bool measure_longest_word(const ScuText *text, double *length, GError **error)
{
    g_autoptr(ScuText) words = scu_text_copy(text);
    for (int i = 0; i < scu_text_length(words); i++) {
        ScuCharacter *character = scu_text_at(words, i);
        if (character->code == ' ' || g_unichar_iswide(character->code))
            character->code = '\n';
    }
    ScuPoint size = {0};
    bool ok = measure(words, 0, &size, &(int){0}, error);
    *length = size.x;
    return ok;
}

bool scu_balloon_wrap_text(const ScuFigure *balloon, ScuText *text, GError **error)
{
    double em = scu_text_style(text, 0)->size, longest_word;
    bool is_caption = balloon->kind == SCU_FIGURE_CAPTION;
    ScuPoint size;
    int lines;
    if (!measure(text, 0, &size, &lines, error) ||
        !measure_longest_word(text, &longest_word, error))
        return false;
    /* A letterer's own line breaks are kept, and words yet to be typed get a usual length of line.
     */
    double room = scu_text_length(text) == 0 ? (is_caption ? 16 : 9) * em
                  : lines > 1                ? size.x + em / 2
                                             : fmax(sqrt(size.x * size.y * (is_caption ? 7 : 2.4)),
                                                    fmax(longest_word + 1, 6 * em));
    room = fmin(ceil(room), SCU_MAX_SIDE);
    if (!measure(text, room, &size, &lines, error))
        return false;
    double depth = CLAMP(ceil(size.y), 1, SCU_MAX_SIDE);
    text->width = text->direction == SCU_DIRECTION_VERTICAL ? depth : room;
    text->height = text->direction == SCU_DIRECTION_VERTICAL ? room : depth;
    return true;
}

bool scu_balloon_fit(ScuFigure *balloon, const ScuText *text, GError **error)
{
    const ScuTextStyle *style = scu_text_style(text, 0);
    ScuPoint size;
    if (!measure(text, scu_text_room(text), &size, &(int){0}, error))
        return false;
    /* Lines that keep to one side of their box are not about its middle. */
    size.x = style->align == SCU_ALIGN_CENTER ? fmax(size.x, 2 * style->size) + 0.2 * style->size
                                              : scu_text_room(text);
    if (balloon->kind != SCU_FIGURE_CAPTION)
        size.y = fmax(size.y, fmin(0.45 * size.x, 2 * size.y));
    if (text->direction == SCU_DIRECTION_VERTICAL)
        size = (ScuPoint){size.y, size.x};

    double share = scu_balloon_text_share(balloon->kind), padding = padding_of(balloon, text);
    ScuPoint middle = middle_of_box(text);
    ScuPoint half = {ceil((size.x / 2 + padding) / share), ceil((size.y / 2 + padding) / share)};
    memcpy(balloon->rect, (double[]){middle.x - half.x, middle.y - half.y, 2 * half.x, 2 * half.y},
           sizeof balloon->rect);
    scu_balloon_expose_tails(balloon);
    return true;
}

bool scu_balloon_follow_text(ScuDocument *draft, const ScuDocument *before, ScuLayerId text_layer,
                             const ScuRect *visible, GError **error)
{
    const ScuLayer *layer = NULL;
    const ScuFigure *balloon = scu_text_find_balloon(before, text_layer, &layer);
    const ScuText *text = scu_layer_text(scu_document_find(draft, text_layer));
    if (!balloon || !balloon->fit || layer->props.locked || text->width == 0 || text->height == 0)
        return true;
    g_autoptr(GPtrArray) figures = scu_figures_copy(layer);
    ScuFigure *fitted = scu_figure_copy(balloon);
    scu_figures_put(figures, fitted);
    return scu_balloon_fit(fitted, text, error) &&
           scu_shapes_layer_set(draft, layer->id, figures, visible, NULL, error);
}
