/* ICC profiles and conversions between them. A painting's profile is RGB, and NULL stands for
 * sRGB. Thread-safe. */
#pragma once

#include "document/document.h"

#include <scumble/formats.h>

enum { SCU_MAX_PROFILE_SIZE = 16000000 }; /* as much as a JPEG holds */

/* Indexed by ScuProfileName, and ended by NULL. */
extern const char *const scu_profile_names[];

/* What to embed in a file, borrowed: the profile itself, or for NULL one that says sRGB. */
GBytes *scu_profile_to_embed(GBytes *profile);
/* The painting's profile for a file that embeds this one (or NULL), as a new reference. It is NULL
 * if that one is sRGB by another name, is not RGB, or cannot be used. */
GBytes *scu_profile_adopt(GBytes *embedded);
/* The built-in one, in which a grey has the value that it has in sRGB. Borrowed. */
GBytes *scu_gray_profile(void);
bool scu_profile_is_gray(GBytes *profile);
/* Byte for byte. */
bool scu_profile_identical(GBytes *a, GBytes *b);
/* Whether colours come out the same in both, to within what 8 bits can show. */
bool scu_profile_equal(GBytes *a, GBytes *b);

/* Samples are 16-bit and interleaved, with straight alpha last. In CMYK, 0 is no ink. In Lab, L
 * runs from 0 to 65535, and a and b are 0 at 32896. */
typedef enum { SCU_MODEL_GRAY, SCU_MODEL_RGB, SCU_MODEL_CMYK, SCU_MODEL_LAB } ScuColorModel;

/* Whether colours can be converted to it, and in which of the first three models. */
bool scu_profile_check_output(GBytes *profile, ScuColorModel *model, GError **error);

typedef enum {
    SCU_INTENT_RELATIVE,
    SCU_INTENT_PERCEPTUAL,
    SCU_INTENT_SATURATION,
    SCU_INTENT_ABSOLUTE,
} ScuIntent;

/* All zero is relative colorimetric with black point compensation. */
typedef struct {
    ScuIntent intent;
    bool clips_black; /* no compensation */
} ScuRendering;

/* From 0 to 1; NaN is 0. */
static inline uint16_t scu_sample16(double value)
{
    return (uint16_t)rint(fmin(fmax(value, 0), 1) * UINT16_MAX);
}

typedef struct ScuConverter ScuConverter;

/* To RGBA in a painting's profile. If `from` is NULL, damaged or of another model, gray and RGB are
 * taken as sRGB, and inks as ideal. Lab needs no profile. */
ScuConverter *scu_converter_new(ScuColorModel model, GBytes *from, GBytes *to);
void scu_converter_free(ScuConverter *converter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuConverter, scu_converter_free)

/* RGB may be converted in place. */
void scu_converter_run(const ScuConverter *converter, const uint16_t *samples, uint16_t *rgba,
                       size_t count);

/* For screens, and files that cannot name a profile: converts straight 8-bit RGBA in place. The
 * converter is NULL, which runs too, if there is nothing to do or no way to. */
ScuConverter *scu_converter_new8(GBytes *from, GBytes *to);
void scu_converter_run8(const ScuConverter *converter, uint8_t *rgba, size_t count);

/* For tiles between RGB profiles. It is NULL if there is nothing to do. */
typedef struct ScuTileConverter ScuTileConverter;

ScuTileConverter *scu_tile_converter_new(GBytes *from, GBytes *to, ScuRendering rendering);
void scu_tile_converter_free(ScuTileConverter *converter);
void scu_tile_converter_run(const ScuTileConverter *converter, ScuFloatPixels *to,
                            const ScuFloatPixels *from);

/* The same colours in a painting's profile. `from` is RGB, or gray for tiles that are. After a
 * failure the map is as it was. */
bool scu_tiles_convert(ScuTileMap **tiles, GBytes *from, GBytes *to, ScuProgress *progress,
                       GError **error);
/* The same for the paint of a layer or group that is the caller's to write. Masks are not colours,
 * and stay as they are. */
bool scu_layer_convert(ScuLayer *layer, GBytes *from, GBytes *to, ScuProgress *progress,
                       GError **error);
/* The same for a whole draft, which takes that profile. */
bool scu_document_convert(ScuDocument *draft, GBytes *to, ScuProgress *progress, GError **error);
