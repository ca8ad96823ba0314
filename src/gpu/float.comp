/* Draws a floating picture over a tile into another slot of the atlas, as scu_floating_lay() does.
 * Colours are in fix15 steps. */

layout(local_size_x = TILE_SIDE, local_size_y = SCU_FLOAT_ROWS) in;

layout(std430, binding = 0) readonly buffer Drawings {
    ScuGpuDrawing drawings[];
};
layout(std430, binding = 1) readonly buffer Sources {
    int sources[];
};
layout(binding = 0) uniform highp usampler2DArray atlas;
layout(rgba16ui, binding = 0) writeonly uniform highp uimage2DArray atlas_to_write;

ScuGpuDrawing drawing;

vec4 pixel_of(int slot, ivec2 pixel)
{
    return slot == SCU_NO_SLOT ? vec4(0) : vec4(texelFetch(atlas, place_of(slot, pixel), 0));
}

vec4 source_at(ivec2 pixel)
{
    uvec2 tile = uvec2(pixel) / uint(TILE_SIDE);
    if (tile.x >= uint(drawing.columns) || tile.y >= uint(drawing.rows))
        return vec4(0);
    return pixel_of(sources[drawing.first_source + int(tile.y) * drawing.columns + int(tile.x)],
                    pixel & (TILE_SIDE - 1));
}

/* Here the centers of pixels are whole numbers. */
vec4 filtered(vec2 center, vec2 footprint)
{
    vec2 radius = float(drawing.kind) * footprint;
    ivec2 first = ivec2(floor(center - radius)) + 1;
    ivec2 end = ivec2(ceil(center + radius));
    vec4 sum = vec4(0);
    float total = 0.0;
    for (int y = first.y; y < end.y; y++) {
        float down = filter_weight(drawing.kind, (float(y) - center.y) / footprint.y);
        for (int x = first.x; x < end.x; x++) {
            float weight = down * filter_weight(drawing.kind, (float(x) - center.x) / footprint.x);
            sum += weight * source_at(ivec2(x, y));
            total += weight;
        }
    }
    return sum / total;
}

/* Alpha that has left the core's range is brought back with paint of the core's mean colour. */
vec4 without_ringing(vec4 pixel, vec2 center)
{
    ivec2 size = ivec2(drawing.core_x, drawing.core_y);
    ivec2 first = ivec2(floor(center - 0.5 * vec2(size))) + 1;
    vec4 sum = vec4(0);
    float low = 32768.0;
    float high = 0.0;
    for (int i = 0; i < size.x * size.y; i++) {
        vec4 tap = source_at(first + ivec2(i % size.x, i / size.x));
        low = min(low, tap.a);
        high = max(high, tap.a);
        sum += tap;
    }
    float lack = clamp(pixel.a, low, high) - pixel.a;
    return min(pixel + sum * (lack / max(sum.a, TINY)), high);
}

vec4 picture_at(vec2 pixel)
{
    vec3 across = vec3(drawing.m[0], drawing.m[3], drawing.m[6]);
    vec3 down = vec3(drawing.m[1], drawing.m[4], drawing.m[7]);
    vec3 point = across * pixel.x + down * pixel.y + vec3(drawing.m[2], drawing.m[5], drawing.m[8]);
    vec2 place = point.xy / point.z;
    if (place.x <= drawing.left || place.y <= drawing.top || place.x >= drawing.right ||
        place.y >= drawing.bottom)
        return vec4(0);
    if (drawing.kind == SCU_FILTER_NEAREST)
        return source_at(ivec2(floor(place)));

    vec2 step_across = (across.xy - place * across.z) / point.z;
    vec2 step_down = (down.xy - place * down.z) / point.z;
    vec2 footprint = sqrt(step_across * step_across + step_down * step_down);
    footprint = mix(vec2(1), footprint, greaterThan(footprint, vec2(SCU_UNIT_FOOTPRINT)));
    vec4 picture = filtered(place - 0.5, footprint);
    return drawing.kind == SCU_FILTER_BILINEAR ? picture : without_ringing(picture, place - 0.5);
}

void main()
{
    drawing = drawings[gl_WorkGroupID.z];
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec4 laid = picture_at(vec2(pixel) + 0.5);
    laid += pixel_of(drawing.under, pixel) * (1.0 - laid.a / 32768.0);
    laid = clamp(laid, 0.0, clamp(laid.a, 0.0, 32768.0));
    imageStore(atlas_to_write, place_of(drawing.slot, pixel), uvec4(roundEven(laid)));
}
