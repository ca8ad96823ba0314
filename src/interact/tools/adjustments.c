#include "interact/tools/adjustments.h"

#include "interact/tools/tools.h"

json_object *scu_adjustment_command(void *tool, const char *op)
{
    return scu_json_format("{'op': %s, 'layers': %p}", op,
                           scu_editor_chosen_layers(scu_canvas_tool_editor(tool)));
}

const ScuAction scu_adjust_actions[] = {
    {"adjust-hsb", N_("Hue and Saturation"), "hue", "<Control>u", .tool = &scu_hsb_tool},
    {"adjust-balance", N_("Colour Balance"), "balance", "<Control>b", .tool = &scu_balance_tool},
    {"adjust-curves", N_("Curves"), "curves", "<Control>m", .tool = &scu_curves_tool},
    {"adjust-gradient-map", N_("Gradient Map"), "gradient", .tool = &scu_gradient_map_tool},
    {"invert", N_("Invert"), "invert", "<Control>i",
     .command = "{'op': 'adjust.invert', 'layers': []}"},
    {"blur", N_("Gaussian Blur"), "blur", .tool = &scu_blur_tool},
    {"motion-blur", N_("Motion Blur"), "swap", .tool = &scu_motion_blur_tool},
    {"sharpen", N_("Sharpen"), "sharpen", .tool = &scu_sharpen_tool},
    {"noise", N_("Noise"), "noise", .tool = &scu_noise_tool},
    {"liquify", N_("Liquify"), "liquify", "<Control><Shift>x", .tool = &scu_liquify_tool},
    {0},
};
