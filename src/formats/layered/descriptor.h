/* Photoshop's descriptors: the trees of named values in PSD and ABR files. */
#pragma once

#include "io/reader.h"
#include "io/values.h"

/* Reads one, from just after its version number (16), as a new JSON object.
 *
 * Keys keep their spaces ("Nm  "), and "$class" is each object's class. A number loses its unit, an
 * enumerated value is the string of its id, raw data is a string of bytes and a reference is
 * null. */
json_object *scu_descriptor_read(ScuReader *reader, GError **error);

/* Writing. Each call adds a value to the innermost open object, or with a key of NULL to the
 * innermost open list. Photoshop expects an object's keys in its own order. */

typedef struct {
    GByteArray *bytes;
    size_t count_at[16]; /* where each open object or list states how many values it has */
    int depth;
} ScuDescriptorWriter;

/* Appends the version number and opens the outermost object, which needs no closing. */
ScuDescriptorWriter scu_descriptor_start(GByteArray *bytes, const char *class_id);
void scu_descriptor_open(ScuDescriptorWriter *writer, const char *key, const char *class_id);
void scu_descriptor_open_list(ScuDescriptorWriter *writer, const char *key);
void scu_descriptor_close(ScuDescriptorWriter *writer);

void scu_descriptor_bool(ScuDescriptorWriter *writer, const char *key, bool value);
void scu_descriptor_int(ScuDescriptorWriter *writer, const char *key, int32_t value);
void scu_descriptor_number(ScuDescriptorWriter *writer, const char *key, double value);
/* The unit is "#Prc", "#Pxl", "#Ang" or the like. */
void scu_descriptor_unit(ScuDescriptorWriter *writer, const char *key, const char *unit,
                         double value);
void scu_descriptor_text(ScuDescriptorWriter *writer, const char *key, const char *text);
void scu_descriptor_data(ScuDescriptorWriter *writer, const char *key, ScuReader data);
void scu_descriptor_enum(ScuDescriptorWriter *writer, const char *key, const char *type,
                         const char *value);
/* As RGB, without its alpha. */
void scu_descriptor_color(ScuDescriptorWriter *writer, const char *key, ScuColor color);
