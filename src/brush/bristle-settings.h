/* The settings of a loaded brush: a row of bristles that holds paint, lays it with body, and picks
 * up what it crosses. Lengths are in diameters. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool enabled;
    bool dirty; /* it starts with what the last stroke left on it */

    double load;    /* how far the paint lasts; with none, the brush only blends */
    double dryness; /* how much of the load is gone before the stroke starts */
    double pickup;  /* how much of what it lays is paint that it has crossed */
    double carry;   /* how far that paint travels */
    double thinned; /* how much of what is under it shows, most of all in the furrows */
    double streaks; /* lighter and darker threads in the colour */

    double thickness, gloss;
    double plough; /* how far its own marks replace those under it */
    double scrape; /* how much of the thickness under it is taken away */
    double banks;  /* the ridges along the stroke's outline */

    double furrows;    /* the depth of the bristles' marks; a blade has none */
    double coarseness; /* their width */
    double splay;      /* the gaps between tufts */
    double tip;        /* from square to round */
    double feather;    /* the share of the radius over which the edge fades */
} ScuBristleSettings;

#define SCU_DEFAULT_BRISTLE_SETTINGS                                                               \
    {                                                                                              \
        .load = 12, .pickup = 0.3, .carry = 1.5, .streaks = 0.2, .thickness = 0.4, .gloss = 0.6,   \
        .plough = 0.85, .scrape = 0.3, .banks = 0.5, .furrows = 0.5, .coarseness = 0.4, .tip = 0.5 \
    }
