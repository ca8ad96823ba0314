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
