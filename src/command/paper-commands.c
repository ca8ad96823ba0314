#include "brush/library/pictures.h"
#include "command/paper.h"
#include "document/paper.h"
#include "edit/coverage.h"
#include "io/file.h"

/* Its middle, if it is too large. A paper shows a small part of it at a time in any case. */
static bool take_image(ScuDocument *draft, const char *path, GError **error)
{
    g_autoptr(ScuBrushImage) rgba = scu_brush_image_read(path, error);
    if (!rgba)
        return false;
    g_autoptr(ScuBrushImage) grey = scu_brush_image_lightness(rgba, false);
    int width = MIN(grey->width, SCU_MAX_PAPER_IMAGE_SIDE);
    int height = MIN(grey->height, SCU_MAX_PAPER_IMAGE_SIDE);
    g_autoptr(ScuBrushImage) middle = scu_brush_image_crop(
        grey, (ScuRect){(grey->width - width) / 2, (grey->height - height) / 2, width, height});
    return scu_document_set_paper_image(draft, middle->pixels, width, height, error);
}

bool scu_call_start_paper(const ScuCall *call, ScuDocument *draft, GError **error)
{
    if (scu_arg_given(call, "paper_image"))
        return take_image(draft, scu_arg_text(call, "paper_image"), error);
    ScuPaperSettings settings = scu_document_paper_settings(draft);
    settings.kind = scu_arg_choice(call, "paper");
    return scu_document_set_paper(draft, settings, error);
}

json_object *scu_describe_paper(const ScuDocument *document)
{
    ScuPaperSettings settings = scu_document_paper_settings(document);
    return scu_fields_write(scu_paper_fields, &settings, NULL);
}

static bool set_paper(ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "path")) {
        if (scu_arg_given(call, "kind") && scu_arg_choice(call, "kind") != SCU_PAPER_IMAGE)
            return scu_fail(error, SCU_ERROR_INVALID,
                            "A \"path\" goes only with the kind \"image\"");
        if (!take_image(call->draft, scu_arg_text(call, "path"), error))
            return false;
    }
    ScuPaperSettings settings = scu_document_paper_settings(call->draft);
    scu_fields_read(scu_paper_fields, call->args, &settings);
    if (!scu_document_set_paper(call->draft, settings, error))
        return false;
    scu_reply(call, "paper", scu_describe_paper(call->draft));
    return true;
}

static bool make_lit(void *paper, ScuTileEntry entry, ScuTile **made, G_GNUC_UNUSED GError **error)
{
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    scu_paper_light(paper, entry.pos, pixels->plane[SCU_R]);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        pixels->plane[SCU_G][i] = pixels->plane[SCU_B][i] = pixels->plane[SCU_R][i];
        pixels->plane[SCU_A][i] = SCU_FIX15_ONE;
    }
    *made = scu_draft_freeze(draft);
    return true;
}

static bool show_paper(ScuCall *call, GError **error)
{
    ScuDocument *draft = call->draft;
    g_autoptr(ScuPaper) paper = scu_document_paper(draft, error);
    g_autoptr(ScuLayer) layer = scu_layer_new(SCU_LAYER_PAINT, scu_arg_text(call, "name"));
    g_autoptr(GArray) grid = scu_tile_map_grid(NULL, scu_tiles_touching(scu_document_rect(draft)));
    if (!paper ||
        !scu_tile_map_make(&layer->pixels, grid, make_lit, paper, call->progress, error) ||
        !scu_paint_crop(&layer->pixels, scu_document_rect(draft), true, error))
        return false;
    layer->props.blend = SCU_BLEND_MULTIPLY;
    layer->props.opacity = scu_arg_number(call, "opacity");
    ScuPlace top = {SCU_ROOT_ID, scu_layer_child_count(draft->root)};
    scu_reply(call, "id",
              json_object_new_int64(scu_document_insert(draft, top, g_steal_pointer(&layer))));
    return true;
}

const ScuCommand scu_paper_commands[] = {
    {"paper.set",
     "Changes the paper for later strokes and wet paint. No pixel changes. The reply has the "
     "`paper`'s settings.",
     SCU_COMMAND_EDIT, set_paper, scu_paper_fields,
     SCU_FIELDS({"path", SCU_FIELD_PATH,
                 "A picture of a surface at 300 dpi, in which light is high. The painting keeps a "
                 "copy."})},
    {"paper.show",
     "Adds a layer over all others that shades the picture as the paper does in a raking light, "
     "and replies with its `id`. The active layer stays as it is.",
     SCU_COMMAND_EDIT, show_paper,
     SCU_FIELDS(
         {"name", SCU_FIELD_TEXT, "The layer's name.", .fallback = "\"Paper\""},
         {"opacity", SCU_FIELD_NUMBER, "How strongly it shows.", .fallback = "0.6", .max = 1})},
    {0},
};
