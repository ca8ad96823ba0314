/* An excerpt as bytes: a record in JSON for the canvas and for each layer, and a block of runs for
 * each 16 x 16 tiles that hold anything and for each attachment. The painting's present state has
 * its parts as rows of two tables, and a step has the parts of its two sides in one row. */
#pragma once

#include "document/change.h"
#include "store/file.h"

/* The canvas has the record with this id, and the selection is its paint. */
enum { SCU_CANVAS_ID = 0 };
enum { SCU_FILE_BLOCK_SHIFT = 4, SCU_FILE_BLOCK_SIDE = 1 << SCU_FILE_BLOCK_SHIFT };

/* The file's planes are those of layers, and these. */
enum {
    SCU_ATTACHMENT_PLANE = 127,
    /* Plus a plane's number: the differences by which the history knows the present tiles there.
     * They are only a hint for the next step, and keep no blob in the file. */
    SCU_HINT_PLANES = 128,
};
G_STATIC_ASSERT((int)SCU_PLANE_COUNT <= (int)SCU_ATTACHMENT_PLANE);

/* What a block's id stands for. */
typedef struct {
    ScuLayerId layer;
    int plane;
    int index; /* of an attachment, or else the block's row and column */
} ScuBlockPlace;

/* From the top, an id is seven bits of the plane, the layer, the plane's lowest bit and the index.
 * The plane is split so that the ids of version 1, which had that bit alone, still hold. */
enum {
    SCU_BLOCK_COORDINATE_BITS = 11,
    SCU_BLOCK_INDEX_BITS = 2 * SCU_BLOCK_COORDINATE_BITS,
    SCU_BLOCK_PLANE_SHIFT = SCU_BLOCK_INDEX_BITS + 1 + 31,
};
G_STATIC_ASSERT(SCU_FILE_BLOCK_SIDE << SCU_BLOCK_COORDINATE_BITS == 2 * SCU_MAX_TILE_COORDINATE);

static inline int64_t scu_block_id(ScuBlockPlace place)
{
    return (int64_t)(place.plane / 2) << SCU_BLOCK_PLANE_SHIFT |
           (2 * (int64_t)place.layer + place.plane % 2) << SCU_BLOCK_INDEX_BITS | place.index;
}

static inline ScuBlockPlace scu_block_place(int64_t id)
{
    uint64_t bits = id;
    return (ScuBlockPlace){
        bits >> (SCU_BLOCK_INDEX_BITS + 1) & INT32_MAX,
        (int)(2 * (bits >> SCU_BLOCK_PLANE_SHIFT) + (bits >> SCU_BLOCK_INDEX_BITS & 1)),
        (int)(bits & ((1 << SCU_BLOCK_INDEX_BITS) - 1))};
}

static inline bool scu_block_is_hint(int64_t id)
{
    return scu_block_place(id).plane >= SCU_HINT_PLANES;
}

/* Of the block that holds a position. */
static inline int scu_block_index(ScuTilePos pos)
{
    int column = (pos.x + SCU_MAX_TILE_COORDINATE) >> SCU_FILE_BLOCK_SHIFT;
    int row = (pos.y + SCU_MAX_TILE_COORDINATE) >> SCU_FILE_BLOCK_SHIFT;
    return row << SCU_BLOCK_COORDINATE_BITS | column;
}

/* Its positions. */
static inline ScuRect scu_block_rect(int index)
{
    int column = index & ((1 << SCU_BLOCK_COORDINATE_BITS) - 1);
    int row = index >> SCU_BLOCK_COORDINATE_BITS;
    return (ScuRect){column * SCU_FILE_BLOCK_SIDE - SCU_MAX_TILE_COORDINATE,
                     row * SCU_FILE_BLOCK_SIDE - SCU_MAX_TILE_COORDINATE, SCU_FILE_BLOCK_SIDE,
                     SCU_FILE_BLOCK_SIDE};
}

typedef enum {
    SCU_RUN_UNIFORM,
    SCU_RUN_PAINT,
    SCU_RUN_OPAQUE_PAINT,
    SCU_RUN_FULL_COVERAGE,
    SCU_RUN_COVERAGE,
    SCU_RUN_CHUNK, /* of an attachment, with no positions */
    SCU_RUN_OMITTED_GLAZE,
} ScuRunKind;

/* One tile at some positions in a row, counted across a block. It is stored as it stands. */
typedef struct {
    uint8_t first, last;
    uint8_t kind;
    uint8_t cost;  /* 0, unless the blob is a difference: see differences.h */
    uint32_t size; /* of the blob, and of all that it is a difference from */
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
    return run.kind != SCU_RUN_UNIFORM && run.kind != SCU_RUN_FULL_COVERAGE &&
           run.kind != SCU_RUN_OMITTED_GLAZE;
}

static inline bool scu_run_is_paint(ScuRun run)
{
    return run.kind == SCU_RUN_PAINT || run.kind == SCU_RUN_OPAQUE_PAINT;
}

static inline bool scu_run_is_difference(ScuRun run)
{
    return scu_run_is_paint(run) && run.cost > 0;
}

static inline ScuBlob scu_run_blob(ScuRun run)
{
    return (ScuBlob){run.blob_id, run.checksum, run.size};
}

static inline ScuRun scu_run_of_blob(ScuRunKind kind, ScuBlob blob)
{
    return (ScuRun){.kind = kind, .size = blob.size, .blob_id = blob.id, .checksum = blob.checksum};
}

/* Whatever their positions. */
static inline bool scu_runs_have_same_tile(ScuRun a, ScuRun b)
{
    return a.kind == b.kind && a.cost == b.cost && a.blob_id == b.blob_id &&
           a.checksum == b.checksum;
}

/* Valid paint, whatever the file says. */
static inline ScuPixel scu_stored_pixel(ScuPixel pixel)
{
    pixel.channel[SCU_A] = MIN(pixel.channel[SCU_A], SCU_FIX15_ONE);
    for (int colour = SCU_R; colour <= SCU_B; colour++)
        pixel.channel[colour] = MIN(pixel.channel[colour], pixel.channel[SCU_A]);
    return pixel;
}

/* The row of the steps' table that holds a timeline's unfinished edit. */
enum { SCU_UNFINISHED_STEP = -1 };

/* A step is a sequence of parts, each after one of these. */
typedef struct {
    int64_t id;
    uint32_t kind;
    uint32_t size;
} ScuPartHeading;

/* Any other kind is passed over. */
typedef enum {
    SCU_PART_LABEL, /* comes first, and its id is the edition that wrote the step */
    SCU_PART_RECORD_BEFORE,
    SCU_PART_BLOCK_BEFORE,
    SCU_PART_RECORD_AFTER,
    SCU_PART_BLOCK_AFTER,
    SCU_PART_LINKS,      /* a ScuLink for each difference from a tile before to a tile after */
    SCU_PART_NOT_FILMED, /* empty: the time-lapse was off */
    SCU_PART_COMMAND,    /* of an unfinished edit, in JSON; its id counts the attempts to run it */
} ScuStepPart;

/* It is stored as it stands. */
typedef struct {
    int64_t blob_id;
    uint64_t base_size;
} ScuLink;
