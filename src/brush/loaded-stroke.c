#include "brush/loaded-stroke.h"

#include "brush/bristles.h"
#include "document/light.h"

#include <scumble/json.h>

/* The canvas's member: a list of colours. */
static const char residue_member[] = "residue";

struct ScuLoadedStroke {
    const ScuDocument *document;
    ScuLayerId layer;
    float color[3];
    bool erases;
    ScuResidue residue;
    ScuSurface *height; /* NULL if the brush neither makes nor meets any */
    GPtrArray *brushes; /* of ScuBristles, one for each copy */
    size_t settled;
};

static ScuResidue read_residue(const ScuDocument *document)
{
    ScuResidue residue = {0};
    g_autoptr(json_object) list = scu_extras_to_json(&document->extras, residue_member);
    for (int i = 0; i < MIN(scu_json_length(list), SCU_RESIDUE_ZONES); i++) {
        if (!scu_color_from_json(json_object_array_get_idx(list, i), &residue.zones[i]))
            return (ScuResidue){0};
    }
    return residue;
}

static void write_residue(ScuDocument *draft, const ScuResidue *residue)
{
    g_autoptr(json_object) list = json_object_new_array();
    for (int i = 0; i < SCU_RESIDUE_ZONES; i++) {
        ScuColor zone = residue->zones[i];
        char text[sizeof "#rrggbbaa"];
        g_snprintf(text, sizeof text, "#%02lx%02lx%02lx%02lx", lrint(zone.r * 255),
                   lrint(zone.g * 255), lrint(zone.b * 255), lrint(zone.a * 255));
        json_object_array_add(list, json_object_new_string(text));
    }
    scu_extras_set(&draft->extras, residue_member, list, NULL);
}

bool scu_brush_is_dirty(const ScuDocument *document)
{
    return scu_extras_member(&document->extras, residue_member);
}

void scu_clean_brush(ScuDocument *draft)
{
    scu_extras_set(&draft->extras, residue_member, NULL, NULL);
}

ScuLoadedStroke *scu_loaded_stroke_new(const ScuDocument *document, const ScuTarget *target,
                                       const ScuStrokeSetup *setup)
{
    if (!setup->loaded)
        return NULL;
    const ScuBristleSettings *settings = &setup->brush->settings.bristles;
    ScuLoadedStroke *stroke = g_new(ScuLoadedStroke, 1);
    *stroke = (ScuLoadedStroke){
        document,
        target->layer,
        .erases = setup->brush->base[MYPAINT_BRUSH_SETTING_ERASER] >= 1,
        .residue = read_residue(document),
        .brushes = g_ptr_array_new_with_free_func((GDestroyNotify)scu_bristles_free),
    };
    memcpy(stroke->color, setup->finish.color, sizeof stroke->color);

    const ScuLayer *layer = scu_document_find(document, target->layer);
    bool adds_height = settings->thickness > 0 && settings->load > 0;
    if (!target->is_mask && !(stroke->erases && target->alpha_lock) &&
        (layer->height || adds_height)) {
        ScuFinish finish = {.as_painted = setup->finish.opacity == 1,
                            .opacity = setup->finish.opacity};
        stroke->height =
            scu_surface_new(document, &(ScuTarget){layer->id, .tiles = layer->height}, &finish);
    }
    return stroke;
}

void scu_loaded_stroke_free(ScuLoadedStroke *stroke)
{
    if (!stroke)
        return;
    g_ptr_array_unref(stroke->brushes);
    scu_surface_free(stroke->height);
    g_free(stroke);
}

void scu_loaded_stroke_equip(ScuLoadedStroke *stroke, ScuStamper *stamper)
{
    if (!stroke)
        return;
    stamper->bristles =
        scu_bristles_new(stamper, stroke->height, scu_document_rect(stroke->document),
                         stroke->color, &stroke->residue, stroke->erases);
    g_ptr_array_add(stroke->brushes, stamper->bristles);
}

void scu_loaded_stroke_settle(ScuLoadedStroke *stroke, size_t moment)
{
    if (!stroke)
        return;
    stroke->residue = *scu_bristles_residue(stroke->brushes->pdata[0]);
    g_ptr_array_set_size(stroke->brushes, 0);
    stroke->settled = moment;
    if (stroke->height) {
        scu_surface_set_moment(stroke->height, moment);
        scu_surface_settle(stroke->height);
    }
}

void scu_loaded_stroke_roll_back(ScuLoadedStroke *stroke)
{
    if (!stroke)
        return;
    g_ptr_array_set_size(stroke->brushes, 0);
    if (stroke->height)
        scu_surface_roll_back(stroke->height, stroke->settled);
}

bool scu_loaded_stroke_check(const ScuLoadedStroke *stroke, GError **error)
{
    return !stroke || !stroke->height || scu_surface_check(stroke->height, error);
}

static ScuLayer *lit_layer(const ScuLoadedStroke *stroke, ScuDocument *draft)
{
    ScuLayer *layer = scu_document_edit_layer(draft, stroke->layer);
    scu_layer_set_light(layer, scu_document_light(draft));
    return layer;
}

void scu_loaded_stroke_show(ScuLoadedStroke *stroke, ScuDocument *shown)
{
    if (stroke && stroke->height)
        scu_tile_map_replace(&lit_layer(stroke, shown)->height,
                             scu_tile_map_ref(scu_surface_show(stroke->height)));
}

bool scu_loaded_stroke_freeze(ScuLoadedStroke *stroke, ScuDocument *draft)
{
    if (!stroke->erases)
        write_residue(draft, scu_bristles_residue(stroke->brushes->pdata[0]));
    return stroke->height && scu_surface_freeze(stroke->height, &lit_layer(stroke, draft)->height);
}
