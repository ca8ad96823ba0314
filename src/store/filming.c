#include "store/filming.h"

#include "formats/format.h"
#include "store/reading.h"

enum { STATES_IN_A_SLICE = 256, FRAMES_IN_A_SLICE = 16, MOST_SPACING = 1 << 29 };

/* Frames that are over their budget are thinned to this share, so that thinning stays rare. */
static const double share_after_thinning = 0.75;

static double budget_of(const ScuWriter *writer)
{
    return writer->timeline->settings.timelapse.budget_mb * 0x1p20;
}

static bool put_frame(ScuRows *rows, ScuHeader *header, int state, const void *frame, size_t size,
                      GError **error)
{
    if (header->film.bytes >= 0)
        header->film.bytes += (double)size;
    return scu_rows_put(rows, SCU_TABLE_FRAMES, state, frame, size, &header->frames_sum, error);
}

static bool put_any_frame(ScuRows *rows, ScuHeader *header, int state, GBytes *frame)
{
    return !frame || put_frame(rows, header, state, g_bytes_get_data(frame, NULL),
                               g_bytes_get_size(frame), NULL);
}

/* Filming */

int scu_film_backlog(const ScuWriter *writer)
{
    const ScuHeader *header = &writer->header;
    int backlog = header->position + 1 - MAX(header->film.filmed, header->first);
    return budget_of(writer) > 0 ? MAX(backlog, 0) : 0;
}

static bool shoot(ScuWriter *writer, int state)
{
    ScuHeader header = writer->header;
    ScuCamera *camera = &writer->camera;
    /* A frame holds what changed, so the picture before it is needed first, if it can be had. */
    bool has_last = header.film.shown >= 0 && scu_camera_has_shot(camera, header.film.shown);
    bool needs_last = !has_last && header.film.shown >= header.first;
    if (!has_last)
        scu_miniature_clear(&camera->last_shot);
    bool arrived;
    if (!scu_camera_approach(camera, writer->timeline, writer->file,
                             needs_last ? header.film.shown : state, &writer->overview, &arrived,
                             NULL))
        return false;
    if (arrived && !needs_last) {
        g_autoptr(GBytes) frame = NULL;
        header.film.filmed = state + 1;
        header.film.shown = state;
        bool ok = scu_frame_make(&camera->miniature, &camera->last_shot, &frame, NULL) &&
                  scu_writer_begin(writer) && put_any_frame(writer->rows, &header, state, frame);
        if (!scu_writer_end(writer, &header, ok))
            return false;
    }
    if (arrived)
        scu_camera_shoot(camera);
    return true;
}

bool scu_film_next_state(ScuWriter *writer)
{
    ScuHeader header = writer->header;
    int start = MAX(header.film.filmed, header.first);
    int state = start;
    for (; state <= header.position && state < start + STATES_IN_A_SLICE; state++) {
        bool is_due;
        if (!scu_state_is_due(writer->timeline, writer->file, &header.film, state, &is_due, NULL))
            return false;
        if (is_due)
            return shoot(writer, state);
    }
    header.film.filmed = state;
    return scu_writer_end(writer, &header, scu_writer_begin(writer));
}

bool scu_film_cut(ScuWriter *writer, ScuHeader *header, int state, GError **error)
{
    ScuFilm *film = &header->film;
    film->filmed = MIN(film->filmed, state + 1);
    scu_camera_forget_after(&writer->camera, state);
    if (film->shown <= state)
        return true;
    scu_frame_merger_clear(&writer->merger);
    int64_t last = -1;
    bool ok = scu_rows_delete(writer->rows, SCU_TABLE_FRAMES, state + 1, INT64_MAX,
                              &header->frames_sum, error) &&
              scu_rows_last_id(writer->rows, SCU_TABLE_FRAMES, &last, error);
    film->shown = (int)CLAMP(last, -1, state);
    return ok;
}

/* Thinning */

bool scu_film_needs_thinning(const ScuWriter *writer)
{
    const ScuFilm *film = &writer->header.film;
    if (budget_of(writer) == 0)
        return film->filmed > 0;
    /* A single frame may be over the budget. */
    bool can_thin = film->spacing < MIN(film->shown, MOST_SPACING);
    return film->thinned >= 0 || film->bytes < 0 || (film->bytes > budget_of(writer) && can_thin);
}

/* The frames of one space are merged. It ends at a multiple of the spacing. */
static int end_of_space(int64_t state, int spacing)
{
    return (int)((state + spacing - 1) / spacing * spacing);
}

/* What the frames would take with some spacing. */
typedef struct {
    int spacing;
    double bytes;
    int space;           /* the end of the latest */
    ScuFrameTiles tiles; /* that it has so far */
} Forecast;

static bool forecast_frame(void *forecasts, const ScuRow *frame, G_GNUC_UNUSED GError **error)
{
    ScuFrameTiles tiles = {0};
    int count = scu_frame_add_tiles(frame->data, frame->size, &tiles);
    for (Forecast *forecast = forecasts; forecast->spacing > 0; forecast++) {
        int space = end_of_space(frame->id, forecast->spacing);
        if (space != forecast->space)
            forecast->tiles = (ScuFrameTiles){0};
        forecast->space = space;
        int added = scu_frame_add_tiles(frame->data, frame->size, &forecast->tiles);
        forecast->bytes += (double)frame->size * added / MAX(count, 1);
    }
    return true;
}

