/* Pictures as other programs see them, and made-up ones to give to them. */
#pragma once

#include "formats/format.h"
#include "support/test.h"

#include <vips/vips.h>

/* Under a name of our own, as only newer releases of libvips define a cleanup. */
typedef VipsImage OracleImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OracleImage, g_object_unref)

/* Straight RGBA, always with 16 bits. */
typedef struct {
    int width, height;
    uint16_t (*pixels)[SCU_CHANNELS];
} Bitmap;

void bitmap_free(Bitmap *bitmap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bitmap, bitmap_free)

/* For a test in which libvips may warn before the oracle is first used. */
void start_vips(void);
/* The file as libvips opens it, with options such as "[n=-1]" or "". */
VipsImage *oracle_open(const char *path, const char *options);
void oracle_save(VipsImage *image, const char *path, const char *options);
/* Its samples as they are, whatever its profile. */
Bitmap *bitmap_of_vips(VipsImage *image);
/* Through ffmpeg for a video, Poppler for a PDF, and libvips for the rest. */
Bitmap *bitmap_of_file(const char *path);
/* Each frame of a video or animation as ffmpeg decodes it, one below the other. */
Bitmap *bitmap_of_film(const char *path);
Bitmap *bitmap_of_document(const ScuDocument *document);
/* Through the table of formats. */
ScuDocument *document_of_file(const char *path);
void export_document(const ScuDocument *document, const char *path, ScuExportOptions options);

/* The largest difference in any channel, in 8-bit steps. Colour counts only where the expected
 * alpha is at least 2/255. */
double bitmap_difference(const Bitmap *actual, const Bitmap *expected);
double bitmap_mean_difference(const Bitmap *actual, const Bitmap *expected);
ScuColor bitmap_color(const Bitmap *bitmap, int x, int y);

/* Has libvips write 8-bit noise, with every alpha or with none, in the path's format. */
void write_noise(const char *path, const char *options, int width, int height, bool alpha);
/* A settled document of one soft, grainy layer and no background. */
ScuDocument *soft_document(int width, int height, bool opaque);

/* The extension of each format that has all of these abilities, ended by NULL. */
GStrv extensions_with(unsigned abilities);
/* A path in the test's folder. */
char *path_with_extension(const char *stem, const char *extension);
/* How many files, hidden ones too, are in the test's folder. */
int count_files(void);

/* What a program prints, which must succeed and not complain. Arguments end with NULL. */
char *run_arguments(const char *const *arguments);
#define run_program(...) run_arguments((const char *const[]){__VA_ARGS__})
/* The paths in a folder of samples, sorted; NULL if the test is to be skipped. */
GPtrArray *samples_in(const char *folder);
/* Runs a check in a locale that writes one half as 0,5. */
void with_decimal_comma(void (*test)(void));
