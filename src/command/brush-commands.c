#include "base/json.h"
#include "brush/library/defaults.h"
#include "brush/library/library.h"
#include "brush/library/pictures.h"
#include "brush/library/sheet.h"
#include "command/brushes.h"
#include "command/clipboard.h"
#include "command/export-arguments.h"
#include "command/strokes.h"

static bool session_allows(const void *session, const char *path, GError **error)
{
    return scu_session_check_path((ScuSession *)session, path, error);
}

ScuBrush *scu_session_find_brush(const ScuSession *session, const char *name, GError **error)
{
    return scu_brush_find_checked(name, session_allows, session, error);
}

static bool check_library_is_open(const ScuCall *call, GError **error)
{
    return !scu_session_is_confined(call->session) ||
           scu_fail(error, SCU_ERROR_INVALID,
                    "This session may not change the brush library, which is outside its folders");
}

static json_object *json_names(char **taken)
{
    g_auto(GStrv) names = taken;
    return scu_json_texts(names, g_strv_length(names));
}

static bool list_brushes(ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "path")) {
        g_autoptr(ScuBrushFile) file =
            scu_brush_file_read(scu_arg_text(call, "path"), NULL, call->progress, error);
        if (file)
            scu_reply_members(call, scu_brush_file_report(file));
        return file != NULL;
    }
    static const char *const origins[] = {[SCU_BRUSH_MISSING] = "missing",
                                          [SCU_BRUSH_STOCK] = "stock",
                                          [SCU_BRUSH_EDITED] = "edited",
                                          [SCU_BRUSH_OWN] = "own"};
    g_auto(GStrv) names = scu_library_names_checked(scu_arg_text(call, "set"), error);
    if (!names)
        return false;
    json_object *brushes = json_object_new_array();
    for (char **name = names; *name; name++) {
        json_object *item = json_object_new_object();
        json_object_object_add(item, "name", json_object_new_string(*name));
        json_object_object_add(item, "origin",
                               json_object_new_string(origins[scu_library_origin(*name)]));
        json_object_array_add(brushes, item);
    }
    scu_reply(call, "brushes", brushes);
    scu_reply(call, "sets", json_names(scu_library_sets()));
    scu_reply(call, "favorites", json_names(scu_library_favorites()));
    scu_reply(call, "recents", json_names(scu_library_recents()));
    return true;
}

static bool show_brush(ScuCall *call, GError **error)
{
    g_autoptr(ScuBrush) brush =
        scu_session_find_brush(call->session, scu_arg_text(call, "brush"), error);
    if (!brush)
        return false;
    scu_reply(call, "name", json_object_new_string(scu_brush_name(brush)));
    scu_reply(call, "description", json_object_new_string(scu_brush_description(brush)));
    scu_reply(call, "tips", json_object_new_int((int)brush->tips->len));
    scu_reply(call, "has_grain", json_object_new_boolean(scu_brush_has_grain(brush)));
    scu_reply(call, "settings", scu_brush_settings(brush));
    return true;
}

static bool describe_settings(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    scu_reply_members(call, scu_brush_settings_describe());
    return true;
}

/* Indexed by ScuBrushPart. */
static const char *const part_names[] = {"tip", "grain", "dual_tip", NULL};

/* Drops the brush, and gives one with the call's pictures and settings. */
static ScuBrush *changed_by(const ScuCall *call, ScuBrush *taken, GError **error)
{
    g_autoptr(ScuBrush) brush = taken;
    for (ScuBrushPart part = 0; brush && part_names[part]; part++) {
        const char *path = scu_arg_text(call, part_names[part]);
        if (path || g_strcmp0(scu_arg_text(call, "without"), part_names[part]) == 0) {
            g_autoptr(ScuBrush) old = brush;
            brush = scu_brush_with_picture(old, part, path, error);
        }
    }
    if (brush && scu_arg_given(call, "settings"))
        return scu_brush_with_settings(brush, scu_arg(call, "settings"), error);
    return g_steal_pointer(&brush);
}

enum { STAMP_SHAPE, STAMP_COLORS };

