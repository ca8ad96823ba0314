/* Which brushes are installed. The folders are the only index: a set is a folder, and a brush a
 * file in it. */
#include "brush/library/library.h"

#include "base/spelling.h"
#include "brush/library/defaults.h"

#define OWN_SUFFIX ".scumblebrush"
#define MYPAINT_SUFFIX ".myb"

/* In bytes, with room for a suffix within a file system's 255. */
enum { MAX_PART = 200, MAX_SUGGESTED_PART = 180 };

char *scu_library_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "scumble", "brushes", NULL);
}

static bool is_forbidden(char byte)
{
    return byte == '/' || g_ascii_iscntrl(byte);
}

static bool part_is_valid(const char *part, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (is_forbidden(part[i]))
            return false;
    }
    return length > 0 && length <= MAX_PART && *part != '.' &&
           g_utf8_validate_len(part, length, NULL);
}

bool scu_library_name_is_valid(const char *name)
{
    const char *slash = strchr(name, '/');
    return slash && part_is_valid(name, slash - name) &&
           part_is_valid(slash + 1, strlen(slash + 1));
}

char *scu_library_part_from(const char *title)
{
    g_autofree char *part = g_utf8_make_valid(title, -1);
    if (strlen(part) > MAX_SUGGESTED_PART)
        *g_utf8_find_prev_char(part, part + MAX_SUGGESTED_PART + 1) = '\0';
    for (char *byte = part; *byte; byte++) {
        if (is_forbidden(*byte))
            *byte = *byte == '/' ? '-' : ' ';
    }
    const char *start = g_strchomp(part) + strspn(part, ". ");
    return g_strdup(*start ? start : "Untitled");
}

char *scu_library_own_path(const char *name)
{
    g_autofree char *folder = scu_library_folder();
    return g_strconcat(folder, "/", name, OWN_SUFFIX, NULL);
}

/* Takes the path, and gives it back only if it is a file's. */
static char *if_file(char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_clear_pointer(&path, g_free);
    return path;
}

static char *mypaint_path(const char *name)
{
    return g_strconcat(SCU_MYPAINT_BRUSHES "/", name, MYPAINT_SUFFIX, NULL);
}

char *scu_library_path(const char *name)
{
    if (!scu_library_name_is_valid(name))
        return NULL;
    char *own = if_file(scu_library_own_path(name));
    return own ? own : if_file(mypaint_path(name));
}

ScuBrushOrigin scu_library_origin(const char *name)
{
    if (!scu_library_name_is_valid(name))
        return SCU_BRUSH_MISSING;
    g_autofree char *own = if_file(scu_library_own_path(name));
    g_autofree char *mypaint = if_file(mypaint_path(name));
    if (mypaint || scu_default_brush_exists(name))
        return own ? SCU_BRUSH_EDITED : SCU_BRUSH_STOCK;
    return own ? SCU_BRUSH_OWN : SCU_BRUSH_MISSING;
}

/* As a file manager has them: whatever their case, and 2 before 10. */
static int compare_naturally(const void *a, const void *b)
{
    g_autofree char *left = g_utf8_casefold(*(char *const *)a, -1);
    g_autofree char *right = g_utf8_casefold(*(char *const *)b, -1);
    int order = strverscmp(left, right);
    return order ? order : strcmp(*(char *const *)a, *(char *const *)b);
}

/* The names in a folder that end in a suffix, without it. */
static GPtrArray *list_folder(const char *folder, const char *suffix)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *entry; dir && (entry = g_dir_read_name(dir));) {
        if (g_str_has_suffix(entry, suffix) && part_is_valid(entry, strlen(entry) - strlen(suffix)))
            g_ptr_array_add(parts, g_strndup(entry, strlen(entry) - strlen(suffix)));
    }
    g_ptr_array_sort(parts, compare_naturally);
    return parts;
}

/* Names in the order that they were first added. */
typedef struct {
    GStrvBuilder *list;
    GHashTable *seen;
} Names;