static bool choose_spacing(ScuWriter *writer, ScuFilm *film)
{
    g_autoptr(GArray) forecasts = g_array_new(true, true, sizeof(Forecast));
    g_array_append_vals(forecasts, &(Forecast){1}, 1);
    for (int spacing = film->spacing; spacing < MIN(film->shown, MOST_SPACING); spacing *= 2)
        g_array_append_vals(forecasts, &(Forecast){2 * spacing}, 1);
    Forecast *forecast = (Forecast *)forecasts->data;
    if (!scu_rows_each(writer->rows, SCU_TABLE_FRAMES, 0, film->shown, NULL, forecast_frame,
                       forecast, NULL))
        return false;
    film->bytes = forecast->bytes;
    if (film->bytes <= budget_of(writer) || forecasts->len == 1)
        return true;
    do
        forecast++;
    while (forecast[1].spacing > 0 && forecast->bytes > share_after_thinning * budget_of(writer));
    film->spacing = forecast->spacing;
    film->thinned = 0;
    return true;
}

/* Takes in some frames, and once it has all of a space, replaces them. */
static bool merge_some(ScuWriter *writer, ScuHeader *header)
{
    ScuFilm *film = &header->film;
    ScuFrameMerger *merger = &writer->merger;
    int next_space = -1;
    for (int i = 0; next_space < 0; i++) {
        if (i == FRAMES_IN_A_SLICE)
            return true;
        int state = merger->count > 0 ? merger->last_state + 1 : film->thinned;
        g_autoptr(GBytes) frame = NULL;
        if (!scu_frame_read_next(writer->rows, &state, film->shown, &frame, NULL))
            return false;
        if (!frame)
            break;
        if (merger->count > 0 && state > end_of_space(merger->last_state, film->spacing))
            next_space = state;
        else if (!scu_frame_merger_add(merger, state, frame, NULL))
            return false;
    }
    g_autoptr(GBytes) merged = merger->count > 1 ? scu_frame_merger_make(merger) : NULL;
    bool ok = !merged || (scu_rows_delete(writer->rows, SCU_TABLE_FRAMES, film->thinned,
                                          merger->last_state, &header->frames_sum, NULL) &&
                          put_any_frame(writer->rows, header, merger->last_state, merged));
    scu_frame_merger_clear(merger);
    film->thinned = next_space;
    film->bytes = -1;
    writer->has_free_space = true;
    return ok;
}

bool scu_film_thin(ScuWriter *writer)
{
    ScuHeader header = writer->header;
    bool ok = scu_writer_begin(writer);
    if (budget_of(writer) == 0) {
        ok = ok && scu_film_cut(writer, &header, -1, NULL);
        header.film = SCU_EMPTY_FILM;
        writer->has_free_space = true;
    } else if (header.film.thinned >= 0) {
        ok = ok && merge_some(writer, &header);
    } else {
        ok = ok && choose_spacing(writer, &header.film);
    }
    return scu_writer_end(writer, &header, ok);
}

/* Copying */

typedef struct {
    ScuRows *rows;
    ScuHeader *header;
    GError *failure;
} FrameCopy;

static bool copy_frame(void *context, const ScuRow *frame, G_GNUC_UNUSED GError **error)
{
    FrameCopy *copy = context;
    if (frame->id >= copy->header->film.filmed)
        return true;
    copy->header->film.shown = (int)frame->id;
    return put_frame(copy->rows, copy->header, (int)frame->id, frame->data, frame->size,
                     &copy->failure);
}

bool scu_film_copy(ScuRows *rows, ScuHeader *header, const ScuSource *source, GError **error)
{
    if (!source->file)
        return true;
    ScuFilm film = SCU_EMPTY_FILM;
    bool whole = scu_file_read_film(source->file, source->timeline, &film, NULL);
    film.filmed = MIN(film.filmed, header->end + 1);
    header->film = whole ? (ScuFilm){film.filmed, -1, film.spacing, film.thinned} : SCU_EMPTY_FILM;
    g_auto(ScuLoan) loan = scu_file_borrow(source->file);
    ScuHeader old = {0};
    uint64_t sum = 0;
    FrameCopy copy = {rows, header};
    if (scu_rows_begin(loan.rows, false, NULL) && scu_header_read(loan.rows, &old, NULL, NULL))
        scu_rows_each(loan.rows, SCU_TABLE_FRAMES, 0, INT64_MAX, &sum, copy_frame, &copy, NULL);
    if (!whole || sum != old.frames_sum)
        scu_note(source->notes, "Some of the time-lapse could not be read, and is left out.");
    else if (film.shown < film.filmed)
        header->film.shown = MAX(header->film.shown, film.shown);
    if (copy.failure)
        g_propagate_error(error, copy.failure);
    return !copy.failure;
}
