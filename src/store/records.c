#include "store/records.h"

#include "document/guides.h"
#include "store/features.h"

/* Parsed JSON takes many times the memory of its text. Only a name and the extras can be long. */
enum { LONGEST_RECORD = 1 << 24 };

typedef struct {
    bool has_selection, mask_active;
    int active;
} Focus;

static const ScuField focus_fields[] = {
    {"has_selection", SCU_FIELD_BOOL, .offset = offsetof(Focus, has_selection)},
    {"mask_active", SCU_FIELD_BOOL, .offset = offsetof(Focus, mask_active)},
    {"active", SCU_FIELD_INT, .max = INT_MAX, .offset = offsetof(Focus, active)},
    {0},
};

typedef struct {
    ScuLayerKind kind;
    int parent, below;
} Placing;

static const ScuField placing_fields[] = {
    {"kind", SCU_FIELD_CHOICE, .choices = scu_layer_kind_names, .offset = offsetof(Placing, kind)},
    {"parent", SCU_FIELD_INT, .max = INT_MAX, .offset = offsetof(Placing, parent)},
    {"below", SCU_FIELD_INT, .max = INT_MAX, .offset = offsetof(Placing, below)},
    {0},
};

typedef struct {
    const char *name;
    double size;
    bool while_unpainted;
} Attached;

static const ScuField attached_fields[] = {
    {"name", SCU_FIELD_TEXT, .required = true, .offset = offsetof(Attached, name)},
    {"size", SCU_FIELD_NUMBER, .required = true, .max = 0x1p48, .offset = offsetof(Attached, size)},
    {"while_unpainted", SCU_FIELD_BOOL, .offset = offsetof(Attached, while_unpainted)},
    {0},
};

/* Replies round a number to 15 digits. A file must give back the same one. */
static void keep_every_digit(json_object *value)
{
    if (json_object_is_type(value, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(value); i++)
            keep_every_digit(json_object_array_get_idx(value, i));
    } else if (json_object_is_type(value, json_type_double) &&
               g_ascii_strtod(json_object_get_string(value), NULL) !=
                   json_object_get_double(value)) {
        json_object_set_serializer(value, NULL, NULL, NULL);
    }
}

static void add_members(json_object *object, const ScuField *fields, const void *values,
                        const void *defaults)
{
    g_autoptr(json_object) members = scu_fields_write(fields, values, defaults);
    json_object_object_foreach(members, name, value) {
        keep_every_digit(value);
        json_object_object_add(object, name, json_object_get(value));
    }
}

/* It may have members already, which this build does not know. */
static void add_object(json_object *object, const char *name, const ScuField *fields,
                       const void *values, const void *defaults)
{
    if (scu_fields_equal(fields, values, defaults))
        return;
    if (!json_object_is_type(json_object_object_get(object, name), json_type_object))
        json_object_object_add(object, name, json_object_new_object());
    add_members(json_object_object_get(object, name), fields, values, defaults);
}

/* What is added to it later takes the place of a member with the same name. */
static json_object *object_with_extras(const ScuExtras *extras)
{
    json_object *object = json_object_new_object();
    for (guint i = 0; i < scu_extras_member_count(extras); i++) {
        const ScuMember *member = extras->members->pdata[i];
        json_object_object_add(object, member->name, scu_json_parse(member->text, -1, NULL));
    }
    if (!extras->attachments)
        return object;
    json_object *list = json_object_new_array();
    for (guint i = 0; i < extras->attachments->len; i++) {
        const ScuAttachment *attachment = extras->attachments->pdata[i];
        Attached attached = {attachment->name, (double)attachment->size,
                             attachment->lifetime == SCU_ATTACHED_WHILE_UNPAINTED};
        json_object_array_add(list, scu_fields_write(attached_fields, &attached, NULL));
    }
    json_object_object_add(object, "attachments", list);
    return object;
}

char *scu_canvas_record_write(const ScuExcerpt *excerpt, int64_t profile_id)
{
    const ScuCanvas *canvas = &excerpt->canvas;
    Focus focus = {excerpt->has_selection, excerpt->mask_active, (int)excerpt->active};
    g_autoptr(json_object) object = object_with_extras(&excerpt->extras);
    add_members(object, scu_canvas_fields, canvas, NULL);
    add_members(object, focus_fields, &focus, &(Focus){0});
    add_object(object, "animation", scu_animation_fields, &canvas->animation,
               &scu_default_canvas.animation);
    add_object(object, "guides", scu_guides_fields, &canvas->guides, &scu_default_canvas.guides);
    if (profile_id != 0)
        json_object_object_add(object, "profile", json_object_new_int64(profile_id));
    return g_strdup(scu_json_text(object));
}

char *scu_layer_record_write(const ScuLayerRecord *record)
{
    Placing placing = {record->layer->kind, (int)record->parent, (int)record->below};
    g_autoptr(json_object) object = object_with_extras(&record->layer->extras);
    add_members(object, placing_fields, &placing, NULL);
    add_members(object, scu_layer_fields, &record->layer->props, &scu_default_layer_props);
    return g_strdup(scu_json_text(object));
}

static bool makes_no_sense(const ScuRows *rows, GError **error)
{
    return scu_rows_damaged(rows, "a part of it makes no sense", error);
}

static json_object *parse(const ScuRows *rows, const ScuRow *row, GError **error)
{
    g_autoptr(json_object) object =
        row->size <= LONGEST_RECORD ? scu_json_parse(row->data, (gssize)row->size, NULL) : NULL;
    if (json_object_is_type(object, json_type_object))
        return g_steal_pointer(&object);
    makes_no_sense(rows, error);
    return NULL;
}

