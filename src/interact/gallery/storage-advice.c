/* Tells the painter what the browser may do to their paintings, and what to do about it. */
#include "interact/core/sandbox.h"
#include "interact/files/backups.h"
#include "interact/files/saving.h"
#include "interact/gallery/gallery.h"

typedef struct {
    ScuPanel panel;
    char *text;
    bool is_dismissed, was_in_gallery;
} Advice;

static const char *advice_for(ScuSandboxKind kind)
{
    switch (kind) {
    case SCU_SANDBOX_EVICTABLE:
        return _("This browser may delete your paintings if the device runs short of space. "
                 "Install Scumble as an app, and keep a backup.");
    case SCU_SANDBOX_EXPIRING:
        return _("Safari deletes your paintings if you stay away for a week. To keep them, tap "
                 "Safari’s Share button, then Add to Home Screen or Add to Dock. The app starts "
                 "with a gallery of "
                 "its own, so back up here and restore there.");
    case SCU_SANDBOX_TEMPORARY:
        return _("This looks like a private window, which forgets your paintings when it closes. "
                 "Back them up before you leave.");
    default:
        return NULL;
    }
}

/* A mere risk waits for the gallery. A certain loss is told of at once, and again in the gallery.
 */
static void on_event(void *panel, G_GNUC_UNUSED ScuEvent event)
{
    Advice *self = panel;
    ScuSandboxKind kind = scu_sandbox(self->panel.editor).kind;
    bool is_certain = kind >= SCU_SANDBOX_EXPIRING;
    bool in_gallery = scu_painting_file_of(self->panel.editor)->in_gallery;
    if (is_certain && in_gallery && !self->was_in_gallery)
        self->is_dismissed = false;
    self->was_in_gallery = in_gallery;
    g_free(self->text);
    self->text = g_strdup(advice_for(kind));
    scu_panel_set_open(panel, self->text && !self->is_dismissed && (is_certain || in_gallery));
}

static bool can_install(void *panel)
{
    return scu_sandbox(scu_panel_editor(panel)).can_install;
}

static void install(void *panel)
{
    scu_loop_request(scu_panel_loop(panel), 0, scu_json_format("{'op': 'install'}"));
}

static void back_up(void *panel)
{
    ScuEditor *editor = scu_panel_editor(panel);
    if (scu_editor_document(editor))
        scu_save_elsewhere(editor);
    else
        scu_back_up_gallery(editor);
}

static void dismiss(void *panel)
{
    ((Advice *)panel)->is_dismissed = true;
    scu_panel_close(panel);
}

static const ScuControl controls[] = {
    {"text", SCU_CONTROL_LABEL, .offset = offsetof(Advice, text)},
    {"install", SCU_CONTROL_BUTTON, N_("Install"), .changed = install, .visible = can_install},
    {"back-up", SCU_CONTROL_BUTTON, N_("Back Up"), .changed = back_up},
    {"dismiss", SCU_CONTROL_BUTTON, N_("Dismiss"), "close", .changed = dismiss},
    {0},
};

const ScuPanelClass scu_storage_advice = {
    "storage-advice",
    .place = SCU_PLACE_BANNER,
    .size = sizeof(Advice),
    .controls = controls,
    .events = SCU_EVENT_GALLERY | SCU_EVENT_OPENED,
    .on_event = on_event,
};
