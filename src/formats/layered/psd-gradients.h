/* Photoshop's gradients, to and from the "stops" of ours.
 *
 * Photoshop keeps colour and opacity stops apart, bends each stretch at a midpoint, eases it, and
 * may mix in another colour space. We have only straight stretches, and take as many as it needs.
 */
#pragma once

#include "compose/fill.h"
#include "formats/layered/descriptor.h"
#include "formats/layered/psd-colors.h"

/* The values of "Type", indexed by ScuGradientShape and ended by NULL. */
extern const char *const scu_psd_gradient_types[];

/* Each gives a new list of stops, or NULL if it is damaged or made of noise. */

/* From a descriptor that holds "Grad", with the method of mixing beside it. It is not reversed. */
json_object *scu_psd_read_stops(const PsdColors *colors, json_object *holder);
/* For a gradient of noise, or else NULL: stops of the same range and roughness. How Photoshop draws
 * its random numbers is not published, so the colours come in another order. */
json_object *scu_psd_imitate_noise(json_object *holder);
/* From the block of a Gradient Map, which has no opacity. */
json_object *scu_psd_read_gradient_map(ScuReader block);

/* Adds "Grad". NULL is black to white. */
void scu_psd_write_stops(ScuDescriptorWriter *writer, json_object *stops);
void scu_psd_put_gradient_map(GByteArray *to, json_object *stops);

/* The description of a gradient fill, from such a holder's shape, angle, scale and offset within a
 * box. */
json_object *scu_psd_read_gradient_fill(const PsdColors *colors, json_object *holder, ScuRect box);
void scu_psd_write_gradient_fill(ScuDescriptorWriter *writer, json_object *description,
                                 ScuRect box);

/* A stop's location is out of this length, and its midpoint a percentage. */
enum { PSD_GRADIENT_LENGTH = 4096, PSD_MIDWAY = 50 };

/* Premultiplied, as our gradients mix. */
static inline ScuColor scu_psd_mix_stops(ScuColor from, ScuColor to, double share)
{
    double first = from.a * (1 - share), second = to.a * share;
    return (ScuColor){from.r * first + to.r * second, from.g * first + to.g * second,
                      from.b * first + to.b * second, first + second};
}
