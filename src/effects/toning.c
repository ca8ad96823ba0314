#include "effects/toning.h"

#include "base/mix.h"

typedef struct {
    ScuColor color;
    double density;
    bool is_flat;
    ScuLattice lattice;
} Settings;

bool scu_screentone_is_flat(const ScuEffect *effect, const ScuPlanContext *context)
{
    const double finest_drawn = 3, finest_shrunk = 8; /* pitches, in pixels */
    double pitch = context->dpi / effect->lpi;
    bool shrinks = context->zoom > 0 && context->zoom < 1;
    return shrinks ? pitch * context->zoom < finest_shrunk : pitch < finest_drawn;
}

static void draw_screentone(const void *data, const ScuNeighborhood *source, ScuPixels *pixels)
{
    const Settings *settings = data;
    g_autoptr(ScuHalftone) screen = settings->is_flat ? NULL : scu_halftone_get(settings->lattice);
    float ink[SCU_CHANNELS];
    scu_pixel_to_floats(scu_pixel_from_color(settings->color), ink);
    SCU_KERNELS(scu_toning_kernels)->screen(pixels, source, screen, ink, (float)settings->density);
}

static void draw_tint(const void *data, const ScuNeighborhood *source, ScuPixels *pixels)
{
    SCU_KERNELS(scu_toning_kernels)->tint(pixels, source->own, ((const Settings *)data)->color);
}

ScuDerivation scu_toning_derivation(const ScuEffect *effect, const ScuPlanContext *context)
{
    static const ScuDerivationKind screentone = {.draw = draw_screentone, .free_settings = g_free};
    static const ScuDerivationKind tint = {.draw = draw_tint, .free_settings = g_free};
    bool is_tint = effect->kind == SCU_EFFECT_TINT;
    Settings settings = {effect->color, effect->density,
                         is_tint || scu_screentone_is_flat(effect, context)};
    if (!settings.is_flat)
        settings.lattice =
            scu_lattice_near(effect->screen, context->dpi / effect->lpi, effect->angle);
    return (ScuDerivation){
        is_tint ? &tint : &screentone, g_memdup2(&settings, sizeof settings),
        scu_mix(scu_mix(effect->signature, settings.lattice.across), settings.lattice.down)};
}
