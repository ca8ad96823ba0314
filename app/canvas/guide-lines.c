#include "canvas/guide-lines.h"

#include "tools/overlay.h"

G_DECLARE_FINAL_TYPE(StudioGuideLines, studio_guide_lines, STUDIO, GUIDE_LINES, GtkWidget)

struct _StudioGuideLines {
    GtkWidget parent;
    Studio *studio;
    ScuGuides drawn;
};

G_DEFINE_FINAL_TYPE(StudioGuideLines, studio_guide_lines, GTK_TYPE_WIDGET)

static ScuGuides guides_on_show(Studio *studio)
{
    const ScuGuides *preview = g_object_get_data(G_OBJECT(studio), "guides-preview");
    const ScuDocument *document = studio_document(studio);
    return preview ? *preview : document ? scu_document_canvas(document)->guides : (ScuGuides){0};
}

void studio_preview_guides(Studio *studio, const ScuGuides *guides)
{
    g_object_set_data_full(G_OBJECT(studio), "guides-preview",
                           g_memdup2(guides, guides ? sizeof *guides : 0), g_free);
    studio_redraw_overlay(studio);
}

static void draw_guides(cairo_t *cr, StudioView *view, const ScuGuides *guides, ScuRect area)
{
    static const GdkRGBA family_colors[] = {
        {0.1F, 0.6F, 0.9F, 0.4F}, {0.9F, 0.4F, 0.6F, 0.4F}, {0.3F, 0.7F, 0.4F, 0.4F}};
    const double least_gap_on_screen = 8;
    g_autoptr(GArray) lines =
        scu_guides_lines(guides, area, least_gap_on_screen / studio_view_magnification(view));
    for (guint i = 0; i < lines->len; i++) {
        const ScuGuideLine *line = &g_array_index(lines, ScuGuideLine, i);
        bool in_perspective = guides->kind >= SCU_GUIDES_ONE_POINT;
        gdk_cairo_set_source_rgba(cr, &family_colors[in_perspective ? line->family : 0]);
        cairo_set_line_width(cr, line->is_horizon ? 2.5 : 1);
        studio_trace(cr, view, (ScuPoint[]){line->from, line->to}, 2, false);
        cairo_stroke(cr);
    }
}

static void draw_symmetry(cairo_t *cr, StudioView *view, const ScuSymmetry *symmetry, double reach)
{
    int rays = symmetry->kind == SCU_SYMMETRY_QUADRANT       ? 4
               : symmetry->kind == SCU_SYMMETRY_RADIAL       ? symmetry->count
               : symmetry->kind == SCU_SYMMETRY_KALEIDOSCOPE ? 2 * symmetry->count
                                                             : 2;
    double first =
        symmetry->angle * G_PI / 180 - (symmetry->kind == SCU_SYMMETRY_HORIZONTAL ? 0 : G_PI_2);
    for (int i = 0; i < rays; i++) {
        double angle = first + 2 * G_PI * i / rays;
        ScuPoint far = {symmetry->x + reach * cos(angle), symmetry->y + reach * sin(angle)};
        studio_trace(cr, view, (ScuPoint[]){{symmetry->x, symmetry->y}, far}, 2, false);
    }
    cairo_set_source_rgba(cr, 0.65, 0.4, 0.95, 0.7);
    cairo_set_line_width(cr, 1.25);
    cairo_stroke(cr);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioGuideLines *self = STUDIO_GUIDE_LINES(widget);
    Studio *studio = self->studio;
    self->drawn = guides_on_show(studio);
    bool has_symmetry = studio->symmetry.kind != SCU_SYMMETRY_NONE;
    if (!studio_document(studio) || (self->drawn.kind == SCU_GUIDES_NONE && !has_symmetry))
        return;

    const ScuCanvas *canvas = scu_document_canvas(studio_document(studio));
    double width = canvas->width, height = canvas->height;
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget),
                                                                gtk_widget_get_height(widget)));
    studio_trace(cr, studio->view, (ScuPoint[]){{0, 0}, {width, 0}, {width, height}, {0, height}},
                 4, true);
    cairo_clip(cr);
    ScuRect visible = scu_view_visible(studio_view_get(studio->view));
    if (self->drawn.kind != SCU_GUIDES_NONE)
        draw_guides(cr, studio->view, &self->drawn, visible);
    if (has_symmetry)
        draw_symmetry(cr, studio->view, &studio->symmetry, 2 * hypot(width, height));
    cairo_destroy(cr);
}

static bool same_guides(const ScuGuides *a, const ScuGuides *b)
{
    double moved = studio_distance(a->origin, b->origin);
    for (size_t i = 0; i < G_N_ELEMENTS(a->vanishing); i++)
        moved += studio_distance(a->vanishing[i], b->vanishing[i]);
    return a->kind == b->kind && a->spacing == b->spacing && a->angle == b->angle && moved == 0;
}

static void redraw_if_changed(StudioGuideLines *self)
{
    ScuGuides now = guides_on_show(self->studio);
    if (!same_guides(&now, &self->drawn))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void studio_guide_lines_class_init(StudioGuideLinesClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
}

static void studio_guide_lines_init(StudioGuideLines *self)
{
    gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
}

GtkWidget *studio_guide_lines_new(Studio *studio)
{
    StudioGuideLines *self = g_object_new(studio_guide_lines_get_type(), NULL);
    self->studio = studio;
    studio_watch(studio->engine, "changed", redraw_if_changed, self);
    studio_watch(studio, "overlay-changed", redraw_if_changed, self);
    studio_watch(studio, "symmetry-changed", gtk_widget_queue_draw, self);
    studio_watch(studio->view, "changed", gtk_widget_queue_draw, self);
    return GTK_WIDGET(self);
}
