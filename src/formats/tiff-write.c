/* Deflated strips, and after them the directory that says where they are. By then it is known
 * whether the file has passed 4 GiB and must be a BigTIFF. */
#include "formats/deflated-rows.h"
#include "formats/flat.h"
#include "formats/profile.h"
#include "formats/strips.h"
#include "io/packing.h"

enum { HEADER_ROOM = 16 };

typedef struct {
    const ScuPicture *picture;
    int depth;
    ScuSamples samples;
    ScuOutput *output;
    GArray *offsets, *sizes; /* of uint64_t, for each strip */
} Writer;

/* TIFF's predictor: each sample less the one to its left. */
static void subtract_left(uint8_t *to, const uint8_t *rgba, int width, int depth)
{
    int pixel_size = (int)scu_rgba_size(depth);
    memcpy(to, rgba, pixel_size);
    if (depth == 8) {
        SCU_KERNELS(scu_row_kernels)
            ->filter(SCU_ROW_FILTER_SUB, to + pixel_size, rgba + pixel_size, NULL,
                     (width - 1) * pixel_size, pixel_size);
        return;
    }
    const uint16_t *samples = (const uint16_t *)rgba;
#pragma omp simd
    for (int i = SCU_CHANNELS; i < width * SCU_CHANNELS; i++)
        ((uint16_t *)to)[i] = samples[i] - samples[i - SCU_CHANNELS];
}

static void encode_strip(void *context, ScuStrip *strip)
{
    const Writer *writer = context;
    int width = writer->picture->rect.width, depth = writer->depth;
    size_t row_size = scu_row_size(width, depth, writer->samples);
    bool is_packed = depth == 8 && scu_sample_count(writer->samples) == SCU_CHANNELS;
    g_autofree uint8_t *differences = g_malloc(width * scu_rgba_size(depth));
    g_autofree uint8_t *packed = g_malloc(row_size * strip->row_count + SCU_ROW_MARGIN);
    for (int y = 0; y < strip->row_count; y++) {
        uint8_t *row = strip->pixels + y * strip->stride, *to = packed + y * row_size;
        if (depth > 1)
            subtract_left(is_packed ? to : differences, row, width, depth);
        if (!is_packed)
            SCU_KERNELS(scu_row_kernels)
                ->pack(to, depth > 1 ? differences : row, width, depth, writer->samples);
    }
    scu_deflate(strip->encoded, packed, row_size * strip->row_count);
}

static bool write_strip(void *context, const ScuStrip *strip, GError **error)
{
    Writer *writer = context;
    uint64_t offset = scu_output_size(writer->output), size = strip->encoded->len;
    g_array_append_val(writer->offsets, offset);
    g_array_append_val(writer->sizes, size);
    return scu_output_write(writer->output, strip->encoded->data, size, error);
}

typedef enum { SHORT = 3, LONG = 4, RATIONAL = 5, UNDEFINED = 7, LONG8 = 16 } Type;

/* Values too long for their entry go into `values`, which precedes the entries in the file. */
typedef struct {
    unsigned offset_size; /* 4, or 8 in a BigTIFF */
    uint64_t values_offset;
    GByteArray *values, *entries;
    int count;
} Directory;

static void pad(GByteArray *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        scu_put_u8(bytes, 0);
}

static void add_entry(Directory *directory, int tag, Type type, size_t count, const uint8_t *value,
                      size_t size)
{
    scu_put_u16(directory->entries, tag);
    scu_put_u16(directory->entries, type);
    scu_put_unsigned(directory->entries, count, directory->offset_size);
    if (size <= directory->offset_size) {
        pad(g_byte_array_append(directory->entries, value, size), directory->offset_size - size);
    } else {
        scu_put_unsigned(directory->entries, directory->values_offset + directory->values->len,
                         directory->offset_size);
        pad(g_byte_array_append(directory->values, value, size), size % 2);
    }
    directory->count++;
}

/* A rational is two of the numbers. */
static void add_numbers(Directory *directory, int tag, Type type, const void *numbers, size_t count)
{
    g_autoptr(GByteArray) value = g_byte_array_new();
    for (size_t i = 0; i < count; i++)
        scu_put_unsigned(value, ((const uint64_t *)numbers)[i],
                         type == SHORT   ? 2
                         : type == LONG8 ? 8
                                         : 4);
    add_entry(directory, tag, type, type == RATIONAL ? count / 2 : count, value->data, value->len);
}

static void add_number(Directory *directory, int tag, Type type, uint64_t number)
{
    add_numbers(directory, tag, type, &number, 1);
}

