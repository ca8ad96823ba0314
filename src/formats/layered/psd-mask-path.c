#include "formats/layered/psd-mask-path.h"

#include "document/mask-path.h"
#include "formats/layered/psd-outline.h"

void scu_psd_keep_mask_path(const PsdRecord *record, ScuRect canvas, ScuLayer *layer)
{
    ScuReader block = scu_psd_block(record->blocks, "vmsk|vsms");
    g_autoptr(GBytes) path = g_bytes_new_static(block.at, block.left);
    ScuMatrix placing = scu_matrix_scale(canvas.width, canvas.height);
    scu_layer_set_mask_path(layer, path, &placing);
}

bool scu_psd_recall_mask_path(const ScuLayer *layer, ScuRect canvas, GByteArray **block,
                              GError **error)
{
    ScuMatrix placing;
    *block = NULL;
    if (!scu_layer_mask_path_placing(layer, &placing))
        return true;
    g_autoptr(GBytes) path =
        scu_attachment_read(scu_extras_attachment(&layer->extras, SCU_MASK_PATH), error);
    if (!path)
        return false;
    placing = scu_matrix_then(placing, scu_matrix_scale(1.0 / canvas.width, 1.0 / canvas.height));
    *block = scu_psd_outline_moved(scu_reader_of(path), &placing,
                                   (layer->props.mask_linked ? 0 : PSD_OUTLINE_UNLINKED) |
                                       (layer->props.mask_enabled ? 0 : PSD_OUTLINE_OFF));
    return true;
}
