#include "color/marks.h"

static void draw_edge(GtkSnapshot *snapshot, const graphene_rect_t *area, float corner, float width,
                      GdkRGBA color)
{
    GskRoundedRect outline;
    gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&outline, area, corner),
                               (float[]){width, width, width, width},
                               (GdkRGBA[]){color, color, color, color});
}

void studio_draw_swatch(GtkSnapshot *snapshot, graphene_rect_t area, float corner,
                        json_object *color)
{
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot,
                                   gsk_rounded_rect_init_from_rect(&outline, &area, corner));
    ScuColor value = {0};
    scu_json_read_color(color, &value);
    GdkRGBA rgba = studio_rgba(value);
    gtk_snapshot_append_color(snapshot, &rgba, &area);
    gtk_snapshot_pop(snapshot);
    draw_edge(snapshot, &area, corner, 1, (GdkRGBA){1, 1, 1, 0.22F});
}

void studio_draw_marker(GtkSnapshot *snapshot, double x, double y, float radius, json_object *color)
{
    graphene_rect_t area =
        GRAPHENE_RECT_INIT((float)x - radius, (float)y - radius, 2 * radius, 2 * radius);
    studio_draw_swatch(snapshot, area, radius, color);
    draw_edge(snapshot, &area, radius, 2, (GdkRGBA){1, 1, 1, 1});
    graphene_rect_inset(&area, -1, -1);
    draw_edge(snapshot, &area, radius + 1, 1, (GdkRGBA){0, 0, 0, 0.4F});
}
