/* The zlib streams that PNG and PDF keep their pixels in. Thread-safe. */
#pragma once

#include "formats/picture.h"
#include "formats/row-kernels.h"
#include "io/deflate.h"

/* Alpha is left out where it is not needed. Inks and single bits lie on paper, and have none. */
static inline ScuSamples scu_picture_samples(const ScuPicture *picture)
{
    if (scu_picture_model(picture) == SCU_MODEL_CMYK)
        return SCU_SAMPLES_CMYK;
    if (scu_picture_model(picture) == SCU_MODEL_RGB)
        return scu_picture_is_opaque(picture) ? SCU_SAMPLES_RGB : SCU_SAMPLES_RGBA;
    return picture->colors->is_one_bit || scu_picture_is_opaque(picture) ? SCU_SAMPLES_GRAY
                                                                         : SCU_SAMPLES_GRAY_ALPHA;
}

typedef bool (*ScuStreamSink)(void *context, const uint8_t *bytes, size_t size, GError **error);

/* A picture as one stream of rows with PNG's filters, compressed on all cores and given to the sink
 * piece by piece. */
bool scu_deflate_picture(const ScuPicture *picture, int depth, ScuSamples which, ScuStreamSink sink,
                         void *context, ScuProgress *progress, GError **error);
