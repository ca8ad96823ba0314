/* Photoshop's text layers, to and from ours. One is a "TySh" block: a matrix, a descriptor that
 * holds the text engine's data, and a warp. The file's "Txt2" block repeats all its texts. */
#pragma once

#include "formats/layered/psd-colors.h"
#include "text/description.h"

/* The "Justification" of a paragraph, indexed by ScuAlign. */
static const int scu_psd_justifications[] = {0, 2, 1, 3};

/* A new list of the frames of the file's texts, or NULL. Only these tell of text on a path. */
json_object *scu_psd_read_text_frames(ScuReader block);
/* NULL if the block is damaged, or has what our text lacks, such as a warp. */
ScuText *scu_psd_read_text(ScuReader block, json_object *frames, const PsdColors *colors);

/* Appends a whole block, for the file's text of that index. It fails if the text cannot be laid
 * out. */
bool scu_psd_put_text(GByteArray *to, const ScuText *text, int index, GError **error);
