#include "store/header.h"

#include "base/fields.h"

enum { HEADER_ID = 1, MOST = 1 << 30 };

#define FIELD(member, type, most)                                                                  \
    {                                                                                              \
#member, SCU_FIELD_##type, .required = true, .max = (most),                                \
                                   .offset = offsetof(ScuHeader, member)                           \
    }

static const ScuField fields[] = {
    FIELD(edition, INT, MOST),
    FIELD(first, INT, MOST),
    FIELD(position, INT, MOST),
    FIELD(end, INT, MOST),
    FIELD(filmed, INT, MOST),
    FIELD(history_mb, INT, SCU_MAX_HISTORY_MB),
    FIELD(history_bytes, NUMBER, G_MAXDOUBLE),
    FIELD(has_litter, BOOL, 0),
    FIELD(has_overview, BOOL, 0),
    {0},
};

/* The sums are in hex, since JSON's numbers are too short for them. */
typedef struct {
    const char *state, *overview, *frames, *memo;
} Texts;

static const ScuField text_fields[] = {
    {"state_sum", SCU_FIELD_TEXT, .required = true, .offset = offsetof(Texts, state)},
    {"overview_sum", SCU_FIELD_TEXT, .required = true, .offset = offsetof(Texts, overview)},
    {"frames_sum", SCU_FIELD_TEXT, .required = true, .offset = offsetof(Texts, frames)},
    {"memo", SCU_FIELD_TEXT, .required = true, .offset = offsetof(Texts, memo)},
    {0},
};

bool scu_header_read(ScuRows *rows, ScuHeader *header, GRefString **memo, GError **error)
{
    g_autoptr(GBytes) bytes = scu_rows_get(rows, SCU_TABLE_HEADER, HEADER_ID, error);
    if (!bytes)
        return false;
    g_autoptr(json_object) object =
        scu_json_parse(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL);
    if (!scu_fields_check((const ScuField *[]){fields, text_fields, NULL}, object, "member", NULL))
        return scu_rows_damaged(rows, "its header cannot be read", error);
    Texts texts;
    scu_fields_read(fields, object, header);
    scu_fields_read(text_fields, object, &texts);
    header->state_sum = g_ascii_strtoull(texts.state, NULL, 16);
    header->overview_sum = g_ascii_strtoull(texts.overview, NULL, 16);
    header->frames_sum = g_ascii_strtoull(texts.frames, NULL, 16);
    if (header->position < header->first || header->position > header->end)
        return scu_rows_damaged(rows, "its place in its history makes no sense", error);
    if (memo)
        *memo = g_ref_string_new(texts.memo);
    return true;
}

static void add_sum(json_object *object, const char *name, uint64_t sum)
{
    g_autofree char *digits = g_strdup_printf("%016" G_GINT64_MODIFIER "x", sum);
    json_object_object_add(object, name, json_object_new_string(digits));
}

bool scu_header_write(ScuRows *rows, const ScuHeader *header, const char *memo, GError **error)
{
    g_autoptr(json_object) object = scu_fields_write(fields, header, NULL);
    add_sum(object, "state_sum", header->state_sum);
    add_sum(object, "overview_sum", header->overview_sum);
    add_sum(object, "frames_sum", header->frames_sum);
    json_object_object_add(object, "memo", json_object_new_string(memo));
    const char *text = scu_json_text(object);
    return scu_rows_put(rows, SCU_TABLE_HEADER, HEADER_ID, text, strlen(text), NULL, error);
}
