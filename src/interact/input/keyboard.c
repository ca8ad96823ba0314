#include "interact/input/keyboard.h"

static bool is_key(const ScuKey *key, const char *name)
{
    return g_str_equal(key->name, name);
}

/* An arrow moves what the tool holds by a pixel, or by ten with Shift, or else the view. */
static bool nudge(ScuRouter *router, const ScuKey *key)
{
    const double pan_step = 60;
    ScuPoint way = {is_key(key, "Right") - is_key(key, "Left"),
                    is_key(key, "Down") - is_key(key, "Up")};
    if (!key->down || point_length(way) == 0 || key->held & (SCU_HELD_CONTROL | SCU_HELD_ALT))
        return false;
    ScuViewport *viewport = scu_editor_viewport(router->drag.editor);
    ScuCanvasTool *tool = scu_editor_tool(router->drag.editor);
    /* A handle is nudged by a drag, and a tool takes one of those at a time. */
    if (router->drag.tool && scu_canvas_tool_chosen_handle(tool, &(ScuPoint){0}))
        return true;
    double step = key->held & SCU_HELD_SHIFT ? 10 : 1;
    ScuPoint along = way;
    scu_view_direction_to_canvas(scu_viewport_get(viewport), &along.x, &along.y);
    if (!scu_canvas_tool_nudge(tool, step * round(along.x), step * round(along.y)))
        scu_viewport_pan(viewport, -way.x * pan_step, -way.y * pan_step);
    return true;
}

/* Esc ends a drag, or else closes a panel, before it is left to cancel the tool. */
static bool back_out(ScuRouter *router, const ScuKey *key)
{
    ScuEditor *editor = router->drag.editor;
    if (!key->down || !is_key(key, "Escape"))
        return false;
    if (!router->drag.tool)
        return scu_panels_cancel_drag(editor) || scu_panels_close_loose(editor);
    scu_drag_cancel(&router->drag);
    return true;
}

static bool is_for_canvas(ScuRouter *router, const ScuKey *key)
{
    if (is_key(key, "space"))
        router->space_held = key->down;
    else if (is_key(key, "Alt_L") || is_key(key, "Alt_R"))
        router->held = key->down ? router->held | SCU_HELD_ALT : router->held & ~SCU_HELD_ALT;
    else if (!back_out(router, key) && !nudge(router, key))
        return false;
    scu_editor_redraw_overlay(router->drag.editor);
    return true;
}

bool scu_keyboard_feed(ScuKeyboard *keyboard, const ScuKey *key)
{
    ScuRouter *router = keyboard->router;
    ScuEditor *editor = router->drag.editor;
    if (!key) {
        router->space_held = false;
        router->held = 0;
        keyboard->held_action = NULL;
        scu_editor_redraw_overlay(editor);
        return false;
    }
    ScuCanvasTool *tool = scu_editor_tool(editor);
    if (tool && tool->class->key && tool->class->key(tool, key))
        return true;
    if ((scu_editor_document(editor) || !key->down) && is_for_canvas(router, key))
        return true;
    if (!key->down) {
        const ScuAction *held = g_steal_pointer(&keyboard->held_action);
        if (held)
            held->released(editor);
        return held != NULL;
    }
    const ScuAction *action = scu_action_for_key(editor, key);
    if (!action || action == keyboard->held_action)
        return action != NULL; /* it repeats while it is held */
    if (!scu_action_activate(editor, action->name))
        return false;
    if (action->released)
        keyboard->held_action = action;
    return true;
}
