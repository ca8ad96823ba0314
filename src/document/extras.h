/* What a layer or the canvas has beyond its plain properties and its tiles.
 *
 * A member is a named piece of JSON, such as an adjustment's description. An attachment is named
 * bytes of any size, such as a font. Both follow their owner through copies, undo and saves,
 * whether or not this build knows what they mean. They never change once made, so any thread may
 * read them.
 */
#pragma once

#include "base/json.h"
#include "tile/backing.h"

/* All zero is none. The lists are sorted by name, shared, and replaced rather than changed. */
typedef struct {
    GPtrArray *members;     /* of ScuMember, or NULL */
    GPtrArray *attachments; /* of ScuAttachment, or NULL */
} ScuExtras;

void scu_extras_assign(ScuExtras *extras, const ScuExtras *from);
void scu_extras_clear(ScuExtras *extras);
bool scu_extras_equal(const ScuExtras *a, const ScuExtras *b);

/* Members */

/* A member that this build understands. */
typedef struct {
    const char *name;
    /* Whether a build that does not know it would draw the painting wrongly, or would make the
     * member untrue by painting. Such a build refuses the file, and the member counts in the hash.
     */
    bool is_required;
    /* Optional: checks the JSON, which may come from a file, and gives its form for C. */
    void *(*parse)(json_object *value, GError **error);
    GDestroyNotify free;
} ScuMemberKind;

/* Ended by NULL. */
extern const ScuMemberKind *const scu_member_kinds[];
const ScuMemberKind *scu_member_kind_find(const char *name);

typedef struct {
    char *name;
    char *text;                /* JSON */
    const ScuMemberKind *kind; /* NULL if it is unknown */
    void *parsed;
    uint64_t revision; /* no other member has the same: a key for caches */
} ScuMember;

/* NULL removes it. It fails, changing nothing, if the member's kind refuses the value or if the
 * members would pass 8 MB together. */
bool scu_extras_set(ScuExtras *extras, const char *name, json_object *value, GError **error);
/* These three give NULL if there is no such member. The first two are borrowed. */
const ScuMember *scu_extras_member(const ScuExtras *extras, const char *name);
const void *scu_extras_parsed(const ScuExtras *extras, const ScuMemberKind *kind);
json_object *scu_extras_to_json(const ScuExtras *extras, const char *name);

static inline guint scu_extras_member_count(const ScuExtras *extras)
{
    return extras->members ? extras->members->len : 0;
}

static inline bool scu_member_is_required(const ScuMember *member)
{
    return member->kind && member->kind->is_required;
}

/* Attachments. Their bytes are kept in chunks, which stay within the memory budget and are read
 * from the file only when asked for. Equal chunks are stored once, so appending to one costs
 * little. */

enum { SCU_CHUNK_SIZE = 1 << 15 }; /* before it is compressed */

typedef enum {
    SCU_ATTACHED_ALWAYS,
    /* It describes the layer's paint as it is, as a smart object does. A step that changes the
     * paint drops it, unless that step attaches it anew. */
    SCU_ATTACHED_WHILE_UNPAINTED,
} ScuAttachedFor;

typedef struct {
    char *name;
    ScuAttachedFor lifetime;
    uint64_t size;
    GMutex lock;
    GPtrArray *chunks; /* of ScuBacking, under the lock */
    void *parsed;      /* likewise */
    GDestroyNotify free_parsed;
} ScuAttachment;

/* Copies the bytes, in place of any attachment of that name. NULL removes it. */
void scu_extras_attach(ScuExtras *extras, const char *name, GBytes *bytes, ScuAttachedFor lifetime);
/* Borrowed, or NULL. */
ScuAttachment *scu_extras_attachment(const ScuExtras *extras, const char *name);
GBytes *scu_attachment_read(ScuAttachment *attachment, GError **error);
/* Its form for C, which is made on first use and lives as long as the attachment. Every caller must
 * give the same functions. */
const void *scu_attachment_parsed(ScuAttachment *attachment, void *(*parse)(GBytes *, GError **),
                                  GDestroyNotify free_parsed, GError **error);

static inline guint scu_extras_attachment_count(const ScuExtras *extras)
{
    return extras->attachments ? extras->attachments->len : 0;
}

/* For undo steps, as their namesakes in tile/map.h. */
void scu_attachments_keep_unshared(ScuExtras *extras, const ScuExtras *other);
void scu_attachments_add_all(ScuExtras *extras, const ScuExtras *added);
void scu_attachments_remove_all(ScuExtras *extras, const ScuExtras *removed);
/* Removes those that last only while unpainted and that `before` had too. */
void scu_attachments_drop_outdated(ScuExtras *extras, const ScuExtras *before);

/* For the native file. */

/* Gives extras that have no members all those of an object. False if one is refused, which
 * `refused` then names. */
bool scu_extras_load_members(ScuExtras *extras, json_object *object, const char **refused);
/* Adds one with no chunks yet to extras that are not shared. NULL unless its name comes last. */
ScuAttachment *scu_extras_load_attachment(ScuExtras *extras, const char *name, uint64_t size,
                                          ScuAttachedFor lifetime);
ScuAttachment *scu_attachment_ref(ScuAttachment *attachment);
void scu_attachment_unref(ScuAttachment *attachment);
/* Whether it has as many chunks as its size asks for. */
bool scu_attachment_is_complete(const ScuAttachment *attachment);
/* A new reference. */
ScuBacking *scu_attachment_chunk(ScuAttachment *attachment, guint index);
/* Takes a backing with the same bytes. */
void scu_attachment_set_chunk(ScuAttachment *attachment, guint index, ScuBacking *taken);
