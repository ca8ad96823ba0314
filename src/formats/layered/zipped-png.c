#include "formats/layered/zipped-png.h"

#include "base/error.h"
#include "base/progress.h"
#include "formats/losses.h"
#include "formats/png.h"
#include "formats/profile.h"

bool scu_zipped_png_measure(ScuZip *zip, const char *name, ScuRect *rect, GError **error)
{
    enum { HEADER_SIZE = 33 };
    g_autoptr(GBytes) header = scu_zip_peek(zip, name, HEADER_SIZE);
    if (g_bytes_get_size(header) == 0) { /* reading it in full says why */
        g_autoptr(GBytes) empty = scu_zip_read(zip, name, HEADER_SIZE << 20, error);
        if (!empty)
            return false;
    }
    if (scu_png_measure(header, rect, error))
        return true;
    g_prefix_error(error, _("In \"%s\": "), name);
    return false;
}

ScuImage *scu_zipped_png_decode(ScuZip *zip, const char *name, int x, int y, ScuProgress *progress,
                                GError **error)
{
    /* Even uncompressed, and with a profile and notes, it cannot be larger than this. */
    enum { MOST_A_PIXEL = 10, MOST_BESIDES = 16 << 20 };
    ScuRect rect;
    if (!scu_zipped_png_measure(zip, name, &rect, error))
        return NULL;
    g_autoptr(GBytes) bytes =
        scu_zip_read(zip, name, scu_rect_area(rect) * MOST_A_PIXEL + MOST_BESIDES, error);
    ScuImage *image = bytes ? scu_png_decode(bytes, x, y, progress, error) : NULL;
    if (bytes && !image && scu_progress_check(progress, NULL))
        g_prefix_error(error, _("In \"%s\": "), name);
    return image;
}

bool scu_zipped_png_has_merged(ScuZip *zip, const ScuAssembly *assembly)
{
    ScuRect rect;
    return scu_zipped_png_measure(zip, SCU_MERGED_PNG, &rect, NULL) &&
           scu_rect_equal(rect, scu_document_rect(assembly->document));
}

bool scu_zipped_png_merged(ScuZip *zip, ScuAssembly *assembly, bool convert, ScuTileMap **tiles,
                           ScuProgress *progress, GError **error)
{
    ScuRect rect;
    if (!scu_zipped_png_measure(zip, SCU_MERGED_PNG, &rect, error) ||
        !scu_assembly_reserve(assembly, scu_tiled_area(rect), error))
        return false;
    g_autoptr(ScuImage) image = scu_zipped_png_decode(zip, SCU_MERGED_PNG, 0, 0, progress, error);
    if (!image)
        return false;
    scu_document_add_source_depth(assembly->document, image->depth);
    GBytes **profile = &assembly->document->canvas.profile;
    *tiles = g_steal_pointer(&image->tiles);
    if (convert)
        return scu_tiles_convert(tiles, image->profile, *profile, NULL, error);
    g_bytes_unref(*profile);
    *profile = g_steal_pointer(&image->profile);
    return true;
}
