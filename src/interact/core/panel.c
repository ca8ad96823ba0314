#include "interact/core/panel.h"

struct ScuPanels {
    ScuEditor *editor;
    GPtrArray
        *all; /* oldest first, so that one closes before its successor of the same name opens */
};

static GPtrArray *all_panels(ScuEditor *editor)
{
    return scu_editor_panels(editor)->all;
}

ScuEditor *scu_panel_editor(const void *panel)
{
    return ((const ScuPanel *)panel)->editor;
}

ScuLoop *scu_panel_loop(const void *panel)
{
    return scu_editor_loop(scu_panel_editor(panel));
}

ScuEngine *scu_panel_engine(const void *panel)
{
    return scu_editor_engine(scu_panel_editor(panel));
}

ScuViewport *scu_panel_viewport(const void *panel)
{
    return scu_editor_viewport(scu_panel_editor(panel));
}

double scu_panel_magnification(const void *panel)
{
    return scu_viewport_magnification(scu_panel_viewport(panel));
}

ScuKit *scu_panel_kit(const void *panel)
{
    return scu_editor_kit(scu_panel_editor(panel));
}

void scu_panel_changed(void *panel)
{
    ((ScuPanel *)panel)->is_stale = true;
    scu_loop_wake(scu_editor_loop(((ScuPanel *)panel)->editor));
}

static void pass_on_event(void *owner, ScuEvent event)
{
    ScuPanel *panel = owner;
    if (panel->is_open)
        scu_panel_changed(panel);
    if (panel->class->on_event)
        panel->class->on_event(panel, event);
}

void *scu_panel_new(ScuEditor *editor, const ScuPanelClass *class)
{
    ScuPanel *panel = g_malloc0(MAX(class->size, sizeof *panel));
    *panel = (ScuPanel){class, editor, class->controls};
    g_ptr_array_add(all_panels(editor), panel);
    if (class->events)
        scu_loop_listen(scu_editor_loop(editor), class->events, pass_on_event, panel);
    if (class->init)
        class->init(panel);
    scu_controls_recall(panel, panel->controls);
    if (class->start)
        class->start(panel);
    return panel;
}

void scu_panel_free(ScuPanel *panel)
{
    if (panel->is_freed)
        return;
    panel->is_freed = true;
    scu_panel_set_open(panel, false);
    scu_editor_forget(panel->editor, panel);
    scu_panel_changed(panel);
}

static void destroy(void *data)
{
    ScuPanel *panel = data;
    scu_controls_clear(panel, panel->controls);
    if (panel->pad)
        scu_editor_forget(panel->pad, panel);
    if (panel->class->clear)
        panel->class->clear(panel);
    scu_editor_forget(panel->editor, panel);
    json_object_put(panel->shown);
    g_free(panel);
}

static ScuPanel *find_of_class(ScuEditor *editor, const ScuPanelClass *class)
{
    GPtrArray *all = all_panels(editor);
    for (guint i = 0; i < all->len; i++) {
        ScuPanel *panel = all->pdata[i];
        if (panel->class == class && !panel->is_freed)
            return panel;
    }
    return NULL;
}

void *scu_panel_get(ScuEditor *editor, const ScuPanelClass *class)
{
    ScuPanel *panel = find_of_class(editor, class);
    return panel ? panel : scu_panel_new(editor, class);
}

ScuPanel *scu_panels_find(ScuEditor *editor, const char *name)
{
    GPtrArray *all = all_panels(editor);
    for (guint i = 0; i < all->len; i++) {
        ScuPanel *panel = all->pdata[i];
        if (panel->is_open && g_str_equal(panel->class->name, name))
            return panel;
    }
    return NULL;
}

void scu_panels_forget_pad(ScuEditor *editor, const ScuEditor *pad)
{
    GPtrArray *all = all_panels(editor);
    for (guint i = 0; i < all->len; i++) {
        ScuPanel *panel = all->pdata[i];
        if (panel->pad == pad)
            panel->pad = NULL;
    }
}

/* --- Opening and closing --- */

static bool is_pinned(const ScuPanel *panel)
{
    return panel->class->pinned && scu_editor_flag(panel->editor, panel->class->pinned);
}

bool scu_panels_close_loose(ScuEditor *editor)
{
    GPtrArray *all = all_panels(editor);
    bool any = false;
    for (guint i = 0; i < all->len; i++) {
        ScuPanel *panel = all->pdata[i];
        if (panel->is_open && panel->class->place <= SCU_PLACE_DOCK && !is_pinned(panel)) {
            scu_panel_close(panel);
            any = true;
        }
    }
    return any;
}

void scu_panel_set_open(ScuPanel *panel, bool open)
{
    const ScuPanelClass *class = panel->class;
    if (open == panel->is_open)
        return;
    if (open && class->place <= SCU_PLACE_DOCK)
        scu_panels_close_loose(panel->editor);
    panel->is_open = open;
    scu_control_abandon_drag(panel);
    scu_panel_changed(panel);
    void (*tell)(void *) = open ? class->opened : class->closed;
    if (tell)
        tell(panel);
    if (!open && class->place >= SCU_PLACE_DIALOG)
        scu_panel_free(panel);
    if (class->place != SCU_PLACE_BANNER)
        scu_loop_emit(scu_editor_loop(panel->editor), SCU_EVENT_ACTION);
}

