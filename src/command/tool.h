/* What the editing commands share: rough previews, and arguments that are lists. */
#pragma once

#include "base/projection.h"
#include "command/command.h"
#include "document/target.h"
#include "edit/coarse.h"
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
} ScuTool;

/* For the call's own layer. */
bool scu_call_start_tool(ScuCall *call, ScuTool *tool, GError **error);
/* Runs an action on each target that the "layers" argument stands for. */
typedef bool (*ScuToolAction)(ScuCall *call, const ScuTool *tool, void *context, GError **error);
bool scu_call_for_each_target(ScuCall *call, ScuToolAction action, void *context, GError **error);

/* The "layers" argument. */
extern const ScuField scu_layers_field[];

/* A list of at least `least` points, as an array of doubles: x and y, and with `pressure`, that
 * too, which is 1 where it is left out. */
GArray *scu_points_from_json(json_object *list, const char *name, size_t least, bool pressure,
                             GError **error);
/* An [x, y, width, height], whose size may be negative. */
ScuBox scu_arg_box(const ScuCall *call, const char *name);
/* Null if it is empty. */
void scu_reply_rect(ScuCall *call, ScuRect rect);
/* The "missing_fonts" of its text layers, if there are any. */
void scu_reply_missing_fonts(ScuCall *call, const ScuDocument *document);

#define SCU_COORDINATES .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE

/* The arguments of a colour drop and of the wand. */
extern const ScuField scu_region_fields[];
ScuRegionOptions scu_arg_region(const ScuCall *call);
/* Borrowed until the next call. It is the same from one preview to the next. */
ScuLikeness *scu_call_likeness(ScuCall *call, GError **error);
