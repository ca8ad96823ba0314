#include "store/timelapse.h"

#include "base/progress.h"
#include "formats/video.h"
#include "store/camera.h"
#include "store/frame.h"
#include "store/letterbox.h"
#include "store/reading.h"
#include "store/store.h"

enum { FRAME_RATE = 30, FINAL_TICKS = 2 * FRAME_RATE };

typedef struct {
    ScuTimelapseOptions options;
    ScuVideo *video;
    ScuRect rect;
    int last_state;
    ScuScreen screen;
    bool changed; /* since the screen was last sent */
    int ticks;    /* that have been sent */
    int picture_count;
} Show;

/* The canvas may once have had another size. */
static bool send_fitted(Show *show, int ticks, GError **error)
{
    g_autofree uint8_t *fitted = scu_letterbox(&show->screen, show->rect.width, show->rect.height);
    return scu_video_add_pixels(show->video, fitted, (size_t)show->rect.width * 4, ticks, error);
}

static bool send_screen(Show *show, int ticks, GError **error)
{
    const ScuScreen *screen = &show->screen;
    show->picture_count += show->changed;
    show->changed = false;
    show->ticks += ticks;
    if (screen->width != show->rect.width || screen->height != show->rect.height)
        return send_fitted(show, ticks, error);
    return scu_video_add_pixels(show->video, screen->pixels, screen->stride, ticks, error);
}

/* When a state comes on, in a video of a set length. */
static int tick_of(const Show *show, int state)
{
    return (int)(show->options.seconds * FRAME_RATE * state / MAX(show->last_state, 1));
}

/* Sends what is on the screen for as long as it lasts before a state. */
static bool send_until(Show *show, int state, GError **error)
{
    int ticks = show->options.seconds > 0 ? tick_of(show, state) - show->ticks : show->changed;
    return scu_progress_report(show->options.progress, state / (show->last_state + 1.0), error) &&
           (ticks == 0 || !show->screen.pixels || send_screen(show, ticks, error));
}

/* They are read one at a time, since a long read would keep a painter's changes out of the file. */
static bool read_frame(ScuFile *file, int *state, int last, GBytes **frame, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    return scu_frame_read_next(loan.rows, state, last, frame, error);
}

static bool play_frames(Show *show, ScuFile *file, ScuFilm *film, GError **error)
{
    for (int state = 0; state < film->filmed; state++) {
        g_autoptr(GBytes) frame = NULL;
        if (!read_frame(file, &state, film->filmed - 1, &frame, error))
            return false;
        if (!frame)
            break;
        if (!send_until(show, state, error) ||
            !scu_frame_show(g_bytes_get_data(frame, NULL), g_bytes_get_size(frame), &show->screen,
                            error))
            return false;
        show->changed = true;
        film->shown = MAX(film->shown, state);
    }
    return true;
}

static bool approach(Show *show, ScuCamera *camera, const ScuTimeline *timeline, ScuFile *file,
                     int state, GError **error)
{
    for (bool arrived = false; !arrived;) {
        if (!scu_progress_check(show->options.progress, error) ||
            !scu_camera_approach(camera, timeline, file, state, NULL, &arrived, error))
            return false;
    }
    return true;
}

static bool play_state(Show *show, ScuCamera *camera, const ScuTimeline *timeline, ScuFile *file,
                       int state, GError **error)
{
    bool changed;
    if (!approach(show, camera, timeline, file, state, error) || !send_until(show, state, error) ||
        !scu_frame_show_directly(&camera->miniature, &camera->last_shot, &show->screen, &changed,
                                 error))
        return false;
    show->changed |= changed;
    scu_camera_shoot(camera);
    return true;
}

/* Goes over the last stored frame with the exact picture, from which changes can then be told. */
static bool take_over(Show *show, ScuCamera *camera, const ScuTimeline *timeline, ScuFile *file,
                      int state, GError **error)
{
    if (!approach(show, camera, timeline, file, state, error) ||
        !scu_frame_show_directly(&camera->miniature, &camera->last_shot, &show->screen,
                                 &(bool){false}, error))
        return false;
    scu_camera_shoot(camera);
    return true;
}

static bool play(const ScuTimeline *timeline, ScuFile *file, void *context, GError **error)
{
    Show *show = context;
    show->last_state = timeline->position;
    ScuFilm film = SCU_EMPTY_FILM;
    if (file && !scu_file_read_film(file, timeline, &film, error))
        return false;
    film.filmed = MIN(film.filmed, timeline->position + 1);
    if (film.shown >= film.filmed)
        film.shown = -1;
    g_auto(ScuCamera) camera = {0};
    if (!play_frames(show, file, &film, error) ||
        (film.shown >= timeline->first &&
         !take_over(show, &camera, timeline, file, film.shown, error)))
        return false;
    for (int state = MAX(film.filmed, timeline->first); state < timeline->position; state++) {
        bool is_due = show->options.seconds <= 0 ||
                      tick_of(show, state + film.spacing) != tick_of(show, state);
        if ((is_due && !scu_state_is_due(timeline, file, &film, state, &is_due, error)) ||
            (is_due && !play_state(show, &camera, timeline, file, state, error)))
            return false;
    }
    if (film.shown != timeline->position &&
        !play_state(show, &camera, timeline, file, timeline->position, error))
        return false;
    return send_screen(show, FINAL_TICKS, error);
}

bool scu_timelapse_write(ScuPainting *painting, const char *path, ScuTimelapseOptions options,
                         int *picture_count, GError **error)
{
    const ScuCanvas *canvas = &scu_painting_document(painting)->canvas;
    ScuRect rect = scu_miniature_rect(canvas);
    g_autoptr(ScuOutput) output = scu_output_new_file(path, error);
    ScuVideoOptions video_options = {rect.width, rect.height, FRAME_RATE, options.quality,
                                     canvas->profile};
    g_autoptr(ScuVideo) video = output ? scu_video_new(output, &video_options, error) : NULL;
    Show show = {options, video, rect};
    bool ok = video && scu_store_hold_still(painting, play, &show, error) &&
              scu_video_finish(video, error) && scu_output_commit(output, error);
    scu_screen_clear(&show.screen);
    *picture_count = show.picture_count;
    return ok;
}
