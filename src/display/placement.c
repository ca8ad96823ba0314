#include "display/placement.h"

static const double nearest_from_zoom = 2;
static const double grid_from_zoom = 8;

ScuScreenStyle scu_screen_default_style(void)
{
    return (ScuScreenStyle){.workspace = {0.15, 0.15, 0.16, 1},
                            .checker_light = {0.8, 0.8, 0.8, 1},
                            .checker_dark = {0.64, 0.64, 0.64, 1},
                            .scale = 1,
                            .pixel_grid = true,
                            .stripes = true,
                            .ants = true};
}

static ScuUniformColor uniform_color(ScuColor color)
{
    return (ScuUniformColor){(float)color.r, (float)color.g, (float)color.b, 1};
}

/* In an image's pixels. */
static ScuRect pixels_of(const ScuFrameImage *image)
{
    return scu_rect_enlarge(image->rect, SCU_TILE_SHIFT);
}

ScuUniforms scu_uniforms_for(const ScuFrame *frame, const ScuView *view,
                             const ScuScreenStyle *style)
{
    const int ant_steps = 8;
    ScuUniforms uniforms = {.workspace = uniform_color(style->workspace),
                            .checker_light = uniform_color(style->checker_light),
                            .checker_dark = uniform_color(style->checker_dark),
                            .scale = (float)fmax(style->scale, 1),
                            .window_height = (float)view->height,
                            .grey = style->grey};
    if (!frame) {
        uniforms.detail.magnified = 1;
        uniforms.canvas_left = 1;
        return uniforms;
    }
    ScuRect image = pixels_of(&frame->detail);
    double pitch = ldexp(1, -frame->detail.shift);
    uniforms.canvas_left = (float)-image.x;
    uniforms.canvas_top = (float)-image.y;
    uniforms.canvas_right = (float)(frame->width * pitch - image.x);
    uniforms.canvas_bottom = (float)(frame->height * pitch - image.y);
    uniforms.grid_pitch = style->pixel_grid && view->zoom >= grid_from_zoom ? (float)pitch : 0;
    if (frame->has_selection && !scu_rect_is_empty(image)) {
        uniforms.stripes = style->stripes;
        uniforms.ants = style->ants;
        uniforms.ants_step = (float)(style->ants_step % ant_steps);
    }
    return uniforms;
}

static void choose_filter(ScuPlacement *place, int shift, const ScuView *view)
{
    bool square = place->xx == 0 || place->xy == 0;
    if ((shift == 0 && view->zoom >= nearest_from_zoom) || (square && place->magnified == 1)) {
        /* Not quite a point, so that rounding does not decide for a centre that is on an edge. */
        place->footprint = 1 / (64 * place->magnified);
        place->taps = 1;
        return;
    }
    /* A stand-in for finer pixels is smoothed, where the canvas's own stay crisp. */
    place->footprint = CLAMP(1 / place->magnified, shift == 0 ? 0 : 1, 2);
    place->taps = place->footprint > 1 ? 3 : 2;
}

ScuPlacement scu_place_image(const ScuFrame *frame, const ScuFrameImage *image, ScuRect cells,
                             const ScuView *view)
{
    ScuViewMatrix m = scu_view_inverse(view);
    double pitch = ldexp(1, -image->shift);
    ScuRect whole = pixels_of(image);
    ScuPlacement place = {
        .xx = (float)(m.xx * pitch),
        .xy = (float)(m.xy * pitch),
        .x0 = (float)(m.x0 * pitch - whole.x),
        .yx = (float)(m.yx * pitch),
        .yy = (float)(m.yy * pitch),
        .y0 = (float)(m.y0 * pitch - whole.y),
        .magnified = (float)(view->zoom / pitch),
    };
    ScuRect part = scu_rect_intersect(
        whole, scu_rect_shrink((ScuRect){0, 0, frame->width, frame->height}, image->shift));
    if (scu_rect_is_empty(part))
        return place;
    place.width = (float)part.width;
    place.height = (float)part.height;
    place.start_x = (float)(image->rect.x % cells.width * SCU_TILE_SIDE);
    place.start_y = (float)(image->rect.y % cells.height * SCU_TILE_SIDE);
    place.texture_width = (float)(cells.width * SCU_TILE_SIDE);
    place.texture_height = (float)(cells.height * SCU_TILE_SIDE);
    choose_filter(&place, image->shift, view);
    return place;
}

bool scu_detail_covers(const ScuFrame *frame, const ScuView *view)
{
    ScuRect seen =
        scu_rect_intersect(scu_view_visible(view), (ScuRect){0, 0, frame->width, frame->height});
    ScuRect detail = scu_rect_enlarge(pixels_of(&frame->detail), frame->detail.shift);
    return scu_rect_area(scu_rect_intersect(seen, detail)) == scu_rect_area(seen);
}

ScuRect scu_window_rect(const ScuView *view, ScuRect canvas, double margin)
{
    if (scu_rect_is_empty(canvas))
        return (ScuRect){0};
    ScuViewMatrix m = scu_view_matrix(view);
    double half_width = (fabs(m.xx) * canvas.width + fabs(m.xy) * canvas.height) / 2 + margin + 1;
    double half_height = (fabs(m.yx) * canvas.width + fabs(m.yy) * canvas.height) / 2 + margin + 1;
    double x = canvas.x + canvas.width / 2.0;
    double y = canvas.y + canvas.height / 2.0;
    scu_view_to_window(view, &x, &y);
    return scu_rect_from_edges((int)fmin(fmax(x - half_width, 0), view->width),
                               (int)fmin(fmax(y - half_height, 0), view->height),
                               (int)fmin(fmax(x + half_width, 0), view->width),
                               (int)fmin(fmax(y + half_height, 0), view->height));
}
