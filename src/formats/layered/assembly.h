/* What the readers of layered files share.
 *
 * A reader first builds the layer tree without any pixels, which is quick. By then the limits have
 * been checked and it is known whether anything is lost, and scu_assembly_finish() asks for the
 * layers' pixels, the file's merged picture, or both. Where no loss is known, it compares the two.
 */
#pragma once

#include "formats/format.h"
#include "formats/layered/blend-names.h"

/* The first member of each reader's own account of pixels that are still to be decoded. */
typedef struct {
    ScuTileMap **tiles; /* a layer's pixels or its mask */
    uint64_t pixels;
} ScuDeferred;

static inline ScuDeferred *scu_deferred_at(GArray *sources, guint index)
{
    return (ScuDeferred *)(sources->data + (size_t)index * g_array_get_element_size(sources));
}

typedef struct {
    const ScuImport *import;
    ScuDocument *document;
    const ScuLayer *active; /* as the file has it, or NULL */
    int layer_count;
    GArray *sources;        /* of the reader's own struct */
    GPtrArray *text_layers; /* borrowed: those that are named after their words */
    uint64_t deferred_pixels, pixels_left;
    int loss_count;
    bool has_background; /* the lowest layer is marked as our background colour */
    bool lossy;          /* some layer was named as not kept whole */
    bool often_linear;   /* the format's writers often blend in linear light, and do not say so */
    bool approximate;    /* none was, yet the merged picture is the more faithful */
} ScuAssembly;

void scu_assembly_clear(ScuAssembly *assembly);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuAssembly, scu_assembly_clear)

bool scu_assembly_start(ScuAssembly *assembly, const ScuImport *import, int64_t width,
                        int64_t height, size_t source_size, GError **error);
/* Ignores a resolution that no canvas can have. */
void scu_assembly_set_dpi(ScuAssembly *assembly, double dpi);

/* A new layer on top of a group that lies within `depth` others (the root not counted), borrowed.
 */
ScuLayer *scu_assembly_add(ScuAssembly *assembly, ScuLayer *group, int depth, ScuLayerKind kind,
                           const char *name, GError **error);
/* Sets the mode that a file names, or notes that it is lost. */
void scu_assembly_set_blend(ScuAssembly *assembly, ScuLayer *layer, const char *name,
                            ScuNaming naming);
/* Gives a group's top layer what Krita calls inherited alpha: it shows only where those below it in
 * the group have paint. */
void scu_assembly_inherit_alpha(ScuAssembly *assembly, ScuLayer *group, int depth);

/* Notes that "its WHAT could not be kept". */
void scu_assembly_lose(ScuAssembly *assembly, const ScuLayer *layer, const char *what, ...)
    G_GNUC_PRINTF(3, 4);

/* Counts pixels that are going to be decoded. It refuses more than a file of this size can hold
 * without repeating itself, and more than any painting needs. */
bool scu_assembly_reserve(ScuAssembly *assembly, uint64_t pixels, GError **error);
/* Reserves a source's pixels, and keeps a copy of it for the decoder. */
bool scu_assembly_defer(ScuAssembly *assembly, const ScuDeferred *source, GError **error);
/* Sets every tile that a rectangle of pixels touches to one colour. */
bool scu_assembly_fill(ScuAssembly *assembly, ScuTileMap **map, ScuRect rect, ScuPixel pixel,
                       GError **error);
/* Draws a fill layer over the canvas. */
bool scu_assembly_draw_fill(ScuAssembly *assembly, ScuLayer *layer, GError **error);
/* How many times less a tile of one colour costs than its pixels would. */
enum { SCU_SHARED_TILE_SAVING = 256 };

typedef struct {
    /* It may be called again for further sources. Lower layers' come first. */
    bool (*layers)(void *context, GArray *sources, ScuProgress *progress, GError **error);
    /* NULL if the file has no merged picture. */
    bool (*merged)(void *context, ScuTileMap **tiles, ScuProgress *progress, GError **error);
    void *context;
} ScuDecoders;

/* Gives the caller the draft. */
ScuDocument *scu_assembly_finish(ScuAssembly *assembly, ScuDecoders decoders, GError **error);

/* The pixels in the tiles that a rectangle touches. */
static inline uint64_t scu_tiled_area(ScuRect rect)
{
    return scu_rect_area(scu_tiles_touching(rect)) * SCU_TILE_AREA;
}
