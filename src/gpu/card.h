/* The GL objects that compose, and the calls that drive them. Every function is for the one thread
 * that made the card. */
#pragma once

#include "gpu/context.h"
#include "gpu/shaders.h"
#include "gpu/shared.h"

#include "gpu/layout.h"

typedef struct {
    int32_t slots[SCU_UPLOAD_TILES];
    ScuPixels tiles[SCU_UPLOAD_TILES];
} ScuUpload;

/* As a level: unrounded ScuFloatPixels, rather than screen pixels halved that many times. */
enum { SCU_GPU_EXACT = -1 };

static inline size_t scu_gpu_result_size(int level)
{
    return level == SCU_GPU_EXACT ? sizeof(ScuFloatPixels)
                                  : SCU_TILE_AREA * sizeof(uint32_t) >> 2 * level;
}

/* Of one dispatch. A large job then takes several, which overlap. */
enum { SCU_MOST_RESULT_BYTES = 8 << 20 };

/* One upload is filled while the other is sent. One set of results is read while the card makes the
 * next, and is given the work for a third. */
enum { SCU_UPLOADS = 2, SCU_RESULT_SETS = 3 };

/* The contents of one of layout.h's buffers. */
typedef struct {
    void *items;
    size_t count;
} ScuGpuList;

/* Floating pictures to draw, and then tasks to compose. */
typedef struct {
    ScuGpuList drawings, sources;
    ScuGpuList steps, ops, tasks, numbers;
    ScuShader kernel;
    ScuColor background;
    int level;
} ScuDispatch;

typedef struct ScuCard ScuCard;

ScuCard *scu_card_new(ScuGlApi api, bool software, GError **error);
void scu_card_free(ScuCard *card);

/* Those of a set that it lacks. The calls below use only what this has built. */
bool scu_card_build_shaders(ScuCard *card, unsigned shaders, GError **error);

/* Bytes that the atlas may take without crowding out other programs. */
size_t scu_card_spare_memory(void);
/* Makes the atlas anew, with room for that many tiles. It needs SCU_SHADER_SCATTER. */
bool scu_card_resize_atlas(ScuCard *card, size_t slots, GError **error);

/* Waits until the card has read it. Any thread may then fill it. */
ScuUpload *scu_card_await_upload(ScuCard *card, int which, GError **error);
bool scu_card_send_upload(ScuCard *card, int which, size_t tiles, GError **error);

/* Returns once the card has the work. */
bool scu_card_compose(ScuCard *card, int which, const ScuDispatch *dispatch, GError **error);
/* Waits for each task's result. They lie one after another, for any thread to read until that set
 * is composed again. It adds the kernel's time to `nanoseconds`, where the driver tells it. */
const void *scu_card_await_results(ScuCard *card, int which, uint64_t *nanoseconds, GError **error);