/* `brush` may be NULL. */
static ScuBrush *with_selection(const ScuCall *call, const ScuBrush *brush, GError **error)
{
    ScuCall on_painting = *call;
    on_painting.document = call->painting ? scu_painting_document(call->painting) : NULL;
    if (!on_painting.document || !on_painting.document->has_selection) {
        scu_set_error(error, SCU_ERROR_INVALID, "Select the paint to make a brush of first");
        return NULL;
    }
    g_autoptr(ScuImage) image =
        scu_call_take_selected(&on_painting, on_painting.document->active, error);
    g_autoptr(ScuBrushImage) rgba = image ? scu_brush_image_from(image, error) : NULL;
    return rgba ? scu_brush_with_stamp(brush, rgba,
                                       scu_arg_choice(call, "selection") == STAMP_COLORS)
                : NULL;
}

static ScuBrush *starting_brush(const ScuCall *call, GError **error)
{
    bool from_selection = scu_arg_given(call, "selection");
    const char *source = scu_arg_text(call, "from");
    if (source && scu_arg_bool(call, "new")) {
        scu_set_error(error, SCU_ERROR_INVALID, "Give only one of \"from\" and \"new\"");
        return NULL;
    }
    if (!source && from_selection)
        return with_selection(call, NULL, error);
    if (scu_arg_bool(call, "new"))
        return scu_brush_new_round();
    g_autoptr(ScuBrush) brush =
        scu_session_find_brush(call->session, source ? source : scu_arg_text(call, "name"), error);
    return brush && from_selection ? with_selection(call, brush, error) : g_steal_pointer(&brush);
}

static bool save_brush(ScuCall *call, GError **error)
{
    if (!check_library_is_open(call, error))
        return false;
    g_autoptr(ScuBrush) brush = changed_by(call, starting_brush(call, error), error);
    return brush && scu_library_save(scu_arg_text(call, "name"), brush, error);
}

static bool duplicate_brush(ScuCall *call, GError **error)
{
    if (!check_library_is_open(call, error))
        return false;
    const char *name = scu_arg_text(call, "name");
    if (scu_library_origin(name) == SCU_BRUSH_MISSING)
        return scu_library_fail_unknown(name, error);
    g_autoptr(ScuBrush) brush = scu_brush_find(name, error);
    g_autofree char *own_set = g_path_get_dirname(name), *title = scu_library_title(name);
    g_autofree char *copy = scu_library_numbered_name(
        scu_arg_given(call, "set") ? scu_arg_text(call, "set") : own_set, title);
    scu_reply(call, "name", json_object_new_string(copy));
    return brush && scu_library_save(copy, brush, error);
}

static bool add_set(ScuCall *call, GError **error)
{
    g_autofree char *set = check_library_is_open(call, error)
                               ? scu_library_add_set(scu_arg_text(call, "name"), error)
                               : NULL;
    if (set)
        scu_reply(call, "set", json_object_new_string(set));
    return set != NULL;
}

static bool remove_set(ScuCall *call, GError **error)
{
    return check_library_is_open(call, error) &&
           scu_library_remove_set(scu_arg_text(call, "name"), error);
}

static bool remove_brush(ScuCall *call, GError **error)
{
    return check_library_is_open(call, error) &&
           scu_library_remove(scu_arg_text(call, "name"), error);
}

static bool rename_brush(ScuCall *call, GError **error)
{
    return check_library_is_open(call, error) &&
           scu_library_rename(scu_arg_text(call, "name"), scu_arg_text(call, "to"), error);
}

static bool mark_favorite(ScuCall *call, GError **error)
{
    return check_library_is_open(call, error) &&
           scu_library_set_favorite(scu_arg_text(call, "name"), scu_arg_bool(call, "favorite"),
                                    error);
}

static bool import_brushes(ScuCall *call, GError **error)
{
    if (!check_library_is_open(call, error))
        return false;
    json_object *report = scu_library_import(scu_arg_text(call, "path"), scu_arg_text(call, "set"),
                                             call->progress, error);
    if (report)
        scu_reply_members(call, report);
    return report != NULL;
}

static json_object *chosen_names(const ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "brushes"))
        return json_object_get(scu_arg(call, "brushes"));
    if (scu_arg_given(call, "set")) {
        char **names = scu_library_names_checked(scu_arg_text(call, "set"), error);
        return names ? json_names(names) : NULL;
    }
    json_object *names = json_object_new_array();
    for (size_t i = 0; scu_default_brush_name(i); i++)
        json_object_array_add(names, json_object_new_string(scu_default_brush_name(i)));
    return names;
}

