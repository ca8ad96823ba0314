/* What profile.c and converter.c share of Little CMS. */
#pragma once

#include "formats/profile.h"

#include <lcms2.h>

/* A cmsHPROFILE points to one of these. */
typedef void ScuOpenProfile;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuOpenProfile, cmsCloseProfile)

/* NULL opens sRGB. Gives NULL if the profile is damaged. */
ScuOpenProfile *scu_profile_open(GBytes *profile);

/* As Photoshop and Krita convert by default: relative colorimetric, with black mapped to black.
 * Any threads may share the result, which is NULL if either profile is NULL or will not serve. */
cmsHTRANSFORM scu_profile_transform(ScuOpenProfile *from, uint32_t from_layout, ScuOpenProfile *to,
                                    uint32_t to_layout, uint32_t flags);
