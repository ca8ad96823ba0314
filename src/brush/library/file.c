#include "brush/library/file.h"

#include "base/json.h"
#include "base/progress.h"
#include "formats/format.h"

enum { MAX_NAME_CHARACTERS = 200, MAX_PACKED_FILE_SIZE = 1 << 30 };

const char *const scu_brush_extensions[] = {"scumblebrush", "abr", "brush",  "brushset", "gbr",
                                            "gih",          "myb", "bundle", "zip",      NULL};

static void clear_brush(void *item)
{
    ScuFileBrush *entry = item;
    scu_brush_unref(entry->brush);
    g_ptr_array_unref(entry->lost);
}

void scu_brush_file_free(ScuBrushFile *file)
{
    if (!file)
        return;
    g_free(file->title);
    g_array_unref(file->brushes);
    g_ptr_array_unref(file->lost);
    g_hash_table_unref(file->names);
    g_clear_error(&file->first_fault);
    g_free(file);
}

/* Borrowed from the file's table of names. */
static const char *claim_name(ScuBrushFile *file, const char *suggested)
{
    g_autofree char *valid =
        g_utf8_make_valid(suggested && *suggested ? suggested : file->stem, -1);
    g_autofree char *wanted =
        g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MAX_NAME_CHARACTERS));
    char *name = g_strdup(wanted);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(file->names, wanted));
    while (g_hash_table_contains(file->names, name)) {
        g_free(name);
        name = g_strdup_printf("%s %d", wanted, ++number);
        g_hash_table_insert(file->names, g_strdup(wanted), GINT_TO_POINTER(number));
    }
    g_hash_table_insert(file->names, name, GINT_TO_POINTER(1));
    return name;
}

bool scu_brush_file_add(ScuBrushFile *file, const char *name, ScuFileBrush *added, GError **error)
{
    *added = (ScuFileBrush){0};
    if (g_hash_table_size(file->names) == SCU_MAX_BRUSHES_IN_FILE) {
        file->past_limit = true;
        return scu_fail(error, SCU_ERROR_LIMIT, "It holds more than %d brushes",
                        SCU_MAX_BRUSHES_IN_FILE);
    }
    name = claim_name(file, name);
    if (!file->wanted || (*file->wanted ? g_str_equal(file->wanted, name) : !file->brushes->len)) {
        *added = (ScuFileBrush){scu_brush_new_plain(name), g_ptr_array_new_with_free_func(g_free)};
        g_array_append_val(file->brushes, *added);
    }
    return scu_progress_check(file->progress, error);
}

bool scu_brush_file_admit(ScuBrushFile *file, int64_t width, int64_t height, int channels,
                          GError **error)
{
    if (width < 1 || height < 1)
        return scu_fail(error, SCU_ERROR_DAMAGED, "A brush's picture has no pixels");
    if (MAX(width, height) > SCU_MAX_BRUSH_IMAGE_SIDE) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A brush's picture is more than %d pixels across",
                        SCU_MAX_BRUSH_IMAGE_SIDE);
    }
    file->pixel_bytes += (size_t)(width * height * channels);
    file->past_limit = file->pixel_bytes > SCU_MAX_BRUSH_FILE_PIXELS;
    return !file->past_limit ||
           scu_fail(error, SCU_ERROR_LIMIT, "Its pictures come to more than %zu GiB",
                    SCU_MAX_BRUSH_FILE_PIXELS >> 30);
}

bool scu_brush_file_leave_out(ScuBrushFile *file, guint count, const char *label, GError *fault,
                              GError **error)
{
    bool was_added = file->brushes->len > count;
    if (!label)
        label = was_added ? scu_brush_file_at(file, count)->brush->name : file->stem;
    file->past_limit |= ++file->left_out_count > SCU_MAX_BRUSHES_LEFT_OUT;
    bool was_asked_for = was_added && file->wanted && *file->wanted;
    if (file->past_limit || was_asked_for ||
        g_error_matches(fault, SCU_ERROR, SCU_ERROR_CANCELLED)) {
        g_propagate_prefixed_error(error, fault, _("In %s: "), label);
        return false;
    }
    scu_note(file->lost, "\"%s\" was left out. %s.", label, fault->message);
    if (file->first_fault)
        g_error_free(fault);
    else if (g_str_equal(label, file->stem))
        file->first_fault = fault;
    else
        g_propagate_prefixed_error(&file->first_fault, fault, _("In %s: "), label);
    g_array_set_size(file->brushes, count);
    return true;
}

static bool has_brush_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(scu_brush_extensions, extension);
}

static bool read_any(ScuBrushFile *file, GBytes *bytes, bool in_pack, GError **error);

/* Previews, manuals and the like are no loss. Other programs' brushes are, and so are the loose
 * tips and patterns of a Krita bundle. */
static void note_unread(ScuBrushFile *file, const char *entry, bool in_bundle)
{
    const ScuFileKind *kind = scu_file_kind_by_name(entry, SCU_FILE_BRUSHES);
    bool is_part =
        in_bundle && (g_str_has_prefix(entry, "brushes/") || g_str_has_prefix(entry, "patterns/"));
    if (!is_part && !(kind && kind->holds_brushes))
        return;
    if (file->lost->len >= SCU_MAX_BRUSHES_LEFT_OUT) {
        scu_note(file->lost, "Further files were left out too.");
    } else if (is_part) {
        scu_note(file->lost,
                 "\"%s\" was left out. It is only a picture: unzip it, and use it as a brush's tip "
                 "or grain.",
                 entry);
    } else {
        GError *fault = NULL;
        scu_file_kind_fail(kind, &fault);
        scu_note(file->lost, "\"%s\" was left out. %s.", entry, fault->message);
        g_propagate_prefixed_error(file->first_fault ? NULL : &file->first_fault, fault,
                                   _("In %s: "), entry);
    }
}

