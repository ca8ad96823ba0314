#include "command/command.h"
#include "exchange/table.h"
#include "formats/png.h"
#include "look/look.h"
#include "look/main-colors.h"

#include <scumble/store.h>

/* Runs the command on a file as it is just now, and leaves the session's own painting alone. */
static bool run_on_file(ScuCall *call, GError **error)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) open = json_tokener_parse("{'op': 'open'}");
    json_object_object_add(open, "path", json_object_get(scu_arg(call, "path")));
    bool picture_only =
        !scu_arg_given(call, "layer") && !g_str_equal(call->command->name, "describe");
    json_object_object_add(open, "flat", json_object_new_boolean(picture_only));
    g_autoptr(json_object) opened = scu_session_call(session, open, NULL, error);

    json_object_object_del(call->args, "path");
    json_object_object_add(call->args, "op", json_object_new_string(call->command->name));
    json_object_put(call->reply);
    call->reply = opened ? scu_session_call(session, call->args, call->progress, error) : NULL;
    return call->reply;
}

static bool take(ScuCall *call, ScuLook look, ScuLookImage *image, GError **error)
{
    if (!call->painting)
        return scu_fail(
            error, SCU_ERROR_INVALID,
            "There is no painting yet: give a \"path\", or start with \"new\" or \"open\"");
    g_autoptr(ScuDocument) overview = look.layer ? NULL : scu_painting_overview(call->painting);
    return scu_look_take(call->document, overview, look, image, call->progress, error);
}

static GBytes *look_as_png(ScuCall *call, GError **error)
{
    double rect[4];
    scu_arg_tuple(call, "rect", rect);
    ScuLook look = {
        .mask = scu_arg_bool(call, "mask"),
        .rect = scu_rect_from_edges((int)floor(rect[0]), (int)floor(rect[1]),
                                    (int)ceil(rect[0] + rect[2]), (int)ceil(rect[1] + rect[3])),
        .max_side = scu_arg_int(call, "max"),
    };
    if (scu_arg_given(call, "rect") && scu_rect_is_empty(look.rect)) {
        scu_set_error(error, SCU_ERROR_INVALID, "\"rect\" must have a width and a height");
        return NULL;
    }
    if (look.mask || scu_arg_given(call, "layer"))
        look.layer = call->layer;
    g_auto(ScuLookImage) image = {0};
    if (!take(call, look, &image, error))
        return NULL;
    scu_reply(call, "width", json_object_new_int(image.rect.width));
    scu_reply(call, "height", json_object_new_int(image.rect.height));
    return scu_png_encode(&(ScuPicture){image.rect, .tiles = image.tiles}, 8, NULL, error);
}

static bool look(ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "path"))
        return run_on_file(call, error);
    g_autoptr(GBytes) png = look_as_png(call, error);
    if (!png)
        return false;
    g_autofree char *text = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    scu_reply(call, "png", json_object_new_string(text));
    return true;
}

static bool save_look(ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "path"))
        return run_on_file(call, error);
    /* A thumbnailer's output has no telling name, so only what plainly is something else is spared.
     */
    const char *output = scu_arg_text(call, "output");
    const ScuFormat *named = scu_format_of_path(output, NULL);
    g_autofree char *folded = g_ascii_strdown(output, -1);
    if ((named && !g_str_has_suffix(folded, ".png")) ||
        g_str_has_suffix(folded, SCU_FILE_EXTENSION))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A look is a PNG: give it a name that ends in .png");
    g_autoptr(GBytes) png = look_as_png(call, error);
    return png && scu_file_write(output, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}

static json_object *describe_colors(const uint8_t *pixels, size_t count)
{
    g_autoptr(GArray) colors = scu_main_colors(pixels, count);
    json_object *list = json_object_new_array();
    for (guint i = 0; i < colors->len; i++) {
        ScuMainColor main = g_array_index(colors, ScuMainColor, i);
        json_object *entry = json_object_new_object();
        json_object_object_add(entry, "color", scu_json_hex_color(main.color));
        json_object_object_add(entry, "share", scu_json_number(rint(1000 * main.share) / 1000));
        json_object_array_add(list, entry);
    }
    return list;
}

static bool describe(ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "path"))
        return run_on_file(call, error);
    g_auto(ScuLookImage) image = {0};
    if (!take(call, (ScuLook){.max_side = 256}, &image, error))
        return false;
    g_autofree uint8_t *pixels =
        scu_picture_pixels(&(ScuPicture){image.rect, .tiles = image.tiles}, 8, error);
    g_autoptr(json_object) selection =
        pixels ? scu_session_call_text(call->session, "{'op': 'select.bounds'}", NULL, error)
               : NULL;
    json_object_put(call->reply);
    call->reply =
        selection ? scu_session_call_text(call->session, "{'op': 'info'}", NULL, error) : NULL;
    if (!call->reply)
        return false;
    scu_reply(call, "selection", json_object_get(json_object_object_get(selection, "rect")));
    scu_reply(call, "colors", describe_colors(pixels, scu_rect_area(image.rect)));
    return true;
}

#define FILE_FIELD                                                                                 \
    {                                                                                              \
        "path", SCU_FIELD_PATH,                                                                    \
            "A file to use instead of the current painting, as it is just now. It may be open in " \
            "the app."                                                                             \
    }

static const ScuField look_fields[] = {
    FILE_FIELD,
    {"max", SCU_FIELD_INT, "The longer side is shrunk to this many pixels.", .fallback = "1024",
     .min = 1, .max = SCU_MAX_LOOK_SIDE},
    {"rect", SCU_FIELD_TUPLE, "The region: x, y, width and height.", .count = 4,
     .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE},
    {"mask", SCU_FIELD_BOOL, "Shows the layer's mask."},
    {0},
};

const ScuCommand scu_look_commands[] = {
    {"look",
     "Shows the whole picture, a region, or with `layer` one layer by itself. Replies with an sRGB "
     "`png` in base64, and its `width` and `height`.",
     SCU_COMMAND_SESSION, look, look_fields, .on_layer = true, .only_reads = true},
    {"look.save", "Writes the picture that `look` would give to a file.", SCU_COMMAND_SESSION,
     save_look, SCU_FIELDS({"output", SCU_FIELD_PATH, "The PNG to write.", true}), look_fields,
     .on_layer = true, .writes_files = true, .output = "output"},
    {"describe",
     "Replies as `info` does, and with the bounds of the `selection` and the picture's main "
     "`colors`, each with its `share`.",
     SCU_COMMAND_SESSION, describe, SCU_FIELDS(FILE_FIELD), .only_reads = true},
    {0},
};
