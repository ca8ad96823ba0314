#include "compose/recolor.h"

#include "compose/fill.h"
#include "io/values.h"

const char *const scu_color_setting_names[] = {"color", "shadow_color", "tint", NULL};

static json_object *recolored(json_object *value, ScuRecolor recolor, const void *context)
{
    ScuColor color;
    scu_color_from_json(value, &color);
    color = scu_color_recolored(color, recolor, context);
    return scu_json_numbers((double[]){color.r, color.g, color.b, color.a}, 4);
}

static void recolor_pattern(json_object *pattern, ScuRecolor recolor, const void *context)
{
    json_object *image = scu_member(pattern, "image");
    gsize size;
    g_autofree uint8_t *rgba = g_base64_decode(scu_member_text(image, "pixels", ""), &size);
    recolor(context, rgba, size / SCU_CHANNELS);
    json_object_object_add(pattern, "image",
                           scu_pattern_image_new((int)scu_member_number(image, "width", 0),
                                                 (int)scu_member_number(image, "height", 0), rgba));
}

void scu_description_recolor(json_object *description, ScuRecolor recolor, const void *context)
{
    for (const char *const *name = scu_color_setting_names; *name; name++) {
        json_object *color = scu_member(description, *name);
        if (color)
            json_object_object_add(description, *name, recolored(color, recolor, context));
    }
    json_object *stops = scu_member(description, "stops");
    for (int i = 0; i < scu_json_length(stops); i++)
        json_object_array_put_idx(scu_item(stops, i), 1,
                                  recolored(scu_item(scu_item(stops, i), 1), recolor, context));
    if (scu_member(description, "image"))
        recolor_pattern(description, recolor, context);
    if (scu_member(description, "pattern"))
        recolor_pattern(scu_member(description, "pattern"), recolor, context);
}
