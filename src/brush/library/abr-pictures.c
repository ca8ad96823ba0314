#include "brush/library/abr.h"
#include "brush/library/pictures.h"
#include "formats/format.h"
#include "io/photoshop-pattern.h"

typedef struct {
    ScuReader data;
    bool is_pattern;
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

/* A damaged picture is listed too, and fails the presets that use it. */
static void list(ScuAbrPictures *pictures, char *taken_id, Picture picture)
{
    g_hash_table_insert(pictures->by_id, taken_id, g_memdup2(&picture, sizeof picture));
}

void scu_abr_list_tips(ScuAbrPictures *pictures, ScuReader section, int subversion)
{
    while (section.left > 0 && pictures->tip_ids->len <= SCU_MAX_BRUSHES_IN_FILE) {
        ScuReader record = scu_photoshop_next_record(&section);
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
        ScuReader record = scu_photoshop_next_record(&section);
        g_auto(ScuPhotoshopPattern) pattern = scu_photoshop_pattern(record);
        list(pictures, g_steal_pointer(&pattern.id), (Picture){record, true});
    }
    if (section.failed)
        scu_note(pictures->file->lost,
                 "Its list of textures is damaged, and the last are missing.");
}

static bool admit(ScuBrushFile *file, ScuPhotoshopPlane plane, int channels, GError **error)
{
    return scu_reader_check(&plane.samples, "A brush's picture", error) &&
           scu_brush_file_admit(file, plane.width, plane.height, channels, error);
}

static ScuBrushImage *grey_image(ScuPhotoshopPlane plane, uint8_t *taken)
{
    return scu_brush_image_new((int)plane.width, (int)plane.height, 1,
                               g_bytes_new_take(taken, (size_t)(plane.width * plane.height)));
}

ScuBrushImage *scu_abr_read_tip(ScuBrushFile *file, ScuReader reader, GError **error)
{
    ScuPhotoshopPlane plane = scu_photoshop_plane(reader);
    uint8_t *pixels =
        admit(file, plane, 1, error) ? scu_photoshop_plane_decode(plane, UINT16_MAX, error) : NULL;
    return pixels ? grey_image(plane, pixels) : NULL;
}

static ScuBrushImage *read_pattern(ScuBrushFile *file, ScuReader record, GError **error)
{
    g_auto(ScuPhotoshopPattern) pattern = scu_photoshop_pattern(record);
    ScuPhotoshopPlanes planes = scu_photoshop_pattern_planes(&pattern);
    ScuPhotoshopPlane first = planes.colors[0];
    g_autofree uint8_t *rgba = admit(file, first, planes.color_count, error)
                                   ? scu_photoshop_planes_decode(&planes, error)
                                   : NULL;
    if (!rgba)
        return NULL;
    size_t area = (size_t)(first.width * first.height);
    uint8_t *grey = g_malloc(area);
    for (size_t i = 0; i < area; i++)
        grey[i] = scu_luminance8(rgba + 4 * i);
    return grey_image(first, grey);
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
                             ? read_pattern(pictures->file, picture->data, &picture->fault)
                             : scu_abr_read_tip(pictures->file, picture->data, &picture->fault);
    }
    if (picture->fault)
        g_propagate_error(error, g_error_copy(picture->fault));
    *image = picture->image ? scu_brush_image_ref(picture->image) : NULL;
    return *image != NULL;
}
