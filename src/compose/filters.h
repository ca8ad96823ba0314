/* The resampling filters. Like formulas.h, which comes first, this is both C and GLSL. */
#pragma once

/* Catmull-Rom, as its outer piece and what the inner one adds to that, which needs no choice. */
FORMULA real bicubic_weight(real x)
{
    real outer = real_max(2.0f - x, splat(0.0f));
    real inner = real_max(1.0f - x, splat(0.0f));
    return (outer * outer) * (0.5f * outer - 0.5f) + (inner * inner) * (1.0f - 2.0f * inner);
}

/* Three lobes: sinc(x) sinc(x / 3). The sine of a triple angle gives the first from the second,
 * which is a short series. */
FORMULA real lanczos_weight(real x)
{
    real angle = x * 1.04719755f;
    real t = angle * angle;
    real sinc = 1.0f - t * (1.0f / 272.0f);
    sinc = 1.0f - sinc * (t * (1.0f / 210.0f));
    sinc = 1.0f - sinc * (t * (1.0f / 156.0f));
    sinc = 1.0f - sinc * (t * (1.0f / 110.0f));
    sinc = 1.0f - sinc * (t * (1.0f / 72.0f));
    sinc = 1.0f - sinc * (t * (1.0f / 42.0f));
    sinc = 1.0f - sinc * (t * (1.0f / 20.0f));
    sinc = 1.0f - sinc * (t * (1.0f / 6.0f));
    real square = sinc * sinc;
    return square * (1.0f - (4.0f / 3.0f) * square * t);
}

/* Of a tap so many footprints from the sample. */
FORMULA real filter_weight(int kind, real offset)
{
    real x = real_abs(offset);
    if (kind == SCU_FILTER_BILINEAR)
        return unit(1.0f - x);
    if (kind == SCU_FILTER_BICUBIC)
        return bicubic_weight(x);
    return lanczos_weight(real_min(x, splat(3.0f)));
}
