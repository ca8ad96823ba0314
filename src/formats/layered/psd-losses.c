#include "formats/layered/psd-layers.h"
#include "io/values.h"

static void name_adjustment(ScuAssembly *assembly, const PsdRecord *record, const ScuLayer *layer)
{
    static const char *const adjustments[][2] = {
        {"blwh", "Black & White"},
        {"brit", "Brightness/Contrast"},
        {"mixr", "Channel Mixer"},
        {"blnc", "Color Balance"},
        {"clrL", "Color Lookup"},
        {"curv", "Curves"},
        {"expA", "Exposure"},
        {"grdm", "Gradient Map"},
        {"hue2|hue ", "Hue/Saturation"},
        {"nvrt", "Invert"},
        {"levl", "Levels"},
        {"phfl", "Photo Filter"},
        {"post", "Posterize"},
        {"selc", "Selective Color"},
        {"thrs", "Threshold"},
        {"vibA", "Vibrance"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(adjustments); i++) {
        if (scu_psd_has_block(record, adjustments[i][0]))
            scu_assembly_lose(assembly, layer, "%s adjustment", adjustments[i][1]);
    }
}

static bool has_blend_ranges(const PsdRecord *record)
{
    /* Two black points and two white ones. Some writers leave all four at 0. */
    const uint32_t whole_range = 0x0000ffff;
    for (ScuReader ranges = record->blend_ranges; ranges.left >= 4;) {
        uint32_t range = scu_read_u32(&ranges);
        if (range != whole_range && range != 0)
            return true;
    }
    return false;
}

void scu_psd_name_losses(const PsdReading *reading, const PsdRecord *record, const ScuLayer *layer)
{
    ScuAssembly *assembly = reading->assembly;
    const PsdFile *file = reading->file;
    const ScuLayerProps *props = &layer->props;
    if (layer->kind != SCU_LAYER_ADJUSTMENT)
        name_adjustment(assembly, record, layer);
    /* Photoshop gives the edges of text a gamma of their own. */
    assembly->approximate |= scu_psd_has_block(record, "TySh");
    if (has_blend_ranges(record))
        scu_assembly_lose(assembly, layer, "Blend If ranges");
    if (scu_psd_block_byte(record, "knko", 0) != 0)
        scu_assembly_lose(assembly, layer, "knockout");
    if (scu_psd_block(record->blocks, "brst").left > 0)
        scu_assembly_lose(assembly, layer, "choice of channels");
    if (scu_psd_block_byte(record, "tsly", 1) == 0 && scu_blend_has_special_fill(props->blend))
        scu_assembly_lose(assembly, layer, "Transparency Shapes Layer setting");
    if (scu_psd_has_block(record, "artb|artd|abdd"))
        scu_assembly_lose(assembly, layer, "artboard");
    if (props->fill_opacity < 1 && scu_blends_through(layer))
        scu_assembly_lose(assembly, layer, "fill opacity, as a pass-through group,");
    bool mixes = props->blend != SCU_BLEND_NORMAL && props->blend != SCU_BLEND_PASS_THROUGH;
    if (mixes && (file->mode == PSD_CMYK || file->mode == PSD_LAB || file->depth == 32))
        scu_assembly_lose(assembly, layer, "%s",
                          file->mode == PSD_CMYK  ? "blending in CMYK"
                          : file->mode == PSD_LAB ? "blending in Lab"
                                                  : "blending in linear light");
}
