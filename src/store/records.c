#include "store/records.h"

#include "document/guides.h"

/* Parsed JSON takes many times the memory of its text. A name is all that can be long. */
enum { LONGEST_RECORD = 1 << 24 };

typedef struct {
    bool has_selection, mask_active;
    int active;
} CanvasExtras;

static const ScuField canvas_extra_fields[] = {
    {"has_selection", SCU_FIELD_BOOL, .offset = offsetof(CanvasExtras, has_selection)},
    {"mask_active", SCU_FIELD_BOOL, .offset = offsetof(CanvasExtras, mask_active)},
    {"active", SCU_FIELD_INT, .max = INT_MAX, .offset = offsetof(CanvasExtras, active)},
    {0},
};

typedef struct {
    ScuLayerKind kind;
    int parent, below;
} LayerExtras;

static const ScuField layer_extra_fields[] = {
    {"kind", SCU_FIELD_CHOICE, .choices = scu_layer_kind_names,
     .offset = offsetof(LayerExtras, kind)},
    {"parent", SCU_FIELD_INT, .max = INT_MAX, .offset = offsetof(LayerExtras, parent)},
    {"below", SCU_FIELD_INT, .max = INT_MAX, .offset = offsetof(LayerExtras, below)},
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

static void add_object(json_object *object, const char *name, const ScuField *fields,
                       const void *values, const void *defaults)
{
    if (scu_fields_equal(fields, values, defaults))
        return;
    json_object *inner = json_object_new_object();
    add_members(inner, fields, values, defaults);
    json_object_object_add(object, name, inner);
}

char *scu_canvas_record_write(const ScuExcerpt *excerpt, int64_t profile_id)
{
    const ScuCanvas *canvas = &excerpt->canvas;
    CanvasExtras extras = {excerpt->has_selection, excerpt->mask_active, (int)excerpt->active};
    g_autoptr(json_object) object = json_object_new_object();
    add_members(object, scu_canvas_fields, canvas, NULL);
    add_members(object, canvas_extra_fields, &extras, &(CanvasExtras){0});
    add_object(object, "animation", scu_animation_fields, &canvas->animation,
               &scu_default_canvas.animation);
    add_object(object, "guides", scu_guides_fields, &canvas->guides, &scu_default_canvas.guides);
    if (profile_id != 0)
        json_object_object_add(object, "profile", json_object_new_int64(profile_id));
    return g_strdup(scu_json_text(object));
}

char *scu_layer_record_write(const ScuLayerRecord *record)
{
    LayerExtras extras = {record->layer->kind, (int)record->parent, (int)record->below};
    g_autoptr(json_object) object = json_object_new_object();
    add_members(object, layer_extra_fields, &extras, NULL);
    add_members(object, scu_layer_fields, &record->layer->props, &scu_default_layer_props);
    return g_strdup(scu_json_text(object));
}

static json_object *parse(const char *text, size_t size)
{
    json_object *object = size <= LONGEST_RECORD ? scu_json_parse(text, (gssize)size, NULL) : NULL;
    if (json_object_is_type(object, json_type_object))
        return object;
    json_object_put(object);
    return NULL;
}

/* A number out of range, which some import let in, must not lock a painter out of their work. It
 * is brought into range, and any other unusable value leaves the default. Only a name that this
 * build does not know, such as a blend mode's, is a failure. */
static bool read_members(json_object *object, const ScuField *fields, void *values)
{
    if (!json_object_is_type(object, json_type_object))
        return !object;
    for (const ScuField *field = fields; field->name; field++) {
        json_object *value;
        if (!json_object_object_get_ex(object, field->name, &value) ||
            scu_field_check(field, value, NULL))
            continue;
        if (field->type == SCU_FIELD_CHOICE)
            return false;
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

bool scu_canvas_record_read(const char *text, size_t size, ScuExcerpt *excerpt, int64_t *profile_id)
{
    g_autoptr(json_object) object = parse(text, size);
    ScuCanvas *canvas = &excerpt->canvas;
    CanvasExtras extras = {0};
    if (!object)
        return false;
    /* As they are, so that a size past the limit is refused for what it is. */
    canvas->width = json_object_get_int(json_object_object_get(object, "width"));
    canvas->height = json_object_get_int(json_object_object_get(object, "height"));
    if (!read_members(object, scu_canvas_fields, canvas) ||
        !read_members(object, canvas_extra_fields, &extras) ||
        !read_members(json_object_object_get(object, "animation"), scu_animation_fields,
                      &canvas->animation) ||
        !read_members(json_object_object_get(object, "guides"), scu_guides_fields, &canvas->guides))
        return false;
    excerpt->has_selection = extras.has_selection;
    excerpt->mask_active = extras.mask_active;
    excerpt->active = extras.active;
    *profile_id = json_object_get_int64(json_object_object_get(object, "profile"));
    return true;
}

bool scu_layer_record_read(const char *text, size_t size, ScuLayerRecord *record)
{
    g_autoptr(json_object) object = parse(text, size);
    ScuLayerProps props = scu_default_layer_props;
    LayerExtras extras = {0};
    if (!object || !read_members(object, layer_extra_fields, &extras) ||
        !read_members(object, scu_layer_fields, &props))
        return false;
    if (props.blend == SCU_BLEND_PASS_THROUGH && extras.kind != SCU_LAYER_GROUP)
        props.blend = SCU_BLEND_NORMAL;
    *record = (ScuLayerRecord){scu_layer_new(extras.kind, ""), extras.parent, extras.below};
    scu_layer_set_props(record->layer, &props);
    return true;
}
