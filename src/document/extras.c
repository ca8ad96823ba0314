#include "document/extras.h"

#include "base/error.h"
#include "document/parsed-member.h"
#include "tile/entropy.h"

/* Well within what the native file reads as one record. */
enum { MOST_TEXT = 8 << 20 };

/* Lists. An item is a counted box that begins with its name. */

static const char *name_of(const void *item)
{
    return *(char *const *)item;
}

/* Where an item of that name is, or would go. */
static guint position_in(const GPtrArray *list, const char *name)
{
    guint low = 0;
    for (guint high = list ? list->len : 0; low < high;) {
        guint middle = (low + high) / 2;
        if (strcmp(name_of(list->pdata[middle]), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void *find_in(const GPtrArray *list, const char *name)
{
    guint index = position_in(list, name);
    bool found = list && index < list->len && g_str_equal(name_of(list->pdata[index]), name);
    return found ? list->pdata[index] : NULL;
}

static void replace_list(GPtrArray **list, GPtrArray *taken)
{
    if (taken && taken->len == 0)
        g_clear_pointer(&taken, g_ptr_array_unref);
    g_clear_pointer(list, g_ptr_array_unref);
    *list = taken;
}

static void *ref_item(const void *item, G_GNUC_UNUSED void *data)
{
    return g_atomic_rc_box_acquire((void *)item);
}

static GPtrArray *copy_list(GPtrArray *list, GDestroyNotify unref)
{
    return list ? g_ptr_array_copy(list, ref_item, NULL) : g_ptr_array_new_with_free_func(unref);
}

/* In a list that is not shared. NULL removes the item of that name. */
static void put_in(GPtrArray *list, const char *name, void *taken)
{
    guint index = position_in(list, name);
    if (find_in(list, name))
        g_ptr_array_remove_index(list, index);
    if (taken)
        g_ptr_array_insert(list, (int)index, taken);
}

static void set_item(GPtrArray **list, const char *name, void *taken, GDestroyNotify unref)
{
    GPtrArray *copy = copy_list(*list, unref);
    put_in(copy, name, taken);
    replace_list(list, copy);
}

void scu_extras_assign(ScuExtras *extras, const ScuExtras *from)
{
    replace_list(&extras->members, from->members ? g_ptr_array_ref(from->members) : NULL);
    replace_list(&extras->attachments,
                 from->attachments ? g_ptr_array_ref(from->attachments) : NULL);
}

void scu_extras_clear(ScuExtras *extras)
{
    scu_extras_assign(extras, &(ScuExtras){0});
}

static bool lists_equal(const GPtrArray *a, const GPtrArray *b)
{
    return a == b || (a && b && a->len == b->len &&
                      memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0);
}

bool scu_extras_equal(const ScuExtras *a, const ScuExtras *b)
{
    return lists_equal(a->members, b->members) && lists_equal(a->attachments, b->attachments);
}

/* Members */

const ScuMemberKind *scu_member_kind_find(const char *name)
{
    const ScuMemberKind *const *kind = scu_member_kinds;
    while (*kind && !g_str_equal((*kind)->name, name))
        kind++;
    return *kind;
}

static void clear_member(void *data)
{
    ScuMember *member = data;
    if (member->parsed)
        member->kind->free(member->parsed);
    g_free(member->name);
    g_free(member->text);
}

static void unref_member(void *member)
{
    g_atomic_rc_box_release_full(member, clear_member);
}

static ScuMember *member_of(const char *name, const char *text, void *taken)
{
    ScuMember *member = g_atomic_rc_box_new(ScuMember);
    *member = (ScuMember){g_strdup(name), g_strdup(text), scu_member_kind_find(name), taken,
                          scu_next_revision()};
    return member;
}

static ScuMember *member_new(const char *name, const char *text, GError **error)
{
    const ScuMemberKind *kind = scu_member_kind_find(name);
    void *parsed = NULL;
    if (kind && kind->parse) {
        /* From the text, whose numbers may be rounded, so that a saved painting is the same. */
        g_autoptr(json_object) as_saved = scu_json_parse(text, -1, error);
        parsed = as_saved ? kind->parse(as_saved, error) : NULL;
        if (!parsed)
            return NULL;
    }
    return member_of(name, text, parsed);
}

static bool check_room(const ScuExtras *extras, const char *name, const char *text, GError **error)
{
    size_t size = strlen(text);
    for (guint i = 0; i < scu_extras_member_count(extras); i++) {
        const ScuMember *other = extras->members->pdata[i];
        size += g_str_equal(other->name, name) ? 0 : strlen(other->text);
    }
    return size <= MOST_TEXT ||
           scu_fail(error, SCU_ERROR_LIMIT, "\"%s\" is too long: a layer's settings may take %d MB",
                    name, MOST_TEXT >> 20);
}

bool scu_extras_set(ScuExtras *extras, const char *name, json_object *value, GError **error)
{
    ScuMember *member = NULL;
    if (value) {
        const char *text = scu_json_text(value);
        const ScuMember *old = scu_extras_member(extras, name);
        if (old && g_str_equal(old->text, text))
            return true;
        member = check_room(extras, name, text, error) ? member_new(name, text, error) : NULL;
        if (!member)
            return false;
    }
    set_item(&extras->members, name, member, unref_member);
    return true;
}

bool scu_extras_set_parsed(ScuExtras *extras, const ScuMemberKind *kind, const char *text,
                           void *taken, GError **error)
{
    const ScuMember *old = scu_extras_member(extras, kind->name);
    bool is_same = old && g_str_equal(old->text, text);
    if (is_same || !check_room(extras, kind->name, text, error)) {
        kind->free(taken);
        return is_same;
    }
    set_item(&extras->members, kind->name, member_of(kind->name, text, taken), unref_member);
    return true;
}

static int compare_items(const void *a, const void *b)
{
    return strcmp(name_of(*(void *const *)a), name_of(*(void *const *)b));
}

bool scu_extras_load_members(ScuExtras *extras, json_object *object, const char **refused)
{
    g_autoptr(GPtrArray) members = copy_list(NULL, unref_member);
    json_object_object_foreach(object, name, value) {
        ScuMember *member = member_new(name, scu_json_text(value), NULL);
        *refused = name;
        if (!member)
            return false;
        g_ptr_array_add(members, member);
    }
    g_ptr_array_sort(members, compare_items);
    replace_list(&extras->members, g_steal_pointer(&members));
    return true;
}

const ScuMember *scu_extras_member(const ScuExtras *extras, const char *name)
{
    return find_in(extras->members, name);
}

const void *scu_extras_parsed(const ScuExtras *extras, const ScuMemberKind *kind)
{
    const ScuMember *member = scu_extras_member(extras, kind->name);
    return member ? member->parsed : NULL;
}

json_object *scu_extras_to_json(const ScuExtras *extras, const char *name)
{
    const ScuMember *member = scu_extras_member(extras, name);
    return member ? scu_json_parse(member->text, -1, NULL) : NULL;
}

/* Attachments */

static void clear_attachment(void *data)
{
    ScuAttachment *attachment = data;
    if (attachment->parsed)
        attachment->free_parsed(attachment->parsed);
    g_free(attachment->name);
    g_mutex_clear(&attachment->lock);
    g_ptr_array_unref(attachment->chunks);
}

ScuAttachment *scu_attachment_ref(ScuAttachment *attachment)
{
    return g_atomic_rc_box_acquire(attachment);
}

void scu_attachment_unref(ScuAttachment *attachment)
{
    g_atomic_rc_box_release_full(attachment, clear_attachment);
}

static void unref_attachment(void *attachment)
{
    scu_attachment_unref(attachment);
}

static void unref_chunk(void *chunk)
{
    scu_backing_unref(chunk);
}

static ScuAttachment *attachment_new(const char *name, uint64_t size, ScuAttachedFor lifetime)
{
    ScuAttachment *attachment = g_atomic_rc_box_new(ScuAttachment);
    *attachment = (ScuAttachment){g_strdup(name), lifetime, size,
                                  .chunks = g_ptr_array_new_with_free_func(unref_chunk)};
    g_mutex_init(&attachment->lock);
    return attachment;
}

ScuAttachment *scu_extras_load_attachment(ScuExtras *extras, const char *name, uint64_t size,
                                          ScuAttachedFor lifetime)
{
    if (position_in(extras->attachments, name) < scu_extras_attachment_count(extras))
        return NULL;
    if (!extras->attachments)
        extras->attachments = copy_list(NULL, unref_attachment);
    ScuAttachment *attachment = attachment_new(name, size, lifetime);
    g_ptr_array_add(extras->attachments, attachment);
    return attachment;
}

void scu_extras_attach(ScuExtras *extras, const char *name, GBytes *bytes, ScuAttachedFor lifetime)
{
    g_autofree char *valid_name = g_utf8_make_valid(name, -1);
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    ScuAttachment *attachment = bytes ? attachment_new(valid_name, size, lifetime) : NULL;
    for (size_t start = 0; start < size; start += SCU_CHUNK_SIZE) {
        char frame[SCU_FRAME_ROOM(SCU_CHUNK_SIZE)];
        g_autoptr(GBytes) chunk =
            g_bytes_new(frame, scu_entropy_encode(frame, sizeof frame, data + start,
                                                  MIN(size - start, SCU_CHUNK_SIZE)));
        g_ptr_array_add(attachment->chunks, scu_backing_new(chunk));
    }
    set_item(&extras->attachments, valid_name, attachment, unref_attachment);
}

bool scu_attachment_is_complete(const ScuAttachment *attachment)
{
    return attachment->chunks->len == (attachment->size + SCU_CHUNK_SIZE - 1) / SCU_CHUNK_SIZE;
}

ScuAttachment *scu_extras_attachment(const ScuExtras *extras, const char *name)
{
    return find_in(extras->attachments, name);
}

ScuBacking *scu_attachment_chunk(ScuAttachment *attachment, guint index)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&attachment->lock);
    return scu_backing_ref(attachment->chunks->pdata[index]);
}

void scu_attachment_set_chunk(ScuAttachment *attachment, guint index, ScuBacking *taken)
{
    g_mutex_lock(&attachment->lock);
    ScuBacking *old = attachment->chunks->pdata[index];
    attachment->chunks->pdata[index] = taken;
    g_mutex_unlock(&attachment->lock);
    scu_backing_unref(old);
}

static bool is_damaged(const ScuAttachment *attachment, GError **error)
{
    return scu_fail(error, SCU_ERROR_DAMAGED, "The attachment \"%s\" is damaged", attachment->name);
}

static bool read_chunks(ScuAttachment *attachment, char **whole, GError **error)
{
    if (!scu_attachment_is_complete(attachment))
        return is_damaged(attachment, error);
    *whole = attachment->size < G_MAXSSIZE ? g_try_malloc(attachment->size + 1) : NULL;
    if (!*whole)
        return scu_fail(error, SCU_ERROR_LIMIT, "The attachment \"%s\" is too large for the memory",
                        attachment->name);
    for (size_t start = 0; start < attachment->size; start += SCU_CHUNK_SIZE) {
        g_autoptr(ScuBacking) chunk = scu_attachment_chunk(attachment, start / SCU_CHUNK_SIZE);
        g_autoptr(GBytes) frame = chunk->kind->read(chunk, error);
        if (!frame)
            return false;
        if (!scu_entropy_decode(*whole + start, MIN(attachment->size - start, SCU_CHUNK_SIZE),
                                g_bytes_get_data(frame, NULL), g_bytes_get_size(frame)))
            return is_damaged(attachment, error);
    }
    return true;
}

GBytes *scu_attachment_read(ScuAttachment *attachment, GError **error)
{
    g_autofree char *whole = NULL;
    if (!read_chunks(attachment, &whole, error))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&whole), attachment->size);
}

