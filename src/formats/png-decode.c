/* Inflates, unfilters and widens a row at a time, so no picture is ever whole in memory. An
 * interlaced one is seven small pictures in turn; each gets an inflater of its own, wound forward
 * to its start, and all seven then advance together. */
#include "formats/png-file.h"
#include "formats/row-kernels.h"

#include <isa-l/igzip_lib.h>

typedef struct {
    struct inflate_state state;
    const ScuReader *next_piece, *end;
} Inflater;

typedef struct {
    int x, y, x_step, y_step;
} Lattice;

static const Lattice whole[] = {{0, 0, 1, 1}};
static const Lattice adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

typedef struct {
    Lattice lattice;
    int width, row_size;
    Inflater inflater;
    uint8_t *memory, *row, *above;
} Pass;

typedef struct {
    const ScuPngFile *file;
    int width, samples, depth; /* `depth` is of the RGBA, 8 or 16 */
    Pass *passes;
    int pass_count;
    uint8_t *filtered, *pass_pixels;
    uint8_t colors[256][SCU_CHANNELS]; /* for indexes, and for grays of up to 8 bits */
    bool has_key;
    uint16_t key[3]; /* the samples of the one transparent colour */
} Decoder;

static bool inflate_exactly(Inflater *inflater, uint8_t *to, size_t size, GError **error)
{
    struct inflate_state *state = &inflater->state;
    state->next_out = to;
    state->avail_out = size;
    while (true) {
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            return scu_png_fail(error, "its pixels cannot be unpacked");
        if (state->avail_out == 0)
            return true;
        if (state->block_state == ISAL_BLOCK_FINISH || inflater->next_piece == inflater->end)
            return scu_png_fail(error, "it is cut short");
        state->next_in = (uint8_t *)inflater->next_piece->at;
        state->avail_in = inflater->next_piece++->left;
    }
}

static void read_colors(Decoder *decoder)
{
    const ScuPngFile *file = decoder->file;
    ScuReader palette = file->palette, transparency = file->transparency;
    bool indexed = file->color_type == SCU_PNG_INDEXED;
    if (file->color_type == SCU_PNG_GRAY || file->color_type == SCU_PNG_RGB) {
        for (int channel = 0; channel < 3; channel++) {
            decoder->key[channel] =
                channel < decoder->samples ? scu_read_u16(&transparency) : decoder->key[0];
        }
        decoder->has_key = !transparency.failed;
    }
    int last = (1 << MIN(file->depth, 8)) - 1;
    for (int value = 0; value <= last; value++) {
        uint8_t *color = decoder->colors[value];
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            color[channel] = indexed ? scu_read_u8(&palette) : value * UINT8_MAX / last;
        if (indexed)
            color[SCU_A] = transparency.left > 0 ? scu_read_u8(&transparency) : UINT8_MAX;
        else
            color[SCU_A] = decoder->has_key && value == decoder->key[0] ? 0 : UINT8_MAX;
    }
}

static void widen_by_table(const Decoder *decoder, uint8_t *rgba, const uint8_t *row, int width)
{
    int depth = decoder->file->depth;
    for (int x = 0, bit = 0; x < width; x++, bit += depth) {
        unsigned value = (uint8_t)(row[bit >> 3] << (bit & 7)) >> (8 - depth);
        memcpy(rgba + x * SCU_CHANNELS, decoder->colors[value], SCU_CHANNELS);
    }
}

/* The rarer kinds: 16-bit gray, gray with alpha, and RGB with a transparent colour. */
static void widen_by_sample(const Decoder *decoder, uint8_t *rgba, const uint8_t *row, int width)
{
    bool wide = decoder->depth == 16;
    int samples = decoder->samples;
    for (int x = 0; x < width; x++) {
        uint16_t in[3] = {0};
        for (int i = 0; i < samples; i++, row += 1 + wide)
            in[i] = wide ? row[0] << 8 | row[1] : row[0];
        uint16_t pixel[] = {in[0], in[samples == 3 ? 1 : 0], in[samples == 3 ? 2 : 0],
                            samples == 2 ? in[1] : UINT16_MAX};
        if (decoder->has_key && memcmp(pixel, decoder->key, sizeof decoder->key) == 0)
            pixel[SCU_A] = 0;
        if (wide) {
            memcpy(rgba + x * sizeof pixel, pixel, sizeof pixel);
            continue;
        }
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            rgba[x * SCU_CHANNELS + channel] = (uint8_t)pixel[channel];
    }
}

