#include "brush/library/abr.h"
#include "brush/library/pictures.h"
#include "formats/format.h"
#include "io/packbits.h"

enum { MODE_INDEXED = 2, MODE_RGB = 3, PALETTE_SIZE = 256 * 3 };

typedef struct {
    ScuReader data;
    bool is_pattern;
    uint32_t color_mode;
    bool is_named;
    ScuBrushImage *image;
    GError *fault; /* kept, as any number of presets may ask again */
} Picture;

struct ScuAbrPictures {
    ScuBrushFile *file;
    GHashTable *by_id;
    GPtrArray *tip_ids;
};

static void free_picture(void *item)
{
    Picture *picture = item;
    g_clear_pointer(&picture->image, scu_brush_image_unref);
    g_clear_error(&picture->fault);
    g_free(picture);
}

ScuAbrPictures *scu_abr_pictures_new(ScuBrushFile *file)
{
    ScuAbrPictures *pictures = g_new(ScuAbrPictures, 1);
    *pictures =
        (ScuAbrPictures){file, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_picture),
                         g_ptr_array_new_with_free_func(g_free)};
    return pictures;
}

void scu_abr_pictures_free(ScuAbrPictures *pictures)
{
    g_hash_table_unref(pictures->by_id);
    g_ptr_array_unref(pictures->tip_ids);
    g_free(pictures);
}

const GPtrArray *scu_abr_tip_ids(const ScuAbrPictures *pictures)
{
    return pictures->tip_ids;
}

void scu_abr_mark_named(ScuAbrPictures *pictures, const char *id)
{
    Picture *picture = g_hash_table_lookup(pictures->by_id, id);
    if (picture)
        picture->is_named = true;
}

bool scu_abr_is_named(const ScuAbrPictures *pictures, const char *id)
{
    const Picture *picture = g_hash_table_lookup(pictures->by_id, id);
    return picture && picture->is_named;
}

static ScuReader next_record(ScuReader *section)
{
    uint32_t length = scu_read_u32(section);
    ScuReader record = scu_read_part(section, length);
    scu_read_padding(section, length, 4);
    return record;
}

/* A damaged picture is listed too, and fails the presets that use it. */
static void list(ScuAbrPictures *pictures, char *taken_id, Picture picture)
{
    g_hash_table_insert(pictures->by_id, taken_id, g_memdup2(&picture, sizeof picture));
}

void scu_abr_list_tips(ScuAbrPictures *pictures, ScuReader section, int subversion)
{
    while (section.left > 0 && pictures->tip_ids->len <= SCU_MAX_BRUSHES_IN_FILE) {
        ScuReader record = next_record(&section);
        char *id = scu_read_pascal(&record, 1);
        scu_read_bytes(&record, subversion == 1 ? 10 : 264);
        g_ptr_array_add(pictures->tip_ids, g_strdup(id));
        list(pictures, id, (Picture){record});
    }
    if (section.failed)
        scu_note(pictures->file->lost, "Its list of tips is damaged, and the last are missing.");
}

void scu_abr_list_patterns(ScuAbrPictures *pictures, ScuReader section)
{
    while (section.left > 0) {
        ScuReader record = next_record(&section);
        scu_read_u32(&record); /* version */
        uint32_t color_mode = scu_read_u32(&record);
        scu_read_u32(&record);                                 /* size */
        scu_read_bytes(&record, 2ULL * scu_read_u32(&record)); /* name */
        char *id = scu_read_pascal(&record, 1);
        list(pictures, id, (Picture){record, true, color_mode});
    }
    if (section.failed)
        scu_note(pictures->file->lost,
                 "Its list of textures is damaged, and the last are missing.");
}

