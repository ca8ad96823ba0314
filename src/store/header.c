#include "store/header.h"

#include "base/fields.h"

enum { HEADER_ID = 1, MOST = 1 << 30 };

/* The row as it is in JSON. The sums are in hex, since JSON's numbers are too short for them. */
typedef struct {
    ScuHeader header;
    ScuTimelapseSettings timelapse;
    const char *state_sum, *overview_sum, *frames_sum, *memo;
} Members;

#define AT(member) .offset = offsetof(Members, member)

/* Those that are not required are new since version 1. */
static const ScuField fields[] = {
    {"edition", SCU_FIELD_INT, .required = true, .max = MOST, AT(header.edition)},
    {"first", SCU_FIELD_INT, .required = true, .max = MOST, AT(header.first)},
    {"position", SCU_FIELD_INT, .required = true, .max = MOST, AT(header.position)},
    {"end", SCU_FIELD_INT, .required = true, .max = MOST, AT(header.end)},
    {"history_mb", SCU_FIELD_INT, .required = true, .max = SCU_MAX_HISTORY_MB,
     AT(header.history_mb)},
    {"history_bytes", SCU_FIELD_NUMBER, .required = true, .max = G_MAXDOUBLE,
     AT(header.history_bytes)},
    {"has_litter", SCU_FIELD_BOOL, .required = true, AT(header.has_garbage)},
    {"has_overview", SCU_FIELD_BOOL, .required = true, AT(header.has_overview)},
    {"has_unfinished", SCU_FIELD_BOOL, AT(header.has_unfinished)},
    {"timelapse", SCU_FIELD_BOOL, AT(timelapse.enabled)},
    {"timelapse_mb", SCU_FIELD_INT, .max = SCU_MAX_TIMELAPSE_MB, AT(timelapse.budget_mb)},
    {"filmed", SCU_FIELD_INT, .required = true, .max = MOST, AT(header.film.filmed)},
    {"frames_show", SCU_FIELD_INT, .min = -1, .max = MOST, AT(header.film.shown)},
    {"frames_spacing", SCU_FIELD_INT, .min = 1, .max = MOST, AT(header.film.spacing)},
    {"frames_thinned", SCU_FIELD_INT, .min = -1, .max = MOST, AT(header.film.thinned)},
    {"frames_bytes", SCU_FIELD_NUMBER, .min = -1, .max = G_MAXDOUBLE, AT(header.film.bytes)},
    {"state_sum", SCU_FIELD_TEXT, .required = true, AT(state_sum)},
    {"overview_sum", SCU_FIELD_TEXT, .required = true, AT(overview_sum)},
    {"frames_sum", SCU_FIELD_TEXT, .required = true, AT(frames_sum)},
    {"memo", SCU_FIELD_TEXT, .required = true, AT(memo)},
    {0},
};

static const char features_name[] = "requires";
/* Random, so that no two commits leave the same header, even in two copies of a file. */
static const char nonce_name[] = "nonce";

/* Moves the members that are fields to a new object. */
static json_object *take_known(json_object *object)
{
    json_object *known = json_object_new_object();
    for (const ScuField *field = fields; field->name; field++) {
        json_object *value;
        if (json_object_object_get_ex(object, field->name, &value))
            json_object_object_add(known, field->name, json_object_get(value));
        json_object_object_del(object, field->name);
    }
    json_object_object_del(object, features_name);
    json_object_object_del(object, nonce_name);
    return known;
}

static void replace_text(GRefString **text, const char *with)
{
    g_ref_string_release(*text);
    *text = g_ref_string_new(with);
}

void scu_painting_settings_forget_private(ScuPaintingSettings *settings)
{
    replace_text(&settings->memo, "");
    replace_text(&settings->unknown, "{}");
}

bool scu_header_read(ScuRows *rows, ScuHeader *header, ScuPaintingSettings *settings,
                     GError **error)
{
    g_autoptr(GBytes) bytes = scu_rows_get(rows, SCU_TABLE_HEADER, HEADER_ID, error);
    if (!bytes)
        return false;
    g_autoptr(json_object) object =
        scu_json_parse(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL);
    if (!json_object_is_type(object, json_type_object))
        return scu_rows_damaged(rows, "its header cannot be read", error);
    /* First, since a newer file may give the rest any meaning. */
    Members members = {.timelapse = SCU_DEFAULT_TIMELAPSE};
    if (!scu_features_from_json(rows, json_object_object_get(object, features_name),
                                &members.header.features, error))
        return false;
    g_autoptr(json_object) known = take_known(object);
    if (!scu_fields_check((const ScuField *[]){fields, NULL}, known, "member", NULL))
        return scu_rows_damaged(rows, "its header cannot be read", error);

    int filmed = json_object_get_int(json_object_object_get(known, "filmed"));
    members.header.film = (ScuFilm){.shown = filmed - 1, .spacing = 1, .thinned = -1, .bytes = -1};
    scu_fields_read(fields, known, &members);
    *header = members.header;
    header->state_sum = g_ascii_strtoull(members.state_sum, NULL, 16);
    header->overview_sum = g_ascii_strtoull(members.overview_sum, NULL, 16);
    header->frames_sum = g_ascii_strtoull(members.frames_sum, NULL, 16);
    if (header->position < header->first || header->position > header->end ||
        header->film.shown >= filmed)
        return scu_rows_damaged(rows, "its place in its history makes no sense", error);
    if (settings) {
        settings->timelapse = members.timelapse;
        replace_text(&settings->memo, members.memo);
        replace_text(&settings->unknown, scu_json_text(object));
    }
    return true;
}

static char *in_hex(uint64_t sum)
{
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", sum);
}

static void add_all(json_object *object, json_object *taken)
{
    g_autoptr(json_object) added = taken;
    if (!added)
        return;
    json_object_object_foreach(added, name, value)
        json_object_object_add(object, name, json_object_get(value));
}

bool scu_header_write(ScuRows *rows, const ScuHeader *header, const ScuPaintingSettings *settings,
                      GError **error)
{
    g_autofree char *state_sum = in_hex(header->state_sum);
    g_autofree char *overview_sum = in_hex(header->overview_sum);
    g_autofree char *frames_sum = in_hex(header->frames_sum);
    Members members = {*header,    settings ? settings->timelapse : SCU_DEFAULT_TIMELAPSE,
                       state_sum,  overview_sum,
                       frames_sum, settings ? settings->memo : ""};
    g_autoptr(json_object) object = json_object_new_object();
    /* First, so that it is on the row's own page however long the rest is. */
    g_autofree char *nonce = in_hex((uint64_t)g_random_int() << 32 | g_random_int());
    if (!header->is_reproducible)
        json_object_object_add(object, nonce_name, json_object_new_string(nonce));
    json_object_object_add(object, features_name, scu_features_to_json(header->features));
    add_all(object, scu_fields_write(fields, &members, NULL));
    add_all(object, scu_json_parse(settings ? settings->unknown : "{}", -1, NULL));
    const char *text = scu_json_text(object);
    /* Version 1 is version 2 with some of it unused, so this is all of its migration. */
    return scu_rows_raise_version(rows, error) &&
           scu_rows_put(rows, SCU_TABLE_HEADER, HEADER_ID, text, strlen(text), NULL, error);
}
