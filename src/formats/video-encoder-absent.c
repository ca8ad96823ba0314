#include "base/error.h"
#include "formats/video-encoder.h"

ScuVideoEncoder *scu_video_encoder_new(ScuOutput *output G_GNUC_UNUSED,
                                       const ScuVideoEncoding *encoding G_GNUC_UNUSED,
                                       GError **error)
{
    scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                  "Video needs ffmpeg, and this Scumble was built without it. Export an animation "
                  "as APNG or as numbered frames");
    return NULL;
}

/* There is never an encoder to call these with. */

void scu_video_encoder_free(ScuVideoEncoder *encoder G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

bool scu_video_encoder_add(ScuVideoEncoder *encoder G_GNUC_UNUSED,
                           const uint8_t *frame G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

bool scu_video_encoder_finish(ScuVideoEncoder *encoder G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