/* `white` is the value of white if the channel has 16 bits. */
static ScuBrushImage *read_channel(ScuBrushFile *file, ScuReader *reader, int white, GError **error)
{
    int64_t top = scu_read_i32(reader);
    int64_t left = scu_read_i32(reader);
    int64_t height = scu_read_i32(reader) - top;
    int64_t width = scu_read_i32(reader) - left;
    int depth = scu_read_u16(reader);
    bool is_packed = scu_read_u8(reader) != 0;
    if (!scu_reader_check(reader, "A brush's picture", error) ||
        !scu_brush_file_admit(file, width, height, 1, error))
        return NULL;
    if (depth != 8 && depth != 16) {
        scu_set_error(error, SCU_ERROR_UNSUPPORTED, "A brush's picture has %d bits a pixel", depth);
        return NULL;
    }

    size_t area = (size_t)(width * height);
    size_t size = area * depth / 8;
    g_autofree uint8_t *pixels = NULL;
    if (!is_packed) {
        pixels = g_memdup2(scu_read_bytes(reader, size), size);
    } else if (size / SCU_PACKBITS_MAX_RATIO <= reader->left) {
        pixels = g_malloc(size);
        if (!scu_packbits_read_rows(reader, pixels, size / height, height))
            g_clear_pointer(&pixels, g_free);
    }
    if (!pixels) {
        scu_set_error(error, SCU_ERROR_DAMAGED, "A brush's picture is cut short or damaged");
        return NULL;
    }
    for (size_t i = 0; i < area && depth == 16; i++)
        pixels[i] = MIN(((pixels[2 * i] << 8 | pixels[2 * i + 1]) * 255 + white / 2) / white, 255);
    return scu_brush_image_new((int)width, (int)height, 1,
                               g_bytes_new_take(g_realloc(g_steal_pointer(&pixels), area), area));
}

ScuBrushImage *scu_abr_read_tip(ScuBrushFile *file, ScuReader *reader, GError **error)
{
    return read_channel(file, reader, UINT16_MAX, error);
}

static ScuBrushImage *grey_of(const GPtrArray *channels, const uint8_t *palette)
{
    const ScuBrushImage *first = channels->pdata[0];
    size_t area = g_bytes_get_size(first->pixels);
    const uint8_t *planes[3];
    for (guint i = 0; i < 3; i++) {
        const ScuBrushImage *channel = i < channels->len ? channels->pdata[i] : first;
        bool fits = g_bytes_get_size(channel->pixels) == area;
        planes[i] = g_bytes_get_data(fits ? channel->pixels : first->pixels, NULL);
    }
    uint8_t *grey = g_malloc(area);
    for (size_t i = 0; i < area; i++) {
        grey[i] = scu_luminance8(palette ? palette + 3 * planes[0][i]
                                         : (uint8_t[]){planes[0][i], planes[1][i], planes[2][i]});
    }
    return scu_brush_image_new(first->width, first->height, 1, g_bytes_new_take(grey, area));
}

static ScuBrushImage *read_pattern(ScuBrushFile *file, const Picture *pattern, GError **error)
{
    ScuReader reader = pattern->data;
    const uint8_t *palette =
        pattern->color_mode == MODE_INDEXED ? scu_read_bytes(&reader, PALETTE_SIZE + 4) : NULL;
    scu_read_bytes(&reader, 4 + 4 + 16 + 4); /* version, length, bounds and count of channels */

    g_autoptr(GPtrArray) channels =
        g_ptr_array_new_with_free_func((GDestroyNotify)scu_brush_image_unref);
    while (channels->len < (pattern->color_mode == MODE_RGB ? 3 : 1)) {
        if (scu_read_u32(&reader) == 0 && !reader.failed)
            continue;
        ScuReader channel = scu_read_part(&reader, scu_read_u32(&reader));
        scu_read_u32(&channel); /* the depth, which comes again */
        ScuBrushImage *image = read_channel(file, &channel, 1 << 15, error);
        if (!image)
            return NULL;
        g_ptr_array_add(channels, image);
    }
    return grey_of(channels, palette);
}

bool scu_abr_picture(ScuAbrPictures *pictures, const char *id, ScuBrushImage **image,
                     GError **error)
{
    Picture *picture = g_hash_table_lookup(pictures->by_id, id);
    *image = NULL;
    if (!picture)
        return true;
    if (!picture->image && !picture->fault) {
        picture->image = picture->is_pattern
                             ? read_pattern(pictures->file, picture, &picture->fault)
                             : scu_abr_read_tip(pictures->file, &picture->data, &picture->fault);
    }
    if (picture->fault)
        g_propagate_error(error, g_error_copy(picture->fault));
    *image = picture->image ? scu_brush_image_ref(picture->image) : NULL;
    return *image != NULL;
}
