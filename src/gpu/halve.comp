/* Halves square patches of screen pixels that lie one after another. */

layout(local_size_x = SCU_HALVE_PIXELS) in;

layout(std430, binding = 0) readonly buffer From {
    uint from[];
};
layout(std430, binding = 1) writeonly buffer To {
    uint to[];
};
layout(location = 0) uniform int side; /* of a halved patch */

void main()
{
    int pixel = int(gl_GlobalInvocationID.x);
    if (pixel >= side * side)
        return;
    int index = int(gl_WorkGroupID.y) * side * side + pixel;
    int upper = 4 * index - 2 * (pixel % side);
    int lower = upper + 2 * side;
    to[index] = mean_of_four(from[upper], from[upper + 1], from[lower], from[lower + 1]);
}
