/* The brush's modes, size and colour, and the tools that lay paint. */
#include "brushes/library-panel.h"
#include "color/color-panel.h"
#include "core/actions.h"
#include "shell/side-bar.h"
#include "tools/clone-tool.h"
#include "tools/fill-tool.h"
#include "tools/gradient-tool.h"
#include "tools/paint-tool.h"
#include "tools/pick-tool.h"
#include "tools/text-tool.h"

static void take_up(Studio *studio, StudioMode mode)
{
    studio_put_tool_down(studio);
    studio_kit_set_mode(studio->kit, mode);
}

static bool is_in(Studio *studio, StudioMode mode)
{
    return G_OBJECT_TYPE(studio->tool) == studio_paint_tool_get_type() &&
           studio_kit_mode(studio->kit) == mode;
}

static void paint(Studio *studio)
{
    take_up(studio, STUDIO_PAINT);
}

static void smudge(Studio *studio)
{
    take_up(studio, STUDIO_SMUDGE);
}

static void erase(Studio *studio)
{
    take_up(studio, STUDIO_ERASE);
}

static bool is_painting(Studio *studio)
{
    return is_in(studio, STUDIO_PAINT);
}

static bool is_smudging(Studio *studio)
{
    return is_in(studio, STUDIO_SMUDGE);
}

static bool is_erasing(Studio *studio)
{
    return is_in(studio, STUDIO_ERASE);
}

static void resize(Studio *studio, double factor)
{
    StudioMode mode = studio_kit_mode(studio->kit);
    studio_kit_set_radius(studio->kit, studio_kit_radius(studio->kit, mode) * factor);
    studio_tell_brush_size(studio);
}

static void enlarge(Studio *studio)
{
    resize(studio, 1.2);
}

static void reduce(Studio *studio)
{
    resize(studio, 1 / 1.2);
}

static void change_opacity(Studio *studio, double step)
{
    StudioMode mode = studio_kit_mode(studio->kit);
    studio_kit_set_opacity(studio->kit,
                           round(studio_kit_opacity(studio->kit, mode) * 10 + step) / 10);
    studio_tell_brush_opacity(studio);
}

static void strengthen(Studio *studio)
{
    change_opacity(studio, 1);
}

static void weaken(Studio *studio)
{
    change_opacity(studio, -1);
}

static void swap_colors(Studio *studio)
{
    studio_kit_swap_colors(studio->kit);
}

const StudioAction studio_paint_actions[] = {
    {"paint", N_("Paint"), "brush", "b", paint, .checked = is_painting},
    {"smudge", N_("Smudge"), "smudge", "s", smudge, .checked = is_smudging},
    {"erase", N_("Erase"), "eraser", "e", erase, .checked = is_erasing},
    {"brushes", N_("Brush Library"), "brush", "<Shift>b", .panel = studio_library_panel_new,
     .place = STUDIO_PLACE_RIGHT},
    {"larger", N_("Larger Brush"), NULL, "bracketright", enlarge},
    {"smaller", N_("Smaller Brush"), NULL, "bracketleft", reduce},
    {"more-opaque", N_("More Opaque"), NULL, "braceright", strengthen},
    {"less-opaque", N_("Less Opaque"), NULL, "braceleft", weaken},
    {"colors", N_("Colours"), "disc", "c", .panel = studio_color_panel_new,
     .place = STUDIO_PLACE_DOCK, .pinned = "color-pinned"},
    {"swap-colors", N_("Swap Colours"), "swap", "x", swap_colors},
    {"pick", N_("Pick a Colour"), "pick", "i", .tool = studio_pick_tool_with_options_new},
    {"fill", N_("Fill"), "fill", "g", .tool = studio_fill_tool_new},
    {"gradient", N_("Gradient"), "gradient", "<Shift>g", .tool = studio_gradient_tool_new},
    {"clone", N_("Clone"), "clone", "k", .tool = studio_clone_tool_new},
    {"text", N_("Text"), "text", "t", .tool = studio_text_tool_new},
    {0},
};
