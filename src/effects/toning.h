/* The effects that replace a layer's paint, pixel by pixel: screentone and tint. */
#pragma once

#include "effects/screens.h"

/* Whether a screentone would be too fine for where a plan is shown, and beat against the pixels
 * there. It is then drawn as the even grey that it stands for. */
bool scu_screentone_is_flat(const ScuEffect *effect, const ScuPlanContext *context);
/* From the layer's picture, for either kind. */
ScuDerivation scu_toning_derivation(const ScuEffect *effect, const ScuPlanContext *context);

typedef struct {
    /* Ink of a premultiplied colour, where the source's darkness times the density exceeds the
     * screen. With no screen that is its coverage. */
    void (*screen)(ScuPixels *pixels, const ScuNeighborhood *source, const ScuHalftone *screen,
                   const float ink[SCU_CHANNELS], float density);
    /* Black becomes the colour, and white stays white. The colour's alpha is how far that goes. */
    void (*tint)(ScuPixels *pixels, const ScuPixels *source, ScuColor color);
} ScuToningKernels;

SCU_DECLARE_KERNELS(ScuToningKernels, scu_toning_kernels);
