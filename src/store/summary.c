#include "formats/picture.h"
#include "look/look.h"
#include "store/header.h"
#include "store/store.h"

static bool read_header(G_GNUC_UNUSED const ScuTimeline *timeline, ScuFile *file, void *header,
                        GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    return scu_header_read(loan.rows, header, NULL, error);
}

ScuFileSummary *scu_file_summarize(const char *path, int max_side, GError **error)
{
    g_autoptr(ScuPainting) painting = scu_store_open(path, error);
    ScuHeader header;
    if (!painting || !scu_store_hold_still(painting, read_header, &header, error))
        return NULL;
    const ScuDocument *document = scu_painting_document(painting);
    g_autoptr(ScuDocument) overview = scu_painting_overview(painting);
    g_auto(ScuLookImage) glimpse = {0};
    if (!scu_look_take_thumbnail(document, overview, max_side, &glimpse, error))
        return NULL;
    void *pixels =
        scu_picture_pixels(&(ScuPicture){glimpse.rect, .tiles = glimpse.tiles}, 8, error);
    if (!pixels)
        return NULL;

    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    ScuFileSummary summary = {
        .width = document->canvas.width,
        .height = document->canvas.height,
        .layer_count = (int)layers->len,
        .thumbnail_width = glimpse.rect.width,
        .thumbnail_height = glimpse.rect.height,
        .thumbnail = g_bytes_new_take(pixels, scu_rect_area(glimpse.rect) * SCU_CHANNELS),
        .fingerprint = header.state_sum,
    };
    return g_memdup2(&summary, sizeof summary);
}

void scu_file_summary_free(ScuFileSummary *summary)
{
    g_bytes_unref(summary->thumbnail);
    g_free(summary);
}
