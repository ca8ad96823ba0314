#include "store/features.h"

#include "base/error.h"

/* Every build has the layer kinds and the planes before these. */
enum { FIRST_LATER_KIND = SCU_LAYER_SAVED_SELECTION + 1, FIRST_LATER_PLANE = SCU_PLANE_MASK + 1 };

/* Those that change the picture, or what leaves the program. */
static const char *const later_properties[] = {"draft", "mask_feather", "linear_light", NULL};

/* The name of each bit. */
static const GPtrArray *known_features(void)
{
    static GPtrArray *known;
    if (g_once_init_enter(&known)) {
        GPtrArray *names = g_ptr_array_new();
        for (const char *const *kind = scu_layer_kind_names + FIRST_LATER_KIND; *kind; kind++)
            g_ptr_array_add(names, g_strconcat("kind:", *kind, NULL));
        for (int plane = FIRST_LATER_PLANE; plane < SCU_PLANE_COUNT; plane++)
            g_ptr_array_add(names, g_strconcat("plane:", scu_planes[plane].name, NULL));
        for (const ScuMemberKind *const *kind = scu_member_kinds; *kind; kind++)
            g_ptr_array_add(names, g_strdup((*kind)->name));
        for (const char *const *name = later_properties; *name; name++)
            g_ptr_array_add(names, g_strconcat("property:", *name, NULL));
        g_assert(names->len <= 8 * sizeof(ScuFeatures));
        g_once_init_leave(&known, names);
    }
    return known;
}

/* 0 if there is none such. */
static ScuFeatures find_feature(const char *prefix, const char *name)
{
    const GPtrArray *known = known_features();
    for (guint bit = 0; bit < known->len; bit++) {
        const char *feature = known->pdata[bit];
        if (g_str_has_prefix(feature, prefix) && g_str_equal(feature + strlen(prefix), name))
            return (ScuFeatures)1 << bit;
    }
    return 0;
}

static ScuFeatures features_of_extras(const ScuExtras *extras)
{
    ScuFeatures features = 0;
    for (guint i = 0; i < scu_extras_member_count(extras); i++) {
        const ScuMember *member = extras->members->pdata[i];
        if (scu_member_is_required(member))
            features |= find_feature("", member->name);
    }
    return features;
}

ScuFeatures scu_features_of_layer(const ScuLayer *layer)
{
    ScuFeatures features = find_feature("kind:", scu_layer_kind_names[layer->kind]);
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        if (layer->planes[plane])
            features |= find_feature("plane:", scu_planes[plane].name);
    }
    if (layer->props.draft)
        features |= find_feature("property:", "draft");
    if (layer->props.mask_feather > 0)
        features |= find_feature("property:", "mask_feather");
    return features | features_of_extras(&layer->extras);
}

ScuFeatures scu_features_of_canvas(const ScuCanvas *canvas, const ScuExtras *extras)
{
    return (canvas->linear_light ? find_feature("property:", "linear_light") : 0) |
           features_of_extras(extras);
}

json_object *scu_features_to_json(ScuFeatures features)
{
    const GPtrArray *known = known_features();
    json_object *names = json_object_new_array();
    for (guint bit = 0; bit < known->len; bit++) {
        if (features >> bit & 1)
            json_object_array_add(names, json_object_new_string(known->pdata[bit]));
    }
    return names;
}

bool scu_features_from_json(const ScuRows *rows, json_object *names, ScuFeatures *features,
                            GError **error)
{
    *features = 0;
    if (names && !json_object_is_type(names, json_type_array))
        return scu_rows_damaged(rows, "its header cannot be read", error);
    for (size_t i = 0; names && i < json_object_array_length(names); i++) {
        const char *name = json_object_get_string(json_object_array_get_idx(names, i));
        ScuFeatures feature = name ? find_feature("", name) : 0;
        if (!feature)
            return scu_needs_newer(rows, "feature", name ? name : "", error);
        *features |= feature;
    }
    return true;
}

bool scu_needs_newer(const ScuRows *rows, const char *what, const char *name, GError **error)
{
    enum { LONGEST_NAME = 200 };
    g_autofree char *shown = g_utf8_make_valid(name, (gssize)MIN(strlen(name), LONGEST_NAME));
    return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                    "\"%s\" needs a newer Scumble: this one does not know the %s \"%s\"",
                    scu_rows_name(rows), what, shown);
}
