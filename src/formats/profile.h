/* ICC profiles and conversions between them. A painting's profile is RGB, and NULL stands for
 * sRGB. Thread-safe. */
#pragma once

#include "document/layer.h"

#include <scumble/formats.h>

enum { SCU_MAX_PROFILE_SIZE = 16000000 }; /* as much as a JPEG holds */

/* Indexed by ScuProfileName, and ended by NULL. */
extern const char *const scu_profile_names[];

/* What to embed in a file, borrowed: the profile itself, or for NULL one that says sRGB. */
GBytes *scu_profile_to_embed(GBytes *profile);
/* The painting's profile for a file that embeds this one (or NULL), as a new reference. It is NULL
 * if that one is sRGB by another name, is not RGB, or cannot be used. */
GBytes *scu_profile_adopt(GBytes *embedded);
bool scu_profile_is_gray(GBytes *profile);
/* Byte for byte. */
bool scu_profile_identical(GBytes *a, GBytes *b);
/* Whether colours come out the same in both, to within what 8 bits can show. */
bool scu_profile_equal(GBytes *a, GBytes *b);

/* Samples are 16-bit and interleaved, with straight alpha last. In CMYK, 0 is no ink. In Lab, L
 * runs from 0 to 65535, and a and b are 0 at 32896. */
typedef enum { SCU_MODEL_GRAY, SCU_MODEL_RGB, SCU_MODEL_CMYK, SCU_MODEL_LAB } ScuColorModel;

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

/* The same colours in a painting's profile. `from` is RGB, or gray for tiles that are. After a
 * failure the map is as it was. */
bool scu_tiles_convert(ScuTileMap **tiles, GBytes *from, GBytes *to, ScuProgress *progress,
                       GError **error);
/* The same for the paint of a layer or group that is the caller's to write. Masks are not colours,
 * and stay as they are. */
bool scu_layer_convert(ScuLayer *layer, GBytes *from, GBytes *to, ScuProgress *progress,
                       GError **error);
