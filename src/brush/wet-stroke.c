#include "brush/wet-stroke.h"

#include "base/mix.h"
#include "document/selection.h"
#include "wet/flow.h"
#include "wet/laying.h"

struct ScuWetStroke {
    ScuPainting *painting;
    const ScuDocument *document;
    ScuDocument *unselected; /* for the surface, as the selection must not thin the coverage */
    ScuSurface *surface;     /* borrowed */
    ScuWetLoad load;
    size_t tiles_a_frame;
    ScuFlow *flow; /* these two are made when first needed */
    ScuLaying *laying;
};

bool scu_stroke_lays_water(const ScuDocument *document, const ScuTarget *target,
                           const ScuStrokeOptions *options)
{
    const ScuBrushSettings *settings = &options->brush->settings;
    ScuTool tool = options->tool == SCU_TOOL_BRUSH ? settings->tool : options->tool;
    return scu_brush_is_wet(settings) && (tool == SCU_TOOL_BRUSH || tool == SCU_TOOL_PAINT) &&
           !target->is_mask && scu_document_find(document, target->layer)->kind == SCU_LAYER_PAINT;
}

/* The densities of the glaze that has a colour on white. No paint is perfectly black, and every
 * blue lets some green through, which is why its tints are not violet. */
static void find_densities(ScuColor color, double strength, float density[3])
{
    const double darkest = 1.0 / 64, green_in_blue = 0.07;
    double blueness = MAX(color.b - MAX(color.r, color.g), 0);
    double passed[] = {color.r, MAX(color.g, green_in_blue * blueness), color.b};
    for (int band = 0; band < 3; band++)
        density[band] = (float)(-log2(MAX(passed[band], darkest)) * strength);
}

static ScuWetLoad load_of(const ScuStrokeOptions *options)
{
    const ScuBrushSettings *settings = &options->brush->settings;
    ScuWetSettings wet = scu_wet_settings_for_tool(settings, options->tool);
    double opacity = options->opacity * settings->opacity;
    double radius = options->radius > 0 ? options->radius : scu_brush_radius(options->brush);
    ScuWetLoad load = {
        .water = (float)wet.water,
        .salt = (float)(wet.salt * opacity),
        .granulation = (float)wet.granulation,
        .bleed = (float)wet.bleed,
        .rim = (float)settings->wet_edge,
        /* A hairline never covers a whole pixel, and would swell to one. */
        .softness = (float)CLAMP(1 / radius, 0.04, 1),
        /* A few pixels, though a larger brush's coverage falls off more slowly. */
        .roughness = (float)MIN(5 / radius, 0.11),
        .lift = (float)(2 * wet.lift * opacity),
        .mottle = (float)wet.mottle,
        /* Larger patches would make one part of a wash look like the next. */
        .mottle_size = (float)CLAMP(0.8 * radius, 10, 14),
        .seed = (int)(scu_mix(options->seed, 0) & UINT16_MAX),
        .absorb = (float)(wet.absorb * opacity),
    };
    find_densities(options->color, wet.concentration * opacity * options->color.a, load.density);
    /* Thick paint hardly creeps to the edge. */
    load.rim /= 1 + 0.07F * (load.density[SCU_R] + load.density[SCU_G] + load.density[SCU_B]) +
                0.4F * MIN(load.density[SCU_R], MIN(load.density[SCU_G], load.density[SCU_B]));
    return load;
}

ScuStrokeSetup scu_wet_stroke_setup(const ScuStrokeOptions *options, const ScuPaper *paper)
{
    g_autoptr(ScuBrush) brush = scu_brush_copy(options->brush);
    brush->settings.wet = (ScuWetSettings){0};
    brush->settings.opacity = 1;
    brush->settings.wet_edge = 0;
    brush->settings.blend = SCU_BLEND_NORMAL;
    ScuStrokeOptions covering = *options;
    covering.brush = brush;
    covering.opacity = covering.color.a = 1;
    return scu_stroke_setup_make(&covering, paper, false);
}

/* How many tiles of flowing paint are drawn for each frame, besides those under the brush. Each
 * must be composed too, so a painting of many layers gets fewer. */
static size_t tiles_a_frame(const ScuDocument *document)
{
    const size_t most = 64, least = 16, layers_that_halve_it = 64;
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    return MAX(most * layers_that_halve_it / (layers_that_halve_it + layers->len), least);
}

ScuWetStroke *scu_wet_stroke_new(ScuPainting *painting, const ScuDocument *document,
                                 const ScuStrokeOptions *options, const ScuFinish *finish,
                                 ScuSurface **surface)
{
    ScuWetStroke *wet = g_new(ScuWetStroke, 1);
    *wet = (ScuWetStroke){painting, document, scu_document_copy(document), .load = load_of(options),
                          .tiles_a_frame = tiles_a_frame(document)};
    scu_selection_clear(wet->unselected);
    wet->surface = scu_surface_new(wet->unselected, &(ScuTarget){document->active}, finish);
    *surface = wet->surface;
    return wet;
}

void scu_wet_stroke_restart(ScuWetStroke *wet)
{
    g_clear_pointer(&wet->laying, scu_laying_free);
    g_clear_pointer(&wet->flow, scu_flow_free);
}

void scu_wet_stroke_free(ScuWetStroke *wet)
{
    scu_wet_stroke_restart(wet);
    scu_document_unref(wet->unselected);
    g_free(wet);
}

static bool start(ScuWetStroke *wet, GError **error)
{
    if (wet->laying)
        return true;
    scu_wet_stroke_restart(wet);
    wet->flow = scu_flow_begin(wet->painting, wet->document, error);
    ScuWash *wash = wet->flow ? scu_flow_wash(wet->flow, wet->document->active, error) : NULL;
    if (!wash || !scu_wash_shed_dry(wash, error))
        return false;
    wet->laying = scu_laying_new(wash, &wet->load);
    return true;
}

bool scu_wet_stroke_advance(ScuWetStroke *wet, int64_t ticks, GError **error)
{
    return start(wet, error) && scu_flow_advance(wet->flow, ticks, NULL, error) &&
           scu_surface_flush(wet->surface, error) &&
           scu_laying_update(wet->laying, scu_surface_show(wet->surface), error);
}

ScuDocument *scu_wet_stroke_document(ScuWetStroke *wet, bool is_final, GError **error)
{
    return wet->laying
               ? scu_flow_document(wet->flow, is_final ? SIZE_MAX : wet->tiles_a_frame, error)
               : scu_document_copy(wet->document);
}

bool scu_wet_stroke_has_marked(const ScuWetStroke *wet)
{
    return wet->laying && scu_laying_has_marked(wet->laying);
}

void scu_wet_stroke_committed(ScuWetStroke *wet)
{
    g_clear_pointer(&wet->laying, scu_laying_free);
    scu_flow_keep(wet->painting, g_steal_pointer(&wet->flow));
}
