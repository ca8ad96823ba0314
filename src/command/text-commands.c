#include "command/tool.h"
#include "edit/coverage.h"
#include "edit/text-layer.h"
#include "shapes/lettering.h"
#include "text/fields.h"
#include "text/fonts.h"

#include <scumble/json.h>

static const char *const unit_names[] = {"px", "pt", NULL};

/* A new object with those of the arguments that describe the text, in pixels. */
static json_object *read_description(const ScuCall *call)
{
    static const char *const others[] = {"layer", "new_layer", "range", "unit"};
    const double points_per_inch = 72;
    json_object *description = NULL;
    json_object_deep_copy(call->args, &description, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        json_object_object_del(description, others[i]);
    if (g_strcmp0(scu_arg_text(call, "unit"), "pt") == 0)
        scu_text_scale_type(description, call->document->canvas.dpi / points_per_inch);
    return description;
}

static void *cache_new(void)
{
    return scu_text_cache_new();
}

static void cache_free(void *cache)
{
    scu_text_cache_free(cache);
}

static ScuTextWork work_of(const ScuCall *call)
{
    static const ScuPartKind cache = {cache_new, cache_free, .for_previews = true};
    if (!call->preview)
        return (ScuTextWork){.progress = call->progress};
    return (ScuTextWork){&call->preview->visible, scu_session_part(call->session, &cache),
                         call->progress};
}

static void reply_missing(ScuCall *call, json_object *names)
{
    if (scu_json_length(names) > 0)
        scu_reply(call, "missing_fonts", json_object_get(names));
}

void scu_reply_missing_fonts(ScuCall *call, const ScuDocument *document)
{
    g_autoptr(json_object) missing = scu_document_missing_fonts(document);
    reply_missing(call, missing);
}

static bool reply_drawn(ScuCall *call, const ScuText *text, const ScuDrawnText *drawn,
                        GError **error)
{
    g_autoptr(json_object) missing = json_object_new_array();
    if (!scu_text_list_missing_fonts(text, missing, error))
        return false;
    scu_reply_rect(call, drawn->rect);
    scu_reply(call, "font", json_object_new_string(drawn->family));
    if (drawn->hides_lines)
        scu_reply(call, "hides_lines", json_object_new_boolean(true));
    reply_missing(call, missing);
    return true;
}

static bool paint_text(ScuCall *call, const ScuText *text, ScuDrawnText *drawn, GError **error)
{
    ScuTarget target;
    ScuTextSurface surface = {scu_document_rect(call->draft), 1, call->draft->canvas.profile};
    if (!scu_target_find(call->draft, call->layer, &target, error) ||
        !scu_text_draw(text, &surface, drawn, call->progress, error))
        return false;
    return scu_target_lay_map(call->draft, &target, drawn->paint, call->progress, error);
}

/* Paint goes only inside the selection. Where that would cut the text, it becomes a mask. */
static bool mask_by_selection(ScuDocument *draft, ScuLayer *layer, GError **error)
{
    g_autoptr(ScuTileMap) outside = draft->has_selection ? scu_tile_map_ref(layer->pixels) : NULL;
    if (outside && !scu_paint_remove(&outside, draft->selection, NULL, error))
        return false;
    if (outside) {
        layer->props.has_mask = true;
        layer->props.mask_unpainted = 0;
        layer->mask = scu_coverage_as_paint(draft->selection);
    }
    return true;
}

static bool add_text_layer(ScuCall *call, const ScuText *text, ScuDrawnText *drawn, GError **error)
{
    call->draft->active = call->layer;
    ScuLayerId id = scu_text_layer_add(call->draft, text, work_of(call), drawn, error);
    scu_reply(call, "id", json_object_new_int64(id));
    return id && mask_by_selection(call->draft, scu_document_edit_layer(call->draft, id), error);
}

static bool place_text(ScuCall *call, GError **error)
{
    g_autoptr(json_object) description = read_description(call);
    g_autoptr(ScuText) text = scu_text_new(description, error);
    g_auto(ScuDrawnText) drawn = {0};
    return text &&
           (scu_arg_bool(call, "new_layer") ? add_text_layer : paint_text)(call, text, &drawn,
                                                                           error) &&
           reply_drawn(call, text, &drawn, error);
}

static bool set_text(ScuCall *call, GError **error)
{
    ScuLayer *layer = scu_live_layer_edit(call->draft, call->layer, SCU_LAYER_TEXT, error);
    if (!layer)
        return false;
    g_autoptr(ScuText) text =
        scu_layer_text(layer) ? scu_text_copy(scu_layer_text(layer)) : scu_text_new_empty();
    g_autoptr(json_object) changes = read_description(call);
    double ends[2];
    scu_arg_tuple(call, "range", ends);
    ScuTextRange range = {(int)ends[0], (int)ends[1]};
    g_auto(ScuDrawnText) drawn = {0};
    return scu_text_change(text, changes, scu_arg_given(call, "range") ? &range : NULL, error) &&
           scu_text_layer_write(call->draft, layer, text, work_of(call), &drawn, error) &&
           scu_balloon_follow_text(call->draft, call->document, call->layer, work_of(call).visible,
                                   error) &&
           reply_drawn(call, text, &drawn, error);
}

/* Fonts */

static bool check_folder_is_open(const ScuCall *call, GError **error)
{
    return !scu_session_is_confined(call->session) ||
           scu_fail(
               error, SCU_ERROR_INVALID,
               "This session may not change the imported fonts, which are outside its folders");
}

static bool reply_faces(ScuCall *call, json_object *faces)
{
    scu_reply(call, "fonts", faces);
    return faces;
}

static bool import_font(ScuCall *call, GError **error)
{
    return check_folder_is_open(call, error) &&
           reply_faces(call, scu_font_import(scu_arg_text(call, "path"), error));
}

static bool list_fonts(ScuCall *call, GError **error)
{
    return reply_faces(call, scu_fonts_imported(error));
}

static bool remove_font(ScuCall *call, GError **error)
{
    return check_folder_is_open(call, error) &&
           scu_font_remove(scu_arg_text(call, "family"), error);
}

#define UNIT_FIELD                                                                                 \
    {                                                                                              \
        "unit", SCU_FIELD_CHOICE,                                                                  \
            "The unit of the sizes, spacings, rises and leadings given here. Points follow the "   \
            "painting's DPI.",                                                                     \
            .fallback = "\"px\"", .choices = unit_names                                            \
    }

static const ScuField text_fields[] = {
    SCU_TEXT_CONTENT_FIELDS(true),
    SCU_TEXT_FRAME_FIELDS(SCU_WITH_DEFAULT, true),
    SCU_TEXT_STYLE_FIELDS(SCU_WITH_DEFAULT),
    UNIT_FIELD,
    {"new_layer", SCU_FIELD_BOOL,
     "Puts it on a new active text layer, named after its first words, and replies with its `id`."},
    {0},
};

static const ScuField set_fields[] = {
    SCU_TEXT_CONTENT_FIELDS(false),
    SCU_TEXT_FRAME_FIELDS(SCU_WITHOUT_DEFAULT, false),
    SCU_TEXT_STYLE_FIELDS(SCU_WITHOUT_DEFAULT),
    UNIT_FIELD,
    {"range", SCU_FIELD_TUPLE,
     "The characters to style, as [start, end]. By default all of them are styled.", .count = 2,
     .max = SCU_MAX_CHARACTERS},
    {0},
};

const ScuCommand scu_text_commands[] = {
    {"text",
     "Paints text, or adds an editable text layer. It replies with the `rect` of the lines and the "
     "family of the `font` that was used, and lists any `missing_fonts` that were substituted.",
     SCU_COMMAND_EDIT, place_text, text_fields, .on_layer = true},
    {"text.set",
     "Changes the given properties of a text layer, and replies as `text` does. Unchanged words "
     "keep their styles.",
     SCU_COMMAND_EDIT, set_text, set_fields, .on_layer = true},
    {"font.import",
     "Copies a TrueType or OpenType file to the user's fonts for Scumble, and replies with its "
     "`fonts`: the `family`, `postscript_name`, `weight` and `italic` of each face.",
     SCU_COMMAND_SESSION, import_font,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "A .ttf, .otf or .ttc file.", .required = true})},
    {"font.list", "Replies with all the `fonts` that have been imported.", SCU_COMMAND_SESSION,
     list_fonts, .only_reads = true},
    {"font.remove", "Deletes the imported files of a family.", SCU_COMMAND_SESSION, remove_font,
     SCU_FIELDS({"family", SCU_FIELD_TEXT, "The family's name, as `font.list` gives it.",
                 .required = true})},
    {0},
};
