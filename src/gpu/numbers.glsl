/* Where stages.h finds its settings. Only the kernels that adjust have this buffer, as GLES promises
 * no more than four. */

layout(std430, binding = 4) readonly buffer Settings {
    float numbers[];
};

#define Numbers int
#define number(first, index) numbers[(first) + (index)]
#define count_at(first, index) int(number(first, index))

real numbers_at(Numbers first, real indices)
{
    ivec4 at = first + ivec4(indices);
    return real(numbers[at.x], numbers[at.y], numbers[at.z], numbers[at.w]);
}

Rgb colors_at(Numbers first, real indices)
{
    return rgb(numbers_at(first, indices), numbers_at(first + 1, indices),
               numbers_at(first + 2, indices));
}
