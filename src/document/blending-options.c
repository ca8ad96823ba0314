#include "document/blending-options.h"

#include "base/error.h"

/* clang-format off */
#define ALL_LEVELS {0, 0, 1, 1, 0, 0, 1, 1}
/* clang-format on */

const ScuBlendingOptions scu_default_blending_options = {
    .clips_as_group = true,
    .blend_if = {ALL_LEVELS, ALL_LEVELS, ALL_LEVELS, ALL_LEVELS},
};

#define AT(member) .offset = offsetof(ScuBlendingOptions, member)
#define LEVELS(channel) .count = SCU_BLEND_IF_NUMBERS, .max = 1, AT(blend_if[channel])

/* The channels that it does change, by the bits of those that it keeps. */
static const char *const channel_names[] = {"rgb", "gb", "rb", "b", "rg", "g", "r", "none", NULL};

const ScuField scu_blending_fields[] = {
    {"channels", SCU_FIELD_CHOICE, .choices = channel_names, AT(kept_channels)},
    {"clips_as_group", SCU_FIELD_BOOL, AT(clips_as_group)},
    {"alpha_is_fill", SCU_FIELD_BOOL, AT(alpha_is_fill)},
    {"knockout", SCU_FIELD_BOOL, AT(knockout)},
    {"knockout_is_deep", SCU_FIELD_BOOL, AT(knockout_is_deep)},
    {"stops_knockouts", SCU_FIELD_BOOL, AT(stops_knockouts)},
    {"linear_light", SCU_FIELD_BOOL, AT(linear_light)},
    {"text_gamma", SCU_FIELD_BOOL, AT(text_gamma)},
    {"if_gray", SCU_FIELD_TUPLE, LEVELS(0)},
    {"if_red", SCU_FIELD_TUPLE, LEVELS(1)},
    {"if_green", SCU_FIELD_TUPLE, LEVELS(2)},
    {"if_blue", SCU_FIELD_TUPLE, LEVELS(3)},
    {0},
};

static bool read_options(json_object *object, ScuBlendingOptions *options, GError **error)
{
    if (!scu_fields_check((const ScuField *[]){scu_blending_fields, NULL}, object,
                          "blending option", error))
        return false;
    scu_fields_read(scu_blending_fields, object, options);
    return true;
}

/* Photoshop counts 8-bit levels, and a range includes both of its ends. */
static void set_range(float range[SCU_RANGE_NUMBERS], const double levels[4])
{
    double bytes[4];
    for (int i = 0; i < 4; i++)
        bytes[i] = round(levels[i] * UINT8_MAX);
    range[0] = (float)bytes[0] - 1;
    range[1] = (float)(1 / (fmax(bytes[1] - bytes[0], 0) + 1));
    range[2] = (float)bytes[3] + 1;
    range[3] = (float)(1 / (fmax(bytes[3] - bytes[2], 0) + 1));
}

static void *parse(json_object *object, GError **error)
{
    ScuBlendingOptions options = scu_default_blending_options;
    if (!read_options(object, &options, error))
        return NULL;
    for (int channel = 0; channel < SCU_BLEND_IF_CHANNELS; channel++) {
        const double *levels = options.blend_if[channel];
        float *range = options.ranges.numbers + channel * SCU_RANGE_NUMBERS;
        set_range(range, levels);
        set_range(range + SCU_BLEND_IF_CHANNELS * SCU_RANGE_NUMBERS, levels + 4);
        for (int i = 0; i < SCU_BLEND_IF_NUMBERS; i++)
            options.has_ranges |= levels[i] != scu_default_blending_options.blend_if[channel][i];
    }
    return g_memdup2(&options, sizeof options);
}

const ScuMemberKind scu_blending_member = {"blending", .is_required = true, parse, g_free};

const ScuBlendingOptions *scu_layer_blending_options(const ScuLayer *layer)
{
    const ScuBlendingOptions *options = scu_extras_parsed(&layer->extras, &scu_blending_member);
    return options ? options : &scu_default_blending_options;
}

bool scu_layer_set_blending_options(ScuLayer *layer, const ScuBlendingOptions *options,
                                    GError **error)
{
    if (scu_fields_equal(scu_blending_fields, options, scu_layer_blending_options(layer)))
        return true;
    /* No file has a word for these two. */
    ScuBlendingOptions as_in_files = *options;
    as_in_files.linear_light = scu_layer_blending_options(layer)->linear_light;
    as_in_files.text_gamma = scu_layer_blending_options(layer)->text_gamma;
    if (!scu_fields_equal(scu_blending_fields, &as_in_files, scu_layer_blending_options(layer)))
        scu_extras_attach(&layer->extras, SCU_BLENDING_SOURCE, NULL, SCU_ATTACHED_ALWAYS);
    g_autoptr(json_object) object =
        scu_fields_write(scu_blending_fields, options, &scu_default_blending_options);
    return scu_extras_set(&layer->extras, scu_blending_member.name,
                          json_object_object_length(object) > 0 ? object : NULL, error);
}

bool scu_layer_change_blending_options(ScuLayer *layer, json_object *changes, GError **error)
{
    ScuBlendingOptions options = *scu_layer_blending_options(layer);
    if (!read_options(changes, &options, error))
        return false;
    if (options.knockout && layer->kind == SCU_LAYER_ADJUSTMENT)
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" has no paint to knock out with",
                        layer->props.name);
    return scu_layer_set_blending_options(layer, &options, error);
}
