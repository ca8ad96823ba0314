#include "interact/brushes/stock-pictures.h"

#include "brush/library/edit.h"
#include "brush/library/generated.h"

static const struct {
    const char *title;
    ScuTipKind kind;
} tips[SCU_MOST_STOCK_PICTURES + 1] = {
    {N_("Round"), SCU_TIP_ROUND},
    {N_("Mist"), SCU_TIP_MIST},
    {N_("Chisel"), SCU_TIP_CHISEL},
    {N_("Ragged"), SCU_TIP_RAGGED},
    {N_("Chalk"), SCU_TIP_CHUNK},
    {N_("Crumbs"), SCU_TIP_CRUMBS},
    {N_("Stick"), SCU_TIP_STICK},
    {N_("Bristles"), SCU_TIP_BRISTLES},
    {N_("Dry Bristles"), SCU_TIP_DRY_BRISTLES},
    {N_("Sponge"), SCU_TIP_SPONGE},
    {N_("Spray"), SCU_TIP_SPRAY},
    {N_("Drops"), SCU_TIP_DROPS},
    {N_("Rake"), SCU_TIP_RAKE},
    {N_("Stars"), SCU_TIP_STARS},
    {N_("Strands"), SCU_TIP_STRANDS},
    {N_("Fur"), SCU_TIP_FUR},
    {N_("Grass"), SCU_TIP_GRASS},
    {N_("Leaf"), SCU_TIP_LEAF},
    {N_("Foliage"), SCU_TIP_FOLIAGE},
    {N_("Needles"), SCU_TIP_NEEDLES},
    {N_("Cloud"), SCU_TIP_CLOUD},
};

static const struct {
    const char *title;
    ScuGrainKind kind;
    bool is_paper, is_screen;
} grains[SCU_MOST_STOCK_PICTURES + 1] = {
    {N_("None"), SCU_GRAIN_NONE},
    {N_("The Painting's Paper"), SCU_GRAIN_NONE, .is_paper = true},
    {N_("Grit"), SCU_GRAIN_GRIT},
    {N_("Mottle"), SCU_GRAIN_MOTTLE},
    {N_("Dots"), SCU_GRAIN_DOTS, .is_screen = true},
    {N_("Lines"), SCU_GRAIN_LINES, .is_screen = true},
};

const char *scu_stock_picture_title(ScuBrushPart part, int index)
{
    return part == SCU_BRUSH_GRAIN ? grains[index].title : tips[index].title;
}

static void give_tip(ScuBrush *brush, ScuTipKind kind)
{
    const double some_shading = 0.6;
    g_ptr_array_set_size(brush->tips, 0);
    scu_add_generated_tips(brush, kind);
    bool is_shaded = brush->tips->len > 0 && scu_brush_typical_tip(brush)->channels > 1;
    brush->settings.relief = is_shaded ? some_shading : 0;
    brush->settings.tip_order =
        kind == SCU_TIP_DRY_BRISTLES ? SCU_TIP_ORDER_PRESSURE : SCU_TIP_ORDER_RANDOM;
}

static void give_grain(ScuBrush *brush, int index)
{
    const double screen_scale = 0.25;
    scu_brush_image_unref(brush->grain);
    brush->grain = scu_generated_grain(grains[index].kind);
    brush->settings.paper = grains[index].is_paper;
    brush->settings.grain_repeats = grains[index].is_screen;
    brush->settings.grain_scale = grains[index].is_screen ? screen_scale : 1;
}

ScuBrush *scu_brush_with_stock_picture(const ScuBrush *brush, ScuBrushPart part, int index)
{
    ScuBrush *changed = brush ? scu_brush_copy(brush) : scu_brush_new_plain(NULL);
    if (part == SCU_BRUSH_GRAIN)
        give_grain(changed, index);
    else
        give_tip(changed, tips[index].kind);
    return changed;
}