static GPtrArray *chosen_brushes(ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "brushes") + scu_arg_given(call, "set") + scu_arg_given(call, "from") >
        1) {
        scu_set_error(error, SCU_ERROR_INVALID,
                      "Give only one of \"brushes\", \"set\" and \"from\"");
        return NULL;
    }
    g_autoptr(GPtrArray) brushes = g_ptr_array_new_with_free_func((GDestroyNotify)scu_brush_unref);
    if (scu_arg_given(call, "from")) {
        g_autoptr(ScuBrushFile) file =
            scu_brush_file_read(scu_arg_text(call, "from"), NULL, call->progress, error);
        for (guint i = 0; file && i < file->brushes->len; i++)
            g_ptr_array_add(brushes, scu_brush_ref(scu_brush_file_at(file, i)->brush));
        if (file)
            scu_reply_texts(call, "lost", file->lost);
        return file ? g_steal_pointer(&brushes) : NULL;
    }
    g_autoptr(json_object) names = chosen_names(call, error);
    for (size_t i = 0; names && i < json_object_array_length(names); i++) {
        static const ScuField item = {"each of brushes", SCU_FIELD_TEXT};
        json_object *name = json_object_array_get_idx(names, i);
        ScuBrush *brush =
            scu_field_check(&item, name, error)
                ? scu_session_find_brush(call->session, json_object_get_string(name), error)
                : NULL;
        if (!brush)
            return NULL;
        g_ptr_array_add(brushes, brush);
    }
    return names ? g_steal_pointer(&brushes) : NULL;
}

static bool check_suffix(const ScuCall *call, const char *suffix, GError **error)
{
    g_autofree char *path = g_ascii_strdown(scu_arg_text(call, "path"), -1);
    return g_str_has_suffix(path, suffix) ||
           scu_fail(error, SCU_ERROR_INVALID, "The file's name must end in %s", suffix);
}

static bool export_brushes(ScuCall *call, GError **error)
{
    g_autoptr(GPtrArray) brushes =
        check_suffix(call, ".scumblebrush", error) ? chosen_brushes(call, error) : NULL;
    return brushes && scu_brushes_write((const ScuBrush *const *)brushes->pdata, brushes->len,
                                        scu_arg_text(call, "path"), error);
}

static bool draw_sheet(ScuCall *call, GError **error)
{
    g_autoptr(GArray) samples = NULL;
    if (scu_arg_given(call, "points")) {
        samples = scu_arg_samples(call, "points", error);
        if (!samples)
            return false;
    }
    g_autoptr(GPtrArray) brushes =
        check_suffix(call, ".png", error) ? chosen_brushes(call, error) : NULL;
    return brushes && scu_brush_sheet_write(brushes, samples, scu_arg_int(call, "columns"),
                                            scu_arg_text(call, "path"), call->progress, error);
}

#define INSTALLED_NAME                                                                             \
    {                                                                                              \
        "name", SCU_FIELD_TEXT, "An installed brush, as SET/BRUSH.", .required = true              \
    }

static const ScuField choice_fields[] = {
    {"brushes", SCU_FIELD_LIST, "The brushes, each named as in `stroke`."},
    {"set", SCU_FIELD_TEXT, "An installed set, in place of `brushes`."},
    {"from", SCU_FIELD_PATH,
     "A brush file, in place of `brushes` or `set`. If none of these is given, the built-in "
     "brushes are used."},
    {0},
};

