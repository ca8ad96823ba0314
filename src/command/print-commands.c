#include "command/export-arguments.h"
#include "command/units.h"
#include "document/page.h"
#include "edit/canvas.h"
#include "formats/press.h"

static ScuBox given_trim(const ScuCall *call)
{
    double rect[4];
    scu_arg_tuple(call, "trim", rect);
    for (int i = 0; i < 4; i++)
        rect[i] = scu_call_pixels(call, rect[i], call->document->canvas.dpi);
    return (ScuBox){rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]};
}

/* Grows the canvas until it holds the bleed, and moves the trim with it. */
static bool make_room(ScuCall *call, ScuBox *trim, int bleed, GError **error)
{
    ScuRect canvas = scu_document_rect(call->draft);
    ScuRect all = scu_rect_union(canvas, scu_box_pixels(scu_box_grow(*trim, bleed, bleed)));
    ScuCanvasChange change = {all.width, all.height, scu_matrix_move(-all.x, -all.y)};
    scu_matrix_apply_to_box(&change.matrix, *trim, trim);
    return scu_rect_equal(all, canvas) ||
           scu_canvas_change(call->draft, &change, call->progress, error);
}

static bool set_page(ScuCall *call, GError **error)
{
    ScuDocument *draft = call->draft;
    bool has_trim = scu_arg_given(call, "trim"), extends = scu_arg_bool(call, "extend");
    if (!has_trim && !scu_arg_given(call, "bleed") && !scu_arg_given(call, "safe"))
        return scu_document_set_page(draft, NULL, error);
    int bleed = scu_call_bleed(call, draft->canvas.dpi);
    ScuPage before;
    scu_document_page(draft, &before);
    ScuBox inset = scu_box_grow(scu_box_of_rect(scu_document_rect(draft)), -bleed, -bleed);
    ScuBox trim = has_trim ? given_trim(call) : extends ? before.trim : inset;
    return (!extends || make_room(call, &trim, bleed, error)) &&
           scu_call_set_page(call, draft, trim, error);
}

static bool set_press(ScuCall *call, GError **error)
{
    g_autoptr(GBytes) profile = NULL;
    return scu_call_profile(call, call->document, &profile, error) &&
           scu_document_set_press(call->draft, profile, error);
}

const ScuCommand scu_print_commands[] = {
    {"page.set",
     "Replaces the trim, bleed and safe guides, or with no arguments removes them. They follow "
     "changes to the canvas, and `info` gives them as its `page`.",
     SCU_COMMAND_EDIT, set_page,
     SCU_FIELDS({"bleed", SCU_FIELD_NUMBER, "How far paint is to run beyond the trim.",
                 .max = SCU_MAX_SIDE},
                {"safe", SCU_FIELD_NUMBER, "How far inside the trim the safe area lies.",
                 .max = SCU_MAX_SIDE},
                {"trim", SCU_FIELD_TUPLE,
                 "The finished page as [x, y, width, height]. By default it is the canvas less "
                 "the bleed.",
                 .count = 4, .max = SCU_MAX_SIDE},
                {"extend", SCU_FIELD_BOOL,
                 "Enlarges the canvas to hold the bleed instead. The trim stays where it is, or if "
                 "there is none it is the present canvas."},
                {"unit", SCU_FIELD_CHOICE, "The unit of the lengths.", .fallback = "\"px\"",
                 .choices = scu_unit_names})},
    {"press.set",
     "Gives the painting the profile of the press that will print it, which proofs and exports to "
     "`cmyk` or `gray` then use. No pixel changes. `info` names it as its `press`.",
     SCU_COMMAND_EDIT, set_press,
     SCU_FIELDS({"profile", SCU_FIELD_TEXT,
                 "The profile: coated, uncoated, gray, or a CMYK or grey ICC file. Leaving it out "
                 "removes the painting's press."})},
    {0},
};
