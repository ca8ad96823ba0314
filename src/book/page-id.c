#include "book/page-id.h"

#include "base/json.h"
#include "store/store.h"

#include <scumble/json.h>

#define MEMBER "page-id"

static ScuPainting *painting_at(const char *path, ScuPainting *open)
{
    return open && scu_store_is_at(open, path) ? scu_painting_ref(open)
                                               : scu_store_open(path, NULL);
}

/* Gives an empty object for no memo, and NULL for one that is some other program's own text. */
static json_object *parse_memo(const char *text)
{
    g_autoptr(json_object) memo = scu_json_parse(*text ? text : "{}", -1, NULL);
    return json_object_is_type(memo, json_type_object) ? g_steal_pointer(&memo) : NULL;
}

char *scu_page_id(const char *path, ScuPainting *open)
{
    g_autofree char *text = open && scu_store_is_at(open, path) ? scu_painting_memo(open)
                                                                : scu_store_read_memo(path, NULL);
    g_autoptr(json_object) memo = text ? parse_memo(text) : NULL;
    return g_strdup(scu_json_get_text(memo, MEMBER));
}

char *scu_page_renew_id(const char *path, ScuPainting *open)
{
    g_autoptr(ScuPainting) painting = painting_at(path, open);
    g_autofree char *text = painting ? scu_painting_memo(painting) : NULL;
    g_autoptr(json_object) memo = text ? parse_memo(text) : NULL;
    if (!memo)
        return NULL;
    g_autofree char *id = g_uuid_string_random();
    scu_json_add(memo, "{%s: %s}", MEMBER, id);
    scu_painting_set_memo(painting, scu_json_text(memo));
    /* The open painting's own changes are not ours to save. */
    return painting == open || scu_store_save(painting, path, (ScuSaving){.history_mb = -1}, NULL)
               ? g_steal_pointer(&id)
               : NULL;
}
