/* zstd, set up for errors of prediction, with a context for each thread. */
#pragma once

#include <scumble/core.h>

/* Room for any frame of that many bytes. */
#define SCU_FRAME_ROOM(size) ((size) + (size) / 128 + 128)

/* Writes one frame, and gives its length. */
size_t scu_entropy_encode(void *frame, size_t room, const void *bytes, size_t size);
/* False unless the frames, one after another, hold exactly `size` bytes. */
bool scu_entropy_decode(void *bytes, size_t size, const void *frames, size_t length);
