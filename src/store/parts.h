/* An excerpt as bytes: a record in JSON for the canvas and for each layer, and a block of runs for
 * each 16 x 16 tiles that hold anything. The painting's present state has its parts as rows of two
 * tables, and a step has the parts of its two sides in one row. */
#pragma once

#include "document/change.h"
#include "store/file.h"

/* The canvas has the record with this id, and the selection is its pixels. */
enum { SCU_CANVAS_ID = 0 };
enum { SCU_FILE_BLOCK_SHIFT = 4, SCU_FILE_BLOCK_SIDE = 1 << SCU_FILE_BLOCK_SHIFT };

typedef struct {
    ScuLayerId layer;
    bool is_mask;
    ScuTilePos corner;
} ScuBlockPlace;

/* A block's id is its layer, whether it is of the mask, its row and its column. */
enum { SCU_BLOCK_COORDINATE_BITS = 11, SCU_BLOCK_LAYER_SHIFT = 2 * SCU_BLOCK_COORDINATE_BITS + 1 };
G_STATIC_ASSERT(SCU_FILE_BLOCK_SIDE << SCU_BLOCK_COORDINATE_BITS == 2 * SCU_MAX_TILE_COORDINATE);

/* Of the block that holds a position. */
static inline int64_t scu_block_id(ScuLayerId layer, bool is_mask, ScuTilePos pos)
{
    int64_t column = (pos.x + SCU_MAX_TILE_COORDINATE) >> SCU_FILE_BLOCK_SHIFT;
    int64_t row = (pos.y + SCU_MAX_TILE_COORDINATE) >> SCU_FILE_BLOCK_SHIFT;
    int64_t plane = 2 * (int64_t)layer + is_mask;
    return ((plane << SCU_BLOCK_COORDINATE_BITS | row) << SCU_BLOCK_COORDINATE_BITS) | column;
}

static inline ScuBlockPlace scu_block_place(int64_t id)
{
    const int mask = (1 << SCU_BLOCK_COORDINATE_BITS) - 1;
    int column = (int)(id & mask);
    int row = (int)(id >> SCU_BLOCK_COORDINATE_BITS & mask);
    return (ScuBlockPlace){(ScuLayerId)(id >> SCU_BLOCK_LAYER_SHIFT),
                           id >> (SCU_BLOCK_LAYER_SHIFT - 1) & 1,
                           {column * SCU_FILE_BLOCK_SIDE - SCU_MAX_TILE_COORDINATE,
                            row * SCU_FILE_BLOCK_SIDE - SCU_MAX_TILE_COORDINATE}};
}

typedef enum {
    SCU_RUN_UNIFORM,
    SCU_RUN_PAINT,
    SCU_RUN_OPAQUE_PAINT,
    SCU_RUN_FULL_COVERAGE,
    SCU_RUN_COVERAGE,
} ScuRunKind;

/* One tile at some positions in a row, counted across a block. It is stored as it stands. */
typedef struct {
    uint8_t first, last;
    uint8_t kind;
    uint8_t unused;
    uint32_t size;
    union {
        int64_t blob_id;
        ScuPixel uniform;
    };
    uint64_t checksum;
} ScuRun;
G_STATIC_ASSERT(sizeof(ScuRun) == 24);

static inline ScuRun scu_nth_run(const ScuRow *block, size_t index)
{
    ScuRun run;
    memcpy(&run, (const char *)block->data + index * sizeof run, sizeof run);
    return run;
}

static inline bool scu_run_has_blob(ScuRun run)
{
    return run.kind != SCU_RUN_UNIFORM && run.kind != SCU_RUN_FULL_COVERAGE;
}

static inline ScuBlob scu_run_blob(ScuRun run)
{
    return (ScuBlob){run.blob_id, run.checksum, run.size};
}

/* Valid paint, whatever the file says. */
static inline ScuTile *scu_stored_uniform_tile(ScuPixel pixel)
{
    pixel.channel[SCU_A] = MIN(pixel.channel[SCU_A], SCU_FIX15_ONE);
    for (int colour = SCU_R; colour <= SCU_B; colour++)
        pixel.channel[colour] = MIN(pixel.channel[colour], pixel.channel[SCU_A]);
    return scu_tile_new_uniform(pixel);
}

/* A step is a sequence of parts, each after one of these. */
typedef struct {
    int64_t id;
    uint32_t kind;
    uint32_t size;
} ScuPartHeading;

typedef enum {
    SCU_PART_LABEL, /* comes first, and its id is the edition that wrote the step */
    SCU_PART_RECORD_BEFORE,
    SCU_PART_BLOCK_BEFORE,
    SCU_PART_RECORD_AFTER,
    SCU_PART_BLOCK_AFTER,
} ScuStepPart;
