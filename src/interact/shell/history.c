/* A slider through the painting's undo history. */
#include "interact/shell/shell.h"

/* A step is named after its command; the first entry that begins its name describes it. */
static const char *const step_titles[][2] = {
    {"stroke", N_("Stroke")},       {"layer.fill", N_("Fill")},
    {"layer.clear", N_("Clear")},   {"layer.merge", N_("Merge")},
    {"layer", N_("Layers")},        {"mask", N_("Mask")},
    {"select", N_("Selection")},    {"fill", N_("Fill")},
    {"text", N_("Text")},           {"transform", N_("Transform")},
    {"adjust", N_("Adjustment")},   {"liquify", N_("Liquify")},
    {"clipboard", N_("Clipboard")}, {"guides", N_("Guides")},
    {"animation", N_("Animation")}, {"", N_("Canvas")},
};

typedef struct {
    ScuPanel panel;
    double step;
    char *words;
    int wanted;       /* the step to go to next, or -1 */
    bool is_stale;    /* the document has changed since the last job was posted */
    bool has_request; /* one is with the engine at a time, so a drag never queues work */
} History;

typedef struct {
    int step; /* -1 to stay */
    char *words;
} Seek;

static const char *title_of(const char *label)
{
    size_t kind = 0;
    while (label && !g_str_has_prefix(label, step_titles[kind][0]))
        kind++;
    return label ? _(step_titles[kind][1]) : _("Start");
}

static bool seek(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Seek *job = data;
    ScuPainting *painting = scu_session_painting(session);
    if (!painting)
        return true;
    int steps = job->step < 0 ? 0 : job->step - scu_painting_undo_count(painting);
    bool ok = steps == 0 || scu_job_call(session,
                                         scu_json_format("{'op': %s, 'steps': %d}",
                                                         steps < 0 ? "undo" : "redo", abs(steps)),
                                         NULL, progress, error);
    int done = scu_painting_undo_count(painting);
    g_autofree char *label = scu_painting_step_label(painting, done - 1);
    job->words = g_strdup_printf(_("%s · %d of %d"), title_of(label), done,
                                 done + scu_painting_redo_count(painting));
    return ok;
}

static void free_seek(void *data)
{
    g_free(((Seek *)data)->words);
    g_free(data);
}

static void post_seek(History *self);

static void sought(void *panel, void *data, G_GNUC_UNUSED const GError *error)
{
    History *self = panel;
    g_free(self->words);
    self->words = g_steal_pointer(&((Seek *)data)->words);
    self->has_request = false;
    scu_panel_changed(self);
    if (self->wanted >= 0 || self->is_stale)
        post_seek(self);
}

static void post_seek(History *self)
{
    self->is_stale = self->has_request;
    if (self->has_request || !self->panel.is_open)
        return;
    Seek *job = g_memdup2(&(Seek){self->wanted}, sizeof *job);
    self->wanted = -1;
    self->has_request = true;
    scu_engine_post(scu_panel_engine(self), &(ScuJob){seek, sought, self, job, free_seek});
}

static void slid(void *panel)
{
    History *self = panel;
    scu_editor_settle(self->panel.editor);
    self->wanted = (int)self->step;
    post_seek(self);
}

static void opened(void *panel)
{
    ((History *)panel)->wanted = -1;
    post_seek(panel);
}

static void document_changed(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    post_seek(panel);
}

/* The knob stays where it was put until the painting has got there. */
static void refresh(void *panel)
{
    History *self = panel;
    if (!self->has_request)
        self->step = scu_engine_undo_count(scu_panel_engine(self));
}

static void span_history(void *panel, ScuControl *control)
{
    ScuEngine *engine = scu_panel_engine(panel);
    control->max = scu_engine_undo_count(engine) + scu_engine_redo_count(engine);
}

static const ScuControl controls[] = {
    {"undo", SCU_CONTROL_ACTION},
    {"step", SCU_CONTROL_SLIDER, N_("History"), .offset = offsetof(History, step),
     .unit = SCU_UNIT_COUNT, .changed = slid, .adapt = span_history},
    {"redo", SCU_CONTROL_ACTION},
    {"words", SCU_CONTROL_LABEL, .offset = offsetof(History, words)},
    {"close", SCU_CONTROL_BUTTON, N_("Close"), "close", .changed = scu_panel_close},
    {0},
};

const ScuPanelClass scu_history_panel = {
    "history",
    .place = SCU_PLACE_BOTTOM,
    .size = sizeof(History),
    .controls = controls,
    .opened = opened,
    .events = SCU_EVENT_DOCUMENT,
    .on_event = document_changed,
    .refresh = refresh,
};
