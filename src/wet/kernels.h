/* The kernels that lay wet paint and make it flow. glaze/cells.h has the numbers they work on. */
#pragma once

#include "base/tier.h"
#include "document/wetness.h"
#include "glaze/cells.h"

G_STATIC_ASSERT(SCU_PLANE_WATER + SCU_CELL_PLANES == SCU_PLANE_COUNT);

/* What the wash's shape makes of each cell. */
typedef enum {
    SCU_SHAPE_AREA, /* that holds water */
    /* How wet the pixels along each side are. A dry hairline keeps two washes apart. */
    SCU_SHAPE_WEST,
    SCU_SHAPE_EAST,
    SCU_SHAPE_NORTH,
    SCU_SHAPE_SOUTH,
    SCU_SHAPES,
} ScuCellShape;

/* The unevenness of the paper that steers the water. */
typedef enum {
    SCU_TERRAIN_RELIEF,
    SCU_TERRAIN_POROSITY,
    SCU_TERRAIN_EDDIES, /* a stream function, at each cell's lower right corner */
    SCU_TERRAINS,
} ScuTerrain;

/* What a block's water lies on. It follows from the wash and the block's place. */
typedef struct {
    alignas(64) uint16_t shape[SCU_SHAPES][SCU_TILE_AREA];
    uint16_t terrain[SCU_TERRAINS][SCU_PAD_AREA];
} ScuBed;

/* A block's cells with those around it. */
typedef struct {
    const ScuPixels *planes[SCU_CELL_PLANES][SCU_AROUND];
    const ScuBed *beds[SCU_AROUND]; /* NULL where there is no block */
} ScuCellsAround;

typedef struct {
    ScuPixels *planes[SCU_CELL_PLANES];
} ScuCellsOut;

/* What a brush holds. Each is the amount that full coverage lays. */
typedef struct {
    float density[3];
    float water, salt;
    float granulation; /* the share of the pigment that is sediment */
    float bleed;       /* at 1, the water reaches further than the pigment */
    float rim;
    float softness;            /* the least span of coverage over which the wash's edge passes */
    float roughness;           /* the span of coverage over which the paper moves that edge */
    float lift;                /* of the dry paint, into the water */
    float absorb;              /* of the water and its pigment, into the brush */
    float mottle, mottle_size; /* the latter in cells */
    int seed;                  /* below 2^16 */
} ScuWetLoad;

/* A brush's latest marks on one tile, in the means of its cells. */
typedef struct {
    alignas(64) float wet_before[SCU_TILE_CELL_AREA];
    float wet_after[SCU_TILE_CELL_AREA];
    float touch[SCU_TILE_CELL_AREA], paint[SCU_TILE_CELL_AREA]; /* negative if taken back */
    float lifted[3][SCU_TILE_CELL_AREA];
} ScuDose;

typedef struct {
    const ScuPixels *coverage;
    const ScuPixels *first_wash; /* as the stroke found it */
    const uint16_t *paper;
    const ScuCoverage *allowed;
    const ScuPixels *locked_paint; /* under alpha lock, where alone the water may go */
    ScuPixels *mark; /* what has been laid so far: its shape in alpha, and its paint in red */
    ScuPixels *wash;
    ScuPixels *ground; /* NULL unless the brush lifts it */
} ScuMarking;

typedef struct {
    void (*make_terrain)(ScuBed *bed, ScuTilePos block, float scale);
    /* One tick. `out` starts as a copy. Gives the tiles that still have water. */
    ScuTileBits (*flow)(const ScuCellsAround *cells, ScuTileBits wet, const float slope[2],
                        ScuCellsOut out, ScuWetScratch *scratch);
    ScuTileBits (*find_water)(const ScuPixels *water);
    /* Sets a 1 for each cell within one of some water. Gives the tiles that have other cells. */
    ScuTileBits (*find_dry)(const ScuPixels *const water[SCU_AROUND],
                            uint8_t near_water[SCU_TILE_AREA], ScuWetScratch *scratch);
} ScuFlowKernels;

typedef struct {
    /* Brings the marks up to the coverage. False if none changed. `reshaped` is where the wash
     * did, from the tile's corner. */
    bool (*mark)(const ScuWetLoad *load, const ScuMarking *tile, ScuDose *dose, ScuRect *reshaped);
    /* Draws the rim anew wherever the wash's shape has changed nearby. False if that is nowhere. */
    bool (*draw_rim)(const ScuPixels *const before[SCU_AROUND],
                     const ScuPixels *const after[SCU_AROUND], ScuTilePos pos, float strength,
                     ScuPixels *wash, ScuWetScratch *scratch);
    void (*survey)(const ScuPixels *wash, int tile, ScuBed *bed);
    /* `first` has the cells as the stroke found them. */
    void (*charge)(const ScuWetLoad *load, const ScuDose *dose, ScuTilePos pos, int tile,
                   const ScuPixels *const first[SCU_CELL_PLANES], ScuCellsOut cells);
    /* Whether the cells are just those that have an area, and whole. A transform blurs them. */
    bool (*cells_fit)(const ScuBed *bed, const ScuPixels *water);
    void (*fit_cells)(const ScuBed *bed, ScuCellsOut cells);
} ScuLayingKernels;

SCU_DECLARE_KERNELS(ScuFlowKernels, scu_flow_kernels);
SCU_DECLARE_KERNELS(ScuLayingKernels, scu_laying_kernels);
