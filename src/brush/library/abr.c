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

static bool read_old_brush(ScuBrushFile *file, int kind, ScuReader record, int version,
                           GError **error)
{
    scu_read_u32(&record); /* unused */
    int spacing = scu_read_u16(&record);
    spacing = spacing > 0 ? spacing : 25;
    g_autofree char *name =
        kind == OLD_SAMPLED && version == 2 ? scu_read_utf16(&record, scu_read_u32(&record)) : NULL;
    ScuFileBrush to;
    if (!scu_reader_check(&record, "The brush", error) ||
        !scu_brush_file_add(file, name, &to, error))
        return false;
    if (!to.brush)
        return true;

    if (kind == OLD_SAMPLED) {
        scu_read_bytes(&record, 1 + 8); /* antialiasing, and the bounds in 16 bits */
        ScuBrushImage *tip = scu_abr_read_tip(file, record, error);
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
    return scu_reader_check(&record, "The brush", error) &&
           scu_abr_read_preset(to, preset, NULL, error);
}

/* Photoshop's own presets are named "$$$/Presets/Key=Name". */
static const char *preset_name(json_object *preset)
{
    const char *name = scu_member_text(preset, "Nm  ", "");
    return g_str_has_prefix(name, "$$$/") && strchr(name, '=') ? strchr(name, '=') + 1 : name;
}

static bool add_preset(ScuBrushFile *file, json_object *preset, ScuAbrPictures *pictures,
                       GError **error)
{
    scu_abr_mark_named(pictures, scu_member_text(scu_member(preset, "Brsh"), "sampledData", ""));
    guint count = file->brushes->len;
    GError *fault = NULL;
    ScuFileBrush to;
    return (scu_brush_file_add(file, preset_name(preset), &to, &fault) &&
            (!to.brush || scu_abr_read_preset(to, preset, pictures, &fault))) ||
           scu_brush_file_leave_out(file, count, NULL, fault, error);
}

/* Makes a brush of each tip that no preset has named. Other programs write no presets at all, and a
 * file that is cut short has lost some. */
static bool add_bare_tips(ScuBrushFile *file, ScuAbrPictures *pictures, GError **error)
{
    const GPtrArray *ids = scu_abr_tip_ids(pictures);
    for (guint i = 0; i < ids->len; i++) {
        if (scu_abr_is_named(pictures, ids->pdata[i]))
            continue;
        guint count = file->brushes->len;
        GError *fault = NULL;
        ScuFileBrush to;
        ScuBrushImage *tip = NULL;
        bool read = scu_brush_file_add(file, NULL, &to, &fault) &&
                    (!to.brush || scu_abr_picture(pictures, ids->pdata[i], &tip, &fault));
        if (!read && !scu_brush_file_leave_out(file, count, NULL, fault, error))
            return false;
        if (tip) {
            give_tip(to.brush, tip, 0.25);
            scu_note(to.lost, "The file has only its tip, and no settings.");
        }
    }
    return true;
}

/* How each preset starts: an object with no name for people, and its class. */
static const char preset_start[] = "Objc\0\0\0\1\0\0\0\0\0\13brushPreset";

static const uint8_t *find_preset(ScuReader section, size_t from)
{
    return memmem(section.at + from, section.left - from, preset_start, sizeof preset_start - 1);
}

/* Its name is its first member, and so is likely to precede the damage. */
static char *label_of_damaged(ScuReader preset, int number)
{
    scu_read_bytes(&preset, sizeof preset_start - 1 + 4 + 4); /* two counts follow the class */
    g_autofree char *name =
        scu_read_tag(&preset, "Nm  TEXT") ? scu_read_utf16(&preset, scu_read_u32(&preset)) : NULL;
    return name && *name ? g_steal_pointer(&name) : g_strdup_printf("Brush %d", number);
}

/* A descriptor states no lengths, so after damage the presets can only be found by how they start.
 */
static bool salvage_presets(ScuBrushFile *file, ScuReader section, ScuAbrPictures *pictures,
                            GError **error)
{
    int number = 1;
    for (const uint8_t *at = find_preset(section, 0), *next; at; at = next, number++) {
        next = find_preset(section, at + 1 - section.at);
        ScuReader whole = {at, (next ? next : section.at + section.left) - at}, rest = whole;
        scu_read_tag(&rest, "Objc");
        GError *fault = NULL;
        g_autoptr(json_object) preset = scu_descriptor_read(&rest, &fault);
        g_autofree char *label = preset ? NULL : label_of_damaged(whole, number);
        if (preset ? !add_preset(file, preset, pictures, error)
                   : !scu_brush_file_leave_out(file, file->brushes->len, label, fault, error))
            return false;
    }
    scu_note(file->lost, "Its list of presets is damaged, so some may be missing.");
    return true;
}

static json_object *read_descriptor(ScuReader section, GError **error)
{
    scu_read_u32(&section); /* version */
    return scu_descriptor_read(&section, error);
}

static bool read_presets(ScuBrushFile *file, ScuReader section, ScuAbrPictures *pictures,
                         GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(json_object) root =
        section.left ? read_descriptor(section, &fault) : json_object_new_object();
    if (g_error_matches(fault, SCU_ERROR, SCU_ERROR_DAMAGED) && find_preset(section, 0))
        return salvage_presets(file, section, pictures, error);
    if (!root) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return false;
    }
    json_object *presets = scu_member(root, "Brsh");
    for (int i = 0; i < scu_json_length(presets); i++) {
        if (!add_preset(file, scu_item(presets, i), pictures, error))
            return false;
    }
    return scu_json_length(presets) > 0 || add_bare_tips(file, pictures, error);
}

