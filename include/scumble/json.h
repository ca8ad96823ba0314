/* Writing commands and reading their replies, with json-c. Thread-safe. */
#pragma once

#include <scumble/guides.h>

G_BEGIN_DECLS

/* Parses a JSON template, in which 'single quotes' will do. Values go in whatever the locale, and
 * text stays text:
 *
 *     %d, %u  a whole number     %s  a string, or null for NULL; it brings its own quotes
 *     %f      a double           %p  a json_object, which is taken
 *     %i      a boolean
 */
SCU_API json_object *scu_json_format(const char *format, ...) G_GNUC_PRINTF(1, 2);
SCU_API json_object *scu_json_format_va(const char *format, va_list values) G_GNUC_PRINTF(1, 0);
/* Adds to an object the members of a template, such as "{'title': %s}". */
SCU_API void scu_json_add(json_object *object, const char *format, ...) G_GNUC_PRINTF(2, 3);

SCU_API json_object *scu_json_color(ScuColor color);
SCU_API json_object *scu_json_points(const ScuPoint *points, int count);

/* An object's members. One that is missing reads as 0, false or NULL. */
SCU_API double scu_json_get_number(json_object *object, const char *name);
SCU_API int scu_json_get_int(json_object *object, const char *name);
SCU_API bool scu_json_get_bool(json_object *object, const char *name);
SCU_API const char *scu_json_get_text(json_object *object, const char *name);

/* 0 for anything but a list. */
SCU_API int scu_json_length(json_object *list);
/* False, with nothing changed, unless the list has just that many items. */
SCU_API bool scu_json_read_numbers(json_object *list, double *numbers, int count);
SCU_API bool scu_json_read_color(json_object *list, ScuColor *color);

G_END_DECLS
