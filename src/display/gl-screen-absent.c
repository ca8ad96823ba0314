#include "base/error.h"

#include <scumble/display.h>

ScuGlScreen *scu_gl_screen_new(GError **error)
{
    scu_set_error(error, SCU_ERROR_UNSUPPORTED, "This Scumble was built without GL");
    return NULL;
}

/* There is never a screen to call these with. */

void scu_gl_screen_free(ScuGlScreen *screen G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

bool scu_gl_screen_draw(ScuGlScreen *screen G_GNUC_UNUSED, ScuFrame *frame G_GNUC_UNUSED,
                        const ScuView *view G_GNUC_UNUSED,
                        const ScuScreenStyle *style G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
