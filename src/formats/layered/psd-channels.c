#include "formats/layered/psd-channels.h"

#include "base/progress.h"
#include "formats/layered/plane-kernels.h"
#include "formats/layered/psd.h"
#include "formats/strips.h"

#include <string.h>

/* A picture whose later channels would take more than this is read once for each that fits. */
enum { MAX_WAITING_BYTES = 1 << 28 };

/* One reading of the picture, for some of its channels. */
typedef struct {
    PsdChannelWriter *writer;
    const ScuPicture *picture;
    PsdChannels *channels;
    bool merged;
    size_t table_size;
    uint8_t *tables; /* for each channel, the length of each packed row */
    int first, count;
} Pass;

/* A strip's encoded bytes begin with where each channel's rows start, and where the last ones end.
 */
typedef guint Starts[SCU_CHANNELS + 1];

void scu_psd_channel_writer_clear(PsdChannelWriter *writer)
{
    g_clear_pointer(&writer->raw_layers, scu_psd_raw_layers_free);
    for (int i = 0; i < SCU_CHANNELS; i++) {
        if (writer->waiting[i])
            g_string_free(g_steal_pointer(&writer->waiting[i]), TRUE);
    }
}

static size_t length_size(const PsdChannelWriter *writer)
{
    return writer->large ? 4 : 2;
}

static size_t row_size(const Pass *pass)
{
    return (size_t)pass->picture->rect.width * pass->writer->depth / 8;
}

static void matte(uint8_t *samples, const uint8_t *rgba, int width, int depth)
{
    for (int x = 0; depth == 8 && x < width; x++) {
        unsigned darkness = (UINT8_MAX - samples[x]) * rgba[4 * x + SCU_A];
        samples[x] = (uint8_t)(UINT8_MAX - (darkness + UINT8_MAX / 2) / UINT8_MAX);
    }
    for (int x = 0; depth == 16 && x < width; x++) {
        uint16_t *sample = (uint16_t *)samples + x;
        uint32_t darkness = (uint32_t)(UINT16_MAX - GUINT16_FROM_BE(*sample)) *
                            ((const uint16_t *)rgba)[4 * x + SCU_A];
        *sample = GUINT16_TO_BE((uint16_t)(UINT16_MAX - (darkness + UINT16_MAX / 2) / UINT16_MAX));
    }
}

static void extract_row(const Pass *pass, const ScuStrip *strip, int y, int channel,
                        uint8_t *samples)
{
    int width = pass->picture->rect.width, depth = pass->writer->depth;
    int which = pass->channels->which[channel];
    const uint8_t *rgba = strip->pixels + y * strip->stride;
    SCU_KERNELS(scu_plane_kernels)->extract(samples, rgba, width, depth, which);
    if (pass->merged && pass->channels->count == SCU_CHANNELS && which != SCU_A)
        matte(samples, rgba, width, depth);
}

static int first_row_of(const Pass *pass, const ScuStrip *strip)
{
    return strip->index * scu_strip_height(pass->picture, pass->writer->depth);
}

static bool read_with_raw_layers(void *context, ScuStrip *strip, GError **error)
{
    const Pass *pass = context;
    return scu_psd_raw_layers_read(pass->writer->raw_layers, first_row_of(pass, strip),
                                   strip->row_count, strip->pixels, strip->stride, strip->extra,
                                   error);
}

static void pack_channel(const Pass *pass, const ScuStrip *strip, int channel, uint8_t *samples)
{
    size_t size = row_size(pass), length_bytes = length_size(pass->writer);
    uint8_t *table =
        pass->tables + channel * pass->table_size + first_row_of(pass, strip) * length_bytes;
    size_t end = strip->encoded->len;
    g_byte_array_set_size(strip->encoded,
                          end + scu_packed_row_limit(size) * strip->row_count + SCU_PLANE_SLACK);
    for (int y = 0; y < strip->row_count; y++) {
        extract_row(pass, strip, y, channel, samples);
        size_t length =
            SCU_KERNELS(scu_plane_kernels)->pack(strip->encoded->data + end, samples, size);
        uint32_t stored = GUINT32_TO_BE((uint32_t)length);
        memcpy(table + y * length_bytes, (const uint8_t *)&stored + sizeof stored - length_bytes,
               length_bytes);
        end += length;
    }
    g_byte_array_set_size(strip->encoded, end);
}

static void encode_strip(void *context, ScuStrip *strip)
{
    const Pass *pass = context;
    g_autofree uint8_t *samples = g_malloc0(row_size(pass) + SCU_PLANE_SLACK);
    Starts starts = {sizeof starts};
    g_byte_array_set_size(strip->encoded, sizeof starts);
    for (int i = 0; i < pass->count; i++) {
        pack_channel(pass, strip, pass->first + i, samples);
        starts[i + 1] = strip->encoded->len;
    }
    memcpy(strip->encoded->data, starts, sizeof starts);
}

static bool write_strip(void *context, const ScuStrip *strip, GError **error)
{
    const Pass *pass = context;
    Starts starts;
    memcpy(starts, strip->encoded->data, sizeof starts);
    for (int i = 0; i < pass->count; i++) {
        const char *section = (const char *)strip->encoded->data + starts[i];
        guint size = starts[i + 1] - starts[i];
        if (i > 0)
            g_string_append_len(pass->writer->waiting[i], section, size);
        else if (!scu_output_write(pass->writer->output, section, size, error))
            return false;
    }
    return !strip->extra ||
           scu_psd_raw_layers_write(pass->writer->raw_layers, first_row_of(pass, strip),
                                    strip->row_count, strip->extra, error);
}

