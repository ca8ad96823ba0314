/* Everything that the painter can ask for by name. An area lists its actions in one table, from
 * which come the GActions, their keys, their buttons and tooltips, and the shortcuts window. */
#pragma once

#include "core/studio.h"

/* Where a panel shows. One that is not pinned closes when another opens or the canvas is touched.
 */
typedef enum {
    STUDIO_PLACE_LEFT,   /* under the buttons at the top left */
    STUDIO_PLACE_RIGHT,  /* under the brushes' buttons */
    STUDIO_PLACE_DOCK,   /* a column at the right edge */
    STUDIO_PLACE_BOTTOM, /* along the bottom; stays open */
    STUDIO_PLACE_FREE,   /* sets its own alignment and margins; stays open */
} StudioPlace;

/* A table ends with an action that has no name. */
typedef struct {
    const char *name;
    const char *title; /* marked with N_() */
    const char *icon;  /* NAME, for icons/studio-NAME-symbolic.svg */
    const char *keys;  /* such as "<Control>y|<Control><Shift>z" */

    /* It does one of these. */
    void (*run)(Studio *studio);
    const char *command;                 /* runs it; a member "layers" gets the chosen ones */
    const char *setting;                 /* turns a preference on or off */
    StudioTool *(*tool)(Studio *studio); /* takes up a new tool, or puts it down again */
    GtkWidget *(*panel)(Studio *studio); /* shows or hides a panel, made when first shown */

    StudioPlace place;
    const char *pinned; /* the preference that keeps the panel open */

    /* Asked again whenever the document or the tool changes, or an action runs. */
    bool (*enabled)(Studio *studio);
    bool (*checked)(Studio *studio);
    bool without_painting; /* it is enabled in the gallery too */
} StudioAction;

/* The tables, as X(area, title), in the order of the shortcuts window. */
#define STUDIO_ACTION_AREAS(X)                                                                     \
    X(paint, N_("Painting"))                                                                       \
    X(view, N_("View"))                                                                            \
    X(layer, N_("Layers"))                                                                         \
    X(select, N_("Selections"))                                                                    \
    X(clipboard, N_("Clipboard"))                                                                  \
    X(adjust, N_("Adjustments"))                                                                   \
    X(canvas, N_("Canvas"))                                                                        \
    X(animation, N_("Animation"))                                                                  \
    X(file, N_("Files"))                                                                           \
    X(window, N_("General"))

#define STUDIO_DECLARE_AREA(area, title) extern const StudioAction studio_##area##_actions[];
STUDIO_ACTION_AREAS(STUDIO_DECLARE_AREA)
#undef STUDIO_DECLARE_AREA

typedef struct {
    const char *title;
    const StudioAction *actions;
} StudioActionArea;

/* Ended by an area with no title. */
extern const StudioActionArea studio_action_areas[];

#define FOR_EACH_ACTION(action)                                                                    \
    for (const StudioActionArea *area_ = studio_action_areas; area_->title; area_++)               \
        for (const StudioAction *(action) = area_->actions; (action)->name; (action)++)

/* Gives the studio's window every action and its keys. */
void studio_install_actions(Studio *studio);
const StudioAction *studio_action_find(const char *name);
/* Does nothing if the action is disabled. */
void studio_activate(Studio *studio, const char *name);
bool studio_action_is_on(Studio *studio, const char *name);
void studio_show_panel(Studio *studio, const char *name, bool shown);
/* For state that `enabled` or `checked` reads and that the studio knows nothing of. */
void studio_refresh_actions(Studio *studio);

/* The painter's own keys for an action, or else its default ones; perhaps empty. */
const char *studio_action_keys(Studio *studio, const StudioAction *action);
void studio_action_set_keys(Studio *studio, const StudioAction *action, const char *keys);
void studio_reset_keys(Studio *studio);
/* Whether the action that is running was asked for by its key. */
bool studio_is_acting_on_key(Studio *studio);
/* A new string such as "Ctrl+Z" for the first of its keys, or NULL if it has none. */
char *studio_action_key_label(Studio *studio, const StudioAction *action);

/* For `enabled`. */
bool studio_has_selection(Studio *studio);
