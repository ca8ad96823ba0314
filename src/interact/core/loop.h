/* What ties the layer's parts together without their knowing each other: events, timers, and
 * requests of the front end. It has no thread and never blocks; the front end turns it.
 *
 * Whatever is registered has an owner, and lasts until scu_loop_forget() is given that owner. */
#pragma once

#include <scumble/studio.h>

typedef struct ScuLoop ScuLoop;

typedef enum {
    SCU_EVENT_OPENED = 1 << 0,   /* another painting has replaced the last, or none is open now */
    SCU_EVENT_DOCUMENT = 1 << 1, /* the document or its history has changed; it follows OPENED */
    SCU_EVENT_CHOSEN = 1 << 2,   /* other layers are chosen */
    SCU_EVENT_SYMMETRY = 1 << 3,
    SCU_EVENT_PROFILE = 1 << 4, /* the painting's colours now look different on the screen */
    SCU_EVENT_TOOL = 1 << 5,    /* another tool is in hand */
    SCU_EVENT_SETTINGS = 1 << 6,
    SCU_EVENT_BRUSH = 1 << 7,
    SCU_EVENT_COLOR = 1 << 8,
    SCU_EVENT_LIBRARY = 1 << 9, /* brushes or palettes have come or gone */
    SCU_EVENT_GALLERY = 1 << 10,
    SCU_EVENT_ACTION = 1 << 11, /* an action has run, or a panel has opened or closed */

    /* These come too often for every panel to follow. */
    SCU_EVENT_VIEW = 1 << 16,
    SCU_EVENT_FRAME = 1 << 17,
    SCU_EVENT_OVERLAY = 1 << 18,
    SCU_EVENT_GUIDES = 1 << 19,
    SCU_EVENT_POINTER = 1 << 20,
    SCU_EVENT_BUSY = 1 << 21,   /* a job that can be cancelled has been posted */
    SCU_EVENT_SETTLE = 1 << 22, /* something is about to change the painting: finish any drag */
} ScuEvent;

enum {
    SCU_ORDINARY_EVENTS = SCU_EVENT_VIEW - 1,
    /* Those of the kit and the settings, which a pad shares with its studio. */
    SCU_SHARED_EVENTS = SCU_EVENT_SETTINGS | SCU_EVENT_BRUSH | SCU_EVENT_COLOR,
};

typedef void (*ScuCallback)(void *owner);
typedef void (*ScuListener)(void *owner, ScuEvent event);
typedef void (*ScuAnswerFunc)(void *owner, const char *answer);

ScuLoop *scu_loop_new(const ScuHost *host);
void scu_loop_free(ScuLoop *loop);
const ScuHost *scu_loop_host(ScuLoop *loop);
/* In seconds. */
double scu_loop_now(ScuLoop *loop);

/* Listeners are called at once, in the order in which they came. */
void scu_loop_listen(ScuLoop *loop, unsigned events, ScuListener listener, void *owner);
void scu_loop_emit(ScuLoop *loop, ScuEvent event);

/* Sets a timer, or moves the one that has this callback and owner. */
void scu_loop_after(ScuLoop *loop, double seconds, ScuCallback callback, void *owner);
/* False if there was no such timer. */
bool scu_loop_cancel(ScuLoop *loop, ScuCallback callback, void *owner);
/* For any thread: a timer that is due at once, and a dispatch with no timer. */
void scu_loop_post(ScuLoop *loop, ScuCallback callback, void *owner);
void scu_loop_wake(ScuLoop *loop);

/* A number by which answers will find that function. */
int scu_loop_expect(ScuLoop *loop, ScuAnswerFunc function, void *owner);
/* Calls it for each of a list that ends with NULL, or is NULL, and then forgets it. */
void scu_loop_answer(ScuLoop *loop, int id, const char *const *answers);
/* Takes a request for the front end. `id` is 0 if it needs no answer. */
void scu_loop_request(ScuLoop *loop, int id, json_object *request);

void scu_loop_forget(ScuLoop *loop, void *owner);

/* The steps of a dispatch, in order. The last gives the seconds until the next timer. */
void scu_loop_run_timers(ScuLoop *loop);
double scu_loop_send_requests(ScuLoop *loop);
/* Whether a dispatch has been asked for and has yet to start. */
bool scu_loop_is_woken(ScuLoop *loop);
