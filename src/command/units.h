/* Lengths on paper, as commands take them. */
#pragma once

#include "base/projection.h"
#include "command/command.h"

enum { SCU_UNIT_PX };
extern const char *const scu_unit_names[];

/* A length in the call's "unit", in pixels at that resolution. */
double scu_call_pixels(const ScuCall *call, double length, double dpi);
/* The "bleed" argument, as the nearest whole number of pixels. */
int scu_call_bleed(const ScuCall *call, double dpi);
/* Gives a draft guides at that trim, with the call's "bleed" and "safe" margins. */
bool scu_call_set_page(const ScuCall *call, ScuDocument *draft, ScuBox trim, GError **error);
