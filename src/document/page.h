/* Where a painting is cut when it is printed: the canvas's member "page". */
#pragma once

#include "base/projection.h"
#include "document/document.h"

/* In pixels, and each within the next. */
typedef struct {
    ScuBox safe;  /* no cut will reach what is in here */
    ScuBox trim;  /* the finished page */
    ScuBox bleed; /* as far as paint must run for a cut to leave no white edge */
} ScuPage;

extern const ScuMemberKind scu_page_member;

/* The boxes, as far as they are on the canvas. False, with each the whole canvas, if the painting
 * has no such guides. */
bool scu_document_page(const ScuDocument *document, ScuPage *page);
/* NULL removes them. */
bool scu_document_set_page(ScuDocument *draft, const ScuPage *page, GError **error);
/* The page with that trim, and margins outside and inside it. */
ScuPage scu_page_around(ScuBox trim, double bleed, double safe);
/* Moves the guides with the paint, for a draft whose canvas has its new size. They stay upright,
 * and go once nothing of the trimmed page is on the canvas. */
bool scu_document_move_page(ScuDocument *draft, const ScuMatrix *matrix, GError **error);

/* A new object with each box as [x, y, width, height]. */
json_object *scu_page_to_json(const ScuPage *page);
