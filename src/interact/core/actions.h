/* Everything that the painter can ask for by name. An area lists its actions in one table, from
 * which come their buttons and tooltips, their keys, and the list of shortcuts. */
#pragma once

#include "interact/core/tool.h"

/* A table ends with an action that has no name. */
typedef struct {
    const char *name;
    const char *title; /* marked with N_() */
    const char *icon;
    const char *keys; /* such as "<Control>y|<Control><Shift>z" */

    /* It does one of these. */
    void (*run)(ScuEditor *editor);
    const char *command;            /* runs it; a member "layers" gets the chosen ones */
    const char *setting;            /* turns a preference on or off */
    const ScuCanvasToolClass *tool; /* takes up a new tool, or puts it down again */
    const ScuPanelClass *panel;     /* opens or closes it */
    const char *request;            /* asks it of the front end */

    /* Optional: its key, or the pen's button, has come up again. */
    void (*released)(ScuEditor *editor);
    bool (*enabled)(ScuEditor *editor);
    bool (*checked)(ScuEditor *editor);
    bool without_painting; /* it is enabled in the gallery too */
    bool only_posts;       /* its `run` does not count on `enabled`, as the engine checks again */
} ScuAction;

struct ScuActionArea {
    const char *title;
    const ScuAction *actions;
};

#define FOR_EACH_ACTION(action, editor)                                                            \
    for (const ScuActionArea *area_ = scu_editor_areas(editor); area_->title; area_++)             \
        for (const ScuAction *(action) = area_->actions; (action)->name; (action)++)

/* NULL if there is none. */
const ScuAction *scu_action_find(ScuEditor *editor, const char *name);
/* False, having done nothing, if it is disabled. */
bool scu_action_activate(ScuEditor *editor, const char *name);
bool scu_action_is_enabled(ScuEditor *editor, const ScuAction *action);
bool scu_action_is_toggle(const ScuAction *action);
bool scu_action_is_on(ScuEditor *editor, const ScuAction *action);

/* The painter's own keys for an action, or else its default ones; perhaps empty. */
const char *scu_action_keys(ScuEditor *editor, const ScuAction *action);
void scu_action_set_keys(ScuEditor *editor, const ScuAction *action, const char *keys);
void scu_actions_reset_keys(ScuEditor *editor);
/* A new string such as "Ctrl+Z" for the first of its keys, or NULL if it has none. */
char *scu_action_key_label(ScuEditor *editor, const ScuAction *action);
/* NULL if the key has none. */
const ScuAction *scu_action_for_key(ScuEditor *editor, const ScuKey *key);
