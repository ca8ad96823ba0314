/* Photoshop's patterns. A fill or an effect names one by its id, and a block of the whole file has
 * the pixels. Here they are the settings of a pattern fill, less "kind": see compose/fill.h. */
#pragma once

#include "formats/layered/descriptor.h"
#include "formats/layered/psd-layers.h"

/* Fills in the file's `patterns`. */
void scu_psd_index_patterns(PsdFile *file);

/* A new object, for the fill or effect that a descriptor describes. NULL if the pattern is
 * missing, damaged or too large. */
json_object *scu_psd_read_pattern(const PsdReading *reading, const PsdRecord *record,
                                  json_object *described);

/* Those that a file is to hold: each id's record, as GBytes. */
typedef GHashTable PsdPatterns;
PsdPatterns *scu_psd_patterns_new(void);

/* Writes "Ptrn" for settings that have been checked, and adds their image to `patterns`. */
void scu_psd_write_pattern(ScuDescriptorWriter *writer, json_object *pattern,
                           PsdPatterns *patterns);
/* Writes "phase", for a pattern that is not linked to its layer. */
void scu_psd_write_phase(ScuDescriptorWriter *writer, json_object *pattern);
/* Both of those with its angle and scale. `link_key` is what says whether it is linked. */
void scu_psd_write_pattern_fill(ScuDescriptorWriter *writer, json_object *pattern,
                                const char *link_key, PsdPatterns *patterns);
/* The block, unless there are none. */
void scu_psd_put_patterns(GByteArray *to, PsdPatterns *patterns);
