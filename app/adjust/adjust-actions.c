#include "adjust/adjustments.h"
#include "core/actions.h"

static StudioTool *hsb_tool(Studio *studio)
{
    return studio_slider_adjustment_new(studio, "adjust.hsb");
}

static StudioTool *blur_tool(Studio *studio)
{
    return studio_slider_adjustment_new(studio, "adjust.blur");
}

static StudioTool *motion_blur_tool(Studio *studio)
{
    return studio_slider_adjustment_new(studio, "adjust.motion_blur");
}

static StudioTool *sharpen_tool(Studio *studio)
{
    return studio_slider_adjustment_new(studio, "adjust.sharpen");
}

static StudioTool *noise_tool(Studio *studio)
{
    return studio_slider_adjustment_new(studio, "adjust.noise");
}

const StudioAction studio_adjust_actions[] = {
    {"adjust-hsb", N_("Hue and Saturation"), "hue", "<Control>u", .tool = hsb_tool},
    {"adjust-balance", N_("Colour Balance"), "balance", "<Control>b",
     .tool = studio_balance_tool_new},
    {"adjust-curves", N_("Curves"), "curves", "<Control>m", .tool = studio_curves_tool_new},
    {"adjust-gradient-map", N_("Gradient Map"), "gradient", .tool = studio_gradient_map_tool_new},
    {"invert", N_("Invert"), "invert", "<Control>i", .command = "{'op': 'adjust.invert'}"},
    {"blur", N_("Gaussian Blur"), "blur", .tool = blur_tool},
    {"motion-blur", N_("Motion Blur"), "swap", .tool = motion_blur_tool},
    {"sharpen", N_("Sharpen"), "sharpen", .tool = sharpen_tool},
    {"noise", N_("Noise"), "noise", .tool = noise_tool},
    {"liquify", N_("Liquify"), "liquify", "<Control><Shift>x", .tool = studio_liquify_tool_new},
    {0},
};
