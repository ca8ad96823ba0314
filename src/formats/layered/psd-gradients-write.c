#include "formats/layered/psd-gradients.h"

#include "document/adjustment-kinds.h"
#include "formats/color-models.h"
#include "io/packing.h"

#include <scumble/projection.h>

/* Photoshop mixes straight colours, so where colour and alpha change together it needs more stops.
 * There are always at least two. */
static GArray *stops_to_write(json_object *list)
{
    enum { PARTS = 8 };
    ScuStop stops[SCU_MAX_STOPS] = {{0, {0, 0, 0, 1}}, {1, {1, 1, 1, 1}}};
    int count = list ? scu_stops_from_json(list, "stops", stops, NULL) : 2;
    GArray *written = g_array_new(false, false, sizeof(ScuStop));
    for (int i = 0; i < count; i++) {
        g_array_append_val(written, stops[i]);
        ScuStop from = stops[i], to = stops[MIN(i + 1, count - 1)];
        bool recolors =
            from.color.r != to.color.r || from.color.g != to.color.g || from.color.b != to.color.b;
        for (int part = 1; recolors && fabs(from.color.a - to.color.a) > 0.1 && part < PARTS;
             part++) {
            double share = (double)part / PARTS;
            ScuColor c = scu_psd_mix_stops(from.color, to.color, share);
            ScuStop between = {from.position + (to.position - from.position) * share,
                               {c.r / c.a, c.g / c.a, c.b / c.a, c.a}};
            g_array_append_val(written, between);
        }
    }
    if (written->len < 2)
        g_array_append_val(written, stops[0]);
    return written;
}

static int32_t location_of(const ScuStop *stop)
{
    return (int32_t)lrint(stop->position * PSD_GRADIENT_LENGTH);
}

void scu_psd_write_stops(ScuDescriptorWriter *writer, json_object *stops)
{
    g_autoptr(GArray) written = stops_to_write(stops);
    scu_descriptor_open(writer, "Grad", "Grdn");
    scu_descriptor_text(writer, "Nm  ", "Custom");
    scu_descriptor_enum(writer, "GrdF", "GrdF", "CstS");
    scu_descriptor_number(writer, "Intr", 0);
    for (int is_opacity = 0; is_opacity < 2; is_opacity++) {
        scu_descriptor_open_list(writer, is_opacity ? "Trns" : "Clrs");
        for (guint i = 0; i < written->len; i++) {
            const ScuStop *stop = &g_array_index(written, ScuStop, i);
            scu_descriptor_open(writer, NULL, is_opacity ? "TrnS" : "Clrt");
            if (is_opacity) {
                scu_descriptor_unit(writer, "Opct", "#Prc", 100 * stop->color.a);
            } else {
                scu_descriptor_color(writer, "Clr ", stop->color);
                scu_descriptor_enum(writer, "Type", "Clry", "UsrS");
            }
            scu_descriptor_int(writer, "Lctn", location_of(stop));
            scu_descriptor_int(writer, "Mdpn", PSD_MIDWAY);
            scu_descriptor_close(writer);
        }
        scu_descriptor_close(writer);
    }
    scu_descriptor_close(writer);
}

void scu_psd_put_gradient_map(GByteArray *to, json_object *stops)
{
    /* Two opaque stops, no smoothness, and the settings for noise, which is off. */
    static const uint16_t rest[] = {
        2, 0,          0,     0,     PSD_MIDWAY, 255,   0, PSD_GRADIENT_LENGTH,
        0, PSD_MIDWAY, 255,   2,     0,          32,    0, 0,
        0, 0,          1,     0,     2048,       3,     0, 0,
        0, 0,          32768, 32768, 32768,      32768, 0};
    g_autoptr(GArray) written = stops_to_write(stops);
    scu_put_u16(to, 1);
    scu_put_u16(to, 0); /* neither reversed nor dithered */
    scu_put_utf16(to, "Custom", true);
    scu_put_u16(to, (uint16_t)written->len);
    for (guint i = 0; i < written->len; i++) {
        const ScuStop *stop = &g_array_index(written, ScuStop, i);
        scu_put_u32(to, location_of(stop));
        scu_put_u32(to, PSD_MIDWAY);
        scu_put_photoshop_color(to, stop->color);
        scu_put_u16(to, 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        scu_put_u16(to, rest[i]);
}

void scu_psd_write_gradient_fill(ScuDescriptorWriter *writer, json_object *description, ScuRect box)
{
    int shape = scu_field_choice(scu_field_find(scu_gradient_fields, "shape"),
                                 scu_member(description, "shape"));
    double from[2], run[2];
    for (int axis = 0; axis < 2; axis++) {
        from[axis] = scu_setting_item(description, "from", axis);
        run[axis] = scu_setting_item(description, "to", axis) - from[axis];
        if (shape == SCU_GRADIENT_LINEAR) {
            run[axis] /= 2;
            from[axis] += run[axis];
        }
    }
    double angle = -atan2(run[1], run[0]) * 180 / G_PI;
    scu_descriptor_unit(writer, "Angl", "#Ang", angle);
    scu_descriptor_enum(writer, "Type", "GrdT", scu_psd_gradient_types[shape]);
    scu_descriptor_bool(writer, "Algn", false);
    scu_descriptor_unit(writer, "Scl ", "#Prc",
                        200 * hypot(run[0], run[1]) /
                            scu_box_length_along(box.width, box.height, angle));
    scu_descriptor_open(writer, "Ofst", "Pnt ");
    scu_descriptor_unit(writer, "Hrzn", "#Prc", 100 * (from[0] - box.x) / box.width - 50);
    scu_descriptor_unit(writer, "Vrtc", "#Prc", 100 * (from[1] - box.y) / box.height - 50);
    scu_descriptor_close(writer);
    scu_psd_write_stops(writer, scu_member(description, "stops"));
}
