/* A PNG taken apart into its chunks, and the decoding of one of its pictures. */
#pragma once

#include "formats/image.h"
#include "io/reader.h"

#define SCU_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

typedef enum {
    SCU_PNG_GRAY = 0,
    SCU_PNG_RGB = 2,
    SCU_PNG_INDEXED = 3,
    SCU_PNG_GRAY_ALPHA = 4,
    SCU_PNG_RGBA = 6,
} ScuPngColorType;

/* What becomes of a frame's rectangle before the next frame. */
typedef enum { SCU_PNG_KEEP, SCU_PNG_CLEAR, SCU_PNG_RESTORE } ScuPngDisposal;

typedef struct {
    ScuRect rect;
    guint first_piece, piece_count; /* its compressed data, among the file's pieces */
    double seconds;
    ScuPngDisposal disposal;
    bool blends; /* goes over what is there, rather than replacing it */
} ScuPngFrame;

/* It borrows the file's bytes. */
typedef struct {
    int depth; /* bits a sample */
    ScuPngColorType color_type;
    bool interlaced;
    ScuReader palette, transparency;
    GBytes *profile;
    double dpi;
    int orientation;

    GArray *pieces; /* of ScuReader */
    ScuPngFrame still;
    GArray *frames; /* of ScuPngFrame; empty unless it is an animation */
    bool loops;
} ScuPngFile;

ScuPngFile *scu_png_file_new(GBytes *bytes, GError **error);
void scu_png_file_free(ScuPngFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPngFile, scu_png_file_free)

/* With the file's top left corner at x, y, and in the file's own profile. */
bool scu_png_frame_decode(const ScuPngFile *file, const ScuPngFrame *frame, int x, int y,
                          ScuTileMap **made, ScuProgress *progress, GError **error);

bool scu_png_fail(GError **error, const char *fault);
