/* The GPU's kernel: it runs each task's ops as compose.c does. FRAMES is how deep they may push,
 * COMPOSITES whether any has that action, and ADJUSTS whether any is an adjustment.
 *
 * An invocation takes four pixels of a column as the lanes of a vector. Drivers make a chain of ifs
 * of the switch on the mode, and with one pixel at a time that costs more than the blend. */

#define OPTIONS (ADJUSTS != 0 && COMPOSITES != 0)

layout(local_size_x = TILE_SIDE, local_size_y = 2) in;

layout(std430, binding = 0) readonly buffer Steps {
    ScuGpuStep steps[];
};
layout(std430, binding = 1) readonly buffer Ops {
    ScuGpuOp ops[];
};
layout(std430, binding = 2) readonly buffer Tasks {
    ScuGpuTask tasks[];
};
/* For each task, a ScuFloatPixels if `exact` or else a screen tile. */
layout(std430, binding = 3) writeonly buffer Results {
    uint results[];
};
layout(binding = 0) uniform highp usampler2DArray atlas;
layout(location = 0) uniform vec4 background;
layout(location = 1) uniform bool exact;

ivec2 first_pixel()
{
    return ivec2(gl_GlobalInvocationID.xy) * ivec2(1, LANES);
}

/* Floats from 256 up are one fix15 step apart, so this is exact, and quicker than converting. */
vec4 pixel_at(ivec3 place)
{
    return uintBitsToFloat(texelFetch(atlas, place, 0) | floatBitsToUint(256.0)) - 256.0;
}

Rgba load(int slot)
{
    ivec3 place = place_of(slot, first_pixel());
    mat4 planes = transpose(mat4(pixel_at(place), pixel_at(place + ivec3(0, 1, 0)),
                                 pixel_at(place + ivec3(0, 2, 0)), pixel_at(place + ivec3(0, 3, 0))));
    return rgba(planes[0], planes[1], planes[2], planes[3]);
}

void store_plane(int plane, uvec4 lanes)
{
    int index = plane * TILE_AREA + first_pixel().y * TILE_SIDE + first_pixel().x;
    results[index] = lanes.x;
    results[index + TILE_SIDE] = lanes.y;
    results[index + 2 * TILE_SIDE] = lanes.z;
    results[index + 3 * TILE_SIDE] = lanes.w;
}

void store(int task, Rgba picture)
{
    if (exact) {
        store_plane(4 * task, floatBitsToUint(picture.r));
        store_plane(4 * task + 1, floatBitsToUint(picture.g));
        store_plane(4 * task + 2, floatBitsToUint(picture.b));
        store_plane(4 * task + 3, floatBitsToUint(picture.a));
    } else {
        mat4 pixels = transpose(mat4(picture.r, picture.g, picture.b, picture.a));
        store_plane(task, uvec4(packUnorm4x8(pixels[0]), packUnorm4x8(pixels[1]),
                                packUnorm4x8(pixels[2]), packUnorm4x8(pixels[3])));
    }
}

#if ADJUSTS
Rgba adjusted(Rgba backdrop, ScuGpuStep how)
{
    Rgb c = clipped(straight(backdrop));
    for (int at = how.first_number; at < how.end_number; at += STAGE_HEAD + count_at(at, 1)) {
        Numbers p = at + STAGE_HEAD;
        switch (count_at(at, 0)) {
            STAGE_CASES
        }
    }
    return rgba(c.r, c.g, c.b, splat(1.0));
}
#endif

Rgba stepped(Rgba backdrop, Rgba source, ScuGpuOp op, ScuGpuTask task)
{
    ScuGpuStep how = steps[op.step];
    real strength = splat(op.opacity);
    if (op.mask != SCU_NO_SLOT) {
        Rgba mask = load(op.mask);
#if OPTIONS
        if (how.mask_is_shape != 0)
            mask = as_stencil(mask, how.mask_unpainted);
#endif
        strength *= mask_factor(mask, how.mask_unpainted, how.mask_density);
    }
#if OPTIONS
    if (how.first_range >= 0)
        strength *= blend_if(backdrop, source, how.in_linear_light != 0, how.first_range);
    if (how.alpha_is_fill != 0)
        source = filled_out(how.blend, source, backdrop.a);
#endif
    if (how.action == SCU_GPU_FADE)
        return faded(backdrop, source, strength * how.fill_opacity);
#if COMPOSITES
    if (how.action == SCU_GPU_COMPOSITE) {
        source = tinted(scaled(source, strength), how.tint_r, how.tint_g, how.tint_b,
                        how.tint_strength);
        ivec2 at = ivec2(task.x, task.y) + first_pixel();
        whole x = whole(at.x), y = whole(at.y + ivec4(0, 1, 2, 3));
#if OPTIONS
        if (how.in_text_gamma != 0)
            return composited_as_text(how.blend, backdrop, source, how.fill_opacity, how.spill, x, y);
#endif
        return composited(how.blend, backdrop, source, how.fill_opacity, how.spill, x, y);
    }
#endif
    return blended(how.blend, backdrop, source, strength, how.spill, false);
}

void main()
{
    ScuGpuTask task = tasks[gl_WorkGroupID.z];
    Rgba top = rgba(background.rrrr, background.gggg, background.bbbb, background.aaaa);
#if FRAMES > 0
    Rgba stack[FRAMES];
    int depth = 0;
#endif
    for (int i = task.first_op; i < task.end_op; i++) {
        ScuGpuOp op = ops[i];
        Rgba source = top;
        if (op.tile != SCU_NO_SLOT) {
            source = load(op.tile);
#if ADJUSTS
        } else if (steps[op.step].first_number >= 0) {
            source = adjusted(top, steps[op.step]);
#endif
#if FRAMES > 0
        } else if (steps[op.step].action >= SCU_GPU_PUSH) {
            stack[depth++] = top;
            top = scaled(top, splat(steps[op.step].action == SCU_GPU_PUSH_COPY));
            continue;
        } else {
            top = stack[--depth];
#endif
        }
#if OPTIONS
        bool in_linear_light = steps[op.step].in_linear_light != 0;
        if (in_linear_light) {
            top = decoded_pixel(top);
            source = decoded_pixel(source);
        }
        top = restricted(top, stepped(top, source, op, task), steps[op.step].kept_channels);
        if (in_linear_light)
            top = encoded_pixel(top);
#else
        top = stepped(top, source, op, task);
#endif
    }
    store(int(gl_WorkGroupID.z), top);
}
