#include "formats/proof.h"

#include "base/error.h"
#include "formats/lcms.h"

typedef struct {
    cmsHTRANSFORM to_press, press_to_screen, to_lab, press_to_lab;
} Transforms;

static void sample_proof(void *context, const uint16_t (*rgb)[3], uint16_t (*outputs)[4], int count)
{
    const Transforms *transforms = context;
    for (int i = 0; i < count; i++) {
        uint16_t inks[4], encoded[3];
        cmsCIELab wanted, printed;
        cmsDoTransform(transforms->to_press, rgb[i], inks, 1);
        cmsDoTransform(transforms->press_to_screen, inks, outputs[i], 1);
        cmsDoTransform(transforms->to_lab, rgb[i], encoded, 1);
        cmsLabEncoded2Float(&wanted, encoded);
        cmsDoTransform(transforms->press_to_lab, inks, encoded, 1);
        cmsLabEncoded2Float(&printed, encoded);
        outputs[i][3] = scu_sample16(cmsDeltaE(&wanted, &printed) / 100);
    }
}

ScuColorTable *scu_proof_table_new(GBytes *painting, GBytes *press, GBytes *screen, GError **error)
{
    const ScuRendering usual = {0}, exact = {.clips_black = true};
    const uint32_t flags = cmsFLAGS_NOOPTIMIZE;
    g_autoptr(ScuOpenProfile) source = scu_profile_open(painting);
    g_autoptr(ScuOpenProfile) inks = scu_profile_open(press);
    g_autoptr(ScuOpenProfile) monitor = scu_profile_open(screen);
    g_autoptr(ScuOpenProfile) lab = cmsCreateLab4Profile(NULL);
    uint32_t layout = scu_press_layout(inks);
    g_autoptr(ScuOpenTransform) to_press =
        scu_profile_render(source, TYPE_RGB_16, inks, layout, usual, flags);
    g_autoptr(ScuOpenTransform) press_to_screen =
        scu_profile_render(inks, layout, monitor, TYPE_RGB_16, exact, flags);
    g_autoptr(ScuOpenTransform) to_lab =
        scu_profile_render(source, TYPE_RGB_16, lab, TYPE_Lab_16, usual, flags);
    /* Black goes back to black here, or every shadow would be out of gamut. */
    g_autoptr(ScuOpenTransform) press_to_lab =
        scu_profile_render(inks, layout, lab, TYPE_Lab_16, usual, flags);
    if (to_press && press_to_screen && to_lab && press_to_lab)
        return scu_color_table_new(painting, sample_proof,
                                   &(Transforms){to_press, press_to_screen, to_lab, press_to_lab});
    scu_set_error(error, SCU_ERROR_UNSUPPORTED, "The press's profile cannot be used for a proof");
    return NULL;
}
