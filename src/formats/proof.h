/* How a press would print a painting's colours, as a screen can show it. */
#pragma once

#include "formats/color-table.h"

/* A table's fourth output is how far the print is from the colour. Past this, which is a ΔE of 5 as
 * in Little CMS, the colour is out of the press's gamut. */
#define SCU_GAMUT_LIMIT 0.05F

/* To the screen's RGB by way of a CMYK or grey profile. Paper shows as white, and black as light as
 * the ink is. */
ScuColorTable *scu_proof_table_new(GBytes *painting, GBytes *press, GBytes *screen, GError **error);
