#include "base/error.h"
#include "base/typesetter.h"

static bool refuse(GError **error)
{
    return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                    "Text needs Pango, which this build of Scumble does not have");
}

ScuTextLayout *scu_text_layout_new(G_GNUC_UNUSED const ScuText *text,
                                   G_GNUC_UNUSED ScuTextMetrics *metrics, GError **error)
{
    refuse(error);
    return NULL;
}

void scu_text_layout_free(G_GNUC_UNUSED ScuTextLayout *layout)
{
}

bool scu_text_layout_draw_letters(G_GNUC_UNUSED const ScuTextLayout *layout,
                                  G_GNUC_UNUSED ScuRect rect, G_GNUC_UNUSED uint8_t *coverage,
                                  GError **error)
{
    return refuse(error);
}

bool scu_text_layout_draw_emoji(G_GNUC_UNUSED const ScuTextLayout *layout,
                                G_GNUC_UNUSED ScuRect rect, G_GNUC_UNUSED uint8_t *rgba,
                                GError **error)
{
    return refuse(error);
}
