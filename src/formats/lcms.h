/* What this folder shares of Little CMS. */
#pragma once

#include "formats/profile.h"

#include <lcms2.h>

/* A cmsHPROFILE points to one of these. */
typedef void ScuOpenProfile;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuOpenProfile, cmsCloseProfile)
/* And a cmsHTRANSFORM to one of these. */
typedef void ScuOpenTransform;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuOpenTransform, cmsDeleteTransform)

/* NULL opens sRGB. Gives NULL if the profile is damaged. */
ScuOpenProfile *scu_profile_open(GBytes *profile);
/* The bytes of a profile that has been made here, with its description. NULL if a tag cannot be
 * written. */
GBytes *scu_profile_save(ScuOpenProfile *profile, const char *description);

/* Four 16-bit samples, of which a grey profile uses the first. */
#define TYPE_GRAY_IN_RGBA_16 (COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(2))

static inline uint32_t scu_press_layout(ScuOpenProfile *press)
{
    return press && cmsGetColorSpace(press) == cmsSigGrayData ? TYPE_GRAY_IN_RGBA_16 : TYPE_CMYK_16;
}

/* As Photoshop and Krita convert by default: relative colorimetric, with black mapped to black.
 * Any threads may share the result, which is NULL if either profile is NULL or will not serve. */
cmsHTRANSFORM scu_profile_transform(ScuOpenProfile *from, uint32_t from_layout, ScuOpenProfile *to,
                                    uint32_t to_layout, uint32_t flags);
/* The same in any other way. */
cmsHTRANSFORM scu_profile_render(ScuOpenProfile *from, uint32_t from_layout, ScuOpenProfile *to,
                                 uint32_t to_layout, ScuRendering rendering, uint32_t flags);
