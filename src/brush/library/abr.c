/* From version 6 on, the file is a run of tagged sections: tips, textures, presets that name those
 * by id, and folders. Versions 1 and 2 are a plain list of tips. */
#include "brush/library/abr.h"

#include "formats/format.h"
#include "formats/layered/descriptor.h"

enum { OLD_COMPUTED = 1, OLD_SAMPLED = 2 };

bool scu_abr_recognize(GBytes *bytes)
{
    ScuReader reader = scu_reader_of(bytes);
    int version = scu_read_u16(&reader);
    scu_read_u16(&reader);
    if (version >= 6 && version <= 10)
        return scu_read_tag(&reader, "8BIM");
    int kind = scu_read_u16(&reader);
    return (version == 1 || version == 2) && (kind == OLD_COMPUTED || kind == OLD_SAMPLED);
}

static void give_tip(ScuBrush *brush, ScuBrushImage *taken, double spacing)
{
    g_ptr_array_add(brush->tips, taken);
    scu_brush_set_radius(brush, MAX(taken->width, taken->height) / 2.0);
    scu_brush_set_spacing(brush, spacing);
}

static bool read_old_brush(ScuBrushFile *file, ScuReader *reader, int version, GError **error)
{
    int kind = scu_read_u16(reader);
    ScuReader record = scu_read_part(reader, scu_read_u32(reader));
    scu_read_u32(&record); /* unused */
    int spacing = scu_read_u16(&record);
    spacing = spacing > 0 ? spacing : 25;
    g_autofree char *name =
        kind == OLD_SAMPLED && version == 2 ? scu_read_utf16(&record, scu_read_u32(&record)) : NULL;
    ScuFileBrush to;
    if (!scu_reader_check(&record, "The file", error) ||
        !scu_brush_file_add(file, name, &to, error))
        return false;
    if (!to.brush)
        return true;

    if (kind == OLD_SAMPLED) {
        scu_read_bytes(&record, 1 + 8); /* antialiasing, and the bounds in 16 bits */
        ScuBrushImage *tip = scu_abr_read_channel(file, &record, error);
        if (tip)
            give_tip(to.brush, tip, spacing / 100.0);
        return tip != NULL;
    }
    g_autoptr(json_object) preset = json_tokener_parse("{'Brsh': {'$class': 'computedBrush'}}");
    json_object *shape = scu_member(preset, "Brsh");
    json_object_object_add(shape, "Spcn", json_object_new_int(spacing));
    for (const char *const *key = (const char *const[]){"Dmtr", "Rndn", "Angl", "Hrdn", NULL}; *key;
         key++)
        json_object_object_add(shape, *key, json_object_new_int(scu_read_i16(&record)));
    return scu_reader_check(&record, "The file", error) &&
           scu_abr_read_preset(to, preset, NULL, error);
}

/* Photoshop's own presets are named "$$$/Presets/Key=Name". */
static const char *preset_name(json_object *preset)
{
    const char *name = scu_member_text(preset, "Nm  ", "");
    return g_str_has_prefix(name, "$$$/") && strchr(name, '=') ? strchr(name, '=') + 1 : name;
}

static bool add_presets(ScuBrushFile *file, json_object *presets, ScuAbrPictures *pictures,
                        GError **error)
{
    for (size_t i = 0; i < scu_item_count(presets); i++) {
        ScuFileBrush to;
        if (!scu_brush_file_add(file, preset_name(scu_item(presets, i)), &to, error) ||
            (to.brush && !scu_abr_read_preset(to, scu_item(presets, i), pictures, error)))
            return false;
    }
    return true;
}

/* Other programs write an empty list of presets, and mean each tip to be a brush. */
static bool add_bare_tips(ScuBrushFile *file, ScuAbrPictures *pictures, GError **error)
{
    const GPtrArray *ids = scu_abr_tip_ids(pictures);
    for (guint i = 0; i < ids->len; i++) {
        ScuFileBrush to;
        ScuBrushImage *tip = NULL;
        if (!scu_brush_file_add(file, NULL, &to, error) ||
            (to.brush && !scu_abr_picture(pictures, ids->pdata[i], &tip, error)))
            return false;
        if (tip) {
            give_tip(to.brush, tip, 0.25);
            scu_note(to.lost, "The file has only its tip, and no settings.");
        }
    }
    return true;
}

static json_object *read_descriptor(ScuReader section, GError **error)
{
    scu_read_u32(&section); /* version */
    return scu_descriptor_read(&section, error);
}

static bool read_sections(ScuBrushFile *file, ScuReader *reader, int subversion, GError **error)
{
    g_autoptr(ScuAbrPictures) pictures = scu_abr_pictures_new(file);
    ScuReader presets = {0};
    while (reader->left > 0) {
        reader->failed = !scu_read_tag(reader, "8BIM");
        ScuReader key = scu_read_part(reader, 4);
        uint32_t length = scu_read_u32(reader);
        ScuReader section = scu_read_part(reader, length);
        if (!scu_reader_check(reader, "The file", error))
            return false;
        if (reader->left > 0 && *reader->at == 0)
            scu_read_padding(reader, length, 4);

        if (scu_read_tag(&key, "desc")) {
            presets = section;
        } else if (scu_read_tag(&key, "phry")) {
            g_autoptr(json_object) folders = read_descriptor(section, NULL);
            if (scu_item_count(scu_member(folders, "hierarchy")) > 0)
                scu_note(file->lost, "Its folders were joined into one set.");
        } else if ((scu_read_tag(&key, "samp") &&
                    !scu_abr_list_tips(pictures, section, subversion, error)) ||
                   (scu_read_tag(&key, "patt") &&
                    !scu_abr_list_patterns(pictures, section, error))) {
            return false;
        }
    }
    if (!presets.at)
        return scu_fail(error, SCU_ERROR_DAMAGED, "The file is cut short before its presets");
    g_autoptr(json_object) root =
        presets.left ? read_descriptor(presets, error) : json_object_new_object();
    json_object *list = scu_member(root, "Brsh");
    return root && (scu_item_count(list) ? add_presets(file, list, pictures, error)
                                         : add_bare_tips(file, pictures, error));
}

bool scu_abr_read(ScuBrushFile *file, GBytes *bytes, GError **error)
{
    ScuReader reader = scu_reader_of(bytes);
    int version = scu_read_u16(&reader);
    if (version > 2)
        return read_sections(file, &reader, scu_read_u16(&reader), error);
    for (int count = scu_read_u16(&reader); count > 0; count--) {
        if (!read_old_brush(file, &reader, version, error))
            return false;
    }
    return true;
}
