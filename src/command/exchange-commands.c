#include "base/progress.h"
#include "command/export-arguments.h"
#include "command/overwrite.h"
#include "document/drafts.h"
#include "document/wetness.h"
#include "edit/canvas.h"
#include "edit/handover.h"
#include "exchange/series.h"
#include "exchange/table.h"
#include "formats/frames.h"
#include "formats/losses.h"
#include "formats/palette.h"
#include "formats/profile.h"
#include "store/file.h"
#include "store/store.h"
#include "tile/placement.h"

static ScuLayer *picture_as_layer(const ScuDocument *file, const char *name, GError **error)
{
    g_autoptr(ScuImage) image = scu_image_of_document(file, NULL, error);
    if (!image)
        return NULL;
    ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, name);
    layer->pixels = g_steal_pointer(&image->tiles);
    return layer;
}

static bool copy_tile(void *unused G_GNUC_UNUSED, ScuTileEntry entry, ScuTile **made,
                      GError **error)
{
    ScuDraft *copy = scu_draft_copy(entry.tile, error);
    if (copy)
        *made = scu_draft_freeze(copy);
    return copy != NULL;
}

/* A native file's tiles are read from it on demand, and it may go away, so they need copying. */
static bool detach_layer(ScuLayer *layer, bool copies_tiles, GError **error)
{
    for (int i = 0; i < scu_layer_child_count(layer); i++) {
        if (!detach_layer(layer->children->pdata[i], copies_tiles, error))
            return false;
    }
    scu_layer_dry(layer);
    for (int plane = 0; copies_tiles && plane < SCU_PLANE_COUNT; plane++) {
        g_autoptr(GArray) entries = scu_tile_map_list(layer->planes[plane], SCU_ALL_TILES);
        if (!scu_tile_map_make(&layer->planes[plane], entries, copy_tile, NULL, NULL, error))
            return false;
    }
    return true;
}

/* A new group of the file's layers, as they are on the painting's canvas. That is a change of
 * canvas, so that text, shapes, lines and fills follow their pixels. */
static ScuLayer *placed_layers(const ScuDocument *file, const ScuCanvas *canvas, int x, int y,
                               GError **error)
{
    g_autoptr(ScuDocument) placed = scu_document_copy(file);
    bool fits = x == 0 && y == 0 && file->canvas.width == canvas->width &&
                file->canvas.height == canvas->height;
    ScuCanvasChange change = {canvas->width, canvas->height, scu_matrix_move(x, y)};
    return fits || scu_canvas_change(placed, &change, NULL, error)
               ? scu_layer_duplicate(placed->root)
               : NULL;
}

static ScuDocument *read_foreign(const char *path, ScuImport import, GError **error)
{
    g_autoptr(GBytes) bytes = scu_file_read(path, error);
    if (!bytes)
        return NULL;
    import.bytes = bytes;
    ScuDocument *document = scu_format_decode(&import, error);
    if (!document)
        scu_name_file_in_error(error, path, bytes, SCU_FILE_PICTURE);
    return document;
}

static bool import_layer(ScuCall *call, GError **error)
{
    const char *path = scu_arg_text(call, "path");
    bool flat = !scu_arg_bool(call, "layers"), is_native = scu_path_is_native(path);
    g_autofree char *stem = scu_file_stem(path);
    const char *name = scu_arg_given(call, "name") ? scu_arg_text(call, "name") : stem;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(ScuProgress) reading = scu_progress_stage(call->progress, 0, 0.8);
    g_autoptr(ScuProgress) converting = scu_progress_stage(call->progress, 0.8, 1);

    g_autoptr(ScuPainting) painting = is_native ? scu_store_open(path, error) : NULL;
    g_autoptr(ScuDocument) file = NULL;
    if (painting)
        file = scu_document_ref(scu_painting_document(painting));
    else if (!is_native)
        file =
            read_foreign(path, (ScuImport){NULL, name, flat, notes, reading, .still = flat}, error);
    if (!file)
        return false;

    const ScuCanvas *canvas = &call->draft->canvas;
    int x = scu_arg_int(call, "x"), y = scu_arg_int(call, "y");
    if (scu_arg_bool(call, "center")) {
        x += (canvas->width - file->canvas.width) / 2;
        y += (canvas->height - file->canvas.height) / 2;
    }
    g_autoptr(ScuLayer) layer =
        flat ? picture_as_layer(file, name, error) : placed_layers(file, canvas, x, y, error);
    if (!layer || (flat && !scu_paint_shift(&layer->pixels, x, y, NULL, error)) ||
        !scu_layer_convert(layer, file->canvas.profile, canvas->profile, converting, error) ||
        !detach_layer(layer, is_native, error))
        return false;
    scu_document_add_source_depth(call->draft, scu_document_source_depth(file));
    if (flat) {
        scu_note_unshown_frames(notes, file);
        scu_document_add(call->draft, scu_layer_ref(layer));
    }
    for (int i = 0; i < scu_layer_child_count(layer); i++)
        scu_document_add(call->draft, scu_layer_ref(layer->children->pdata[i]));
    scu_reply(call, "id", json_object_new_int64(call->draft->active));
    scu_reply(call, "width", json_object_new_int(file->canvas.width));
    scu_reply(call, "height", json_object_new_int(file->canvas.height));
    scu_reply_notes_if_any(call, notes);
    return true;
}

