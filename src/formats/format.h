/* What a reader or writer of another program's format is given. The table of them all is in
 * exchange/table.h. Thread-safe. */
#pragma once

#include "document/document.h"
#include "formats/picture.h"
#include "io/file.h"
#include "io/output.h"

#include <scumble/formats.h>

/* A file being read. */
typedef struct {
    GBytes *bytes;    /* all of it */
    const char *name; /* without folder or extension: a name for a layer that has none */
    /* Only the picture is wanted. A reader that cannot keep something, and has the file's own
     * merged picture, then gives that as the only layer. */
    bool flat;
    GPtrArray *notes; /* of char *, or NULL */
    ScuProgress *progress;
    bool still;  /* of an animation, only the first frame is wanted */
    bool merged; /* of a layered file, the picture that it stores, if it has one, is wanted */
} ScuImport;

/* Adds a sentence on what could not be kept, unless the list is NULL or already has it. */
void scu_note(GPtrArray *notes, const char *sentence, ...) G_GNUC_PRINTF(2, 3);

typedef enum { SCU_EXPORT_ON_CPU, SCU_EXPORT_ON_GPU } ScuExportBackend;
typedef enum { SCU_PAGES_PICTURE, SCU_PAGES_LAYERS } ScuPages;

typedef enum { SCU_AREA_CANVAS, SCU_AREA_BLEED, SCU_AREA_TRIM } ScuArea;

typedef struct {
    int depth;   /* bits a channel: 1, 8 or 16 */
    int quality; /* 1 to 100, or 0 for the format's own choice */
    ScuPages pages;
    ScuExportBackend backend; /* the caller answers SCU_EXPORT_ON_GPU with a composer */
    ScuColorOptions colors;
    const char *title; /* or NULL */
    /* The caller answers these, with `colors.profile` and with scu_export_copy(). */
    const char *profile_name;
    ScuArea area;
    double scale;
    int width; /* in place of the scale, or 0 */
} ScuExportOptions;

extern const ScuExportOptions scu_default_export_options;
/* Every member of that: read a command's arguments over the defaults with scu_fields_read(). */
extern const ScuField scu_export_fields[];
/* Those that a book takes too. */
#define SCU_PAGE_EXPORT_FIELDS (scu_export_fields + 2)

/* A file being written. */
typedef struct {
    const ScuDocument *document;
    ScuExportOptions options;
    const ScuComposer *composer; /* NULL for the CPU */
    GPtrArray *notes;            /* of char *, or NULL */
    ScuProgress *progress;
    const ScuOutputColors *colors; /* made from the options by scu_format_encode(), or NULL */
} ScuExport;

/* Refuses options that make no sense. */
bool scu_export_check(const ScuExport *export, GError **error);
/* The file's profile, borrowed; NULL for sRGB. */
GBytes *scu_export_profile(const ScuExport *export);
/* The whole canvas as a plan shows it, with the export's profile, resolution and composer. */
ScuPicture scu_export_picture(const ScuExport *export, const ScuPlan *plan);

typedef struct {
    ScuFormatInfo info;
    /* Whether a whole file is in this format, by a quick look at its content. */
    bool (*recognize)(GBytes *bytes);
    /* A draft, which need not be settled. Messages need not name the file. */
    ScuDocument *(*read)(const ScuImport *import, GError **error);
    /* The output is empty, and is committed by the caller. */
    bool (*write)(const ScuExport *export, ScuOutput *output, GError **error);
} ScuFormat;

/* A document made flat, with its background and nothing outside its canvas. */
ScuImage *scu_image_of_document(const ScuDocument *document, ScuProgress *progress, GError **error);
