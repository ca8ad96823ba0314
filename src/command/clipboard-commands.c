#include "command/clipboard.h"
#include "command/live-guard.h"
#include "command/tool.h"
#include "compose/compose.h"
#include "document/live-layer.h"
#include "document/planning.h"
#include "document/selection.h"
#include "edit/coverage.h"
#include "edit/sample.h"
#include "exchange/table.h"
#include "formats/png.h"
#include "formats/profile.h"
#include "tile/placement.h"

#include <scumble/edit.h>

typedef struct {
    ScuImage *image; /* its rectangle is what other programs get */
    bool has_place;  /* it came from a painting, and goes back where it was */
    GBytes *png;     /* made when it is first asked for */
} Clipboard;

static void *clipboard_new(void)
{
    return g_new0(Clipboard, 1);
}

static void clipboard_put(Clipboard *clipboard, ScuImage *taken, bool has_place)
{
    g_clear_pointer(&clipboard->image, scu_image_free);
    g_clear_pointer(&clipboard->png, g_bytes_unref);
    *clipboard = (Clipboard){taken, has_place};
}

static void clipboard_free(void *clipboard)
{
    clipboard_put(clipboard, NULL, false);
    g_free(clipboard);
}

static Clipboard *clipboard_of(ScuSession *session)
{
    static const ScuPartKind kind = {clipboard_new, clipboard_free};
    return scu_session_part(session, &kind);
}

static bool check_filled(const Clipboard *clipboard, GError **error)
{
    return clipboard->image || scu_fail(error, SCU_ERROR_INVALID, "The clipboard is empty");
}

GBytes *scu_session_clipboard_png(ScuSession *session, ScuProgress *progress, GError **error)
{
    Clipboard *clipboard = clipboard_of(session);
    if (!check_filled(clipboard, error))
        return NULL;
    const ScuImage *image = clipboard->image;
    ScuPicture picture = {image->rect, .tiles = image->tiles, .profile = image->profile,
                          .dpi = image->dpi};
    if (!clipboard->png)
        clipboard->png = scu_png_encode(&picture, 16, progress, error);
    return clipboard->png ? g_bytes_ref(clipboard->png) : NULL;
}

bool scu_session_clipboard_set_image(ScuSession *session, GBytes *image, ScuProgress *progress,
                                     GError **error)
{
    Clipboard *clipboard = clipboard_of(session);
    if (clipboard->png && g_bytes_equal(clipboard->png, image))
        return true;
    ScuImage *decoded = scu_image_decode(image, progress, error);
    if (decoded)
        clipboard_put(clipboard, decoded, false);
    return decoded;
}

static bool make_composed(void *plan, ScuTileEntry entry, ScuTile **made, GError **error)
{
    return scu_compose_frozen(plan, entry.pos, made, error);
}

/* With `off_canvas`, it takes all of the paint, wherever that lies. */
static bool take_paint(const ScuCall *call, const ScuPlan *plan, bool off_canvas,
                       ScuTileMap **tiles, GError **error)
{
    const ScuDocument *document = call->document;
    if (off_canvas && plan->background.a == 0)
        return scu_compose_map(plan, SCU_ALL_TILES, tiles, call->progress, error);

    ScuRect reach = scu_tiles_touching(scu_selection_reach(document));
    g_autoptr(GArray) entries = plan->background.a > 0 ? scu_tile_map_grid(NULL, reach)
                                                       : scu_plan_painted_tiles(plan, reach);
    return scu_tile_map_make(tiles, entries, make_composed, (void *)plan, call->progress, error) &&
           scu_paint_crop(tiles, scu_document_rect(document), true, error) &&
           (!document->has_selection || scu_paint_keep(tiles, document->selection, NULL, error));
}

static ScuImage *take_image(const ScuCall *call, const ScuPlan *plan, bool off_canvas,
                            GError **error)
{
    const ScuCanvas *canvas = &call->document->canvas;
    g_autoptr(ScuImage) image = g_new0(ScuImage, 1);
    if (!take_paint(call, plan, off_canvas, &image->tiles, error) ||
        !scu_paint_bounds(image->tiles, &image->rect, error))
        return NULL;
    if (!image->tiles) {
        scu_set_error(error, SCU_ERROR_INVALID, "There is no paint there to copy");
        return NULL;
    }
    ScuRect shown = scu_rect_intersect(image->rect, scu_document_rect(call->document));
    if (!scu_rect_is_empty(shown))
        image->rect = shown;
    image->profile = canvas->profile ? g_bytes_ref(canvas->profile) : NULL;
    image->dpi = canvas->dpi;
    return g_steal_pointer(&image);
}

ScuImage *scu_call_take_selected(const ScuCall *call, ScuLayerId layer, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_target_plan(call->document, layer);
    return take_image(call, plan, false, error);
}

static bool keep(ScuCall *call, ScuImage *taken)
{
    if (!taken)
        return false;
    scu_reply_rect(call, taken->rect);
    clipboard_put(clipboard_of(call->session), taken, true);
    return true;
}

