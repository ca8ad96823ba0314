#include "core/actions.h"
#include "layout/layout.h"

static bool is_assisted(Studio *studio)
{
    return scu_document_canvas(studio_document(studio))->guides.assist;
}

static bool has_guides(Studio *studio)
{
    return scu_document_canvas(studio_document(studio))->guides.kind != SCU_GUIDES_NONE;
}

static void toggle_assist(Studio *studio)
{
    studio_notice(studio, "%s",
                  is_assisted(studio) ? _("Freehand") : _("Strokes follow the guides"));
    studio_run(studio, "{'op': 'guides.set', 'assist': %i}", !is_assisted(studio));
}

const StudioAction studio_canvas_actions[] = {
    {"crop", N_("Crop or Extend"), "crop", "<Shift>c", .tool = studio_crop_tool_new},
    {"resize", N_("Size and Profile…"), "resize", "<Control><Alt>i", studio_ask_to_resize},
    {"flip-horizontal", N_("Flip Left to Right"), "flip-horizontal",
     .command = "{'op': 'canvas.flip', 'axis': 'horizontal'}"},
    {"flip-vertical", N_("Flip Top to Bottom"), "flip-vertical",
     .command = "{'op': 'canvas.flip', 'axis': 'vertical'}"},
    {"rotate-canvas", N_("Turn a Quarter"), "rotate",
     .command = "{'op': 'canvas.rotate', 'angle': 90}"},
    {"guides", N_("Guides"), "guides", "<Control>semicolon", .tool = studio_guides_tool_new},
    {"assist", N_("Follow the Guides"), "snap", "semicolon", toggle_assist, .enabled = has_guides,
     .checked = is_assisted},
    {"symmetry", N_("Symmetry"), "symmetry", "<Shift>s", .tool = studio_symmetry_tool_new},
    {0},
};
