#include "base/error.h"
#include "base/typesetter.h"

static bool refuse(GError **error)
{
    return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                    "Text needs Pango, which this build of Scumble does not have");
}

bool scu_typesetter_use_fonts(G_GNUC_UNUSED const ScuFontFace *faces, G_GNUC_UNUSED int count,
                              GError **error)
{
    return refuse(error);
}

bool scu_typesetter_find_font(G_GNUC_UNUSED const ScuTextStyle *style,
                              G_GNUC_UNUSED ScuFoundFont *found, GError **error)
{
    return refuse(error);
}

ScuTypeset *scu_typeset_new(G_GNUC_UNUSED const ScuParagraphs *text, G_GNUC_UNUSED GArray *lines,
                            G_GNUC_UNUSED ScuSetCharacter *places, GError **error)
{
    refuse(error);
    return NULL;
}

void scu_typeset_free(G_GNUC_UNUSED ScuTypeset *typeset)
{
}

bool scu_typeset_draw_letters(G_GNUC_UNUSED const ScuTypeset *typeset,
                              G_GNUC_UNUSED const ScuTypePass *pass,
                              G_GNUC_UNUSED uint8_t *coverage, GError **error)
{
    return refuse(error);
}

bool scu_typeset_draw_emoji(G_GNUC_UNUSED const ScuTypeset *typeset,
                            G_GNUC_UNUSED const ScuTypePass *pass, G_GNUC_UNUSED uint8_t *rgba,
                            GError **error)
{
    return refuse(error);
}
