/* Writes a picture as a PSD file's channels, on all cores.
 *
 * They are PackBits or raw. Photoshop deflates 16-bit layers, but Krita 5.1 garbles those. */
#pragma once

#include "formats/layered/psd-raw-layers.h"

typedef struct {
    ScuOutput *output;
    int depth;
    bool large;
    PsdRawLayers *raw_layers; /* owned */
    /* A file has one channel after another, but a tile gives all four at once. The later ones wait
     * here, packed; the memory serves picture after picture. */
    GString *waiting[SCU_CHANNELS];
} PsdChannelWriter;

void scu_psd_channel_writer_clear(PsdChannelWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsdChannelWriter, scu_psd_channel_writer_clear)

typedef struct {
    int count;
    int which[SCU_CHANNELS];      /* SCU_R to SCU_A, in the file's order */
    uint64_t sizes[SCU_CHANNELS]; /* set as they are written */
} PsdChannels;

/* Each channel by itself. The picture may be empty. */
bool scu_psd_write_channels(PsdChannelWriter *writer, const ScuPicture *picture,
                            PsdChannels *channels, ScuProgress *progress, GError **error);
/* The same for a layer's paint, whose channels are red, green and
 * blue, perhaps after alpha. They may be left to be written with the merged picture. */
bool scu_psd_write_paint(PsdChannelWriter *writer, const ScuPicture *picture, PsdChannels *channels,
                         ScuProgress *progress, GError **error);
/* As one stream, and with white showing through the colours, as Photoshop has it. */
bool scu_psd_write_merged(PsdChannelWriter *writer, const ScuPicture *picture, bool with_alpha,
                          ScuProgress *progress, GError **error);