static ScuExport export_of(const ScuCall *call, const ScuDocument *document, GPtrArray *notes)
{
    ScuExport export = {document, scu_default_export_options, NULL, notes, call->progress};
    scu_fields_read(scu_export_fields, call->args, &export.options);
    return export;
}

static bool write_series(ScuCall *call, const ScuExport *export, const ScuSeries *series,
                         GError **error)
{
    if (!scu_overwrite_check_series(call, series, error) ||
        !scu_series_write(series, export, error))
        return false;
    scu_reply_series(call, series);
    return true;
}

static bool export_layers(ScuCall *call, GError **error)
{
    g_autoptr(ScuDocument) copy = scu_handover_copy(call->document, false, NULL, error);
    if (!copy || !scu_document_remove_drafts(copy, error))
        return false;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    ScuExport export = export_of(call, copy, notes);
    g_autoptr(ScuSeries) series = scu_series_of_layers(&export, scu_arg_text(call, "path"));
    if (!write_series(call, &export, series, error))
        return false;
    scu_reply_notes_if_any(call, notes);
    return true;
}

static bool export_animation(ScuCall *call, GError **error)
{
    const char *path = scu_arg_text(call, "path");
    const ScuFormat *format = scu_format_of_path(path, error);
    if (!format)
        return false;
    if (format->info.abilities & (SCU_FORMAT_LAYERS | SCU_FORMAT_PAGES)) {
        return scu_fail(error, SCU_ERROR_INVALID,
                        "%s is not a format for an animation or its frames; use \"export\"",
                        format->info.name);
    }
    g_autoptr(ScuDocument) animation = scu_document_as_animation(call->document);
    if (!scu_document_remove_drafts(animation, error))
        return false;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    ScuExport export = export_of(call, animation, notes);
    if (format->info.abilities & SCU_FORMAT_ANIMATION) {
        if (!scu_overwrite_check(call, path, error) || !scu_format_write(path, &export, error))
            return false;
        scu_overwrite_note_written(call, path);
    } else {
        g_autoptr(ScuSeries) series = scu_series_of_frames(&export, path, error);
        if (!series || !write_series(call, &export, series, error))
            return false;
    }
    scu_reply_notes_if_any(call, notes);
    return true;
}

static bool read_palette(ScuCall *call, GError **error)
{
    g_autoptr(ScuPalette) palette = scu_palette_read(scu_arg_text(call, "path"), error);
    if (!palette)
        return false;
    json_object *colors = json_object_new_array(), *names = json_object_new_array();
    for (guint i = 0; i < palette->swatches->len; i++) {
        const ScuSwatch *swatch = &g_array_index(palette->swatches, ScuSwatch, i);
        json_object_array_add(colors, scu_json_hex_color(swatch->color));
        json_object_array_add(names, json_object_new_string(swatch->name));
    }
    scu_reply(call, "name", json_object_new_string(palette->name));
    scu_reply(call, "colors", colors);
    scu_reply(call, "names", names);
    return true;
}

static bool write_palette(ScuCall *call, GError **error)
{
    const char *path = scu_arg_text(call, "path");
    if (g_ascii_strcasecmp(scu_file_extension(path), ".gpl") != 0)
        return scu_fail(error, SCU_ERROR_INVALID, "A palette is written to a file ending in .gpl");
    g_autofree char *stem = scu_file_stem(path);
    g_autoptr(ScuPalette) palette =
        scu_palette_new(scu_arg_given(call, "name") ? scu_arg_text(call, "name") : stem);
    json_object *colors = scu_arg(call, "colors"), *names = scu_arg(call, "names");
    for (size_t i = 0; i < json_object_array_length(colors); i++) {
        json_object *value = json_object_array_get_idx(colors, i);
        ScuColor color;
        if (!value || !scu_color_from_json(value, &color))
            return scu_fail(error, SCU_ERROR_INVALID, "Item %zu of \"colors\" is no colour", i + 1);
        scu_palette_add(palette, color,
                        json_object_get_string(names ? json_object_array_get_idx(names, i) : NULL));
    }
    return scu_palette_write(palette, path, error);
}

/* A new reference, or NULL for sRGB. */
static bool chosen_profile(const ScuCall *call, GBytes **profile, GError **error)
{
    if (scu_arg_given(call, "profile") == scu_arg_given(call, "path"))
        return scu_fail(error, SCU_ERROR_INVALID, "Give either \"profile\" or \"path\"");
    if (scu_arg_given(call, "profile")) {
        GBytes *named = scu_profile_named(scu_arg_choice(call, "profile"));
        *profile = named ? g_bytes_ref(named) : NULL;
        return true;
    }
    return scu_profile_read(scu_arg_text(call, "path"), profile, error);
}