static void describe(Directory *directory, const Writer *writer)
{
    enum { WIDTH = 256, HEIGHT, BITS, COMPRESSION, PHOTOMETRIC = 262, STRIP_OFFSETS = 273 };
    enum { SAMPLES = 277, STRIP_HEIGHT, STRIP_SIZES, X_RESOLUTION = 282, Y_RESOLUTION, PLANES };
    enum { RESOLUTION_UNIT = 296, PREDICTOR = 317, EXTRA_SAMPLES = 338, ICC_PROFILE = 34675 };
    enum { DEFLATE = 8, INTERLEAVED = 1, INCH = 2, FROM_LEFT = 2, STRAIGHT_ALPHA = 2 };
    static const int photometric[] = {
        [SCU_MODEL_GRAY] = 1, [SCU_MODEL_RGB] = 2, [SCU_MODEL_CMYK] = 5};
    const ScuPicture *picture = writer->picture;
    int count = scu_sample_count(writer->samples);
    Type offset_type = directory->offset_size == 8 ? LONG8 : LONG;
    const uint64_t bits[] = {writer->depth, writer->depth, writer->depth, writer->depth};
    const uint64_t resolution[] = {lrint(picture->dpi * 1000), 1000};
    size_t profile_size;
    const void *profile = g_bytes_get_data(scu_profile_to_embed(picture->profile), &profile_size);

    add_number(directory, WIDTH, LONG, picture->rect.width);
    add_number(directory, HEIGHT, LONG, picture->rect.height);
    add_numbers(directory, BITS, SHORT, bits, count);
    add_number(directory, COMPRESSION, SHORT, DEFLATE);
    add_number(directory, PHOTOMETRIC, SHORT, photometric[scu_picture_model(picture)]);
    add_numbers(directory, STRIP_OFFSETS, offset_type, writer->offsets->data, writer->offsets->len);
    add_number(directory, SAMPLES, SHORT, count);
    add_number(directory, STRIP_HEIGHT, LONG,
               MIN(scu_strip_height(picture, MAX(writer->depth, 8)), picture->rect.height));
    add_numbers(directory, STRIP_SIZES, offset_type, writer->sizes->data, writer->sizes->len);
    add_numbers(directory, X_RESOLUTION, RATIONAL, resolution, 2);
    add_numbers(directory, Y_RESOLUTION, RATIONAL, resolution, 2);
    add_number(directory, PLANES, SHORT, INTERLEAVED);
    add_number(directory, RESOLUTION_UNIT, SHORT, INCH);
    if (writer->depth == 1)
        return;
    add_number(directory, PREDICTOR, SHORT, FROM_LEFT);
    if (writer->samples == SCU_SAMPLES_RGBA || writer->samples == SCU_SAMPLES_GRAY_ALPHA)
        add_number(directory, EXTRA_SAMPLES, SHORT, STRAIGHT_ALPHA);
    add_entry(directory, ICC_PROFILE, UNDEFINED, profile_size, profile, profile_size);
}

static bool write_directory(const Writer *writer, GError **error)
{
    uint64_t end = scu_output_size(writer->output);
    bool big = end > UINT32_MAX - 2 * SCU_MAX_PROFILE_SIZE;
    g_autoptr(GByteArray) tail = g_byte_array_new();
    g_autoptr(GByteArray) entries = g_byte_array_new();
    pad(tail, end % 2);
    Directory directory = {big ? 8 : 4, end, tail, entries};
    describe(&directory, writer);

    g_autoptr(GByteArray) header = g_byte_array_new();
    scu_put_text(header, "MM");
    scu_put_u16(header, big ? 43 : 42);
    if (big)
        scu_put_u32(header, directory.offset_size << 16);
    scu_put_unsigned(header, end + tail->len, directory.offset_size);

    scu_put_unsigned(tail, directory.count, big ? 8 : 2);
    g_byte_array_append(tail, entries->data, entries->len);
    pad(tail, directory.offset_size); /* no directory follows */
    return scu_output_write(writer->output, tail->data, tail->len, error) &&
           scu_output_write_at(writer->output, 0, header->data, header->len, error);
}

bool scu_tiff_write(const ScuExport *export, ScuOutput *output, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(export->document, SCU_PLAN_PICTURE);
    ScuPicture picture = scu_export_picture(export, plan);
    g_autoptr(GArray) offsets = g_array_new(false, false, sizeof(uint64_t));
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(uint64_t));
    Writer writer = {
        &picture, export->options.depth, scu_picture_samples(&picture), output, offsets, sizes};
    ScuStripCoder coder = {MAX(writer.depth, 8), encode_strip, write_strip, &writer};
    return scu_output_write(output, (const uint8_t[HEADER_ROOM]){0}, HEADER_ROOM, error) &&
           scu_strips_write(&picture, &coder, export->progress, error) &&
           write_directory(&writer, error);
}
