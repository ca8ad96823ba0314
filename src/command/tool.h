/* What the editing commands share: rough previews, and arguments that are lists. */
#pragma once

#include "base/projection.h"
#include "command/command.h"
#include "command/points.h"
#include "document/target.h"
#include "edit/coarse.h"
#include "edit/gaps.h"
#include "edit/liquify.h"
#include "edit/memo.h"
#include "edit/region.h"

/* How a call's draft stands to the painting. Unless it is a rough preview, it is the same. */
typedef struct {
    double scale;    /* of its pixels to the painting's: lengths are multiplied by this */
    ScuRect visible; /* those of its pixels that matter */
} ScuDetail;

/* Makes the draft as coarse as a preview allows. `layers`, of ScuLayerId, are those to be changed.
 */
bool scu_call_roughen(ScuCall *call, const GArray *layers, ScuDetail *detail, GError **error);
/* The same for one layer or group, or with 0 for none. */
bool scu_call_roughen_for(ScuCall *call, ScuLayerId layer, ScuDetail *detail, GError **error);

/* The pixels that a preview has to draw, or NULL if the call is no preview. */
static inline const ScuRect *scu_call_visible(const ScuCall *call, const ScuDetail *detail)
{
    return call->preview ? &detail->visible : NULL;
}

/* The same for a command that is never coarse. */
const ScuRect *scu_call_view(const ScuCall *call);

/* What the session keeps from one preview for the next, and for the commit. */
typedef struct {
    ScuMemo *memos[SCU_MAX_COARSENESS + 1]; /* a drag may go back and forth between them */
    ScuLikeness *likeness;
    ScuLiquifier *liquifier;
} ScuKept;

ScuKept *scu_call_kept(const ScuCall *call);
/* The memo for a rough preview's coarseness, or else NULL. */
ScuMemo *scu_call_memo(const ScuCall *call);

/* What a tool that changes one target works with. */
typedef struct {
    ScuTarget target; /* in the draft */
    double scale;
    ScuRect area; /* the pixels that it need change */
    ScuProgress *progress;
} ScuToolJob;

/* For the call's own layer. */
bool scu_call_start_tool(ScuCall *call, ScuToolJob *tool, GError **error);
/* Runs an action on each target that the "layers" argument stands for. */
typedef bool (*ScuToolAction)(ScuCall *call, const ScuToolJob *tool, void *context, GError **error);
bool scu_call_for_each_target(ScuCall *call, ScuToolAction action, void *context, GError **error);

/* The "layers" argument. */
extern const ScuField scu_layers_field[];

ScuPoint scu_arg_point(const ScuCall *call, const char *name);
/* An [x, y, width, height], whose size may be negative. */
ScuBox scu_arg_box(const ScuCall *call, const char *name);
/* Null if it is empty. */
void scu_reply_rect(ScuCall *call, ScuRect rect);
/* The "missing_fonts" of its text layers, if there are any. */
void scu_reply_missing_fonts(ScuCall *call, const ScuDocument *document);

/* clang-format off */
#define SCU_REFERENCE_FIELD                                                                        \
    {"reference", SCU_FIELD_CHOICE,                                                                \
     "Where edges are found: in the layer, in all visible layers without the background "          \
     "colour, or in the reference layers.",                                                        \
     .fallback = "\"layer\"", .choices = scu_reference_names}
#define SCU_EDGE_FIELDS                                                                            \
    {"threshold", SCU_FIELD_NUMBER,                                                                \
     "How far any premultiplied channel may differ from that of the first pixel, or the paper.",   \
     .fallback = "0.1", .max = 1},                                                                 \
    SCU_REFERENCE_FIELD,                                                                           \
    {"gap", SCU_FIELD_INT, "The widest opening that counts as closed.", .fallback = "0",           \
     .max = SCU_MAX_GAP},                                                                          \
    {"grow", SCU_FIELD_INT,                                                                        \
     "How far it reaches under solid lines. Above 0 it also goes to the middle of soft and "       \
     "grainy ones, as a fill of a clear area does by default. With 0 it takes only like pixels.",  \
     .max = SCU_MAX_GROWTH}
#define SCU_TO_CENTER_FIELD                                                                        \
    {"to_center", SCU_FIELD_BOOL,                                                                  \
     "Extends the fill to the middle of every line, in place of `grow`."}
/* clang-format on */

/* What SCU_EDGE_FIELDS say. */
ScuRegionOptions scu_arg_edges(const ScuCall *call);
/* A new bitmap of the middles of the lines, or NULL unless "to_center" asks for it. */
bool scu_arg_line_centers(const ScuCall *call, ScuBitmap **centers, GError **error);

/* The arguments of a colour drop and of the wand. */
extern const ScuField scu_region_fields[];
ScuRegionOptions scu_arg_region(const ScuCall *call);
/* Borrowed until the next call. It is the same from one preview to the next. */
ScuLikeness *scu_call_likeness(ScuCall *call, GError **error);
