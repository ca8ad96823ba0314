#include "interact/tools/guide-lines.h"

#include "base/geometry.h"
#include "brush/pen/guides.h"
#include "document/guides.h"
#include "interact/core/panel.h"

typedef struct {
    ScuPanel panel;
    bool is_previewing;
    ScuGuides guides;
    bool any_drawn;
} GuideLines;

static void show(GuideLines *self, const ScuGuides *guides)
{
    if (scu_fields_equal(scu_guides_fields, guides, &self->guides))
        return;
    self->guides = *guides;
    scu_loop_emit(scu_panel_loop(self), SCU_EVENT_GUIDES);
}

static void follow_painting(void *panel)
{
    GuideLines *self = panel;
    const ScuCanvas *canvas = scu_editor_canvas(self->panel.editor);
    if (!self->is_previewing)
        show(self, canvas ? &canvas->guides : &(ScuGuides){0});
}

static void on_event(void *panel, ScuEvent event)
{
    GuideLines *self = panel;
    if (event == SCU_EVENT_DOCUMENT)
        follow_painting(self);
    else if (event == SCU_EVENT_SYMMETRY || self->any_drawn)
        scu_loop_emit(scu_panel_loop(self), SCU_EVENT_GUIDES);
}

static const ScuPanelClass guide_lines = {
    "guide-lines",
    .place = SCU_PLACE_BAR,
    .size = sizeof(GuideLines),
    .start = follow_painting,
    .events = SCU_EVENT_DOCUMENT | SCU_EVENT_SYMMETRY | SCU_EVENT_VIEW,
    .on_event = on_event,
};

void scu_guide_lines_preview(ScuEditor *editor, const ScuGuides *guides)
{
    GuideLines *self = scu_panel_get(editor, &guide_lines);
    self->is_previewing = guides != NULL;
    if (guides)
        show(self, guides);
    else
        follow_painting(self);
}

static void draw_guides(ScuOverlay *overlay, ScuViewport *viewport, const ScuGuides *guides,
                        ScuRect canvas)
{
    static const ScuColor family_colors[] = {
        {0.1, 0.6, 0.9, 0.4}, {0.9, 0.4, 0.6, 0.4}, {0.3, 0.7, 0.4, 0.4}};
    const double least_gap_on_screen = 8;
    ScuRect area = scu_rect_intersect(canvas, scu_view_visible(scu_viewport_get(viewport)));
    g_autoptr(GArray) lines =
        scu_guides_lines(guides, area, least_gap_on_screen / scu_viewport_magnification(viewport));
    bool in_perspective = scu_guides_are_perspective(guides);
    for (guint i = 0; i < lines->len; i++) {
        const ScuGuideLine *line = &g_array_index(lines, ScuGuideLine, i);
        scu_overlay_path(overlay, (ScuPath){SCU_PATH_OPEN, (ScuPoint[]){line->from, line->to}, 2,
                                            .color = family_colors[in_perspective * line->family],
                                            .width = line->is_horizon ? 2.5 : 1});
    }
}

/* Narrows a range of distances along a ray to those at which one coordinate is from 0 to `side`. */
static void clip_ray(double start, double step, double side, double range[2])
{
    double a = -start / step, b = (side - start) / step;
    range[0] = fmax(range[0], fmin(a, b));
    range[1] = fmin(range[1], fmax(a, b));
}

static void draw_symmetry(ScuOverlay *overlay, ScuSymmetry symmetry, ScuRect canvas)
{
    int rays = symmetry.kind == SCU_SYMMETRY_QUADRANT       ? 4
               : symmetry.kind == SCU_SYMMETRY_RADIAL       ? symmetry.count
               : symmetry.kind == SCU_SYMMETRY_KALEIDOSCOPE ? 2 * symmetry.count
                                                            : 2;
    double first =
        symmetry.angle * G_PI / 180 - (symmetry.kind == SCU_SYMMETRY_HORIZONTAL ? 0 : G_PI_2);
    ScuPoint center = {symmetry.x, symmetry.y};
    for (int i = 0; i < rays; i++) {
        ScuPoint way = point_at_angle(first + 2 * G_PI * i / rays);
        double range[2] = {0, INFINITY};
        clip_ray(center.x, way.x, canvas.width, range);
        clip_ray(center.y, way.y, canvas.height, range);
        ScuPoint ends[] = {point_along(center, way, range[0]), point_along(center, way, range[1])};
        if (range[0] < range[1])
            scu_overlay_path(overlay, (ScuPath){SCU_PATH_OPEN, ends, 2,
                                                .color = {0.65, 0.4, 0.95, 0.7}, .width = 1.25});
    }
}

void scu_guide_lines_draw(ScuEditor *editor, ScuOverlay *overlay)
{
    GuideLines *self = scu_panel_get(editor, &guide_lines);
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    ScuSymmetry symmetry = scu_editor_symmetry(editor);
    self->any_drawn = self->guides.kind != SCU_GUIDES_NONE || symmetry.kind != SCU_SYMMETRY_NONE;
    if (!canvas)
        return;
    ScuRect rect = {0, 0, canvas->width, canvas->height};
    if (self->guides.kind != SCU_GUIDES_NONE)
        draw_guides(overlay, scu_editor_viewport(editor), &self->guides, rect);
    if (symmetry.kind != SCU_SYMMETRY_NONE)
        draw_symmetry(overlay, symmetry, rect);
}
