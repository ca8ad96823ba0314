/* A front end with no display. It does all that an app does for the studio: it draws the screen and
 * the paths, reads the panels, and asks for the rows and thumbnails in sight. */
#pragma once

#include <scumble/studio.h>

enum { WINDOW_WIDTH = 1440, WINDOW_HEIGHT = 900 };

/* In milliseconds. */
typedef struct {
    GArray *frames;    /* of double: from each event to its complete frame and panels */
    double held;       /* the longest turn of the interface's thread, apart from the next */
    double screen;     /* the longest drawing of the screen, which a GPU would take over */
    double thumbnails; /* the longest from an event to its last thumbnail */
} Timings;

typedef struct {
    ScuStudio *studio;
    double clock; /* the studio's, in seconds. Only the caller moves it. */
    Timings timings;
    char *problem; /* the first that the painter was told of */

    GMutex lock;
    GCond woken;
    bool is_woken, ticks;
    unsigned stale; /* bits of ScuRedraw */
    ScuScreen *screen;
    ScuProgress *progress;
    GHashTable *panels;   /* the descriptions, by name */
    GHashTable *changed;  /* names of those that have yet to be looked at */
    GHashTable *pictures; /* those that have been asked for */
    double event_at, shown_at;
} FrontEnd;

FrontEnd *front_end_new(void);
void front_end_free(FrontEnd *self);
void front_end_clear_timings(FrontEnd *self);

/* Calls to the studio between these two are one event. The second returns once all is shown. */
void front_end_begin_event(FrontEnd *self);
void front_end_finish_event(FrontEnd *self);
