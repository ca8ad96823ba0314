#include "command/descriptions.h"

#include "command/tool.h"
#include "compose/fill.h"
#include "document/adjustment-kinds.h"
#include "document/adjustment-layer.h"
#include "exchange/table.h"
#include "formats/picture.h"
#include "formats/profile.h"
#include "io/file.h"
#include "io/values.h"

static json_object *describe_image(const ScuImage *image, GError **error)
{
    ScuRect rect = image->rect;
    if ((int64_t)rect.width * rect.height > SCU_MAX_PATTERN_PIXELS) {
        scu_set_error(error, SCU_ERROR_LIMIT, "A pattern can have at most %d pixels",
                      SCU_MAX_PATTERN_PIXELS);
        return NULL;
    }
    g_autofree uint8_t *rgba =
        scu_picture_pixels(&(ScuPicture){rect, .tiles = image->tiles}, 8, error);
    return rgba ? scu_pattern_image_new(rect.width, rect.height, rgba) : NULL;
}

static json_object *read_pattern(ScuCall *call, const char *path, GError **error)
{
    if (!scu_session_check_path(call->session, path, error))
        return NULL;
    g_autoptr(GBytes) bytes = scu_file_read(path, error);
    g_autoptr(ScuImage) image = bytes ? scu_image_decode(bytes, NULL, error) : NULL;
    return image && scu_tiles_convert(&image->tiles, image->profile, call->document->canvas.profile,
                                      NULL, error)
               ? describe_image(image, error)
               : NULL;
}

json_object *scu_call_read_description(ScuCall *call, json_object *given, GError **error)
{
    g_autoptr(json_object) description = scu_adjustment_complete(given, error);
    const char *path = scu_member_text(description, "path", NULL);
    if (path) {
        json_object *image = read_pattern(call, path, error);
        if (!image)
            return NULL;
        json_object_object_add(description, "image", image);
        json_object_object_del(description, "path");
    }
    return g_steal_pointer(&description);
}

/* Settings with no kind change those of the layer. A pattern keeps its image unless given one. */
static json_object *changed_description(const ScuLayer *layer, json_object *given)
{
    g_autoptr(json_object) before = scu_layer_adjustment(layer);
    json_object *after =
        before && !scu_member(given, "kind") ? json_object_get(before) : json_object_new_object();
    if (scu_setting_is(given, "kind", "pattern") && scu_member(before, "image"))
        json_object_object_add(after, "image", json_object_get(scu_member(before, "image")));
    json_object_object_foreach(given, name, value)
        json_object_object_add(after, name, json_object_get(value));
    return after;
}

bool scu_call_describe_layer(ScuCall *call, ScuLayerId id, GError **error)
{
    const ScuLayer *before = scu_document_find(call->document, id);
    if (before && !scu_layer_is_described(before))
        return scu_fail(error, SCU_ERROR_INVALID, "\"%s\" is no adjustment or fill layer",
                        before->props.name);
    if (before && !scu_document_check_unlocked(call->draft, id, error))
        return false;
    g_autoptr(json_object) changed =
        changed_description(scu_document_find(call->draft, id), scu_arg(call, "adjustment"));
    g_autoptr(json_object) description = scu_call_read_description(call, changed, error);
    ScuDetail detail;
    if (!description || !scu_call_roughen_for(call, 0, &detail, error))
        return false;
    ScuLayer *layer = scu_document_edit_layer(call->draft, id);
    if (!scu_layer_describe(layer, description, error))
        return false;
    if (before && before->kind != layer->kind)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "An adjustment layer cannot become a fill layer, nor a fill an adjustment");
    bool is_new = !before || !scu_extras_equal(&before->extras, &layer->extras);
    return layer->kind != SCU_LAYER_FILL || !is_new ||
           scu_fill_layer_draw(layer, detail.visible, detail.scale, call->progress, error);
}
