/* Looking into the JSON that descriptors and property lists are read as. A file may hold anything
 * anywhere, so each function takes any value or NULL, and treats a wrong type as absent. What they
 * give is borrowed. */
#pragma once

#include <scumble/json.h>

json_object *scu_member(json_object *object, const char *key);
/* Finite; true and false count as 1 and 0. */
double scu_member_number(json_object *object, const char *key, double fallback);
/* Numbers other than 0 count as true. */
bool scu_member_flag(json_object *object, const char *key, bool fallback);
const char *scu_member_text(json_object *object, const char *key, const char *fallback);
/* Raw data, or NULL and a size of 0. */
const uint8_t *scu_member_data(json_object *object, const char *key, size_t *size);

json_object *scu_item(json_object *list, size_t index);
