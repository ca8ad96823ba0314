/* libzip finds the entries, and scu_inflate() unpacks them: it is faster, and needs no lock. */
#include "io/zip-file.h"

#include "io/reader.h"

#include <string.h>
#include <zip.h>

struct ScuZip {
    GBytes *file;
    GMutex lock; /* of the archive */
    zip_t *archive;
    GPtrArray *names;
    GHashTable *entries; /* the zip_stat_t for each name */
};

bool scu_is_zip(GBytes *file)
{
    ScuReader reader = scu_reader_of(file);
    return scu_read_tag(&reader, "PK\3\4");
}

static bool list_entries(ScuZip *zip, GError **error)
{
    /* Entries that overlap are how a small archive unpacks to more than Deflate alone allows. */
    uint64_t unclaimed = g_bytes_get_size(zip->file);
    zip_int64_t count = zip_get_num_entries(zip->archive, 0);
    for (zip_int64_t i = 0; i < count; i++) {
        zip_stat_t entry;
        if (zip_stat_index(zip->archive, (zip_uint64_t)i, 0, &entry) != 0 ||
            entry.comp_size > unclaimed)
            return scu_fail(error, SCU_ERROR_DAMAGED, "The archive's list of files is damaged");
        unclaimed -= entry.comp_size;
        g_autofree char *name =
            g_strdelimit(g_utf8_make_valid(entry.name + strspn(entry.name, "/"), -1), "\\", '/');
        if (g_str_has_suffix(name, "/") || g_str_has_prefix(name, "__MACOSX/") ||
            g_hash_table_contains(zip->entries, name))
            continue;
        g_hash_table_insert(zip->entries, name, g_memdup2(&entry, sizeof entry));
        g_ptr_array_add(zip->names, g_steal_pointer(&name));
    }
    return true;
}

ScuZip *scu_zip_open(GBytes *file, GError **error)
{
    g_autoptr(ScuZip) zip = g_new0(ScuZip, 1);
    zip->file = g_bytes_ref(file);
    g_mutex_init(&zip->lock);
    zip->names = g_ptr_array_new_null_terminated(16, g_free, TRUE);
    zip->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);

    ScuReader bytes = scu_reader_of(file);
    zip_source_t *source = zip_source_buffer_create(bytes.at, bytes.left, 0, NULL);
    zip->archive = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip->archive) {
        zip_source_free(source);
        scu_set_error(error, SCU_ERROR_DAMAGED, "The archive is cut short or damaged");
        return NULL;
    }
    return list_entries(zip, error) ? g_steal_pointer(&zip) : NULL;
}

void scu_zip_free(ScuZip *zip)
{
    g_clear_pointer(&zip->archive, zip_discard);
    g_hash_table_unref(zip->entries);
    g_ptr_array_unref(zip->names);
    g_mutex_clear(&zip->lock);
    g_bytes_unref(zip->file);
    g_free(zip);
}

const char *const *scu_zip_names(const ScuZip *zip)
{
    return (const char *const *)zip->names->pdata;
}

bool scu_zip_has(const ScuZip *zip, const char *name)
{
    return g_hash_table_contains(zip->entries, name);
}

const char *scu_zip_find(const ScuZip *zip, const char *name)
{
    void *own = NULL;
    g_hash_table_lookup_extended(zip->entries, name, &own, NULL);
    return own;
}

uint64_t scu_zip_size(const ScuZip *zip, const char *name)
{
    const zip_stat_t *entry = g_hash_table_lookup(zip->entries, name);
    return entry ? entry->size : 0;
}

static bool read_packed(ScuZip *zip, const zip_stat_t *entry, void *to)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&zip->lock);
    zip_file_t *file = zip_fopen_index(zip->archive, entry->index, ZIP_FL_COMPRESSED);
    if (!file)
        return false;
    bool whole = zip_fread(file, to, entry->comp_size) == (zip_int64_t)entry->comp_size;
    zip_fclose(file);
    return whole;
}

static GBytes *unpack(ScuZip *zip, const zip_stat_t *entry)
{
    bool stored = entry->comp_method == ZIP_CM_STORE;
    if (stored ? entry->size != entry->comp_size
               : entry->size / SCU_DEFLATE_MAX_RATIO > entry->comp_size)
        return NULL;
    g_autofree void *packed = g_malloc(entry->comp_size + 1);
    /* Newer releases of libzip hand out no packed bytes for an empty entry. */
    if (entry->size > 0 && !read_packed(zip, entry, packed))
        return NULL;
    g_autofree void *contents = stored ? g_steal_pointer(&packed) : g_try_malloc(entry->size + 1);
    bool sound = contents != NULL;
    if (sound && !stored && entry->size > 0)
        sound = scu_inflate((ScuReader){packed, entry->comp_size}, SCU_DEFLATE_BARE, contents,
                            entry->size);
    if (!sound || scu_crc32(0, contents, entry->size) != entry->crc)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&contents), entry->size);
}

static bool check_readable(const zip_stat_t *entry, const char *name, size_t max_size,
                           GError **error)
{
    if (!entry)
        return scu_fail(error, SCU_ERROR_DAMAGED, "The archive lacks \"%s\"", name);
    if (entry->size > max_size)
        return scu_fail(error, SCU_ERROR_LIMIT,
                        "\"%s\" in the archive is larger than the limit of %zu bytes", name,
                        max_size);
    if (entry->encryption_method != ZIP_EM_NONE)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "The archive is locked with a password");
    if (entry->comp_method != ZIP_CM_STORE && entry->comp_method != ZIP_CM_DEFLATE)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "\"%s\" in the archive is packed by a method other than Deflate", name);
    return true;
}

GBytes *scu_zip_read(ScuZip *zip, const char *name, size_t max_size, GError **error)
{
    const zip_stat_t *entry = g_hash_table_lookup(zip->entries, name);
    if (!check_readable(entry, name, max_size, error))
        return NULL;
    GBytes *contents = unpack(zip, entry);
    if (!contents)
        scu_set_error(error, SCU_ERROR_DAMAGED, "\"%s\" in the archive is damaged", name);
    return contents;
}

GBytes *scu_zip_peek(ScuZip *zip, const char *name, size_t size)
{
    const zip_stat_t *entry = g_hash_table_lookup(zip->entries, name);
    void *start = g_malloc(size);
    g_mutex_lock(&zip->lock);
    zip_file_t *file = entry ? zip_fopen_index(zip->archive, entry->index, 0) : NULL;
    zip_int64_t count = file ? zip_fread(file, start, size) : 0;
    g_clear_pointer(&file, zip_fclose);
    g_mutex_unlock(&zip->lock);
    return g_bytes_new_take(start, (size_t)MAX(count, 0));
}

bool scu_is_zip_with(GBytes *file, const char *entry, const char *media_type)
{
    if (!scu_is_zip(file))
        return false;
    g_autoptr(ScuZip) zip = scu_zip_open(file, NULL);
    if (zip)
        return scu_zip_has(zip, entry);
    ScuReader all = scu_reader_of(file);
    return memmem(all.at, all.left, entry, strlen(entry)) ||
           (media_type && memmem(all.at, all.left, media_type, strlen(media_type)));
}
