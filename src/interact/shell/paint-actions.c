/* The brush's modes, size and colour. */
#include "brush/loaded-stroke.h"
#include "interact/color/color-panel.h"
#include "interact/shell/shell.h"
#include "interact/tools/paint-tool.h"
#include "interact/tools/pick-tool.h"
#include "interact/tools/tools.h"

static void take_up(ScuEditor *editor, ScuBrushMode mode)
{
    scu_editor_put_tool_down(editor);
    scu_kit_set_mode(scu_editor_kit(editor), mode);
}

static bool is_in(ScuEditor *editor, ScuBrushMode mode)
{
    return scu_editor_tool(editor)->class == &scu_paint_tool &&
           scu_kit_mode(scu_editor_kit(editor)) == mode;
}

static void paint(ScuEditor *editor)
{
    take_up(editor, SCU_MODE_PAINT);
}

static void smudge(ScuEditor *editor)
{
    take_up(editor, SCU_MODE_SMUDGE);
}

static void erase(ScuEditor *editor)
{
    take_up(editor, SCU_MODE_ERASE);
}

static bool is_painting(ScuEditor *editor)
{
    return is_in(editor, SCU_MODE_PAINT);
}

static bool is_smudging(ScuEditor *editor)
{
    return is_in(editor, SCU_MODE_SMUDGE);
}

static bool is_erasing(ScuEditor *editor)
{
    return is_in(editor, SCU_MODE_ERASE);
}

static void resize(ScuEditor *editor, double factor)
{
    ScuBrushMode mode = scu_kit_mode(scu_editor_kit(editor));
    scu_kit_set_radius(scu_editor_kit(editor),
                       scu_kit_radius(scu_editor_kit(editor), mode) * factor);
    scu_tell_brush_size(editor);
}

static void enlarge(ScuEditor *editor)
{
    resize(editor, 1.2);
}

static void reduce(ScuEditor *editor)
{
    resize(editor, 1 / 1.2);
}

static void change_opacity(ScuEditor *editor, double step)
{
    ScuBrushMode mode = scu_kit_mode(scu_editor_kit(editor));
    scu_kit_set_opacity(scu_editor_kit(editor),
                        round(scu_kit_opacity(scu_editor_kit(editor), mode) * 10 + step) / 10);
    scu_tell_brush_opacity(editor);
}

static void strengthen(ScuEditor *editor)
{
    change_opacity(editor, 1);
}

static void weaken(ScuEditor *editor)
{
    change_opacity(editor, -1);
}

static void swap_colors(ScuEditor *editor)
{
    scu_kit_swap_colors(scu_editor_kit(editor));
}

static bool brush_is_dirty(ScuEditor *editor)
{
    return scu_editor_flag(editor, "dirty-brush") &&
           scu_brush_is_dirty(scu_editor_document(editor));
}

/* It can still be put down on another layer. */
static bool can_edit_lines(ScuEditor *editor)
{
    return scu_editor_is_on_lines(editor) || scu_editor_tool(editor)->class == &scu_line_tool;
}

const ScuAction scu_paint_actions[] = {
    {"paint", N_("Paint"), "brush", "b", paint, .checked = is_painting},
    {"smudge", N_("Smudge"), "smudge", "s", smudge, .checked = is_smudging},
    {"erase", N_("Erase"), "eraser", "e", erase, .checked = is_erasing},
    {"larger", N_("Larger Brush"), NULL, "bracketright", enlarge},
    {"smaller", N_("Smaller Brush"), NULL, "bracketleft", reduce},
    {"more-opaque", N_("More Opaque"), NULL, "braceright", strengthen},
    {"less-opaque", N_("Less Opaque"), NULL, "braceleft", weaken},
    {"brush-size", N_("Size, Opacity and Stabiliser"), "sliders", "d",
     .panel = &scu_brush_size_panel},
    {"dirty-brush", N_("Keep the Brush Dirty"), .setting = "dirty-brush"},
    {"clean-brush", N_("Clean the Brush"), .command = "{'op': 'brush.clean'}",
     .enabled = brush_is_dirty},
    {"colors", N_("Colours"), "disc", "c", .panel = &scu_color_panel},
    {"swap-colors", N_("Swap Colours"), "swap", "x", swap_colors},
    {"pick", N_("Pick a Colour"), "pick", "i", .tool = &scu_pick_tool},
    {"fill", N_("Fill"), "fill", "g", .tool = &scu_fill_tool},
    {"flats", N_("Flats"), "fill", .tool = &scu_flats_tool},
    {"edit-lines", N_("Edit Lines"), NULL, "<Shift>e", .tool = &scu_line_tool,
     .enabled = can_edit_lines},
    {"gradient", N_("Gradient"), "gradient", "<Shift>g", .tool = &scu_gradient_tool},
    {"clone", N_("Clone"), "clone", "k", .tool = &scu_clone_tool},
    {"text", N_("Text"), "text", "t", .tool = &scu_text_tool},
    {0},
};