/* The tips come first in the file, so those of the presets that are lost are likely to be there. */
static bool salvage_cut_file(ScuBrushFile *file, ScuReader presets, ScuAbrPictures *pictures,
                             GError **error)
{
    scu_note(file->lost, "The file is cut short, so brushes or their settings are missing.");
    if ((presets.left > 0 && !salvage_presets(file, presets, pictures, error)) ||
        !add_bare_tips(file, pictures, error))
        return false;
    return file->brushes->len > 0 || file->wanted ||
           scu_fail(error, SCU_ERROR_DAMAGED, "The file is cut short before its first brush ends");
}

static bool read_sections(ScuBrushFile *file, ScuReader *reader, int subversion, GError **error)
{
    g_autoptr(ScuAbrPictures) pictures = scu_abr_pictures_new(file);
    ScuReader presets = {0};
    bool has_all_presets = false;
    while (reader->left > 0) {
        reader->failed = !scu_read_tag(reader, "8BIM");
        ScuReader key = scu_read_part(reader, 4);
        uint32_t length = scu_read_u32(reader);
        if (reader->failed)
            break;
        ScuReader section = scu_read_part(reader, MIN(length, reader->left));
        if (reader->left > 0 && *reader->at == 0)
            scu_read_padding(reader, length, 4);

        if (scu_read_tag(&key, "desc")) {
            presets = section;
            has_all_presets = section.left == length;
        } else if (scu_read_tag(&key, "phry")) {
            g_autoptr(json_object) folders = read_descriptor(section, NULL);
            if (scu_json_length(scu_member(folders, "hierarchy")) > 0)
                scu_note(file->lost, "Its folders were joined into one set.");
        } else if (scu_read_tag(&key, "samp")) {
            scu_abr_list_tips(pictures, section, subversion);
        } else if (scu_read_tag(&key, "patt")) {
            scu_abr_list_patterns(pictures, section);
        }
    }
    return has_all_presets ? read_presets(file, presets, pictures, error)
                           : salvage_cut_file(file, presets, pictures, error);
}

bool scu_abr_read(ScuBrushFile *file, GBytes *bytes, GError **error)
{
    ScuReader reader = scu_reader_of(bytes);
    int version = scu_read_u16(&reader);
    if (version > 2)
        return read_sections(file, &reader, scu_read_u16(&reader), error);
    int total = scu_read_u16(&reader);
    for (int number = 1; number <= total && !reader.failed; number++) {
        guint count = file->brushes->len;
        GError *fault = NULL;
        int kind = scu_read_u16(&reader);
        if (read_old_brush(file, kind, scu_read_part(&reader, scu_read_u32(&reader)), version,
                           &fault))
            continue;
        g_autofree char *label =
            file->brushes->len > count ? NULL : g_strdup_printf("Brush %d", number);
        if (!scu_brush_file_leave_out(file, count, label, fault, error))
            return false;
        if (reader.failed && number < total)
            scu_note(file->lost, "The file is cut short, and lacks its last %d.", total - number);
    }
    return true;
}
