/* The buffers that C fills and the compute shaders read. This is both C and GLSL, where the structs
 * are std430: every member is a 4-byte scalar. */
#pragma once

/* The atlas is an array texture. Each page of it is a square of slots, and each slot a tile. */
#define SCU_PAGE_SHIFT 5
#define SCU_NO_SLOT (-1)

/* An upload is this many slot numbers, and then a ScuPixels for each. */
#define SCU_UPLOAD_TILES 512

/* How much a work group of each shader does. */
#define SCU_SCATTER_ROWS 4
#define SCU_FLOAT_ROWS 2
#define SCU_COMPOSE_ROWS 8
#define SCU_HALVE_PIXELS 64

/* A step's action. The source of the first three is a tile, an adjustment or the top frame. */
#define SCU_GPU_BLEND 0
#define SCU_GPU_COMPOSITE 1 /* with a tint, fill opacity, Dissolve or a blending option */
#define SCU_GPU_FADE 2      /* the end of a pass-through group */
#define SCU_GPU_PUSH 3
#define SCU_GPU_PUSH_COPY 4

SCU_SHARED_STRUCT(ScuGpuStep)
{
    int action;
    int blend;
    float spill; /* 0 to keep the backdrop's alpha, or else 1 */
    float fill_opacity;
    float mask_unpainted, mask_density;
    float tint_r, tint_g, tint_b, tint_strength;
    int first_number, end_number; /* of its adjustment, in another buffer; -1 if it is none */
    int first_range;              /* of its Blend If, in that buffer; or -1 */
    int mask_is_shape, alpha_is_fill, in_linear_light, in_text_gamma, kept_channels;
};

SCU_SHARED_STRUCT(ScuGpuOp)
{
    int step;
    int tile, mask; /* slots */
    float opacity;
};

/* A position to compose. */
SCU_SHARED_STRUCT(ScuGpuTask)
{
    int x, y; /* its first pixel */
    int first_op, end_op;
};

/* A floating picture over one tile. It reads a grid of its source's tiles, whose slots are listed
 * row by row in another buffer, and its coordinates start at the corner of that grid. */
SCU_SHARED_STRUCT(ScuGpuDrawing)
{
    int slot, under;
    int first_source, columns, rows;
    int kind; /* of filter */
    int core_x, core_y;
    float m[9];                     /* from the tile's pixels */
    float left, top, right, bottom; /* its limit */
};
