#include "formats/layered/blend-names.h"

/* OpenRaster has no names of its own for some modes; Krita's are the ones that others know. */
static const struct {
    ScuBlend blend;
    const char *names[SCU_NAMING_COUNT];
} modes[] = {
    {SCU_BLEND_NORMAL, {"norm", "svg:src-over", "normal", "0"}},
    {SCU_BLEND_DISSOLVE, {"diss", "krita:dissolve", "dissolve"}},
    {SCU_BLEND_DARKEN, {"dark", "svg:darken", "darken", "19"}},
    {SCU_BLEND_MULTIPLY, {"mul ", "svg:multiply", "multiply", "1"}},
    {SCU_BLEND_COLOR_BURN, {"idiv", "svg:color-burn", "burn", "10"}},
    {SCU_BLEND_LINEAR_BURN, {"lbrn", "krita:linear_burn", "linear_burn", "8"}},
    {SCU_BLEND_DARKER_COLOR, {"dkCl", "krita:darker color", "darker color", "25"}},
    {SCU_BLEND_LIGHTEN, {"lite", "svg:lighten", "lighten", "4"}},
    {SCU_BLEND_SCREEN, {"scrn", "svg:screen", "screen", "2"}},
    {SCU_BLEND_COLOR_DODGE, {"div ", "svg:color-dodge", "dodge", "9"}},
    {SCU_BLEND_ADD, {"lddg", "svg:plus", "add", "3"}},
    {SCU_BLEND_LIGHTER_COLOR, {"lgCl", "krita:lighter color", "lighter color", "24"}},
    {SCU_BLEND_OVERLAY, {"over", "svg:overlay", "overlay", "11"}},
    {SCU_BLEND_SOFT_LIGHT, {"sLit", "svg:soft-light", "soft_light_svg", "17"}},
    {SCU_BLEND_HARD_LIGHT, {"hLit", "svg:hard-light", "hard_light", "12"}},
    {SCU_BLEND_VIVID_LIGHT, {"vLit", "krita:vivid_light", "vivid_light", "21"}},
    {SCU_BLEND_LINEAR_LIGHT, {"lLit", "krita:linear light", "linear light", "22"}},
    {SCU_BLEND_PIN_LIGHT, {"pLit", "krita:pin_light", "pin_light", "23"}},
    {SCU_BLEND_HARD_MIX, {"hMix", "krita:hard_mix_photoshop", "hard_mix_photoshop", "20"}},
    {SCU_BLEND_DIFFERENCE, {"diff", "svg:difference", "diff", "6"}},
    {SCU_BLEND_EXCLUSION, {"smud", "krita:exclusion", "exclusion", "5"}},
    {SCU_BLEND_SUBTRACT, {"fsub", "krita:subtract", "subtract", "7"}},
    {SCU_BLEND_DIVIDE, {"fdiv", "krita:divide", "divide", "26"}},
    {SCU_BLEND_HUE, {"hue ", "svg:hue", "hue", "15"}},
    {SCU_BLEND_SATURATION, {"sat ", "svg:saturation", "saturation", "16"}},
    {SCU_BLEND_COLOR, {"colr", "svg:color", "color", "13"}},
    {SCU_BLEND_LUMINOSITY, {"lum ", "svg:luminosity", "luminize", "14"}},
    {SCU_BLEND_PASS_THROUGH, {"pass", "svg:src-over"}},

    /* Second names, which are only read. */
    {SCU_BLEND_ADD, {NULL, "svg:add", "linear_dodge"}},
    {SCU_BLEND_DARKEN, {NULL, NULL, NULL, "34"}},
    {SCU_BLEND_DIVIDE, {NULL, "svg:-dp-divide"}},
    {SCU_BLEND_EXCLUSION, {NULL, "svg:exclusion"}},
    {SCU_BLEND_SOFT_LIGHT, {NULL, NULL, "soft_light"}},
    {SCU_BLEND_SUBTRACT, {NULL, "svg:-dp-minus"}},
};

const char *scu_blend_to_foreign(ScuBlend blend, ScuNaming naming)
{
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        if (modes[i].blend == blend)
            return modes[i].names[naming];
    }
    g_assert_not_reached();
}

