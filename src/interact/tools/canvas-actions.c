/* What changes the whole canvas, and what steers strokes on it. */
#include "interact/core/messages.h"
#include "interact/tools/tools.h"

static bool is_assisted(ScuEditor *editor)
{
    return scu_editor_canvas(editor)->guides.assist;
}

static bool has_guides(ScuEditor *editor)
{
    return scu_editor_canvas(editor)->guides.kind != SCU_GUIDES_NONE;
}

static void toggle_assist(ScuEditor *editor)
{
    scu_show_notice(editor, "%s",
                    is_assisted(editor) ? _("Freehand") : _("Strokes follow the guides"));
    scu_editor_run(editor, "{'op': 'guides.set', 'assist': %i}", !is_assisted(editor));
}

const ScuAction scu_canvas_actions[] = {
    {"crop", N_("Crop or Extend"), "crop", "<Shift>c", .tool = &scu_crop_tool},
    {"flip-horizontal", N_("Flip Left to Right"), "flip-horizontal",
     .command = "{'op': 'canvas.flip', 'axis': 'horizontal'}"},
    {"flip-vertical", N_("Flip Top to Bottom"), "flip-vertical",
     .command = "{'op': 'canvas.flip', 'axis': 'vertical'}"},
    {"rotate-canvas", N_("Turn a Quarter"), "rotate",
     .command = "{'op': 'canvas.rotate', 'angle': 90}"},
    {"shapes", N_("Shapes"), "shapes", .tool = &scu_shape_tool},
    {"panels", N_("Panels"), "panels", .tool = &scu_panel_tool},
    {"balloons", N_("Balloons"), "balloon", .tool = &scu_balloon_tool},
    {"guides", N_("Guides"), "guides", "<Control>semicolon", .tool = &scu_guides_tool},
    {"assist", N_("Follow the Guides"), "snap", "semicolon", toggle_assist, .enabled = has_guides,
     .checked = is_assisted},
    {"symmetry", N_("Symmetry"), "symmetry", "<Shift>s", .tool = &scu_symmetry_tool},
    {"light", N_("Light on Thick Paint"), "light", .tool = &scu_light_tool},
    {0},
};
