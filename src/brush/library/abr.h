/* Photoshop's brushes, in three parts: abr.c reads the container, abr-pictures.c the tips and
 * textures, and abr-preset.c turns a preset's settings into ours. */
#pragma once

#include "brush/library/file.h"
#include "io/reader.h"

/* Pictures are found by their ids, and unpacked when a preset first asks for one. */
typedef struct ScuAbrPictures ScuAbrPictures;

ScuAbrPictures *scu_abr_pictures_new(ScuBrushFile *file);
void scu_abr_pictures_free(ScuAbrPictures *pictures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuAbrPictures, scu_abr_pictures_free)

/* These borrow the section's bytes. */
void scu_abr_list_tips(ScuAbrPictures *pictures, ScuReader section, int subversion);
void scu_abr_list_patterns(ScuAbrPictures *pictures, ScuReader section);
/* In the file's order. */
const GPtrArray *scu_abr_tip_ids(const ScuAbrPictures *pictures);
/* Remembers that a preset has that picture as its tip. */
void scu_abr_mark_named(ScuAbrPictures *pictures, const char *id);
bool scu_abr_is_named(const ScuAbrPictures *pictures, const char *id);

/* Gives a new reference, or NULL without failing if the file has no such picture. */
bool scu_abr_picture(ScuAbrPictures *pictures, const char *id, ScuBrushImage **image,
                     GError **error);

/* Reads bounds, a depth, a kind of compression and one channel of pixels. */
ScuBrushImage *scu_abr_read_tip(ScuBrushFile *file, ScuReader reader, GError **error);

bool scu_abr_read_preset(ScuFileBrush to, json_object *preset, ScuAbrPictures *pictures,
                         GError **error);
