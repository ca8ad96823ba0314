/* The structure of Photoshop's PSD files and of PSB, their large form, which differs only in the
 * width of some lengths.
 *
 * A header is followed by colour data, image resources, the layers and the merged picture. The
 * layers are a flat list of records, lowest first, and then the channels of each. All that was
 * added after version 3 hangs off a record, or off the list, in tagged blocks. */
#pragma once

#include "formats/layered/assembly.h"
#include "io/reader.h"

typedef enum {
    PSD_BITMAP,
    PSD_GRAY,
    PSD_INDEXED,
    PSD_RGB,
    PSD_CMYK,
    PSD_MULTICHANNEL = 7,
    PSD_DUOTONE,
    PSD_LAB,
} PsdMode;

typedef enum { PSD_RAW, PSD_PACKBITS, PSD_ZIP, PSD_ZIP_PREDICTED } PsdCompression;

/* Colour channels count up from 0. A layer with a vector mask has that, multiplied by any painted
 * one, as PSD_MASK, and the painted one by itself as PSD_PAINTED_MASK. */
enum { PSD_PAINTED_MASK = -3, PSD_MASK, PSD_ALPHA, PSD_MAX_COLORS = 4 };

enum {
    PSD_RESOURCE_RESOLUTION = 1005,
    PSD_RESOURCE_CHANNEL_NAMES = 1006,
    PSD_RESOURCE_LIGHT_ANGLE = 1037,
    PSD_RESOURCE_PROFILE = 1039,
    PSD_RESOURCE_UNICODE_CHANNEL_NAMES = 1045,
    PSD_RESOURCE_TRANSPARENT_INDEX = 1047,
    PSD_RESOURCE_LIGHT_ALTITUDE = 1049,
    PSD_RESOURCE_CHANNEL_IDS = 1053,
    PSD_RESOURCE_VERSION = 1057,
    PSD_RESOURCE_ANIMATION = 4000,
    PSD_RESOURCE_BACKGROUND = 4831, /* ours, in the range that is left to plug-ins */
};

/* All that resource holds. It says that the lowest layer was the background colour. */
#define PSD_BACKGROUND_MARK "ScmbBgnd"

enum {
    PSD_LAYER_ALPHA_LOCKED = 1,
    PSD_LAYER_HIDDEN = 2,
    PSD_LAYER_MODERN = 8,
    PSD_LAYER_BARE = 16
};
enum { PSD_MASK_UNLINKED = 1, PSD_MASK_OFF = 2, PSD_MASK_RENDERED = 8, PSD_MASK_HAS_SETTINGS = 16 };
enum { PSD_MASK_DENSITY = 1, PSD_MASK_FEATHER = 2, PSD_VECTOR_DENSITY = 4, PSD_VECTOR_FEATHER = 8 };

/* The "lspf" block. */
enum { PSD_LOCK_ALPHA = 1, PSD_LOCK_PAINT = 2 };
#define PSD_LOCK_ALL 0x80000000U

/* The "lsct" block. A group is a marker, its children, and then a record with its properties. */
typedef enum { PSD_NO_GROUP, PSD_OPEN_GROUP, PSD_CLOSED_GROUP, PSD_GROUP_START } PsdSection;

typedef struct {
    ScuReader data;
    bool large;
} PsdBlocks;

typedef struct {
    char key[5];
    ScuReader data;
} PsdBlock;

typedef struct {
    ScuRect rect;
    char *name;
    char blend[5];
    uint8_t opacity, clipping, flags;
    ScuReader mask, blend_ranges;
    PsdBlocks blocks;
    ScuReader channels[PSD_MAX_COLORS - PSD_PAINTED_MASK]; /* see scu_psd_channel() */
} PsdRecord;

/* It borrows the file's bytes. */
typedef struct {
    bool large;
    int channel_count, depth;
    int64_t width, height;
    PsdMode mode;
    ScuReader color_data, resources, merged;
    PsdBlocks blocks;
    GArray *records;      /* of PsdRecord */
    GHashTable *patterns; /* a ScuReader of each id's record */
    bool merged_has_alpha;
} PsdFile;

bool scu_psd_parse(GBytes *bytes, PsdFile *file, GError **error);
void scu_psd_file_clear(PsdFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsdFile, scu_psd_file_clear)

/* Takes one off the front. */
ScuReader scu_psd_next_resource(ScuReader *all, int *id);

/* What these three do not find comes as a reader that has failed. */
ScuReader scu_psd_resource(const PsdFile *file, int id);
/* The first block with one of the keys, given like "lsct|lsdk". */
ScuReader scu_psd_block(PsdBlocks all, const char *keys);
ScuReader scu_psd_channel(const PsdRecord *record, int id);

/* Takes one off the front. After the last, both its data and that of `all` have failed. */
PsdBlock scu_psd_next_block(PsdBlocks *all);
bool scu_psd_block_is(PsdBlock block, const char *keys);
/* Whether a large file states its length in 64 bits. */
bool scu_psd_block_is_long(PsdBlock block);

bool scu_psd_has_block(const PsdRecord *record, const char *keys);
int scu_psd_block_byte(const PsdRecord *record, const char *keys, int fallback);
/* A new object, or NULL. The descriptor follows that many bytes of version numbers. */
json_object *scu_psd_block_descriptor(const PsdRecord *record, const char *keys, int skipped);

/* Top, left, bottom and right. A rectangle past the limits fails the reader. */
ScuRect scu_psd_read_rect(ScuReader *reader);
/* How many channels hold a pixel's colour. */
int scu_psd_color_count(const PsdFile *file);

bool scu_psd_write(const ScuExport *export, bool large, ScuOutput *output, GError **error);
void scu_psd_put_rect(GByteArray *to, ScuRect rect);
/* A tagged block's contents go between these two. */
size_t scu_psd_start_block(GByteArray *to, const char *key);
void scu_psd_end_block(GByteArray *to, size_t start);
/* A whole one, whose length is padded to a multiple. */
void scu_psd_put_block(GByteArray *to, const char *key, ScuReader data, bool large,
                       unsigned multiple);