const void *scu_attachment_parsed(ScuAttachment *attachment, void *(*parse)(GBytes *, GError **),
                                  GDestroyNotify free_parsed, GError **error)
{
    g_mutex_lock(&attachment->lock);
    void *parsed = attachment->parsed;
    g_mutex_unlock(&attachment->lock);
    if (parsed)
        return parsed;
    g_autoptr(GBytes) bytes = scu_attachment_read(attachment, error);
    parsed = bytes ? parse(bytes, error) : NULL;
    if (!parsed)
        return NULL;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&attachment->lock);
    if (attachment->parsed) { /* another thread was quicker */
        free_parsed(parsed);
        return attachment->parsed;
    }
    attachment->free_parsed = free_parsed;
    return attachment->parsed = parsed;
}

typedef bool (*Test)(const ScuAttachment *attachment, const ScuAttachment *namesake);

static void remove_where(ScuExtras *extras, const ScuExtras *other, Test test)
{
    guint count = scu_extras_attachment_count(extras);
    if (count == 0 || !other->attachments)
        return;
    GPtrArray *kept = copy_list(NULL, unref_attachment);
    for (guint i = 0; i < count; i++) {
        const ScuAttachment *attachment = extras->attachments->pdata[i];
        if (!test(attachment, scu_extras_attachment(other, attachment->name)))
            g_ptr_array_add(kept, ref_item(attachment, NULL));
    }
    replace_list(&extras->attachments, kept);
}

