/* Other programs' files: which there are, palettes, and colour profiles. Pictures are read and
 * written by the commands `open`, `layer.import` and `export`. Every function is thread-safe. */
#pragma once

#include <scumble/core.h>

G_BEGIN_DECLS

typedef enum {
    SCU_FORMAT_READS = 1 << 0,
    SCU_FORMAT_WRITES = 1 << 1,
    SCU_FORMAT_LAYERS = 1 << 2,
    SCU_FORMAT_ANIMATION = 1 << 3,
    SCU_FORMAT_ALPHA = 1 << 4,
    /* These name the options of `export` that it heeds. */
    SCU_FORMAT_DEPTH = 1 << 5,
    SCU_FORMAT_QUALITY = 1 << 6,
    SCU_FORMAT_PAGES = 1 << 7,
    /* It can be written with a grey profile, with a CMYK one, and with a depth of 1. */
    SCU_FORMAT_GRAY = 1 << 8,
    SCU_FORMAT_CMYK = 1 << 9,
    SCU_FORMAT_ONE_BIT = 1 << 10,
    SCU_FORMAT_ONLY_LINES = 1 << 11, /* it holds line layers, as outlines, and no pixels */
} ScuFormatAbility;

typedef struct {
    const char *name;          /* "Photoshop" */
    const char *extensions[4]; /* lower case, without the dot, the usual one first; ended by NULL */
    const char *media_type;
    unsigned abilities; /* of ScuFormatAbility */
} ScuFormatInfo;

/* Static, and NULL past the last. The native format is not among them. */
SCU_API const ScuFormatInfo *scu_format_info(int index);

typedef struct {
    ScuColor color; /* sRGB */
    char *name;     /* perhaps empty */
} ScuSwatch;

typedef struct {
    char *name;
    GArray *swatches; /* of ScuSwatch, whose names it owns */
} ScuPalette;

SCU_API ScuPalette *scu_palette_new(const char *name);
SCU_API void scu_palette_free(ScuPalette *palette);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPalette, scu_palette_free)
/* Copies the name, which may be NULL. */
SCU_API void scu_palette_add(ScuPalette *palette, ScuColor color, const char *name);

/* A .gpl, .aco, .ase or .swatches file, by its content. */
SCU_API ScuPalette *scu_palette_read(const char *path, GError **error);
/* As .gpl, atomically. */
SCU_API bool scu_palette_write(const ScuPalette *palette, const char *path, GError **error);

/* A profile is a canvas's: RGB, or NULL for sRGB. */

typedef enum { SCU_PROFILE_SRGB, SCU_PROFILE_DISPLAY_P3 } ScuProfileName;

/* Borrowed, for good. */
SCU_API GBytes *scu_profile_named(ScuProfileName name);
/* From an ICC file. The caller unrefs it. */
SCU_API bool scu_profile_read(const char *path, GBytes **profile, GError **error);
/* Its name for people. The caller frees it. */
SCU_API char *scu_profile_describe(GBytes *profile);
/* The same colour, or the nearest, in another profile. */
SCU_API ScuColor scu_color_convert(ScuColor color, GBytes *from, GBytes *to);
/* The same in place for straight 8-bit RGBA, as for a screen. */
SCU_API void scu_rgba_convert(uint8_t *rgba, size_t count, GBytes *from, GBytes *to);

G_END_DECLS
