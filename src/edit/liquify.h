/* Liquify never touches paint as it goes. Its dabs bend a field that says where each pixel comes
 * from, and the paint is resampled through that field once, however many dabs there were. */
#pragma once

#include "base/tier.h"
#include "compose/resample.h"
#include "document/target.h"

typedef enum {
    SCU_LIQUIFY_PUSH,
    SCU_LIQUIFY_TWIRL,
    SCU_LIQUIFY_PINCH,
    SCU_LIQUIFY_EXPAND,
    SCU_LIQUIFY_RECONSTRUCT,
} ScuLiquifyTool;

/* Indexed by ScuLiquifyTool, and ended by NULL. */
extern const char *const scu_liquify_tool_names[];

typedef struct {
    ScuLiquifyTool tool;
    float x, y, radius;
    float strength;
    float move_x, move_y; /* of the pen, since the dab before */
} ScuLiquifyDab;

/* Adds to an array of ScuLiquifyDab those of a stroke through x, y, pressure triples. A longer
 * stroke begins with the same dabs. `brush` gives the tool, radius and strength. */
bool scu_liquify_add_stroke(GArray *dabs, ScuLiquifyDab brush, const double *points, size_t count,
                            GError **error);

/* The work so far on some targets of one document. */
typedef struct ScuLiquifier ScuLiquifier;

/* `targets` is an array of ScuTarget. */
ScuLiquifier *scu_liquifier_new(const ScuDocument *document, GArray *targets);
void scu_liquifier_free(ScuLiquifier *liquifier);

/* Whether it is for those targets, and the dabs begin with all that it has had. */
bool scu_liquifier_continues(const ScuLiquifier *liquifier, const ScuDocument *document,
                             const GArray *targets, const GArray *dabs);
/* Takes in the dabs that are new to it, and puts the result in a draft of its document. */
bool scu_liquifier_apply(ScuLiquifier *liquifier, const GArray *dabs, ScuDocument *draft,
                         ScuProgress *progress, GError **error);

/* The field has a node for each square of this many pixels a side. The first two channels of a node
 * are how far off its paint comes from, in pixels. */
enum { SCU_LIQUIFY_STEP = 2 };

typedef struct {
    /* Where each node of a tile of the field lay before the dab. */
    void (*trace)(ScuMapping *mapping, ScuTilePos pos, const ScuLiquifyDab *dab);
    /* Adds the dab to the field as it was at those places. */
    void (*bend)(ScuQuads *field, ScuTilePos pos, const ScuLiquifyDab *dab);
    /* Where a tile's pixels come from, by the field at each of them. */
    void (*follow)(ScuMapping *mapping, ScuTilePos pos, const ScuQuads *field);
} ScuLiquifyKernels;

SCU_DECLARE_KERNELS(ScuLiquifyKernels, scu_liquify_kernels);