/* Any ZIP of brush files, which is how MyPaint and Krita share their packs and how others are
 * downloaded. */
static bool read_pack(ScuBrushFile *file, ScuZip *zip, GError **error)
{
    const char *pack_stem = file->stem;
    bool is_bundle = scu_zip_has(zip, "META-INF/manifest.xml");
    uint64_t unpacked = 0;
    for (const char *const *name = scu_zip_names(zip); *name; name++) {
        if (!has_brush_extension(*name)) {
            note_unread(file, *name, is_bundle);
            continue;
        }
        unpacked += scu_zip_size(zip, *name);
        if (unpacked > SCU_MAX_BRUSH_FILE_PIXELS) {
            return scu_fail(error, SCU_ERROR_LIMIT, "Its brush files come to more than %zu GiB",
                            SCU_MAX_BRUSH_FILE_PIXELS >> 30);
        }
        guint count = file->brushes->len;
        GError *fault = NULL;
        g_autoptr(GBytes) bytes = scu_zip_read(zip, *name, MAX_PACKED_FILE_SIZE, &fault);
        g_autofree char *stem = scu_file_stem(*name);
        file->stem = stem;
        bool read = bytes && read_any(file, bytes, true, &fault);
        file->stem = pack_stem;
        if (!read && !scu_brush_file_leave_out(file, count, *name, fault, error))
            return false;
    }
    return true;
}

static bool read_any(ScuBrushFile *file, GBytes *bytes, bool in_pack, GError **error)
{
    if (!scu_file_check_readable(bytes, error))
        return false;
    if (scu_abr_recognize(bytes))
        return scu_abr_read(file, bytes, error);
    if (scu_gimp_brush_recognize(bytes))
        return scu_gimp_brush_read(file, bytes, error);
    if (scu_myb_recognize(bytes))
        return scu_myb_read(file, bytes, error);
    if (!scu_is_zip(bytes))
        return scu_fail(error, SCU_ERROR_DAMAGED, "It is not a brush file, or it is damaged");

    g_autoptr(ScuZip) zip = scu_zip_open(bytes, error);
    if (!zip)
        return false;
    if (scu_native_brushes_recognize(zip))
        return scu_native_brushes_read(file, zip, error);
    if (scu_procreate_brushes_recognize(zip))
        return scu_procreate_brushes_read(file, zip, error);
    if (!in_pack)
        return read_pack(file, zip, error);
    scu_note(file->lost, "The pack inside it, \"%s\", was left out: unzip it first.", file->stem);
    return true;
}

ScuBrushFile *scu_brush_file_decode(GBytes *bytes, const char *stem, const char *wanted,
                                    ScuProgress *progress, GError **error)
{
    g_autoptr(ScuBrushFile) file = g_new(ScuBrushFile, 1);
    *file = (ScuBrushFile){
        .title = g_strdup(stem),
        .brushes = g_array_new(false, false, sizeof(ScuFileBrush)),
        .lost = g_ptr_array_new_with_free_func(g_free),
        .stem = stem,
        .wanted = wanted,
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .progress = progress,
    };
    g_array_set_clear_func(file->brushes, clear_brush);
    if (!read_any(file, bytes, false, error))
        return NULL;
    if (file->brushes->len == 0) {
        if (wanted && *wanted)
            scu_set_error(error, SCU_ERROR_NOT_FOUND, "It holds no brush named \"%s\"", wanted);
        else if (file->first_fault)
            g_propagate_error(error, g_steal_pointer(&file->first_fault));
        else
            scu_set_error(error, SCU_ERROR_DAMAGED, "It holds no brushes");
        return NULL;
    }
    for (guint i = 0; i < file->brushes->len; i++)
        scu_brush_clamp(scu_brush_file_at(file, i)->brush, scu_brush_file_at(file, i)->lost);
    return g_steal_pointer(&file);
}

ScuBrushFile *scu_brush_file_read(const char *path, const char *wanted, ScuProgress *progress,
                                  GError **error)
{
    g_autoptr(GBytes) bytes = scu_file_read(path, error);
    if (!bytes)
        return NULL;
    g_autofree char *stem = scu_file_stem(path);
    ScuBrushFile *file = scu_brush_file_decode(bytes, stem, wanted, progress, error);
    if (!file)
        scu_name_file_in_error(error, path, bytes, SCU_FILE_BRUSHES);
    return file;
}

static void add_lost(json_object *object, const GPtrArray *lost)
{
    json_object_object_add(object, "lost", scu_json_texts((char **)lost->pdata, lost->len));
}

json_object *scu_brush_file_report(const ScuBrushFile *file)
{
    json_object *brushes = json_object_new_array();
    for (guint i = 0; i < file->brushes->len; i++) {
        const ScuFileBrush *entry = scu_brush_file_at(file, i);
        json_object *item = json_object_new_object();
        json_object_object_add(item, "name", json_object_new_string(entry->brush->name));
        add_lost(item, entry->lost);
        json_object_array_add(brushes, item);
    }
    json_object *report = json_object_new_object();
    json_object_object_add(report, "brushes", brushes);
    add_lost(report, file->lost);
    return report;
}