static bool write_header(const Pass *pass, int channel, int table_count, GError **error)
{
    const uint8_t compression[] = {0, PSD_PACKBITS};
    ScuOutput *output = pass->writer->output;
    return scu_output_write(output, compression, sizeof compression, error) &&
           scu_output_write(output, pass->tables + channel * pass->table_size,
                            table_count * pass->table_size, error);
}

static bool rewrite_tables(const Pass *pass, uint64_t header, int channel, int table_count,
                           GError **error)
{
    return scu_output_write_at(pass->writer->output, header + 2,
                               pass->tables + channel * pass->table_size,
                               table_count * pass->table_size, error);
}

/* The first channel goes out as the picture is read, which makes the others ready. */
static bool write_channel(Pass *pass, int index, ScuProgress *progress, GError **error)
{
    PsdChannelWriter *writer = pass->writer;
    int channel = pass->first + index;
    uint64_t start = scu_output_size(writer->output);
    if (!pass->merged && !write_header(pass, channel, 1, error))
        return false;
    if (index == 0) {
        ScuStripCoder coder = {writer->depth, encode_strip, write_strip, pass};
        if (pass->merged && channel == 0)
            coder.extra_row_size = scu_psd_raw_layers_row_size(writer->raw_layers);
        coder.read = coder.extra_row_size > 0 ? read_with_raw_layers : NULL;
        if (!scu_strips_write(pass->picture, &coder, progress, error) ||
            (!pass->merged && !rewrite_tables(pass, start, channel, 1, error)))
            return false;
    } else if (!scu_output_write(writer->output, writer->waiting[index]->str,
                                 writer->waiting[index]->len, error)) {
        return false;
    }
    pass->channels->sizes[channel] = scu_output_size(writer->output) - start;
    return true;
}

static bool run_pass(Pass *pass, ScuProgress *progress, GError **error)
{
    GString **waiting = pass->writer->waiting;
    for (int i = 0; i < pass->count; i++)
        waiting[i] = waiting[i] ? g_string_truncate(waiting[i], 0) : g_string_new(NULL);
    for (int i = 0; i < pass->count; i++) {
        if (!write_channel(pass, i, progress, error))
            return false;
    }
    return true;
}

static bool write_picture(Pass pass, ScuProgress *progress, GError **error)
{
    int total = pass.channels->count, height = pass.picture->rect.height;
    pass.table_size = height * length_size(pass.writer);
    g_autofree uint8_t *tables = g_malloc0_n(total, pass.table_size);
    pass.tables = tables;
    uint64_t start = scu_output_size(pass.writer->output);
    if (pass.merged && !write_header(&pass, 0, total, error))
        return false;
    int at_once = 1 + (int)(MAX_WAITING_BYTES / (row_size(&pass) * height));
    for (; pass.first < total; pass.first += pass.count) {
        pass.count = MIN(at_once, total - pass.first);
        g_autoptr(ScuProgress) stage = scu_progress_stage(
            progress, (double)pass.first / total, (double)(pass.first + pass.count) / total);
        if (!run_pass(&pass, stage, error))
            return false;
    }
    return !pass.merged || rewrite_tables(&pass, start, 0, total, error);
}

bool scu_psd_write_channels(PsdChannelWriter *writer, const ScuPicture *picture,
                            PsdChannels *channels, ScuProgress *progress, GError **error)
{
    if (!scu_rect_is_empty(picture->rect))
        return write_picture((Pass){writer, picture, channels}, progress, error);
    static const uint16_t raw[SCU_CHANNELS] = {PSD_RAW};
    for (int i = 0; i < channels->count; i++)
        channels->sizes[i] = sizeof *raw;
    return scu_output_write(writer->output, raw, channels->count * sizeof *raw, error);
}

/* The alpha of an opaque picture needs none of its tiles. */
static bool write_full_alpha(PsdChannelWriter *writer, ScuRect rect, uint64_t *size, GError **error)
{
    g_autoptr(ScuPlan) white = scu_plan_new((ScuColor){1, 1, 1, 1});
    PsdChannels alpha = {1, {SCU_A}};
    bool written = scu_psd_write_channels(writer, &(ScuPicture){rect, white}, &alpha, NULL, error);
    *size = alpha.sizes[0];
    return written;
}

bool scu_psd_write_paint(PsdChannelWriter *writer, const ScuPicture *picture, PsdChannels *channels,
                         ScuProgress *progress, GError **error)
{
    bool has_alpha = channels->count == SCU_CHANNELS;
    bool is_opaque = !has_alpha || (picture->plan && scu_picture_is_opaque(picture));
    if (!scu_psd_raw_layers_suit(writer->raw_layers, picture, !is_opaque))
        return scu_psd_write_channels(writer, picture, channels, progress, error);
    for (int i = 0; i < channels->count; i++)
        channels->sizes[i] =
            sizeof(uint16_t) + (uint64_t)scu_rect_area(picture->rect) * writer->depth / 8;
    return (!has_alpha || !is_opaque ||
            write_full_alpha(writer, picture->rect, &channels->sizes[0], error)) &&
           scu_psd_raw_layers_add(writer->raw_layers, picture, !is_opaque, error);
}

bool scu_psd_write_merged(PsdChannelWriter *writer, const ScuPicture *picture, bool with_alpha,
                          ScuProgress *progress, GError **error)
{
    PsdChannels channels = {with_alpha ? SCU_CHANNELS : SCU_A, {SCU_R, SCU_G, SCU_B, SCU_A}};
    return write_picture((Pass){writer, picture, &channels, .merged = true}, progress, error);
}
