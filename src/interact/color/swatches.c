#include "interact/color/swatches.h"

#include "interact/color/notation.h"

json_object *scu_swatches_describe(ScuEditor *editor, const ScuPalette *colors, GBytes *profile)
{
    guint count = colors->swatches->len;
    g_autofree uint8_t(*shown)[4] = g_malloc0_n(count + 1, sizeof *shown);
    for (guint i = 0; i < count; i++) {
        ScuColor color = g_array_index(colors->swatches, ScuSwatch, i).color;
        memcpy(shown[i],
               (uint8_t[]){scu_channel_to_byte(color.r), scu_channel_to_byte(color.g),
                           scu_channel_to_byte(color.b), 255},
               4);
    }
    scu_rgba_convert(*shown, count, profile, scu_editor_screen_profile(editor));

    json_object *list = json_object_new_array();
    for (guint i = 0; i < count; i++) {
        const ScuSwatch *swatch = &g_array_index(colors->swatches, ScuSwatch, i);
        g_autofree char *hex = scu_color_to_hex(swatch->color);
        g_autofree char *title = g_strconcat(swatch->name, *swatch->name ? "\n" : "", hex, NULL);
        ScuColor color = {shown[i][0] / 255.0, shown[i][1] / 255.0, shown[i][2] / 255.0, 1};
        json_object_array_add(
            list, scu_json_format("{'color': %p, 'title': %s}", scu_json_color(color), title));
    }
    return list;
}
