/* Small pictures of a document, for thumbnails and for assistants. Thread-safe. */
#pragma once

#include <scumble/document.h>

G_BEGIN_DECLS

enum { SCU_MAX_LOOK_SIDE = 8192 };

typedef struct {
    ScuLayerId layer; /* shown by itself, without its mask; 0 for the whole picture */
    bool mask;        /* the layer's mask instead */
    ScuRect rect;     /* of the canvas; all of it if empty */
    int max_side;     /* it is shrunk to fit, by averaging, and never enlarged */
} ScuLook;

/* Rows of 8-bit straight RGBA in sRGB, with no gaps between them. The caller owns them. */
SCU_API GBytes *scu_document_look(const ScuDocument *document, ScuLook look, int *width,
                                  int *height, ScuProgress *progress, GError **error);

G_END_DECLS