static Names names_new(void)
{
    return (Names){g_strv_builder_new(),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void names_take(Names *names, char *name)
{
    if (!g_hash_table_contains(names->seen, name))
        g_strv_builder_add(names->list, name);
    g_hash_table_add(names->seen, name);
}

static char **names_finish(Names *names)
{
    g_autoptr(GStrvBuilder) list = names->list;
    g_hash_table_unref(names->seen);
    return g_strv_builder_end(list);
}

static GPtrArray *list_set(const char *root, const char *set, const char *suffix)
{
    g_autofree char *folder = g_build_filename(root, set, NULL);
    return list_folder(folder, suffix);
}

static bool is_empty_folder(const char *root, const char *set)
{
    g_autofree char *folder = g_build_filename(root, set, NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    return dir && !g_dir_read_name(dir);
}

static void add_sets(Names *sets, const char *root, const char *suffix, const char *unless_in)
{
    g_autoptr(GPtrArray) folders = list_folder(root, "");
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GPtrArray) brushes = list_set(root, folders->pdata[i], suffix);
        g_autofree char *other =
            unless_in ? g_build_filename(unless_in, folders->pdata[i], NULL) : NULL;
        bool is_set = brushes->len > 0 || is_empty_folder(root, folders->pdata[i]);
        if (is_set && !(other && g_file_test(other, G_FILE_TEST_IS_DIR)))
            names_take(sets, g_strdup(folders->pdata[i]));
    }
}

char **scu_library_sets(void)
{
    Names sets = names_new();
    for (size_t i = 0; scu_default_brush_name(i); i++)
        names_take(&sets, g_path_get_dirname(scu_default_brush_name(i)));
    g_autofree char *own = scu_library_folder();
    add_sets(&sets, own, OWN_SUFFIX, SCU_MYPAINT_BRUSHES);
    add_sets(&sets, SCU_MYPAINT_BRUSHES, MYPAINT_SUFFIX, NULL);
    add_sets(&sets, own, OWN_SUFFIX, NULL);
    return names_finish(&sets);
}

static void add_files(Names *names, const char *root, const char *set, const char *suffix)
{
    g_autoptr(GPtrArray) parts = list_set(root, set, suffix);
    for (guint i = 0; i < parts->len; i++)
        names_take(names, g_strconcat(set, "/", parts->pdata[i], NULL));
}

char **scu_library_names(const char *set)
{
    Names names = names_new();
    g_autofree char *own = scu_library_folder();
    g_auto(GStrv) sets = set ? g_strdupv((char *[]){(char *)set, NULL}) : scu_library_sets();
    for (char **each = sets; *each && part_is_valid(*each, strlen(*each)); each++) {
        g_autofree char *prefix = g_strconcat(*each, "/", NULL);
        for (size_t i = 0; scu_default_brush_name(i); i++) {
            if (g_str_has_prefix(scu_default_brush_name(i), prefix))
                names_take(&names, g_strdup(scu_default_brush_name(i)));
        }
        add_files(&names, SCU_MYPAINT_BRUSHES, *each, MYPAINT_SUFFIX);
        add_files(&names, own, *each, OWN_SUFFIX);
    }
    return names_finish(&names);
}

char **scu_library_names_checked(const char *set, GError **error)
{
    g_auto(GStrv) sets = set ? scu_library_sets() : NULL;
    if (!set || g_strv_contains((const char *const *)sets, set))
        return scu_library_names(set);
    scu_fail_unknown(error, "set", set, (const char *const *)sets);
    return NULL;
}

char *scu_library_title(const char *name)
{
    char *title = g_strdup(strchr(name, '/') ? strchr(name, '/') + 1 : name);
    if (strchr(title, ' '))
        return title;
    g_strdelimit(title, "-_", ' ');
    for (char *letter = title; *letter; letter++) {
        if (letter == title || letter[-1] == ' ')
            *letter = g_ascii_toupper(*letter);
    }
    return title;
}

char *scu_library_unused_name(const char *set, const char *title)
{
    g_autofree char *set_part = scu_library_part_from(set);
    g_autofree char *part = scu_library_part_from(title);
    char *name = g_strconcat(set_part, "/", part, NULL);
    for (int number = 2; scu_library_origin(name) != SCU_BRUSH_MISSING; number++) {
        g_free(name);
        name = g_strdup_printf("%s/%s %d", set_part, part, number);
    }
    return name;
}

/* The titles in a set, whatever their case. */
static GHashTable *titles_in(const char *set)
{
    GHashTable *titles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) names = scu_library_names(set);
    for (char **name = names; *name; name++) {
        g_autofree char *title = scu_library_title(*name);
        g_hash_table_add(titles, g_utf8_casefold(title, -1));
    }
    return titles;
}

static bool has_title(GHashTable *titles, const char *part)
{
    g_autofree char *title = scu_library_title(part), *folded = g_utf8_casefold(title, -1);
    return g_hash_table_contains(titles, folded);
}

char *scu_library_numbered_name(const char *set, const char *title)
{
    g_autofree char *set_part = scu_library_part_from(set), *stem = scu_library_part_from(title);
    g_autoptr(GHashTable) titles = titles_in(set_part);
    g_autofree char *part = g_strdup(stem);
    /* A number counts copies only if their original is there: "Liner 03" may be a name. */
    char *space = strrchr(stem, ' ');
    if (space && g_ascii_string_to_unsigned(space + 1, 10, 2, G_MAXINT, NULL, NULL)) {
        *space = '\0';
        *space = has_title(titles, stem) ? '\0' : ' ';
    }
    for (int number = 2; has_title(titles, part); number++) {
        g_free(part);
        part = g_strdup_printf("%s %d", stem, number);
    }
    return scu_library_unused_name(set_part, part);
}

bool scu_library_fail_unknown(const char *name, GError **error)
{
    g_auto(GStrv) names = scu_library_names(NULL);
    return scu_fail_unknown(error, "brush", name, (const char *const *)names);
}