/* A number out of range, which some import let in, must not lock a painter out of their work. It
 * is brought into range, and any other unusable value leaves the default. Only a name that this
 * build does not know, such as a blend mode's, is a failure. */
static bool read_members(const ScuRows *rows, json_object *object, const ScuField *fields,
                         void *values, GError **error)
{
    for (const ScuField *field = fields; field->name; field++) {
        json_object *value;
        if (!json_object_object_get_ex(object, field->name, &value) ||
            scu_field_check(field, value, NULL))
            continue;
        if (field->type == SCU_FIELD_CHOICE)
            return json_object_is_type(value, json_type_string)
                       ? scu_needs_newer(rows, field->name, json_object_get_string(value), error)
                       : makes_no_sense(rows, error);
        if (field->type == SCU_FIELD_NUMBER && scu_json_is_number(value)) {
            double number = CLAMP(json_object_get_double(value), field->min, field->max);
            json_object_object_add(object, field->name, json_object_new_double(number));
        } else {
            json_object_object_del(object, field->name);
        }
    }
    scu_fields_read(fields, object, values);
    return true;
}

static void remove_members(json_object *object, const ScuField *fields)
{
    for (const ScuField *field = fields; field->name; field++)
        json_object_object_del(object, field->name);
}

/* For fields with no text. It leaves in the object only what it does not know. */
static bool take_members(const ScuRows *rows, json_object *object, const ScuField *fields,
                         void *values, GError **error)
{
    bool ok = read_members(rows, object, fields, values, error);
    remove_members(object, fields);
    return ok;
}

static bool take_object(const ScuRows *rows, json_object *object, const char *name,
                        const ScuField *fields, void *values, GError **error)
{
    json_object *inner = json_object_object_get(object, name);
    if (inner && !json_object_is_type(inner, json_type_object))
        return makes_no_sense(rows, error);
    if (inner && !take_members(rows, inner, fields, values, error))
        return false;
    if (!inner || json_object_object_length(inner) == 0)
        json_object_object_del(object, name);
    return true;
}

static bool read_attachments(json_object *list, ScuExtras *extras)
{
    if (!json_object_is_type(list, json_type_array))
        return !list;
    for (size_t i = 0; i < json_object_array_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        Attached attached = {0};
        if (!scu_fields_check((const ScuField *[]){attached_fields, NULL}, item, "member", NULL))
            return false;
        scu_fields_read(attached_fields, item, &attached);
        if (!scu_extras_load_attachment(extras, attached.name, (uint64_t)attached.size,
                                        attached.while_unpainted ? SCU_ATTACHED_WHILE_UNPAINTED
                                                                 : SCU_ATTACHED_ALWAYS))
            return false;
    }
    return true;
}

/* From what is left of a record. */
static bool read_extras(const ScuRows *rows, json_object *object, ScuExtras *extras, GError **error)
{
    scu_extras_clear(extras);
    if (!read_attachments(json_object_object_get(object, "attachments"), extras))
        return makes_no_sense(rows, error);
    json_object_object_del(object, "attachments");
    const char *refused;
    return scu_extras_load_members(extras, object, &refused) ||
           scu_needs_newer(rows, "settings of", refused, error);
}

bool scu_canvas_record_read(const ScuRows *rows, const ScuRow *row, ScuExcerpt *excerpt,
                            int64_t *profile_id, GError **error)
{
    g_autoptr(json_object) object = parse(rows, row, error);
    ScuCanvas *canvas = &excerpt->canvas;
    Focus focus = {0};
    if (!object)
        return false;
    /* As they are, so that a size past the limit is refused for what it is. */
    canvas->width = json_object_get_int(json_object_object_get(object, "width"));
    canvas->height = json_object_get_int(json_object_object_get(object, "height"));
    *profile_id = json_object_get_int64(json_object_object_get(object, "profile"));
    json_object_object_del(object, "profile");
    if (!take_members(rows, object, scu_canvas_fields, canvas, error) ||
        !take_members(rows, object, focus_fields, &focus, error) ||
        !take_object(rows, object, "animation", scu_animation_fields, &canvas->animation, error) ||
        !take_object(rows, object, "guides", scu_guides_fields, &canvas->guides, error))
        return false;
    excerpt->has_selection = focus.has_selection;
    excerpt->mask_active = focus.mask_active;
    excerpt->active = focus.active;
    return read_extras(rows, object, &excerpt->extras, error);
}

bool scu_layer_record_read(const ScuRows *rows, const ScuRow *row, ScuLayerRecord *record,
                           GError **error)
{
    g_autoptr(json_object) object = parse(rows, row, error);
    ScuLayerProps props = scu_default_layer_props;
    Placing placing = {0};
    if (!object || !take_members(rows, object, placing_fields, &placing, error) ||
        !read_members(rows, object, scu_layer_fields, &props, error))
        return false;
    if (props.blend == SCU_BLEND_PASS_THROUGH && placing.kind != SCU_LAYER_GROUP)
        props.blend = SCU_BLEND_NORMAL;
    g_autoptr(ScuLayer) layer = scu_layer_new(placing.kind, "");
    scu_layer_set_props(layer, &props);
    remove_members(object, scu_layer_fields);
    if (!read_extras(rows, object, &layer->extras, error))
        return false;
    *record = (ScuLayerRecord){g_steal_pointer(&layer), placing.parent, placing.below};
    return true;
}
