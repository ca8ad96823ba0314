/* Laying out the text in hand, and finding the text at a point, on the engine's thread. */
#include "document/text-layer.h"
#include "interact/tools/fonts.h"
#include "interact/tools/text-tool.h"
#include "text/fonts.h"
#include "tile/placement.h"

typedef struct {
    unsigned serial, revision;
    ScuText *text; /* or else the text is searched for at a point */
    ScuPoint at;
    double margin;
    ScuLayerId found;
    ScuTextLayout *layout;
    json_object *missing_fonts; /* if they are wanted */
} LayoutJob;

static void free_job(void *data)
{
    LayoutJob *job = data;
    g_clear_pointer(&job->text, scu_text_free);
    g_clear_pointer(&job->layout, scu_text_layout_free);
    json_object_put(job->missing_fonts);
    g_free(job);
}

static bool lay_out(G_GNUC_UNUSED ScuSession *session, void *data,
                    G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    LayoutJob *job = data;
    job->layout = scu_text_lay_out(job->text, NULL, error);
    return job->layout && (!job->missing_fonts ||
                           scu_text_list_missing_fonts(job->text, job->missing_fonts, error));
}

static void laid_out(void *tool, void *data, G_GNUC_UNUSED const GError *error)
{
    ScuTextTool *self = tool;
    LayoutJob *job = data;
    self->is_laying_out = false;
    if (job->serial == self->serial) {
        self->laid_out = job->revision;
        ScuTextLayout *last = self->layout;
        self->layout = job->layout ? job->layout : last;
        job->layout = job->layout ? last : NULL;
        scu_tell_of_missing_fonts(scu_panel_editor(self), job->missing_fonts);
        if (scu_json_length(job->missing_fonts) > 0) {
            self->lacks_fonts = true;
            self->previewed = UINT_MAX;
        }
    }
    if (self->typing)
        scu_text_tool_changed(self);
    scu_text_tool_take_inputs(self, false);
}

static void post(ScuTextTool *self, ScuJob job, LayoutJob data)
{
    data.serial = self->serial;
    job.owner = self;
    job.data = g_memdup2(&data, sizeof data);
    job.free_data = free_job;
    job.silent = true; /* the preview tells of a text that cannot be set */
    scu_engine_post(scu_panel_engine(self), &job);
}

/* In a font that is missing, the stored letters lie elsewhere than the layout has them. */
static bool shows_stored_letters_at(const ScuLayer *layer, ScuPoint at)
{
    g_autoptr(json_object) missing = json_object_new_array();
    ScuRect ink;
    return scu_text_list_missing_fonts(scu_layer_text(layer), missing, NULL) &&
           scu_json_length(missing) > 0 && scu_paint_bounds(layer->pixels, &ink, NULL) &&
           scu_rect_contains(ink, (int)floor(at.x), (int)floor(at.y));
}

/* The topmost first. */
static void search_group(const ScuLayer *group, LayoutJob *job)
{
    for (int i = scu_layer_child_count(group) - 1; i >= 0 && !job->found; i--) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (!layer->props.visible || layer->props.locked)
            continue;
        search_group(layer, job);
        ScuRect near = scu_rect_grow(scu_tile_map_bounds(layer->pixels), 4);
        ScuTilePos pos = scu_tile_at((int)job->at.x, (int)job->at.y);
        if (!scu_layer_text(layer) || !scu_rect_contains(near, pos.x, pos.y))
            continue;
        g_autoptr(ScuTextLayout) layout = scu_text_lay_out(scu_layer_text(layer), NULL, NULL);
        if (layout &&
            (scu_layout_contains(layout, job->at, 0) || shows_stored_letters_at(layer, job->at))) {
            job->found = layer->id;
            job->layout = g_steal_pointer(&layout);
        }
    }
}

static bool search(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                   G_GNUC_UNUSED GError **error)
{
    ScuPainting *painting = scu_session_painting(session);
    if (painting)
        search_group(scu_painting_document(painting)->root, data);
    return true;
}

static void searched(void *tool, void *data, G_GNUC_UNUSED const GError *error)
{
    ScuTextTool *self = tool;
    LayoutJob *job = data;
    if (job->serial != self->serial)
        return;
    self->is_searching = false;
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    const ScuLayer *layer = document && job->found ? scu_document_find(document, job->found) : NULL;
    if (layer) {
        ScuTextDrag drag = self->drag;
        scu_text_tool_take_up_layer(self, layer);
        self->layout = g_steal_pointer(&job->layout);
        scu_typing_move(self->typing, scu_caret_at(self->layout, job->at), false);
        self->drag.kind = drag.kind == SCU_TEXT_DRAG_OUTSIDE ? drag.kind : SCU_TEXT_DRAG_NONE;
        scu_editor_commit(scu_panel_editor(self),
                          scu_json_format("{'op': 'layer.select', 'layer': %u}", layer->id));
        scu_text_tool_changed(self);
    }
    scu_text_tool_take_inputs(self, false);
}

void scu_text_tool_search(ScuTextTool *self, ScuPoint at)
{
    self->is_searching = true;
    post(self, (ScuJob){search, searched}, (LayoutJob){.at = point_within_reach(at)});
}

void scu_text_tool_lay_out(ScuTextTool *self)
{
    if (self->laid_out == self->typing->revision || self->is_laying_out)
        return;
    bool is_first = self->layer && self->laid_out == UINT_MAX;
    self->is_laying_out = true;
    post(self, (ScuJob){lay_out, laid_out},
         (LayoutJob){.revision = self->typing->revision,
                     scu_text_copy(self->typing->text),
                     .missing_fonts = is_first ? json_object_new_array() : NULL});
}
