/* Photoshop's Colour Lookup, which keeps its table as an ICC profile, whatever file it came from.
 */
#pragma once

#include "io/reader.h"

/* A new "table" from a "clrL" block, or NULL. An abstract profile works through the painting's. */
json_object *scu_psd_read_lookup(ScuReader block, GBytes *painting_profile);
/* The contents of such a block, for a table that has been checked. */
void scu_psd_put_lookup(GByteArray *to, json_object *table);
