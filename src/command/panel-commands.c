#include "command/tool.h"
#include "document/adjustment-layer.h"
#include "shapes/panels.h"

#include <scumble/json.h>

/* Over the other panels, and so under any balloons; or else over the active layer. */
static ScuPlace place_for_panel(const ScuDocument *document)
{
    g_autoptr(GArray) panels = scu_comic_panels(document);
    ScuPlace place = {SCU_ROOT_ID, scu_document_top_index(document, document->active)};
    if (panels->len > 0)
        place = scu_document_place_of(document,
                                      g_array_index(panels, ScuComicPanel, panels->len - 1).group);
    place.index = scu_clipping_end(scu_document_find(document, place.parent), place.index);
    return place;
}

static bool add_background(ScuCall *call, ScuLayerId group, const ScuDetail *detail, GError **error)
{
    ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, "Background");
    scu_document_insert(call->draft, (ScuPlace){group}, layer);
    g_autoptr(json_object) solid = scu_json_format(
        "{'kind': 'solid', 'color': %p}", scu_json_color(scu_arg_color(call, "background")));
    return scu_layer_describe(layer, solid, error) &&
           scu_fill_layer_draw(layer, detail->visible, detail->scale, NULL, error);
}

/* Gives its group, or else 0. */
static ScuLayerId add_as_asked(ScuCall *call, const ScuDetail *detail, GError **error)
{
    g_autoptr(ScuFigure) figure = scu_figure_new(SCU_FIGURE_PANEL, call->document->canvas.dpi);
    scu_comic_panel_set_box(figure, scu_arg_given(call, "rect")
                                        ? scu_arg_box(call, "rect")
                                        : scu_comic_page_area(call->document));
    g_autoptr(json_object) settings = json_object_new_object();
    json_object_object_foreach(call->args, name, value) {
        if (!g_str_equal(name, "rect"))
            json_object_object_add(settings, name, json_object_get(value));
    }
    return scu_figure_read(figure, settings, error)
               ? scu_comic_panel_add(call->draft, place_for_panel(call->draft), figure,
                                     scu_call_visible(call, detail), error)
               : 0;
}

static bool add(ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "rect") && scu_arg_given(call, "points"))
        return scu_fail(error, SCU_ERROR_INVALID, "Give only one of \"rect\" and \"points\"");
    ScuBox box = scu_arg_box(call, "rect");
    if (scu_arg_given(call, "rect") && (box.right == box.left || box.bottom == box.top))
        return scu_fail(error, SCU_ERROR_INVALID, "\"rect\" must have a width and a height");
    ScuDetail detail;
    ScuLayerId group =
        scu_call_roughen_for(call, 0, &detail, error) ? add_as_asked(call, &detail, error) : 0;
    if (!group)
        return false;
    scu_reply(call, "id", json_object_new_int64(group));
    scu_reply(call, "border",
              json_object_new_int64(scu_layer_child(scu_document_find(call->draft, group), 1)->id));
    return scu_arg_color(call, "background").a == 0 || add_background(call, group, &detail, error);
}

static bool cut(ScuCall *call, GError **error)
{
    ScuPoint from = scu_arg_point(call, "from"), to = scu_arg_point(call, "to");
    if (point_distance(from, to) < 1e-3)
        return scu_fail(error, SCU_ERROR_INVALID, "\"from\" and \"to\" must be apart");
    double gutter = scu_arg_given(call, "gutter") ? scu_arg_number(call, "gutter")
                                                  : scu_comic_usual_gutter(call->document);
    g_autoptr(GArray) panels = scu_comic_panels_shown(call->document);
    g_autoptr(GArray) made = g_array_new(false, false, sizeof(ScuLayerId));
    ScuDetail detail;
    if (!scu_call_roughen_for(call, 0, &detail, error) ||
        (panels->len == 0 && !add_as_asked(call, &detail, error)) ||
        !scu_comic_panels_cut(call->draft, from, to, gutter, scu_call_visible(call, &detail), made,
                              error))
        return false;
    json_object *ids = json_object_new_array();
    for (guint i = 0; i < made->len; i++)
        json_object_array_add(ids, json_object_new_int64(g_array_index(made, ScuLayerId, i)));
    scu_reply(call, "ids", ids);
    /* A drag is previewed from before it reaches a panel. */
    return made->len > 0 || call->preview ||
           scu_fail(error, SCU_ERROR_INVALID,
                    "The cut does not go across a panel that shows and is not locked");
}

static bool move_edge(ScuCall *call, GError **error)
{
    ScuDetail detail;
    return scu_call_roughen_for(call, 0, &detail, error) &&
           scu_comic_panels_move_edge(call->draft, scu_arg_point(call, "near"),
                                      scu_arg_point(call, "by"), scu_arg_bool(call, "alone"),
                                      scu_call_visible(call, &detail), error);
}

#define POINT(name, help)                                                                          \
    {                                                                                              \
        name, SCU_FIELD_TUPLE, help, .required = true, .count = 2, SCU_COORDINATES                 \
    }

const ScuCommand scu_panel_commands[] = {
    {"panel.add",
     "Adds a [panel](comics.md#panels): a group that clips its layers, with a border and an empty "
     "layer, which becomes active. Replies with the group's `id` and that of the `border`, on "
     "which `shape.set` changes the panel.",
     SCU_COMMAND_EDIT, add,
     SCU_FIELDS({"rect", SCU_FIELD_TUPLE,
                 "The panel, as [x, y, width, height]. By default it is the safe area, or else the "
                 "canvas less a margin.",
                 .count = 4, SCU_COORDINATES},
                {"points", SCU_FIELD_LIST, "The [x, y] of each corner, in place of `rect`."},
                {"outline", SCU_FIELD_COLOR, "The border's colour, or null. Black by default."},
                {"width", SCU_FIELD_NUMBER, "The border's width. About 0.6 mm by default.",
                 .max = SCU_MAX_SIDE},
                {"background", SCU_FIELD_COLOR,
                 "Adds a fill layer, for a panel that lies over another."})},
    {"panel.cut",
     "Splits panels along a line. Each panel that the line mostly crosses is cut right through, "
     "and both parts keep its layers. A page with no panel is first given one. Replies with the "
     "`ids` of the new groups.",
     SCU_COMMAND_EDIT, cut,
     SCU_FIELDS(
         POINT("from", "The start of the cut, as [x, y]."),
         POINT("to", "The end of the cut, as [x, y]."),
         {"gutter", SCU_FIELD_NUMBER,
          "The gutter's width, measured at right angles to the cut. It is about 4 mm by default.",
          .max = SCU_MAX_SIDE},
         {"width", SCU_FIELD_NUMBER, "The border's width, if a first panel is added.",
          .max = SCU_MAX_SIDE})},
    {"panel.move_edge",
     "Moves a panel's edge and keeps its direction. The edges along both sides of its gutter go "
     "with it, and it stops before any panel would vanish.",
     SCU_COMMAND_EDIT, move_edge,
     SCU_FIELDS(
         POINT("near", "An [x, y] point. The nearest edge is moved."),
         POINT("by",
               "The offset, as [right, down]. Only the part at right angles to the edge counts."),
         {"alone", SCU_FIELD_BOOL, "Moves only this edge, so that the gutter's width changes."})},
    {0},
};