static bool change_profile(ScuCall *call, bool keep_look, GError **error)
{
    g_autoptr(GBytes) profile = NULL;
    if (!chosen_profile(call, &profile, error))
        return false;
    if (keep_look)
        return scu_document_convert(call->draft, profile, call->progress, error);
    ScuCanvas canvas = call->draft->canvas;
    canvas.profile = profile;
    scu_document_set_canvas(call->draft, &canvas);
    return true;
}

static bool assign_profile(ScuCall *call, GError **error)
{
    return change_profile(call, false, error);
}

static bool convert_profile(ScuCall *call, GError **error)
{
    return change_profile(call, true, error);
}

static const ScuField import_fields[] = {
    {"path", SCU_FIELD_PATH, "Any file that \"open\" takes.", .required = true},
    {"name", SCU_FIELD_TEXT, "The layer's name. By default it is the file's name."},
    {"x", SCU_FIELD_INT, "Where its left edge goes.", .fallback = "0", .min = -SCU_MAX_COORDINATE,
     .max = SCU_MAX_COORDINATE},
    {"y", SCU_FIELD_INT, "Where its top edge goes.", .fallback = "0", .min = -SCU_MAX_COORDINATE,
     .max = SCU_MAX_COORDINATE},
    {"center", SCU_FIELD_BOOL,
     "Puts it in the middle of the canvas, and `x` and `y` move it from there.",
     .fallback = "false"},
    {"layers", SCU_FIELD_BOOL,
     "Adds each of the file's layers or frames instead of its flattened picture.",
     .fallback = "false"},
    {0},
};

static const ScuField profile_fields[] = {
    {"profile", SCU_FIELD_CHOICE, "A built-in profile.", .choices = scu_profile_names},
    {"path", SCU_FIELD_PATH, "An ICC file with an RGB profile, in place of `profile`."},
    {0},
};

const ScuCommand scu_exchange_commands[] = {
    {"layer.import",
     "Adds an image as a new active layer, converted to the painting's profile. Replies with its "
     "id, the image's width and height, and notes on anything that could not be kept.",
     SCU_COMMAND_EDIT, import_layer, import_fields},
    {"export.layers",
     "Writes a PNG for each paint layer, hidden ones too, with its mask applied. Replies with the "
     "files, lowest layer first.",
     SCU_COMMAND_QUERY, export_layers,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The folder, which is created if it is missing.",
                 .required = true},
                {"depth", SCU_FIELD_INT, "Bits per channel: 8 or 16.", .fallback = "8", .min = 8,
                 .max = 16}),
     .writes_files = true, .output = "path", .output_kind = SCU_OUTPUT_SERIES},
    {"export.animation",
     "Writes the top-level layers as frames, even if animation is off. A .gif, .apng, .webp or "
     ".mp4 is one file. A .png, .jpg or .tif is a numbered file for each tick, such as "
     "walk-0001.png for walk.png, and the reply lists the files.",
     SCU_COMMAND_QUERY, export_animation,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The file to write. Its extension chooses the format.",
                 .required = true},
                {"depth", SCU_FIELD_INT, "The quality, as in `export`.", .fallback = "8", .min = 8,
                 .max = 16},
                {"quality", SCU_FIELD_INT, "The quality, as in `export`.", .min = 1, .max = 100}),
     .writes_files = true, .output = "path", .output_kind = SCU_OUTPUT_SERIES},
    {"profile.assign",
     "Assigns another colour profile without changing pixel values, so the painting looks "
     "different.",
     SCU_COMMAND_EDIT, assign_profile, profile_fields},
    {"profile.convert",
     "Converts every layer to another colour profile, so the painting looks the same within that "
     "profile's gamut.",
     SCU_COMMAND_EDIT, convert_profile, profile_fields},
    {"palette.read",
     "Reads a palette. Replies with its name, its colors in sRGB, and their names in the same "
     "order.",
     SCU_COMMAND_SESSION, read_palette,
     SCU_FIELDS(
         {"path", SCU_FIELD_PATH, "A .gpl, .aco, .ase or .swatches file.", .required = true}),
     .only_reads = true},
    {"palette.write", "Writes a palette that GIMP, Krita and Inkscape also read.",
     SCU_COMMAND_SESSION, write_palette,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "A .gpl file.", .required = true},
                {"colors", SCU_FIELD_LIST, "The colours, in sRGB.", .required = true},
                {"names", SCU_FIELD_LIST, "Their names, in the same order."},
                {"name", SCU_FIELD_TEXT, "The palette's name. By default it is the file's name."}),
     .writes_files = true, .output = "path"},
    {0},
};
