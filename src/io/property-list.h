/* Apple's property lists, in which Procreate describes paintings and brushes. */
#pragma once

#include "io/values.h"

/* More than a painting of SCU_MAX_LAYERS layers needs. */
enum { SCU_MAX_PLIST_SIZE = 32 << 20 };

/* Reads a binary or XML list as new JSON, in which data is a string of bytes and text is cut at 4
 * KiB.
 *
 * An NSKeyedArchiver archive gives its root object, with references followed: "$class" is each
 * object's class name, and Foundation's arrays, sets, dictionaries, strings and data become plain
 * values. A reference back to an enclosing object is null. Other objects may be shared, so a walk
 * through nested lists must count its steps. */
json_object *scu_plist_read(GBytes *bytes, GError **error);
