/* The progress of a job that has lasted long enough to be noticed. */
#include "interact/shell/shell.h"

static const double LOOK_EVERY_SECONDS = 0.1, NOTICED_SECONDS = 0.4;

typedef struct {
    ScuPanel panel;
    char *title;
    double fraction;
    bool looking;
} Busy;

static void look(void *panel)
{
    Busy *self = panel;
    double seconds = 0;
    const ScuJob *job = scu_engine_busy_with(scu_panel_engine(self), &seconds);
    scu_panel_set_open(&self->panel, job && seconds > NOTICED_SECONDS);
    self->looking = job != NULL;
    if (!job)
        return;
    g_free(self->title);
    self->title = g_strdup(job->title);
    self->fraction = scu_progress_fraction(job->progress);
    scu_panel_changed(self);
    scu_loop_after(scu_panel_loop(self), LOOK_EVERY_SECONDS, look, self);
}

static void job_posted(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    if (!((Busy *)panel)->looking)
        look(panel);
}

static void cancel(void *panel)
{
    double seconds = 0;
    const ScuJob *job = scu_engine_busy_with(scu_panel_engine(panel), &seconds);
    if (job)
        scu_progress_cancel(job->progress);
}

static const ScuControl controls[] = {
    {"title", SCU_CONTROL_LABEL, .offset = offsetof(Busy, title)},
    {"progress", SCU_CONTROL_PROGRESS, N_("Progress"), .offset = offsetof(Busy, fraction)},
    {"cancel", SCU_CONTROL_BUTTON, N_("Cancel"), .role = SCU_ROLE_CANCEL, .changed = cancel},
    {0},
};

const ScuPanelClass scu_busy_banner = {
    "busy",
    .place = SCU_PLACE_BANNER,
    .size = sizeof(Busy),
    .controls = controls,
    .events = SCU_EVENT_BUSY,
    .on_event = job_posted,
};
