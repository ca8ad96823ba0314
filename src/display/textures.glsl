/* What shade.h asks for. */

uniform mediump sampler2D detail_texture, overview_texture, selection_texture;

#define Textures int /* C passes them along, where here they are global */
#define Texels Rgba
#define color_of(texels) (texels)
#define real_floor floor
#define anywhere(condition) (condition)
#define to_float float

Rgba texel(Textures textures, int which, real x, real y)
{
    return which == SCU_DETAIL ? texelFetch(detail_texture, ivec2(x, y), 0)
                               : texelFetch(overview_texture, ivec2(x, y), 0);
}

Rgba weighted_texels(Textures textures, int which, int taps, real columns[MOST_TAPS],
                     real rows[MOST_TAPS], real across[MOST_TAPS], real down[MOST_TAPS])
{
    Rgba sum = Rgba(0.0);
    for (int y = 0; y < MOST_TAPS; y++) {
        for (int x = 0; x < MOST_TAPS; x++) {
            if (y < taps && down[y] > 0.0)
                sum += texel(textures, which, columns[x], rows[y]) * (across[x] * down[y]);
        }
    }
    return sum;
}

real coverage_texel(Textures textures, real x, real y)
{
    return texelFetch(selection_texture, ivec2(x, y), 0).r;
}
