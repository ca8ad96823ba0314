/* libtiff, on files in memory. Like libvips, it is loaded when a file first needs it. */
#pragma once

#include "io/reader.h"

#include <tiffio.h>

/* clang-format off */
#define SCU_LIBTIFF_FUNCTIONS(X) \
    X(TIFFClientOpenExt) \
    X(TIFFClose) \
    X(TIFFComputeStrip) \
    X(TIFFComputeTile) \
    X(TIFFGetField) \
    X(TIFFIsCODECConfigured) \
    X(TIFFNumberOfDirectories) \
    X(TIFFOpenOptionsAlloc) \
    X(TIFFOpenOptionsFree) \
    X(TIFFOpenOptionsSetErrorHandlerExtR) \
    X(TIFFOpenOptionsSetWarningHandlerExtR) \
    X(TIFFReadEncodedStrip) \
    X(TIFFReadEncodedTile) \
    X(TIFFReadScanline)
/* clang-format on */

typedef struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member */
#define SCU_LIBTIFF_MEMBER(name) __typeof__(name) *name;
    SCU_LIBTIFF_FUNCTIONS(SCU_LIBTIFF_MEMBER)
#undef SCU_LIBTIFF_MEMBER
} ScuLibtiff;

/* Filled in by the first scu_tiff_open() that succeeds. */
extern ScuLibtiff scu_libtiff;

/* One thread at a time may use it. */
typedef struct {
    TIFF *handle;
    ScuReader bytes; /* borrowed */
    uint64_t position;
    char *last_error; /* from libtiff, or NULL */
} ScuTiff;

/* At its first picture. */
ScuTiff *scu_tiff_open(GBytes *bytes, GError **error);
void scu_tiff_close(ScuTiff *tiff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTiff, scu_tiff_close)

/* Fails as a damaged file, with the reason that libtiff gave. */
bool scu_tiff_fail(const ScuTiff *tiff, GError **error);
