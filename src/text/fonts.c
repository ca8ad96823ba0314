#include "text/fonts.h"

#include "base/error.h"
#include "base/files.h"
#include "io/file.h"
#include "io/output.h"
#include "text/font-file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <scumble/json.h>

enum { MAX_FILE_SIZE = 256 << 20 };

const char *const scu_font_extensions[] = {"ttf", "otf", "ttc", "otc", NULL};

char *scu_fonts_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "scumble", "fonts", NULL);
}

/* The folder */

static struct {
    GMutex lock;
    GArray *faces;        /* that the typesetter has been told of; NULL if it must be told again */
    ScuFileStatus folder; /* as it was then */
    GHashTable *matches;  /* of ScuFontMatch, since then: in a browser each takes a message */
} imported;

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* It passes over any file that is no font. */
static GArray *read_folder(const char *folder)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    GArray *faces = scu_font_faces_new();
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GBytes) file = scu_file_read(paths->pdata[i], NULL);
        if (file)
            scu_font_file_read(file, paths->pdata[i], faces, NULL);
    }
    return faces;
}

/* A reference to the array of them. */
static GArray *imported_faces(bool has_changed, GError **error)
{
    g_autofree char *folder = scu_fonts_folder();
    ScuFileStatus status = {0};
    scu_path_status(folder, &status);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&imported.lock);
    if (has_changed || !imported.faces || !scu_is_unchanged_file(&status, &imported.folder)) {
        g_autoptr(GArray) faces = read_folder(folder);
        g_clear_pointer(&imported.faces, g_array_unref);
        if (!scu_typesetter_use_fonts((ScuFontFace *)faces->data, (int)faces->len, error))
            return NULL;
        imported.faces = g_steal_pointer(&faces);
        imported.folder = status;
        g_clear_pointer(&imported.matches, g_hash_table_unref);
    }
    return g_array_ref(imported.faces);
}

bool scu_fonts_refresh(GError **error)
{
    g_autoptr(GArray) faces = imported_faces(false, error);
    return faces;
}

static json_object *describe_faces(const GArray *faces)
{
    json_object *list = json_object_new_array();
    for (guint i = 0; i < faces->len; i++) {
        const ScuFontFace *face = &g_array_index(faces, ScuFontFace, i);
        json_object_array_add(
            list,
            scu_json_format("{'family': %s, 'postscript_name': %s, 'weight': %d, 'italic': %i}",
                            face->family, face->postscript_name, face->weight, face->italic));
    }
    return list;
}

json_object *scu_fonts_imported(GError **error)
{
    g_autoptr(GArray) faces = imported_faces(false, error);
    return faces ? describe_faces(faces) : NULL;
}

/* By its content, so that no import replaces another, and the same one twice is one file. */
static bool copy_into_folder(GBytes *file, const ScuFontFace *face, GError **error)
{
    g_autofree char *folder = scu_fonts_folder();
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file);
    g_autofree char *stem = g_strcanon(g_strndup(face->postscript_name, 64),
                                       G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", '_');
    const char *data = g_bytes_get_data(file, NULL);
    const char *extension = memcmp(data, "ttcf", 4) == 0   ? "ttc"
                            : memcmp(data, "OTTO", 4) == 0 ? "otf"
                                                           : "ttf";
    g_autofree char *path = g_strdup_printf("%s/%s_%.12s.%s", folder, stem, sum, extension);
    g_mkdir_with_parents(folder, 0777);
    return scu_file_write(path, data, g_bytes_get_size(file), error);
}

json_object *scu_font_import(const char *path, GError **error)
{
    g_autoptr(GBytes) file = scu_file_read(path, error);
    if (!file)
        return NULL;
    g_autoptr(GArray) faces = scu_font_faces_new();
    if (g_bytes_get_size(file) > MAX_FILE_SIZE
            ? !scu_fail(error, SCU_ERROR_LIMIT, "A font may have at most %d MB",
                        MAX_FILE_SIZE >> 20)
            : !scu_font_file_read(file, path, faces, error)) {
        g_autofree char *name = g_filename_display_name(path);
        g_prefix_error(error, "\"%s\": ", name);
        return NULL;
    }
    if (!copy_into_folder(file, &g_array_index(faces, ScuFontFace, 0), error))
        return NULL;
    g_autoptr(GArray) all = imported_faces(true, error);
    return all ? describe_faces(faces) : NULL;
}

bool scu_font_remove(const char *family, GError **error)
{
    g_autoptr(GArray) faces = imported_faces(false, error);
    if (!faces)
        return false;
    bool is_found = false;
    for (guint i = 0; i < faces->len; i++) {
        const ScuFontFace *face = &g_array_index(faces, ScuFontFace, i);
        if (!g_str_equal(face->family, family))
            continue;
        is_found = true;
        if (g_remove(face->path) != 0 && errno != ENOENT)
            return scu_fail(error, SCU_ERROR_IO, "The font \"%s\" could not be removed: %s", family,
                            g_strerror(errno));
    }
    if (!is_found)
        return scu_fail(error, SCU_ERROR_NOT_FOUND, "No font of the family \"%s\" was imported",
                        family);
    g_autoptr(GArray) left = imported_faces(true, error);
    return left;
}

