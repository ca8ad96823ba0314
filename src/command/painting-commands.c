#include "command/command.h"
#include "command/effects-argument.h"
#include "command/paper.h"
#include "command/tool.h"
#include "command/units.h"
#include "compose/compose.h"
#include "document/hash.h"
#include "document/live-layer.h"
#include "document/page.h"
#include "document/planning.h"
#include "formats/press.h"
#include "formats/profile.h"
#include "io/values.h"

static bool side_in_pixels(const ScuCall *call, const char *name, int64_t *pixels, GError **error)
{
    if (scu_arg_choice(call, "unit") == SCU_UNIT_PX) {
        *pixels = scu_arg_int(call, name);
        return scu_field_check(scu_field_find(scu_canvas_fields, name), scu_arg(call, name), error);
    }
    *pixels =
        llround(scu_call_pixels(call, scu_arg_number(call, name), scu_arg_number(call, "dpi")));
    return true;
}

static bool start_painting(ScuCall *call, GError **error)
{
    int64_t width;
    int64_t height;
    if (!side_in_pixels(call, "width", &width, error) ||
        !side_in_pixels(call, "height", &height, error))
        return false;
    int bleed = scu_call_bleed(call, scu_arg_number(call, "dpi"));
    g_autoptr(ScuDocument) draft = scu_document_new(width + 2 * bleed, height + 2 * bleed, error);
    if (!draft || !scu_call_start_paper(call, draft, error) || !scu_document_settle(draft, error) ||
        !scu_session_flush(call->session, error))
        return false;
    scu_reply(call, "width", json_object_new_int(draft->canvas.width));
    scu_reply(call, "height", json_object_new_int(draft->canvas.height));
    draft->canvas.background = scu_arg_color(call, "background");
    GBytes *profile = scu_profile_named(scu_arg_choice(call, "profile"));
    draft->canvas.profile = profile ? g_bytes_ref(profile) : NULL;
    draft->canvas.dpi = scu_arg_number(call, "dpi");
    draft->canvas.linear_light = scu_arg_bool(call, "linear_light");
    ScuBox trim = scu_box_of_rect((ScuRect){bleed, bleed, (int)width, (int)height});
    if ((scu_arg_given(call, "bleed") || scu_arg_given(call, "safe")) &&
        !scu_call_set_page(call, draft, trim, error))
        return false;
    scu_session_set_painting(call->session, scu_painting_new(g_steal_pointer(&draft)));
    return true;
}

static bool set_background(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    call->draft->canvas.background = scu_arg_color(call, "color");
    return true;
}

static bool travel(ScuCall *call, int direction, int available, GError **error)
{
    int steps = MIN(scu_arg_int(call, "steps"), available);
    if (available == 0 && scu_arg_int(call, "steps") > 0)
        return scu_fail(error, SCU_ERROR_INVALID, "There is nothing to %s", call->command->name);
    scu_reply(call, "steps", json_object_new_int(steps));
    return scu_painting_travel(call->painting, direction * steps, error);
}

static bool undo(ScuCall *call, GError **error)
{
    return travel(call, -1, scu_painting_undo_count(call->painting), error);
}

static bool redo(ScuCall *call, GError **error)
{
    return travel(call, 1, scu_painting_redo_count(call->painting), error);
}

enum { FROM_LAYER, FROM_CANVAS, FROM_MASK };

static bool read_pixel(ScuCall *call, GError **error)
{
    const ScuLayer *layer = scu_document_find(call->document, call->layer);
    int x = scu_arg_int(call, "x");
    int y = scu_arg_int(call, "y");
    int from = scu_arg_choice(call, "from");
    if (from == FROM_CANVAS && !scu_rect_contains(scu_document_rect(call->document), x, y))
        return scu_fail(error, SCU_ERROR_INVALID, "%d, %d is outside the canvas", x, y);

    g_autoptr(ScuPlan) plan = from == FROM_CANVAS
                                  ? scu_document_plan(call->document, SCU_PLAN_WITH_DRAFTS)
                              : from == FROM_LAYER ? scu_layer_plan(layer, false)
                                                   : scu_mask_plan(layer);
    ScuFloatPixels picture;
    if (!scu_compose_tile(plan, scu_tile_at(x, y), &picture, error))
        return false;
    ScuColor color = scu_float_pixels_color(&picture, scu_index_in_tile(x, y));
    scu_reply(call, "rgba", scu_json_numbers((double[]){color.r, color.g, color.b, color.a}, 4));
    return true;
}

static bool hash(ScuCall *call, GError **error)
{
    g_autofree char *digits = scu_document_hash(call->document, call->progress, error);
    if (digits)
        scu_reply(call, "hash", json_object_new_string(digits));
    return digits;
}

static json_object *describe_children(const ScuLayer *group)
{
    json_object *list = json_object_new_array();
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        json_object *entry = scu_fields_write(scu_layer_fields, &layer->props, NULL);
        json_object_object_add(entry, "id", json_object_new_int64(layer->id));
        json_object_object_add(entry, "kind",
                               json_object_new_string(scu_layer_kind_names[layer->kind]));
        if (scu_extras_member(&layer->extras, "blending"))
            json_object_object_add(entry, "blending",
                                   scu_extras_to_json(&layer->extras, "blending"));
        json_object *adjustment = scu_layer_adjustment(layer);
        if (scu_member(adjustment, "image"))
            json_object_object_del(scu_member(adjustment, "image"), "pixels");
        if (scu_member(adjustment, "table"))
            json_object_object_del(scu_member(adjustment, "table"), "values");
        if (adjustment)
            json_object_object_add(entry, "adjustment", adjustment);
        const ScuLiveKind *live = scu_live_kind(layer);
        if (live && live->describe)
            json_object_object_add(entry, scu_layer_kind_names[layer->kind], live->describe(layer));
        json_object *effects = scu_describe_effects(layer);
        if (effects)
            json_object_object_add(entry, "effects", effects);
        if (layer->children)
            json_object_object_add(entry, "children", describe_children(layer));
        json_object_array_add(list, entry);
    }
    return list;
}

