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

void scu_psd_name_losses(const PsdReading *reading, const PsdRecord *record, const ScuLayer *layer)
{
    ScuAssembly *assembly = reading->assembly;
    const PsdFile *file = reading->file;
    const ScuLayerProps *props = &layer->props;
    if (layer->kind != SCU_LAYER_ADJUSTMENT)
        name_adjustment(assembly, record, layer);
    /* Photoshop gives the edges of text a gamma of their own. */
    assembly->approximate |= scu_psd_has_block(record, "TySh");
    bool mixes = props->blend != SCU_BLEND_NORMAL && props->blend != SCU_BLEND_PASS_THROUGH;
    if (mixes && (file->mode == PSD_CMYK || file->mode == PSD_LAB))
        scu_assembly_lose(assembly, layer, "%s",
                          file->mode == PSD_CMYK ? "blending in CMYK" : "blending in Lab");
}
