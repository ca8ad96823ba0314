#include "interact/core/thumbnail.h"

#include "base/progress.h"

typedef struct {
    ScuThumbnail thumbnail;
    int width, height;
    ScuProgress *progress;
    ScuThumbnailFunc done;
    void *data;
    GBytes *rgba;
} Drawing;

static bool draw(G_GNUC_UNUSED ScuSession *session, void *data, ScuProgress *progress,
                 GError **error)
{
    Drawing *self = data;
    if (self->thumbnail.draw && scu_progress_check(progress, error))
        self->rgba = self->thumbnail.draw(self->thumbnail.data, &self->width, &self->height,
                                          progress, error);
    return self->rgba != NULL;
}

static void deliver(G_GNUC_UNUSED void *owner, void *data, G_GNUC_UNUSED const GError *error)
{
    Drawing *self = data;
    if (scu_progress_check(self->progress, NULL))
        self->done(self->data, self->rgba, self->width, self->height);
}

static void free_drawing(void *data)
{
    Drawing *self = data;
    if (self->thumbnail.free_data)
        self->thumbnail.free_data(self->thumbnail.data);
    g_bytes_unref(self->rgba);
    g_free(self);
}

void scu_thumbnail_draw(ScuEngine *engine, ScuThumbnail thumbnail, int width, int height,
                        ScuProgress *progress, ScuThumbnailFunc done, void *data)
{
    Drawing drawing = {thumbnail, MAX(width, 1), MAX(height, 1), progress, done, data};
    scu_engine_post(engine, &(ScuJob){draw, deliver, NULL, g_memdup2(&drawing, sizeof drawing),
                                      free_drawing, .progress = progress, .background = true,
                                      .silent = true});
}