static bool info(ScuCall *call, GError **error)
{
    const ScuDocument *document = call->document;
    json_object_put(call->reply);
    call->reply = scu_fields_write(scu_canvas_fields, &document->canvas, NULL);
    if (document->canvas.animation.enabled)
        scu_reply(call, "animation",
                  scu_fields_write(scu_animation_fields, &document->canvas.animation, NULL));
    scu_reply(call, "paper", scu_describe_paper(document));
    ScuPage page;
    if (scu_document_page(document, &page))
        scu_reply(call, "page", scu_page_to_json(&page));
    if (scu_document_own_press(document)) {
        g_autoptr(GBytes) press = scu_document_press(document, error);
        if (!press)
            return false;
        g_autofree char *name = scu_profile_describe(press);
        scu_reply(call, "press", json_object_new_string(name));
    }
    scu_reply(call, "layers", describe_children(document->root));
    scu_reply_missing_fonts(call, document);
    scu_reply(call, "active", json_object_new_int64(document->active));
    scu_reply(call, "undo_steps", json_object_new_int(scu_painting_undo_count(call->painting)));
    scu_reply(call, "redo_steps", json_object_new_int(scu_painting_redo_count(call->painting)));
    return true;
}

static const ScuField steps_field[] = {
    {"steps", SCU_FIELD_INT, "The number of steps. It stops early at the end of the history.",
     .fallback = "1", .max = INT_MAX},
    {0},
};

#define SIDE                                                                                       \
    SCU_FIELD_NUMBER, "The size, in the given `unit`. A size in pixels must be a whole number.",   \
        .required = true, .max = SCU_MAX_SIDE

const ScuCommand scu_painting_commands[] = {
    {"new",
     "Starts a painting with one empty layer, and replies with its `width` and `height` in pixels.",
     SCU_COMMAND_SESSION, start_painting,
     SCU_FIELDS(
         {"width", SIDE}, {"height", SIDE},
         {"unit", SCU_FIELD_CHOICE,
          "The unit of the sizes. Physical units are rounded to the nearest pixel at the `dpi`.",
          .fallback = "\"px\"", .choices = scu_unit_names},
         {"bleed", SCU_FIELD_NUMBER,
          "The bleed to add around the page. The width and height are then the trim size.",
          .max = SCU_MAX_SIDE},
         {"safe", SCU_FIELD_NUMBER, "The safe margin, as in `page.set`.", .max = SCU_MAX_SIDE},
         {"profile", SCU_FIELD_CHOICE, "The painting's colour profile.", .fallback = "\"srgb\"",
          .choices = scu_profile_names},
         {"paper", SCU_FIELD_CHOICE, "The paper texture, which dry and wet media react to.",
          .fallback = "\"cold-press\"",
          .choices = (const char *const[]){"smooth", "cold-press", "rough", "canvas", NULL}},
         {"paper_image", SCU_FIELD_PATH, "A picture to use as the paper instead."}),
     scu_canvas_fields + 2},
    {"background", "Sets the colour under all layers.", SCU_COMMAND_EDIT, set_background,
     SCU_FIELDS({"color", SCU_FIELD_COLOR, "The colour. Without one there is no background."})},
    {"undo", "Undoes the latest changes. Replies with the number of `steps` taken.",
     SCU_COMMAND_PAINTING, undo, steps_field},
    {"redo", "Redoes changes that were undone. Replies with the number of `steps` taken.",
     SCU_COMMAND_PAINTING, redo, steps_field},
    {"info",
     "Replies with the canvas, its `paper`, the `layers`, the id of the `active` layer, and the "
     "number of `undo_steps` and `redo_steps`. Layers are listed lowest first. Each has a `kind`, "
     "and a group has `children`.",
     SCU_COMMAND_QUERY, info},
    {"pixel", "Replies with `rgba`, the colour of one pixel at full precision, not premultiplied.",
     SCU_COMMAND_QUERY, read_pixel,
     SCU_FIELDS({"x", SCU_FIELD_INT, "The pixel's column.", true, .min = -SCU_MAX_COORDINATE,
                 .max = SCU_MAX_COORDINATE - 1},
                {"y", SCU_FIELD_INT, "The pixel's row.", true, .min = -SCU_MAX_COORDINATE,
                 .max = SCU_MAX_COORDINATE - 1},
                {"from", SCU_FIELD_CHOICE,
                 "What to read: the layer's own paint, the whole picture with its background, or "
                 "the mask.",
                 .fallback = "\"layer\"",
                 .choices = (const char *const[]){"layer", "canvas", "mask", NULL}}),
     .on_layer = true},
    {"hash",
     "Replies with a `hash` of the canvas, the layer tree, its properties and all paint, on the "
     "canvas or off it. The active layer, selections and history make no difference to it.",
     SCU_COMMAND_QUERY, hash},
    {0},
};
