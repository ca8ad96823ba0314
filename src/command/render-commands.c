#include "command/command.h"
#include "command/render.h"
#include "display/display.h"
#include "gpu/composer.h"

static void *make_display(void)
{
    return scu_display_new(NULL);
}

static bool render_session(ScuSession *session, bool full, ScuProgress *progress, GError **error)
{
    static const ScuPartKind display_part = {make_display, (GDestroyNotify)scu_display_free};
    return scu_display_render(scu_session_part(session, &display_part),
                              scu_session_painting(session), full, progress, error);
}

bool scu_session_render(ScuSession *session, ScuProgress *progress, GError **error)
{
    return render_session(session, false, progress, error);
}

static void *make_composer(void)
{
    return scu_gpu_composer_new((ScuGpuOptions){.software = true});
}

const ScuComposer *scu_session_gpu_composer(ScuSession *session, GPtrArray *notes)
{
    static const ScuPartKind composer_part = {make_composer, (GDestroyNotify)scu_gpu_composer_free};
    ScuGpuComposer *composer = scu_session_part(session, &composer_part);
    composer->notes = notes;
    return &composer->composer;
}

static bool render(ScuCall *call, GError **error)
{
    return render_session(call->session, scu_arg_bool(call, "full"), call->progress, error);
}

const ScuCommand scu_render_commands[] = {
    {
        .name = "render",
        .help = "Brings the display's full-resolution composite up to date, recomposing only the "
                "tiles that have changed. It writes no file: it is for timing what a window does.",
        .kind = SCU_COMMAND_QUERY,
        .run = render,
        .fields =
            SCU_FIELDS({"full", SCU_FIELD_BOOL, "Composites every tile again from its layers."}),
    },
    {0},
};
