/* The making of a painting as a video: a file's frames, and after them the steps that have none. */
#pragma once

#include "document/painting.h"

typedef struct {
    double seconds; /* before the last picture is held; 0 gives each step one frame */
    int quality;    /* as in ScuVideoOptions */
    ScuProgress *progress;
} ScuTimelapseOptions;

/* Writes an MP4 atomically, and says how many different pictures it has. */
bool scu_timelapse_write(ScuPainting *painting, const char *path, ScuTimelapseOptions options,
                         int *picture_count, GError **error);
