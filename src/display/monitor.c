#include "display/monitor.h"

#include "formats/press.h"
#include "formats/proof.h"

#include <string.h>

void scu_monitor_init(ScuMonitor *monitor, GBytes *screen)
{
    *monitor = (ScuMonitor){screen, .converter = scu_converter_new8(NULL, screen)};
}

void scu_monitor_clear(ScuMonitor *monitor)
{
    g_bytes_unref(monitor->painting);
    g_clear_pointer(&monitor->press, scu_attachment_unref);
    scu_converter_free(monitor->converter);
    g_free(monitor->proof_table);
}

static ScuAttachment *press_for(const ScuDocument *document, ScuProof proof)
{
    return proof == SCU_PROOF_OFF ? NULL : scu_document_own_press(document);
}

bool scu_monitor_suits(const ScuMonitor *monitor, const ScuDocument *document, ScuProof proof)
{
    return monitor->painting == document->canvas.profile && monitor->proof == proof &&
           monitor->press == press_for(document, proof);
}

bool scu_monitor_prepare(ScuMonitor *monitor, const ScuDocument *document, ScuProof proof,
                         GError **error)
{
    GBytes *painting = document->canvas.profile, *screen = monitor->screen;
    ScuAttachment *own = press_for(document, proof);
    scu_monitor_clear(monitor);
    *monitor = (ScuMonitor){screen, painting ? g_bytes_ref(painting) : NULL,
                            own ? scu_attachment_ref(own) : NULL, proof,
                            scu_converter_new8(painting, screen)};
    if (proof == SCU_PROOF_OFF)
        return true;
    g_autoptr(GBytes) press = scu_document_press(document, error);
    monitor->proof_table = press ? scu_proof_table_new(painting, press, screen, error) : NULL;
    return monitor->proof_table;
}

/* Multiplies each colour that is not opaque by its alpha, or divides it. */
static void scale_by_alpha(ScuScreenTile *tile, bool divide)
{
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        uint8_t *pixel = (uint8_t *)&tile->pixels[i];
        unsigned alpha = pixel[SCU_A];
        if (alpha == UINT8_MAX || (divide && alpha == 0))
            continue;
        for (int c = SCU_R; c <= SCU_B; c++) {
            pixel[c] = divide ? MIN((pixel[c] * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX)
                              : (pixel[c] * alpha + UINT8_MAX / 2) / UINT8_MAX;
        }
    }
}

ScuScreenTile *scu_monitor_convert(const ScuMonitor *monitor, const ScuScreenTile *tile)
{
    ScuScreenTile *converted = scu_screen_tile_new();
    if (monitor->proof_table) {
        SCU_KERNELS(scu_color_table_kernels)
            ->proof(monitor->proof_table, converted->pixels, tile->pixels,
                    monitor->proof == SCU_PROOF_GAMUT ? SCU_GAMUT_LIMIT : INFINITY);
        return converted;
    }
    /* Little CMS is quickest by far with straight 8-bit colour, so that is what it gets. */
    memcpy(converted->pixels, tile->pixels, sizeof tile->pixels);
    scale_by_alpha(converted, true);
    scu_converter_run8(monitor->converter, (uint8_t *)converted->pixels, SCU_TILE_AREA);
    scale_by_alpha(converted, false);
    return converted;
}
