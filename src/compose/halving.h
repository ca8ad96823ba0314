/* How four pixels of 8 bits a channel become one, in the screen's pyramid and in a brush's mipmaps.
 * This is both C and GLSL, so that the pyramid has the same bytes whichever made it. */
#pragma once

#define EVERY_OTHER_BYTE 0x00ff00ffu

FORMULA whole mean_of_two_channels(whole a, whole b, whole c, whole d)
{
    whole sum = (a & EVERY_OTHER_BYTE) + (b & EVERY_OTHER_BYTE) + (c & EVERY_OTHER_BYTE) +
                (d & EVERY_OTHER_BYTE);
    /* Ties go to the even one, or each level would be a little lighter than the last. */
    return ((sum + 0x00010001u + ((sum >> 2u) & 0x00010001u)) >> 2u) & EVERY_OTHER_BYTE;
}

FORMULA whole mean_of_four(whole a, whole b, whole c, whole d)
{
    return mean_of_two_channels(a, b, c, d) |
           (mean_of_two_channels(a >> 8u, b >> 8u, c >> 8u, d >> 8u) << 8u);
}
