/* Drawing a described colour, [r, g, b, a]. */
#pragma once

#include "widgets/basics.h"

void studio_draw_swatch(GtkSnapshot *snapshot, graphene_rect_t area, float corner,
                        json_object *color);
/* A round one, ringed so that it shows on any colour. */
void studio_draw_marker(GtkSnapshot *snapshot, double x, double y, float radius,
                        json_object *color);
