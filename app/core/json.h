/* Writing commands and reading their replies. */
#pragma once

#include <scumble/guides.h>

/* Parses a JSON template, in which 'single quotes' will do. Values go in whatever the locale, and
 * text stays text:
 *
 *     %d, %u  a whole number     %s  a string, or null for NULL; it brings its own quotes
 *     %f      a double           %p  a json_object, which is taken
 *     %i      a boolean
 */
json_object *studio_json(const char *format, ...) G_GNUC_PRINTF(1, 2);
json_object *studio_json_va(const char *format, va_list values) G_GNUC_PRINTF(1, 0);

json_object *studio_json_color(ScuColor color);
json_object *studio_json_numbers(const double *numbers, int count);
json_object *studio_json_points(const ScuPoint *points, int count);

/* An object's members. One that is missing reads as 0, false or NULL. */
double studio_json_number(json_object *object, const char *name);
int studio_json_int(json_object *object, const char *name);
bool studio_json_bool(json_object *object, const char *name);
const char *studio_json_text(json_object *object, const char *name);

/* 0 for anything but a list. */
int studio_json_length(json_object *list);
/* False, with nothing changed, unless the list has just that many items. */
bool studio_json_read_numbers(json_object *list, double *numbers, int count);
bool studio_json_read_color(json_object *list, ScuColor *color);