void *scu_panel_open(ScuEditor *editor, const ScuPanelClass *class)
{
    ScuPanel *panel = scu_panel_get(editor, class);
    scu_panel_set_open(panel, true);
    return panel;
}

void scu_panel_close(void *panel)
{
    scu_panel_set_open(panel, false);
}

bool scu_panel_is_open(ScuEditor *editor, const ScuPanelClass *class)
{
    ScuPanel *panel = find_of_class(editor, class);
    return panel && panel->is_open;
}

/* --- To and from the front end --- */

static void refresh(ScuPanel *panel)
{
    if (panel->class->refresh && (!panel->grip.row || panel->grip.is_cancelled))
        panel->class->refresh(panel);
}

bool scu_panels_cancel_drag(ScuEditor *editor)
{
    GPtrArray *all = all_panels(editor);
    bool any = false;
    for (guint i = 0; i < all->len; i++)
        any |= scu_control_cancel_drag(all->pdata[i]);
    return any;
}

json_object *scu_panel_send(ScuPanel *panel, const char *name, json_object *value)
{
    for (const ScuPanelRequest *request = panel->class->requests; request && request->name;
         request++) {
        if (g_str_equal(request->name, name))
            return request->handle(panel, value);
    }
    refresh(panel);
    /* A control may have gone while the front end's message was on its way. */
    const ScuControl *control = scu_control_find(panel->controls, name);
    if (control)
        scu_control_set(panel, control, value);
    else if (g_str_equal(name, "close"))
        scu_panel_close(panel);
    else if (g_str_equal(name, "pin") && panel->class->pinned)
        scu_settings_keep(scu_editor_settings(panel->editor), panel->class->pinned,
                          json_object_new_boolean(!is_pinned(panel)));
    return NULL;
}

static bool any_is_visible(json_object *controls)
{
    for (int i = 0; i < scu_json_length(controls); i++) {
        if (!scu_json_get_bool(json_object_array_get_idx(controls, i), "hidden"))
            return true;
    }
    return false;
}

/* NULL if nothing of it shows. */
static json_object *describe(ScuPanel *panel)
{
    static const char *const places[] = {"left",   "right",  "side",  "pointer", "dock",
                                         "bottom", "free",   "tool",  "bar",     "banner",
                                         "page",   "dialog", "window"};
    const ScuPanelClass *class = panel->class;
    if (!panel->is_open)
        return NULL;
    refresh(panel);
    g_autoptr(json_object) controls = scu_controls_describe(panel, panel->controls);
    if (class->place == SCU_PLACE_TOOL && !any_is_visible(controls))
        return NULL;
    json_object *description = scu_json_format("{'place': %s, 'title': %s}", places[class->place],
                                               class->title ? _(class->title) : NULL);
    if (class->pinned)
        json_object_object_add(description, "pinned", json_object_new_boolean(is_pinned(panel)));
    json_object_object_add(description, "controls", g_steal_pointer(&controls));
    if (class->describe)
        class->describe(panel, description);
    return description;
}

void scu_panels_dispatch(ScuPanels *panels)
{
    const ScuHost *host = scu_loop_host(scu_editor_loop(panels->editor));
    for (guint i = 0; host->show_panel && i < panels->all->len; i++) {
        ScuPanel *panel = panels->all->pdata[i];
        if (!panel->is_stale)
            continue;
        panel->is_stale = false;
        g_autoptr(json_object) before = panel->shown;
        panel->shown = describe(panel);
        if (!json_object_equal(before, panel->shown))
            host->show_panel(host->data, panel->class->name, panel->shown);
    }
    for (guint i = panels->all->len; i-- > 0;) {
        ScuPanel *panel = panels->all->pdata[i];
        if (panel->is_freed && !panel->shown)
            destroy(g_ptr_array_remove_index(panels->all, i));
    }
}

static void on_event(void *owner, ScuEvent event)
{
    ScuPanels *panels = owner;
    for (guint i = 0; i < panels->all->len; i++) {
        ScuPanel *panel = panels->all->pdata[i];
        bool stays = is_pinned(panel) && scu_editor_document(panels->editor);
        if (event == SCU_EVENT_OPENED)
            scu_control_abandon_drag(panel);
        if (event == SCU_EVENT_OPENED && panel->class->place <= SCU_PLACE_FREE && !stays)
            scu_panel_close(panel);
        if (panel->is_open)
            scu_panel_changed(panel);
    }
}

ScuPanels *scu_panels_new(ScuEditor *editor)
{
    ScuPanels *panels = g_memdup2(&(ScuPanels){editor, g_ptr_array_new()}, sizeof *panels);
    scu_loop_listen(scu_editor_loop(editor), SCU_ORDINARY_EVENTS, on_event, panels);
    return panels;
}

void scu_panels_free(ScuPanels *panels)
{
    while (panels->all->len > 0)
        destroy(g_ptr_array_remove_index(panels->all, panels->all->len - 1));
    g_ptr_array_unref(panels->all);
    g_free(panels);
}
