#include "document/page.h"

#include "base/error.h"

#include <scumble/json.h>

static bool has_area(ScuBox box)
{
    return box.right > box.left && box.bottom > box.top;
}

static ScuBox box_within(ScuBox box, ScuBox outer)
{
    double left = CLAMP(box.left, outer.left, outer.right);
    double top = CLAMP(box.top, outer.top, outer.bottom);
    return (ScuBox){left, top, CLAMP(box.right, left, outer.right),
                    CLAMP(box.bottom, top, outer.bottom)};
}

static bool read_box(json_object *page, const char *name, ScuBox *box)
{
    double rect[4] = {0};
    bool is_list = scu_json_read_numbers(json_object_object_get(page, name), rect, 4);
    *box = (ScuBox){rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]};
    return is_list && isfinite(box->right) && isfinite(box->bottom);
}

static void *parse(json_object *value, GError **error)
{
    ScuPage page;
    if (read_box(value, "safe", &page.safe) && read_box(value, "trim", &page.trim) &&
        read_box(value, "bleed", &page.bleed))
        return g_memdup2(&page, sizeof page);
    scu_set_error(error, SCU_ERROR_INVALID, "The page's guides are not three rectangles");
    return NULL;
}

const ScuMemberKind scu_page_member = {"page", .parse = parse, .free = g_free};

static json_object *box_to_json(ScuBox box)
{
    return scu_json_numbers(
        (double[]){box.left, box.top, box.right - box.left, box.bottom - box.top}, 4);
}

json_object *scu_page_to_json(const ScuPage *page)
{
    return scu_json_format("{'safe': %p, 'trim': %p, 'bleed': %p}", box_to_json(page->safe),
                           box_to_json(page->trim), box_to_json(page->bleed));
}

bool scu_document_page(const ScuDocument *document, ScuPage *page)
{
    const ScuPage *stored = scu_extras_parsed(&document->extras, &scu_page_member);
    ScuBox canvas = scu_box_of_rect(scu_document_rect(document));
    if (stored) {
        page->bleed = box_within(stored->bleed, canvas);
        page->trim = box_within(stored->trim, page->bleed);
        page->safe = box_within(stored->safe, page->trim);
        if (has_area(page->trim))
            return true;
    }
    *page = (ScuPage){canvas, canvas, canvas};
    return false;
}

bool scu_document_set_page(ScuDocument *draft, const ScuPage *page, GError **error)
{
    g_autoptr(json_object) value = page ? scu_page_to_json(page) : NULL;
    return scu_extras_set(&draft->extras, scu_page_member.name, value, error);
}

ScuPage scu_page_around(ScuBox trim, double bleed, double safe)
{
    return (ScuPage){scu_box_grow(trim, -safe, -safe), trim, scu_box_grow(trim, bleed, bleed)};
}

/* Its middle follows the matrix, and its sides turn by the nearest quarter turn. */
static ScuBox move_box(ScuBox box, const ScuMatrix *matrix)
{
    const double *m = matrix->m;
    double middle[] = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    scu_matrix_apply(matrix, middle);
    double across = (box.right - box.left) / 2 * hypot(m[0], m[3]);
    double down = (box.bottom - box.top) / 2 * hypot(m[1], m[4]);
    bool swaps = fabs(m[3]) > fabs(m[0]);
    return scu_box_grow((ScuBox){middle[0], middle[1], middle[0], middle[1]}, swaps ? down : across,
                        swaps ? across : down);
}

bool scu_document_move_page(ScuDocument *draft, const ScuMatrix *matrix, GError **error)
{
    const ScuPage *stored = scu_extras_parsed(&draft->extras, &scu_page_member);
    if (!stored)
        return true;
    ScuPage page = {move_box(stored->safe, matrix), move_box(stored->trim, matrix),
                    move_box(stored->bleed, matrix)};
    return scu_document_set_page(draft, &page, error) &&
           (scu_document_page(draft, &page) || scu_document_set_page(draft, NULL, error));
}
