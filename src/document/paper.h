/* A painting's paper: a member of the canvas, with an attachment if it is an image. It changes no
 * pixel by itself. A painting that names none is on cold-pressed paper. */
#pragma once

#include "document/document.h"
#include "paper/paper.h"

enum { SCU_MAX_PAPER_IMAGE_SIDE = 2048 };

typedef struct {
    ScuPaperKind kind;
    double scale; /* of its grain, beyond what the painting's resolution asks for */
    double tooth;
} ScuPaperSettings;

extern const ScuMemberKind scu_paper_member;
extern const ScuField scu_paper_fields[];
/* Indexed by ScuPaperKind, and ended by NULL. */
extern const char *const scu_paper_names[];

ScuPaperSettings scu_document_paper_settings(const ScuDocument *document);
/* Fails for an image unless the painting has one. Any other kind drops that. */
bool scu_document_set_paper(ScuDocument *draft, ScuPaperSettings settings, GError **error);
/* Makes it an image of one byte a pixel, in which light is high. */
bool scu_document_set_paper_image(ScuDocument *draft, GBytes *lightness, int width, int height,
                                  GError **error);

/* A new reference. The last few are kept, so this is cheap. It fails only for a damaged image. */
ScuPaper *scu_document_paper(const ScuDocument *document, GError **error);
/* Differs whenever the paper does. */
uint64_t scu_document_paper_signature(const ScuDocument *document);
