#include "formats/layered/sheets.h"

#include "document/planning.h"
#include "document/relief.h"
#include "tile/placement.h"

void scu_sheet_clear(ScuSheet *sheet)
{
    g_clear_pointer(&sheet->plan, scu_plan_free);
    g_clear_pointer(&sheet->own_tiles, scu_tile_map_unref);
}

ScuPicture scu_sheet_picture(const ScuSheet *sheet, const ScuExport *export)
{
    ScuPicture picture = scu_export_picture(export, sheet->plan);
    picture.rect = sheet->rect;
    picture.composer = NULL;
    return picture;
}

/* A file stores a layer as one rectangle, so a speck far off the canvas would cost gigabytes. */
static bool measure(const ScuExport *export, const ScuLayer *layer, const ScuTileMap *tiles,
                    ScuRect *rect, GError **error)
{
    enum { MARGIN = 8192 };
    if (!scu_paint_bounds(tiles, rect, error))
        return false;
    ScuRect canvas = scu_document_rect(export->document);
    int margin = MIN(MARGIN, (SCU_MAX_SIDE - MAX(canvas.width, canvas.height)) / 2);
    ScuRect reach = scu_rect_grow(canvas, margin);
    if (rect->width <= reach.width && rect->height <= reach.height)
        return true;
    scu_note(export->notes, "Layer \"%s\": paint over %d pixels beyond the canvas was left out.",
             layer->props.name, margin);
    *rect = scu_rect_intersect(*rect, reach);
    if (scu_rect_is_empty(*rect))
        *rect = (ScuRect){0};
    return true;
}

bool scu_sheet_of_paint(ScuSheet *sheet, const ScuExport *export, const ScuLayer *layer,
                        bool masked, GError **error)
{
    *sheet = (ScuSheet){.plan = scu_document_blank_plan(export->document)};
    scu_plan_add_alone(sheet->plan, layer, masked);
    return measure(export, layer, layer->pixels, &sheet->rect, error);
}

/* The mask's luminosity over the gray of its unpainted parts is just that. */
bool scu_sheet_of_mask(ScuSheet *sheet, const ScuExport *export, const ScuLayer *layer,
                       GError **error)
{
    *sheet = (ScuSheet){.plan = scu_mask_plan(layer)};
    g_array_index(sheet->plan->steps, ScuStep, 0).how.blend = SCU_BLEND_LUMINOSITY;
    return measure(export, layer, layer->mask, &sheet->rect, error);
}

ScuSheet scu_sheet_of_stencil(const ScuExport *export, const ScuLayer *layer)
{
    ScuSheet sheet = {scu_document_rect(export->document),
                      scu_document_blank_plan(export->document)};
    g_autoptr(ScuTile) white = scu_tile_new_uniform(scu_pixel_from_color((ScuColor){1, 1, 1, 1}));
    ScuRect tiles = scu_tiles_touching(sheet.rect);
    for (size_t i = 0; i < scu_rect_area(tiles); i++)
        scu_tile_map_set(&sheet.own_tiles, scu_nth_tile(tiles, i), scu_tile_ref(white));
    ScuBlending how = SCU_PLAIN_BLENDING;
    how.mask_unpainted = (float)layer->props.mask_unpainted;
    how.mask_density = (float)layer->props.mask_density;
    ScuStep step = scu_plan_masked_step(sheet.plan, SCU_STEP_LAYER, how, layer);
    step.pixels = sheet.own_tiles;
    scu_plan_add(sheet.plan, step);
    return sheet;
}

ScuSheet scu_sheet_of_background(const ScuExport *export)
{
    ScuColor background = export->document->canvas.background;
    return (ScuSheet){background.a > 0 ? scu_document_rect(export->document) : (ScuRect){0},
                      scu_plan_new(background)};
}

ScuSheet scu_sheet_of_merged(const ScuExport *export)
{
    const ScuDocument *document = export->document;
    const GPtrArray *layers = document->root->children;
    ScuSheet sheet = {scu_document_rect(document), scu_document_blank_plan(document)};
    sheet.plan->background = document->canvas.background;
    scu_plan_add_layers(sheet.plan, (const ScuLayer *const *)layers->pdata, (int)layers->len);
    return sheet;
}

ScuSheet scu_sheet_of_clipping(const ScuExport *export, const ScuLayer *group, int base, int count)
{
    g_autofree const ScuLayer **layers =
        g_memdup2(group->children->pdata + base, count * sizeof *layers);
    g_autoptr(ScuLayer) plain = scu_layer_copy(layers[0]);
    plain->props.blend = SCU_BLEND_NORMAL;
    plain->props.opacity = plain->props.fill_opacity = 1;
    plain->props.visible = true;
    layers[0] = plain;
    ScuSheet sheet = {.plan = scu_document_blank_plan(export->document)};
    scu_plan_add_layers(sheet.plan, layers, count);
    sheet.rect = scu_rect_intersect(scu_tiles_rect(scu_plan_bounds(sheet.plan)),
                                    scu_document_rect(export->document));
    return sheet;
}

bool scu_child_is_clipped(const ScuLayer *group, int index)
{
    return index > 0 && scu_layer_child(group, index)->props.clip;
}

void scu_note_unwritten(const ScuExport *export)
{
    if (export->document->canvas.animation.enabled)
        scu_note(export->notes, "The animation's frames were written as layers, without timing.");
    if (scu_layer_has_height(export->document->root))
        scu_note(export->notes, "Thick paint was written as it is lit, without its height.");
    if (scu_layer_child_count(export->document->saved_selections) > 0)
        scu_note(export->notes, "Saved selections were left out.");
    if (export->document->canvas.linear_light)
        scu_note(export->notes, "The layers blend in linear light, which the file cannot ask for, "
                                "so other programs may show them differently.");
}
