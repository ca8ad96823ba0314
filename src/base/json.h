/* The few things that json-c leaves to its callers. */
#pragma once

#include <scumble/core.h>

/* Exactly one value, in UTF-8, perhaps after a byte-order mark. A length of -1 reads to the NUL. */
json_object *scu_json_parse(const char *text, gssize length, GError **error);

/* On one line. The text lives as long as the value. */
const char *scu_json_text(json_object *value);

/* A number that prints as 0.8 rather than 0.80000000000000004. */
json_object *scu_json_number(double value);
json_object *scu_json_numbers(const double *values, int count);
json_object *scu_json_rect(ScuRect rect);
/* A list of strings, in which what is not UTF-8 is replaced. */
json_object *scu_json_texts(char *const *texts, size_t count);

/* Whole or not, and finite. */
bool scu_json_is_number(json_object *value);
