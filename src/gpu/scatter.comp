/* Puts uploaded tiles in their slots, and interleaves their planes, two pixels at a time. */

layout(local_size_x = 32, local_size_y = SCU_SCATTER_ROWS) in;

layout(std430, binding = 0) readonly buffer Upload {
    int slots[SCU_UPLOAD_TILES];
    uint pairs[];
};
layout(rgba16ui, binding = 0) writeonly uniform highp uimage2DArray atlas;

void main()
{
    const int plane = TILE_AREA / 2;
    ivec3 id = ivec3(gl_GlobalInvocationID);
    int red = id.z * 4 * plane + id.y * (TILE_SIDE / 2) + id.x;
    uvec4 two = uvec4(pairs[red], pairs[red + plane], pairs[red + 2 * plane], pairs[red + 3 * plane]);
    imageStore(atlas, place_of(slots[id.z], ivec2(2 * id.x, id.y)), two & 0xffffu);
    imageStore(atlas, place_of(slots[id.z], ivec2(2 * id.x + 1, id.y)), two >> 16u);
}