static bool read_row(Decoder *decoder, Pass *pass, uint8_t *rgba, GError **error)
{
    const ScuRowKernels *kernels = SCU_KERNELS(scu_row_kernels);
    if (!inflate_exactly(&pass->inflater, decoder->filtered, 1 + pass->row_size, error))
        return false;
    if (decoder->filtered[0] >= SCU_ROW_FILTER_COUNT)
        return scu_png_fail(error, "a row has an unknown filter");
    uint8_t *row = pass->above;
    pass->above = pass->row;
    pass->row = row;
    kernels->unfilter(decoder->filtered[0], row, decoder->filtered + 1, pass->above, pass->row_size,
                      MAX(decoder->samples * decoder->file->depth / 8, 1));

    if (decoder->samples >= 3 && !decoder->has_key)
        kernels->unpack(rgba, row, pass->width, decoder->depth, decoder->samples);
    else if (decoder->samples == 1 && decoder->depth == 8)
        widen_by_table(decoder, rgba, row, pass->width);
    else
        widen_by_sample(decoder, rgba, row, pass->width);
    return true;
}

static bool read_interlaced_row(Decoder *decoder, int y, uint8_t *rgba, GError **error)
{
    size_t pixel_size = scu_rgba_size(decoder->depth);
    for (Pass *pass = decoder->passes; pass < decoder->passes + decoder->pass_count; pass++) {
        Lattice lattice = pass->lattice;
        if (y % lattice.y_step != lattice.y)
            continue;
        if (!read_row(decoder, pass, decoder->pass_pixels, error))
            return false;
        for (int x = 0; x < pass->width; x++) {
            memcpy(rgba + (lattice.x + x * lattice.x_step) * pixel_size,
                   decoder->pass_pixels + x * pixel_size, pixel_size);
        }
    }
    return true;
}

static bool read_rows(void *context, int first_row, int row_count, void *pixels, size_t stride,
                      GError **error)
{
    Decoder *decoder = context;
    for (int y = 0; y < row_count; y++) {
        uint8_t *rgba = (uint8_t *)pixels + y * stride;
        if (decoder->file->interlaced ? !read_interlaced_row(decoder, first_row + y, rgba, error)
                                      : !read_row(decoder, decoder->passes, rgba, error))
            return false;
    }
    return true;
}

static bool start_passes(Decoder *decoder, const ScuPngFrame *frame, GError **error)
{
    const ScuPngFile *file = decoder->file;
    const Lattice *lattices = file->interlaced ? adam7 : whole;
    int count = file->interlaced ? G_N_ELEMENTS(adam7) : G_N_ELEMENTS(whole);
    Pass *pass = decoder->passes = g_new(Pass, count);
    isal_inflate_init(&pass->inflater.state);
    pass->inflater.state.crc_flag = ISAL_ZLIB;
    pass->inflater.next_piece = &g_array_index(file->pieces, ScuReader, frame->first_piece);
    pass->inflater.end = pass->inflater.next_piece + frame->piece_count;

    for (int i = 0, rows_before = 0; i < count; i++) {
        Lattice lattice = lattices[i];
        if (lattice.x >= frame->rect.width || lattice.y >= frame->rect.height)
            continue;
        pass = &decoder->passes[decoder->pass_count];
        if (rows_before > 0)
            pass->inflater = pass[-1].inflater;
        for (int y = 0; y < rows_before; y++) {
            if (!inflate_exactly(&pass->inflater, decoder->filtered, 1 + pass[-1].row_size, error))
                return false;
        }
        rows_before = (frame->rect.height - lattice.y + lattice.y_step - 1) / lattice.y_step;
        pass->lattice = lattice;
        pass->width = (frame->rect.width - lattice.x + lattice.x_step - 1) / lattice.x_step;
        pass->row_size = (pass->width * decoder->samples * file->depth + 7) / 8;
        size_t spacing = pass->row_size + SCU_ROW_MARGIN;
        pass->row = pass->memory = g_malloc0(2 * spacing);
        pass->above = pass->row + spacing;
        decoder->pass_count++;
    }
    return true;
}

bool scu_png_frame_decode(const ScuPngFile *file, const ScuPngFrame *frame, int x, int y,
                          ScuTileMap **made, ScuProgress *progress, GError **error)
{
    static const int samples[] = {[SCU_PNG_GRAY] = 1,
                                  [SCU_PNG_RGB] = 3,
                                  [SCU_PNG_INDEXED] = 1,
                                  [SCU_PNG_GRAY_ALPHA] = 2,
                                  [SCU_PNG_RGBA] = 4};
    if (frame->piece_count == 0)
        return scu_png_fail(error, "it is cut short");
    ScuRect rect = {x + frame->rect.x, y + frame->rect.y, frame->rect.width, frame->rect.height};
    Decoder decoder = {file, rect.width, samples[file->color_type], MAX(file->depth, 8)};
    size_t widest = rect.width * scu_rgba_size(decoder.depth);
    decoder.filtered = g_malloc0(1 + widest + SCU_ROW_MARGIN);
    decoder.pass_pixels = g_malloc(widest);
    read_colors(&decoder);

    bool decoded =
        start_passes(&decoder, frame, error) &&
        scu_tiles_from_source(read_rows, &decoder, rect, decoder.depth, made, progress, error);
    for (int i = 0; i < decoder.pass_count; i++)
        g_free(decoder.passes[i].memory);
    g_free(decoder.passes);
    g_free(decoder.filtered);
    g_free(decoder.pass_pixels);
    return decoded;
}