static bool copy_target(ScuCall *call, bool off_canvas, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_target_plan(call->document, call->layer);
    return keep(call, take_image(call, plan, off_canvas, error));
}

static bool copy(ScuCall *call, GError **error)
{
    return copy_target(call, !call->document->has_selection, error);
}

static bool copy_all(ScuCall *call, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(call->document, SCU_PLAN_PICTURE);
    return keep(call, take_image(call, plan, false, error));
}

static bool make_nothing(G_GNUC_UNUSED void *context, G_GNUC_UNUSED ScuTileEntry entry,
                         ScuTile **made, G_GNUC_UNUSED GError **error)
{
    *made = NULL;
    return true;
}

static bool clear_in(ScuDocument *draft, const ScuCall *call, GError **error)
{
    ScuTarget target;
    if (!scu_target_find(call->document, call->layer, &target, error))
        return false;
    if (target.alpha_lock)
        return scu_fail(error, SCU_ERROR_LOCKED, "\"%s\" has its alpha locked",
                        scu_document_find(draft, call->layer)->props.name);
    const ScuLiveKind *live = scu_live_kind(scu_document_find(draft, call->layer));
    if (live && live->clear && !target.is_mask)
        return live->clear(draft, scu_document_edit_layer(draft, call->layer), call->progress,
                           error);
    if (scu_selection_is_everything(draft)) {
        scu_tile_map_replace(scu_target_tiles(draft, &target), NULL);
        if (!target.is_mask)
            scu_tile_map_replace(&scu_document_edit_layer(draft, target.layer)->height, NULL);
        return true;
    }
    g_autoptr(GArray) entries =
        scu_tile_map_list(target.tiles, scu_tiles_touching(scu_selection_reach(draft)));
    return scu_target_edit(draft, &target, entries, make_nothing, NULL, call->progress, error);
}

static bool clear(ScuCall *call, GError **error)
{
    return clear_in(call->draft, call, error);
}

/* It changes the clipboard as well as the painting, so it commits for itself and has no preview. */
static bool cut(ScuCall *call, GError **error)
{
    g_autoptr(ScuDocument) draft = scu_document_copy(call->document);
    if (!clear_in(draft, call, error) || !scu_call_check_live_layers(call, draft, error) ||
        !copy_target(call, scu_selection_is_everything(draft), error))
        return false;
    scu_painting_commit(call->painting, g_steal_pointer(&draft), call->command->name);
    return true;
}

static bool paste(ScuCall *call, GError **error)
{
    const Clipboard *clipboard = clipboard_of(call->session);
    if (!check_filled(clipboard, error))
        return false;
    ScuRect canvas = scu_document_rect(call->draft);
    ScuRect rect = clipboard->image->rect;
    double center[] = {canvas.width / 2.0, canvas.height / 2.0};
    bool placed = scu_arg_given(call, "center");
    if (placed)
        scu_arg_tuple(call, "center", center);
    if (placed || !clipboard->has_place || scu_rect_is_empty(scu_rect_intersect(rect, canvas))) {
        rect.x = (int)floor(center[0] - rect.width / 2.0);
        rect.y = (int)floor(center[1] - rect.height / 2.0);
    }

    g_autoptr(ScuLayer) layer = scu_layer_new(SCU_LAYER_PAINT, scu_arg_text(call, "name"));
    layer->pixels = scu_tile_map_ref(clipboard->image->tiles);
    if (!scu_tiles_convert(&layer->pixels, clipboard->image->profile, call->draft->canvas.profile,
                           call->progress, error) ||
        !scu_paint_shift(&layer->pixels, rect.x - clipboard->image->rect.x,
                         rect.y - clipboard->image->rect.y, call->progress, error))
        return false;
    scu_selection_clear(call->draft);
    scu_reply(call, "id",
              json_object_new_int64(scu_document_add(call->draft, g_steal_pointer(&layer))));
    scu_reply_rect(call, rect);
    return true;
}

const ScuCommand scu_clipboard_commands[] = {
    {"clipboard.copy",
     "Copies the selected paint of a layer, a group or a mask without loss, and replies with its "
     "`rect`.",
     SCU_COMMAND_QUERY, copy, .on_layer = true},
    {"clipboard.copy_all",
     "Copies the selected part of the flattened picture, with its background colour.",
     SCU_COMMAND_QUERY, copy_all},
    {"clipboard.cut", "Copies the selected paint, then clears it.", SCU_COMMAND_PAINTING, cut,
     .on_layer = true},
    {"clipboard.paste",
     "Pastes a new active layer where it was copied from, or else in the middle. It deselects, and "
     "replies with the layer's `id` and `rect`.",
     SCU_COMMAND_EDIT, paste,
     SCU_FIELDS({"name", SCU_FIELD_TEXT, "The layer's name.", .fallback = "\"Pasted\""},
                {"center", SCU_FIELD_TUPLE, "Where to put its centre, as [x, y].", .count = 2,
                 SCU_COORDINATES})},
    {"layer.clear",
     "Erases the selected paint. With all or nothing selected, it erases the paint off the canvas "
     "too.",
     SCU_COMMAND_EDIT, clear, .on_layer = true},
    {0},
};