/* Names */

static bool cut_suffix(char *text, const char *suffix)
{
    bool has_it = g_str_has_suffix(text, suffix) && strlen(text) > strlen(suffix);
    if (has_it)
        text[strlen(text) - strlen(suffix)] = '\0';
    return has_it;
}

/* From "TimesNewRomanPS-BoldItalicMT" to "Times New Roman Bold Italic". */
static char *spell_out(const char *postscript_name)
{
    g_auto(GStrv) parts = g_strsplit(postscript_name, "-", 2);
    GString *name = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        cut_suffix(*part, "MT");
        cut_suffix(*part, "PS");
        for (const char *at = *part; *at; at++) {
            if (at == *part ? name->len > 0 : g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
                g_string_append_c(name, ' ');
            g_string_append_c(name, *at);
        }
    }
    if (g_str_has_suffix(name->str, " It"))
        g_string_append(name, "alic");
    return g_string_free(name, false);
}

static bool find_match(const ScuTextStyle *style, ScuFontMatch *match, GError **error)
{
    g_strlcpy(match->name, style->font, sizeof match->name);
    if (!scu_typesetter_find_font(style, &match->found, error))
        return false;
    if (match->found.is_installed || strchr(style->font, ' '))
        return true;
    g_autofree char *spelled = spell_out(style->font);
    ScuTextStyle guess = *style;
    guess.font = spelled;
    g_strlcpy(match->name, spelled, sizeof match->name);
    return scu_typesetter_find_font(&guess, &match->found, error);
}

bool scu_font_match(const ScuTextStyle *style, ScuFontMatch *match, GError **error)
{
    enum { MOST_KEPT = 1000 };
    g_autofree char *key = g_strdup_printf("%d%d%s", style->bold, style->italic, style->font);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&imported.lock);
    if (!imported.matches)
        imported.matches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const ScuFontMatch *kept = g_hash_table_lookup(imported.matches, key);
    if (kept) {
        *match = *kept;
        return true;
    }
    if (!find_match(style, match, error))
        return false;
    if (g_hash_table_size(imported.matches) == MOST_KEPT)
        g_hash_table_remove_all(imported.matches);
    g_hash_table_insert(imported.matches, g_steal_pointer(&key), g_memdup2(match, sizeof *match));
    return true;
}

/* From a family and styles to a PostScript name. Three families that every system has stand in for
 * the generic ones. */
static char *guess_postscript_name(const ScuTextStyle *style)
{
    static const char *const known[][2] = {
        {"Arial", "Arial"}, {"TimesNewRoman", "TimesNewRomanPS"}, {"CourierNew", "CourierNewPS"},
        {"Sans", "Arial"},  {"Serif", "TimesNewRomanPS"},         {"Monospace", "CourierNewPS"}};
    g_autoptr(GString) family = g_string_new(style->font);
    bool italic = cut_suffix(family->str, " Italic") || style->italic;
    bool bold = cut_suffix(family->str, " Bold") || style->bold;
    g_string_set_size(family, strlen(family->str));
    g_string_replace(family, " ", "", 0);
    const char *ending = "";
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_equal(family->str, known[i][0])) {
            g_string_assign(family, known[i][1]);
            ending = "MT";
        }
    }
    return g_strconcat(family->str, bold || italic ? "-" : "", bold ? "Bold" : "",
                       italic ? "Italic" : "", ending, NULL);
}

char *scu_font_postscript_name(const ScuTextStyle *style, GError **error)
{
    ScuFontMatch match;
    if (!scu_font_match(style, &match, error))
        return NULL;
    if (match.found.is_installed && *match.found.postscript_name)
        return g_strdup(match.found.postscript_name);
    bool is_one_already = !strchr(style->font, ' ') &&
                          (strchr(style->font, '-') || !g_str_equal(style->font, match.name));
    return is_one_already ? g_strdup(style->font) : guess_postscript_name(style);
}

static bool has_string(json_object *list, const char *text)
{
    for (int i = 0; i < scu_json_length(list); i++) {
        if (g_str_equal(json_object_get_string(json_object_array_get_idx(list, i)), text))
            return true;
    }
    return false;
}

bool scu_text_list_missing_fonts(const ScuText *text, json_object *names, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!scu_fonts_refresh(error))
        return false;
    for (int i = 0; i < MAX(scu_text_length(text), 1); i++) {
        const ScuTextStyle *style =
            scu_text_style(text, scu_text_length(text) > 0 ? scu_text_at(text, i)->style : 0);
        ScuFontMatch match;
        if (!g_hash_table_add(seen, (char *)style->font) || has_string(names, style->font))
            continue;
        if (!scu_font_match(style, &match, error))
            return false;
        if (!match.found.is_installed)
            json_object_array_add(names, json_object_new_string(style->font));
    }
    return true;
}
