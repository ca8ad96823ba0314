#include "color/hsv.h"

ScuColor studio_hsv_to_color(StudioHsv hsv)
{
    float r = 0, g = 0, b = 0;
    gtk_hsv_to_rgb((float)(hsv.h - floor(hsv.h)), (float)CLAMP(hsv.s, 0, 1),
                   (float)CLAMP(hsv.v, 0, 1), &r, &g, &b);
    return (ScuColor){r, g, b, 1};
}

GdkRGBA studio_rgba(ScuColor color)
{
    return (GdkRGBA){(float)color.r, (float)color.g, (float)color.b, (float)color.a};
}

static StudioHsv *remembered(Studio *studio)
{
    if (!g_object_get_data(G_OBJECT(studio->kit), "hsv"))
        g_object_set_data_full(G_OBJECT(studio->kit), "hsv", g_new0(StudioHsv, 1), g_free);
    return g_object_get_data(G_OBJECT(studio->kit), "hsv");
}

StudioHsv studio_hsv(Studio *studio)
{
    StudioHsv *hsv = remembered(studio);
    ScuColor color = studio_kit_color(studio->kit), same = studio_hsv_to_color(*hsv);
    if (fabs(color.r - same.r) + fabs(color.g - same.g) + fabs(color.b - same.b) > 1e-6) {
        float h = 0, s = 0, v = 0;
        gtk_rgb_to_hsv((float)color.r, (float)color.g, (float)color.b, &h, &s, &v);
        *hsv = (StudioHsv){s > 0 ? h : hsv->h, v > 0 ? s : hsv->s, v};
    }
    return *hsv;
}

void studio_set_hsv(Studio *studio, StudioHsv hsv)
{
    *remembered(studio) = hsv;
    studio_kit_set_color(studio->kit, studio_hsv_to_color(hsv));
}

char *studio_color_to_hex(ScuColor color)
{
    return g_strdup_printf("#%02lx%02lx%02lx", lrint(color.r * 255), lrint(color.g * 255),
                           lrint(color.b * 255));
}

bool studio_color_from_text(const char *text, ScuColor *color)
{
    g_autofree char *bare = g_strstrip(g_strdup(text));
    g_autofree char *marked = g_strconcat("#", bare, NULL);
    GdkRGBA rgba;
    if (!gdk_rgba_parse(&rgba, bare) && !gdk_rgba_parse(&rgba, marked))
        return false;
    *color = (ScuColor){rgba.red, rgba.green, rgba.blue, 1};
    return true;
}