const ScuCommand scu_brush_commands[] = {
    {"brush.list",
     "Lists the installed brushes: \"brushes\", each with its \"name\" and \"origin\" (stock, "
     "edited or own), and the names of the \"sets\", \"favorites\" and \"recents\". Given a file, "
     "it lists the \"brushes\" in that, and under \"lost\" what an import could not carry over.",
     SCU_COMMAND_SESSION, list_brushes,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "A brush file."},
                {"set", SCU_FIELD_TEXT, "Lists only this installed set."}),
     .only_reads = true},
    {"brush.show",
     "Gives a brush's \"name\", \"description\", count of \"tips\", \"has_grain\" and "
     "\"settings\".",
     SCU_COMMAND_SESSION, show_brush,
     SCU_FIELDS(
         {"brush", SCU_FIELD_TEXT, "An installed name, a path, or PATH#NAME.", .required = true}),
     .only_reads = true},
    {"brush.settings",
     "Describes every brush setting under \"settings\", and what their curves can follow under "
     "\"inputs\".",
     SCU_COMMAND_SESSION, describe_settings, .only_reads = true},
    {"brush.save",
     "Saves a brush in the library, replacing any of that name. Saving under a built-in brush's "
     "name edits that brush, and `brush.remove` resets it.",
     SCU_COMMAND_SESSION, save_brush,
     SCU_FIELDS(
         {"name", SCU_FIELD_TEXT, "The name, as SET/BRUSH. The set is created if it is missing.",
          .required = true},
         {"from", SCU_FIELD_TEXT, "The brush to start from; by default, the one of that name."},
         {"new", SCU_FIELD_BOOL, "Starts from a plain round brush instead."},
         {"selection", SCU_FIELD_CHOICE,
          "Makes the tip from the selected paint of the active layer. It takes either the shape, "
          "in which dark paint stamps most, or the colours too. Without `from`, the brush is a new "
          "stamp of that size.",
          .choices = (const char *const[]){"shape", "colors", NULL}},
         {"settings", SCU_FIELD_OBJECT, "The settings to change, as brush.show gives them."},
         {"tip", SCU_FIELD_PATH, "A picture for its tip."},
         {"grain", SCU_FIELD_PATH, "A picture for its grain, in which light areas are raised."},
         {"dual_tip", SCU_FIELD_PATH, "A picture for the tip of its dual brush."},
         {"without", SCU_FIELD_CHOICE,
          "A picture to remove from the brush. Removing the dual tip removes the dual brush.",
          .choices = part_names}),
     .writes_files = true},
    {"brush.duplicate", "Copies a brush under a numbered name, which is the reply's \"name\".",
     SCU_COMMAND_SESSION, duplicate_brush,
     SCU_FIELDS(INSTALLED_NAME, {"set", SCU_FIELD_TEXT, "The set for the copy, if not its own."}),
     .writes_files = true},
    {"brush.add_set",
     "Makes an empty set. The reply's \"set\" is its name, which is numbered if that was taken.",
     SCU_COMMAND_SESSION, add_set,
     SCU_FIELDS({"name", SCU_FIELD_TEXT, "The set's name.", .required = true}),
     .writes_files = true},
    {"brush.remove_set", "Removes an empty set.", SCU_COMMAND_SESSION, remove_set,
     SCU_FIELDS({"name", SCU_FIELD_TEXT, "The set.", .required = true}), .writes_files = true},
    {"brush.remove", "Deletes a brush of the user's own, or resets an edited one.",
     SCU_COMMAND_SESSION, remove_brush, SCU_FIELDS(INSTALLED_NAME), .writes_files = true},
    {"brush.rename", "Renames a brush of the user's own, or moves it to another set.",
     SCU_COMMAND_SESSION, rename_brush,
     SCU_FIELDS(INSTALLED_NAME,
                {"to", SCU_FIELD_TEXT, "A SET/BRUSH that is not in use.", .required = true}),
     .writes_files = true},
    {"brush.favorite", "Adds a brush to the favourites, or takes it out.", SCU_COMMAND_SESSION,
     mark_favorite,
     SCU_FIELDS(INSTALLED_NAME, {"favorite", SCU_FIELD_BOOL,
                                 "False removes it from the favourites.", .fallback = "true"}),
     .writes_files = true},
    {"brush.import",
     "Installs the brushes of a Photoshop .abr, a Procreate .brush or .brushset, a GIMP .gbr or "
     ".gih, a MyPaint .myb, a .scumblebrush, or a ZIP or Krita .bundle of those. The reply has the "
     "\"set\", and the \"brushes\" with their new names. Each of them, and the reply itself, lists "
     "under \"lost\" what could not be carried over, and any brush that was too damaged to read.",
     SCU_COMMAND_SESSION, import_brushes,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The file.", .required = true},
                {"set", SCU_FIELD_TEXT,
                 "The set to add them to; by default a new one, named after the file."}),
     .writes_files = true},
    {"brush.export", "Writes brushes, with their pictures, to one file.", SCU_COMMAND_SESSION,
     export_brushes,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "A .scumblebrush file.", .required = true}), choice_fields,
     .writes_files = true, .output = "path"},
    {"brush.sheet", "Draws a sheet of sample strokes, each labelled with its brush's name.",
     SCU_COMMAND_SESSION, draw_sheet,
     SCU_FIELDS(
         {"path", SCU_FIELD_PATH, "A .png file.", .required = true},
         {"points", SCU_FIELD_LIST,
          "Pen samples, as a stroke takes them, for each brush to play in place of the usual "
          "sampler."},
         {"columns", SCU_FIELD_INT, "The number of brushes in each row.", .fallback = "3", .min = 1,
          .max = 16}),
     choice_fields, .writes_files = true, .output = "path"},
    {0},
};
