#include "interact/core/overlay.h"

struct ScuOverlay {
    ScuViewport *viewport;
    GArray *paths;
};

static void clear_path(void *path)
{
    g_free((void *)((ScuPath *)path)->points);
}

ScuOverlay *scu_overlay_new(ScuViewport *viewport)
{
    GArray *paths = g_array_new(false, false, sizeof(ScuPath));
    g_array_set_clear_func(paths, clear_path);
    return g_memdup2(&(ScuOverlay){viewport, paths}, sizeof(ScuOverlay));
}

void scu_overlay_free(ScuOverlay *overlay)
{
    g_array_unref(overlay->paths);
    g_free(overlay);
}

void scu_overlay_clear(ScuOverlay *overlay)
{
    g_array_set_size(overlay->paths, 0);
}

const ScuPath *scu_overlay_paths(ScuOverlay *overlay, int *count)
{
    *count = (int)overlay->paths->len;
    return (const ScuPath *)overlay->paths->data;
}

void scu_overlay_path(ScuOverlay *overlay, ScuPath path)
{
    if (path.count == 0)
        return;
    ScuPoint *points = g_new(ScuPoint, path.count);
    for (int i = 0; i < path.count; i++)
        points[i] = scu_viewport_to_widget(overlay->viewport, path.points[i]);
    path.points = points;
    g_array_append_val(overlay->paths, path);
}

void scu_overlay_styled_path(ScuOverlay *overlay, ScuPath path, ScuLineStyle style)
{
    static const ScuPath passes[][2] = {
        [SCU_LINE_SOLID] = {{.color = {0, 0, 0, 0.45}, .width = 2.5},
                            {.color = {1, 1, 1, 0.95}, .width = 1}},
        [SCU_LINE_DASHED] = {{.color = {1, 1, 1, 1}, .width = 1.25},
                             {.color = {0.1, 0.1, 0.1, 1}, .width = 1.25, .dash = 5}}};
    for (const ScuPath *pass = passes[style]; pass < passes[style] + 2; pass++) {
        path.color = pass->color;
        path.width = pass->width;
        path.dash = pass->dash;
        scu_overlay_path(overlay, path);
    }
}

void scu_overlay_lines(ScuOverlay *overlay, ScuPathKind kind, const ScuPoint *points, int count,
                       ScuLineStyle style)
{
    scu_overlay_styled_path(overlay, (ScuPath){kind, points, count}, style);
}

void scu_overlay_circle(ScuOverlay *overlay, ScuPoint center, double radius, ScuLineStyle style)
{
    radius *= scu_viewport_magnification(overlay->viewport);
    scu_overlay_styled_path(overlay, (ScuPath){SCU_PATH_ARC, &center, 1, radius, 0, 2 * G_PI},
                            style);
}

void scu_overlay_handle(ScuOverlay *overlay, ScuPoint at, ScuHandleStyle style)
{
    const ScuColor blue = {0.24, 0.52, 0.96, 1}, green = {0.18, 0.76, 0.49, 1};
    double radius = style == SCU_HANDLE_SMALL ? 4.5 : 6.5;
    const struct {
        double radius;
        ScuColor color;
    } discs[] = {{radius + 1.5, {0, 0, 0, 0.3}},
                 {radius + 0.25, {1, 1, 1, 1}},
                 {radius - 1.25, style == SCU_HANDLE_TURN ? green : blue}};
    for (size_t i = 0; i < G_N_ELEMENTS(discs); i++)
        scu_overlay_path(
            overlay, (ScuPath){SCU_PATH_ARC, &at, 1, discs[i].radius, 0, 2 * G_PI, discs[i].color});
}
