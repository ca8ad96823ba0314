/* A panel is anything with controls: a bar, a menu, a dialog, a tool's options. It is a struct that
 * begins with a ScuPanel and holds the controls' values, and a class with their table.
 *
 * No panel touches a widget. After any ordinary event each open one is described again, and the
 * front end is sent those descriptions that differ. */
#pragma once

#include "interact/core/control.h"
#include "interact/core/thumbnail.h"

typedef enum {
    /* Unless it is pinned, one of these closes when another opens or the canvas is touched. */
    SCU_PLACE_LEFT,    /* under the buttons at the top left */
    SCU_PLACE_RIGHT,   /* under the brushes' buttons */
    SCU_PLACE_SIDE,    /* beside the side bar */
    SCU_PLACE_POINTER, /* about the "x" and "y" of its description */
    SCU_PLACE_DOCK,    /* a column at the right edge */
    /* These close with the painting. */
    SCU_PLACE_BOTTOM,
    SCU_PLACE_FREE, /* wherever the painter puts it */
    /* These open and close only when told to. */
    SCU_PLACE_TOOL,   /* the options bar, while any of its controls is visible */
    SCU_PLACE_BAR,    /* a part of the window that the front end knows by name */
    SCU_PLACE_BANNER, /* at the top, over all else */
    SCU_PLACE_PAGE,   /* in place of the canvas */
    /* These are freed when they close. */
    SCU_PLACE_DIALOG,
    SCU_PLACE_WINDOW, /* which leaves the main one usable */
} ScuPanelPlace;

/* What a front end can ask of a panel besides setting its controls, such as a list's rows. A table
 * ends with one that has no name. The reply is new, or NULL. */
typedef struct {
    const char *name;
    json_object *(*handle)(void *panel, json_object *arguments);
} ScuPanelRequest;

/* All but the first four are optional. Functions are given the panel. */
typedef struct {
    const char *name;
    const char *title; /* marked with N_() */
    ScuPanelPlace place;
    size_t size;        /* of its struct; 0 for a bare ScuPanel */
    const char *pinned; /* the preference that keeps it open */
    const ScuControl *controls;
    const ScuPanelRequest *requests;

    /* The struct is zero at first. Kept values are taken up after `init`, and then comes `start`.
     */
    void (*init)(void *panel);
    void (*start)(void *panel);
    void (*clear)(void *panel);
    void (*opened)(void *panel);
    void (*closed)(void *panel);
    /* It hears these, open or not, and is described again after them too. */
    unsigned events;
    ScuListener on_event;

    /* Copies into its struct the values whose home is elsewhere, ahead of describing or setting
     * them. It is not called while the painter holds a slider. */
    void (*refresh)(void *panel);
    /* After a control's own `changed`. */
    void (*changed)(void *panel, const ScuControl *control);
    /* Adds what is not a control to its description. */
    void (*describe)(void *panel, json_object *description);
    /* For a picture that it has described; all zero if there is no such picture. */
    ScuThumbnail (*thumbnail)(void *panel, json_object *picture);
    /* The front end has made its pad, which otherwise gets a blank sheet. */
    void (*pad_made)(void *panel);
} ScuPanelClass;

struct ScuPanel {
    const ScuPanelClass *class;
    ScuEditor *editor;
    const ScuControl *controls; /* its class's, unless it makes a table of its own */
    bool is_open;
    ScuEditor *pad; /* see pad.h; NULL unless the front end shows one */

    /* For panel.c and control.c. */
    bool is_freed, is_stale;
    ScuGrip grip;
    json_object *shown;
    ScuCallback on_change; /* after its class's `changed` */
};

/* The editor's one panel of a class, made when it is first asked for. */
void *scu_panel_get(ScuEditor *editor, const ScuPanelClass *class);
/* The same, opened. */
void *scu_panel_open(ScuEditor *editor, const ScuPanelClass *class);
bool scu_panel_is_open(ScuEditor *editor, const ScuPanelClass *class);
void scu_panel_set_open(ScuPanel *panel, bool open);
/* Of any panel or tool: its editor, and that editor's parts. */
ScuEditor *scu_panel_editor(const void *panel);
ScuLoop *scu_panel_loop(const void *panel);
ScuEngine *scu_panel_engine(const void *panel);
ScuKit *scu_panel_kit(const void *panel);
ScuViewport *scu_panel_viewport(const void *panel);
double scu_panel_magnification(const void *panel);
/* These two take any panel, so that they serve as a control's `changed`. */
void scu_panel_close(void *panel);
/* It differs for a reason that no event tells of. */
void scu_panel_changed(void *panel);

/* A panel that is one of several of its class. Freeing closes it and ends its timers and replies,
 * but its memory lasts until the next dispatch, so it may free itself. */
void *scu_panel_new(ScuEditor *editor, const ScuPanelClass *class);
void scu_panel_free(ScuPanel *panel);

/* --- All of an editor's panels --- */

ScuPanels *scu_panels_new(ScuEditor *editor);
void scu_panels_free(ScuPanels *panels);
/* NULL unless one of that name is open. */
ScuPanel *scu_panels_find(ScuEditor *editor, const char *name);
/* For a pad that is about to be freed. */
void scu_panels_forget_pad(ScuEditor *editor, const ScuEditor *pad);
/* False if none was open. */
bool scu_panels_close_loose(ScuEditor *editor);
/* Puts a slider back where its drag began, and ignores the rest of that drag. False if none is
 * held. */
bool scu_panels_cancel_drag(ScuEditor *editor);
/* See scu_studio_send(). Every panel has the requests "close" and "pin". */
json_object *scu_panel_send(ScuPanel *panel, const char *name, json_object *value);
/* Tells the front end of those that have changed. */
void scu_panels_dispatch(ScuPanels *panels);