static bool is_shared(const ScuAttachment *attachment, const ScuAttachment *namesake)
{
    return attachment == namesake;
}

static bool has_namesake(G_GNUC_UNUSED const ScuAttachment *attachment,
                         const ScuAttachment *namesake)
{
    return namesake;
}

static bool is_outdated(const ScuAttachment *attachment, const ScuAttachment *namesake)
{
    return attachment == namesake && attachment->lifetime == SCU_ATTACHED_WHILE_UNPAINTED;
}

void scu_attachments_keep_unshared(ScuExtras *extras, const ScuExtras *other)
{
    remove_where(extras, other, is_shared);
}

void scu_attachments_remove_all(ScuExtras *extras, const ScuExtras *removed)
{
    remove_where(extras, removed, has_namesake);
}

void scu_attachments_drop_outdated(ScuExtras *extras, const ScuExtras *before)
{
    remove_where(extras, before, is_outdated);
}

void scu_attachments_add_all(ScuExtras *extras, const ScuExtras *added)
{
    if (!added->attachments)
        return;
    GPtrArray *all = copy_list(extras->attachments, unref_attachment);
    for (guint i = 0; i < added->attachments->len; i++) {
        const ScuAttachment *attachment = added->attachments->pdata[i];
        put_in(all, attachment->name, ref_item(attachment, NULL));
    }
    replace_list(&extras->attachments, all);
}
