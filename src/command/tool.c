#include "command/tool.h"

#include "base/progress.h"
#include "compose/blocks.h"
#include "document/selection.h"
#include "edit/line-centers.h"
#include "shapes/panel-walls.h"

static void *kept_new(void)
{
    return g_new0(ScuKept, 1);
}

static void kept_free(void *data)
{
    ScuKept *kept = data;
    for (size_t i = 0; i < G_N_ELEMENTS(kept->memos); i++)
        g_clear_pointer(&kept->memos[i], scu_memo_free);
    g_clear_pointer(&kept->likeness, scu_likeness_free);
    g_clear_pointer(&kept->liquifier, scu_liquifier_free);
    g_free(kept);
}

ScuKept *scu_call_kept(const ScuCall *call)
{
    static const ScuPartKind kind = {kept_new, kept_free, .for_previews = true};
    return scu_session_part(call->session, &kind);
}

static int coarseness_of(const ScuCall *call)
{
    return CLAMP(call->preview->coarseness, 0, SCU_MAX_COARSENESS);
}

ScuMemo *scu_call_memo(const ScuCall *call)
{
    if (!call->preview)
        return NULL;
    ScuMemo **memo = &scu_call_kept(call)->memos[coarseness_of(call)];
    if (!*memo)
        *memo = scu_memo_new();
    return *memo;
}

bool scu_call_roughen(ScuCall *call, const GArray *layers, ScuDetail *detail, GError **error)
{
    ScuRect canvas = scu_document_rect(call->draft);
    *detail = (ScuDetail){1, canvas};
    if (!call->preview)
        return true;

    ScuMemo *memo = scu_call_memo(call);
    scu_memo_sweep(memo);
    int coarseness = coarseness_of(call);
    ScuRect visible = scu_rect_intersect(call->preview->visible, canvas);
    *detail = (ScuDetail){1.0 / (1 << coarseness), scu_rect_shrink(visible, coarseness)};
    return coarseness == 0 || scu_document_coarsen(call->draft, coarseness, visible, layers, memo,
                                                   call->progress, error);
}

const ScuRect *scu_call_view(const ScuCall *call)
{
    if (!call->preview)
        return NULL;
    scu_call_kept(call); /* by which the session knows a preview that is not fit to be saved */
    return &call->preview->visible;
}

bool scu_call_roughen_for(ScuCall *call, ScuLayerId layer, ScuDetail *detail, GError **error)
{
    g_autoptr(GArray) layers = g_array_new(false, false, sizeof(ScuLayerId));
    g_array_append_val(layers, layer);
    return scu_call_roughen(call, layers, detail, error);
}

static ScuToolJob tool_for(const ScuCall *call, ScuTarget target, ScuDetail detail)
{
    ScuRect area = scu_rect_intersect(scu_selection_reach(call->draft), detail.visible);
    return (ScuToolJob){target, detail.scale, area, call->progress};
}

bool scu_call_start_tool(ScuCall *call, ScuToolJob *tool, GError **error)
{
    ScuDetail detail;
    ScuTarget target;
    if (!scu_call_roughen_for(call, call->layer, &detail, error) ||
        !scu_target_find(call->draft, call->layer, &target, error))
        return false;
    *tool = tool_for(call, target, detail);
    return true;
}

bool scu_call_for_each_target(ScuCall *call, ScuToolAction action, void *context, GError **error)
{
    g_autoptr(GArray) layers = scu_arg_layers(call, "layers", error);
    ScuDetail detail;
    if (!layers || !scu_call_roughen(call, layers, &detail, error))
        return false;
    g_autoptr(GArray) targets = scu_targets_find(call->draft, layers, error);
    for (guint i = 0; targets && i < targets->len; i++) {
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(call->progress, (double)i / targets->len, (i + 1.0) / targets->len);
        ScuToolJob tool = tool_for(call, g_array_index(targets, ScuTarget, i), detail);
        tool.progress = stage;
        if (!action(call, &tool, context, error))
            return false;
    }
    return targets;
}

const ScuField scu_layers_field[] = {
    {"layers", SCU_FIELD_LIST, "The names or ids of several layers or groups to act on."},
    {0},
};

ScuPoint scu_arg_point(const ScuCall *call, const char *name)
{
    double point[2];
    scu_arg_tuple(call, name, point);
    return (ScuPoint){point[0], point[1]};
}

ScuBox scu_arg_box(const ScuCall *call, const char *name)
{
    double rect[4];
    scu_arg_tuple(call, name, rect);
    return scu_box_around((double[]){rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]}, 2);
}

void scu_reply_rect(ScuCall *call, ScuRect rect)
{
    scu_reply(call, "rect", scu_rect_is_empty(rect) ? NULL : scu_json_rect(rect));
}

const ScuField scu_region_fields[] = {
    {"x", SCU_FIELD_NUMBER, "The starting point.", .required = true, SCU_COORDINATES},
    {"y", SCU_FIELD_NUMBER, "The starting point.", .required = true, SCU_COORDINATES},
    SCU_EDGE_FIELDS,
    {"contiguous", SCU_FIELD_BOOL, "False takes the matching colour everywhere on the canvas.",
     .fallback = "true"},
    {0},
};

ScuRegionOptions scu_arg_edges(const ScuCall *call)
{
    return (ScuRegionOptions){scu_arg_number(call, "threshold"), scu_arg_int(call, "gap"),
                              scu_arg_given(call, "grow") ? scu_arg_int(call, "grow")
                                                          : SCU_GROW_UNDER_SOFT_INK};
}

ScuRegionOptions scu_arg_region(const ScuCall *call)
{
    ScuRegionOptions options = scu_arg_edges(call);
    options.contiguous = scu_arg_bool(call, "contiguous");
    options.confined = true;
    return options;
}

bool scu_arg_line_centers(const ScuCall *call, ScuBitmap **centers, GError **error)
{
    bool wanted = scu_arg_bool(call, "to_center");
    *centers = wanted ? scu_line_centers((ScuSeed){call->document,
                                                   scu_arg_choice(call, "reference"), call->layer},
                                         error)
                      : NULL;
    return *centers || !wanted;
}

static bool seeds_equal(const ScuSeed *a, const ScuSeed *b)
{
    return a->document == b->document && a->reference == b->reference && a->layer == b->layer &&
           a->x == b->x && a->y == b->y;
}

ScuLikeness *scu_call_likeness(ScuCall *call, GError **error)
{
    ScuSeed seed = {call->document, scu_arg_choice(call, "reference"), call->layer,
                    (int)floor(scu_arg_number(call, "x")), (int)floor(scu_arg_number(call, "y"))};
    ScuLikeness **kept = &scu_call_kept(call)->likeness;
    if (*kept &&
        (!seeds_equal(scu_likeness_seed(*kept), &seed) || !scu_likeness_check(*kept, NULL)))
        g_clear_pointer(kept, scu_likeness_free);
    if (!*kept)
        *kept = scu_likeness_new_within_panels(seed, error);
    return *kept;
}
