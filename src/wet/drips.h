/* On a tilted board, water gathers along the lower edge of a wash until it breaks out and runs. */
#pragma once

#include "wet/wash.h"

/* Wets a little more paper below each bead that has grown too heavy. The flow does the rest. */
bool scu_wash_drip(ScuWash *wash, const float slope[2], GError **error);
