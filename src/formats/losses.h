/* Notes on the frames and the bits that an import or an export drops. Thread-safe. */
#pragma once

#include "formats/format.h"

/* Paint always has 15 bits a channel, so they tell nothing of what its owner expects. A painting
 * therefore remembers the depth of the deepest file that went into it. */
void scu_document_add_source_depth(ScuDocument *draft, int bits);
/* 8 unless it was more. */
int scu_document_source_depth(const ScuDocument *document);

/* Each of these notes nothing unless something is lost. */

void scu_note_floats(GPtrArray *notes, int bits);
/* For a file of that many pages or frames, of which the first was read. */
void scu_note_unread_pictures(GPtrArray *notes, int count);
/* For a layered file that arranges its layers into that many frames. */
void scu_note_unread_timeline(GPtrArray *notes, size_t frame_count);
/* For a painting that is shown as one picture. */
void scu_note_unshown_frames(GPtrArray *notes, const ScuDocument *document);
/* For a layer that is written as its tiles alone. */
void scu_note_live_layer(GPtrArray *notes, const ScuLayer *layer);
void scu_note_unwritten_depth(const ScuExport *export, const ScuFormatInfo *format);
