/* What shade.h asks for. */

uniform mediump sampler2D detail_texture, overview_texture, selection_texture;

#define Textures int /* C passes them along, where here they are global */
#define real_floor floor
#define anywhere(condition) (condition)
#define to_float float

Rgba texel(Textures textures, int which, real x, real y)
{
    return which == SCU_DETAIL ? texelFetch(detail_texture, ivec2(x, y), 0)
                               : texelFetch(overview_texture, ivec2(x, y), 0);
}

Rgba row_sum(Textures textures, int which, real columns[MOST_TAPS], real shares[MOST_TAPS], real y)
{
    Rgba sum = Rgba(0.0);
    for (int tap = 0; tap < MOST_TAPS; tap++)
        sum += texel(textures, which, columns[tap], y) * shares[tap];
    return sum;
}

real coverage_texel(Textures textures, real x, real y)
{
    return texelFetch(selection_texture, ivec2(x, y), 0).r;
}