bool scu_blend_from_foreign(const char *name, ScuNaming naming, ScuBlend *blend)
{
    if (naming == SCU_NAMING_OPENRASTER && g_str_has_prefix(name, "krita:"))
        return scu_blend_from_foreign(name + sizeof "krita:" - 1, SCU_NAMING_KRITA, blend);
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        if (g_strcmp0(modes[i].names[naming], name) == 0) {
            *blend = modes[i].blend;
            return true;
        }
    }
    return false;
}

/* In descriptors: the word that Photoshop writes now, and any older code. */
static const char *const descriptor_names[SCU_BLEND_FORMULA_COUNT][2] = {
    [SCU_BLEND_NORMAL] = {"normal", "Nrml"},
    [SCU_BLEND_DISSOLVE] = {"dissolve", "Dslv"},
    [SCU_BLEND_DARKEN] = {"darken", "Drkn"},
    [SCU_BLEND_MULTIPLY] = {"multiply", "Mltp"},
    [SCU_BLEND_COLOR_BURN] = {"colorBurn", "CBrn"},
    [SCU_BLEND_LINEAR_BURN] = {"linearBurn"},
    [SCU_BLEND_DARKER_COLOR] = {"darkerColor"},
    [SCU_BLEND_LIGHTEN] = {"lighten", "Lghn"},
    [SCU_BLEND_SCREEN] = {"screen", "Scrn"},
    [SCU_BLEND_COLOR_DODGE] = {"colorDodge", "CDdg"},
    [SCU_BLEND_ADD] = {"linearDodge"},
    [SCU_BLEND_LIGHTER_COLOR] = {"lighterColor"},
    [SCU_BLEND_OVERLAY] = {"overlay", "Ovrl"},
    [SCU_BLEND_SOFT_LIGHT] = {"softLight", "SftL"},
    [SCU_BLEND_HARD_LIGHT] = {"hardLight", "HrdL"},
    [SCU_BLEND_VIVID_LIGHT] = {"vividLight"},
    [SCU_BLEND_LINEAR_LIGHT] = {"linearLight"},
    [SCU_BLEND_PIN_LIGHT] = {"pinLight"},
    [SCU_BLEND_HARD_MIX] = {"hardMix"},
    [SCU_BLEND_DIFFERENCE] = {"difference", "Dfrn"},
    [SCU_BLEND_EXCLUSION] = {"exclusion", "Xclu"},
    [SCU_BLEND_SUBTRACT] = {"blendSubtraction", "Sbtr"},
    [SCU_BLEND_DIVIDE] = {"blendDivide"},
    [SCU_BLEND_HUE] = {"hue", "H   "},
    [SCU_BLEND_SATURATION] = {"saturation", "Strt"},
    [SCU_BLEND_COLOR] = {"color", "Clr "},
    [SCU_BLEND_LUMINOSITY] = {"luminosity", "Lmns"},
};

const char *scu_blend_to_descriptor(ScuBlend blend)
{
    const char *const *names = descriptor_names[blend];
    return names[1] && blend != SCU_BLEND_SUBTRACT ? names[1] : names[0];
}

bool scu_blend_from_descriptor(const char *name, ScuBlend *blend)
{
    for (int i = 0; i < SCU_BLEND_FORMULA_COUNT; i++) {
        if (g_ascii_strcasecmp(name, descriptor_names[i][0]) == 0 ||
            g_strcmp0(name, descriptor_names[i][1]) == 0) {
            *blend = i;
            return true;
        }
    }
    return false;
}

bool scu_blend_has_special_fill(ScuBlend blend)
{
    return blend == SCU_BLEND_COLOR_BURN || blend == SCU_BLEND_LINEAR_BURN ||
           blend == SCU_BLEND_COLOR_DODGE || blend == SCU_BLEND_ADD ||
           blend == SCU_BLEND_VIVID_LIGHT || blend == SCU_BLEND_LINEAR_LIGHT ||
           blend == SCU_BLEND_HARD_MIX || blend == SCU_BLEND_DIFFERENCE;
}

bool scu_blends_through(const ScuLayer *layer)
{
    if (scu_layer_props(layer)->blend != SCU_BLEND_PASS_THROUGH)
        return false;
    for (int i = 0; i < scu_layer_child_count(layer); i++) {
        const ScuLayer *child = scu_layer_child(layer, i);
        const ScuLayerProps *props = scu_layer_props(child);
        if (props->blend == SCU_BLEND_PASS_THROUGH
                ? scu_blends_through(child)
                : props->blend != SCU_BLEND_NORMAL && !props->clip)
            return true;
    }
    return false;
}
