#define TILE_SIDE 64
#define TILE_AREA 4096

/* Where a pixel of a slot is in the atlas. */
ivec3 place_of(int slot, ivec2 pixel)
{
    ivec2 corner = (ivec2(slot, slot >> SCU_PAGE_SHIFT) & ((1 << SCU_PAGE_SHIFT) - 1)) * TILE_SIDE;
    return ivec3(corner + pixel, slot >> (2 * SCU_PAGE_SHIFT));
}
