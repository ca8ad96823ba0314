#include "formats/format.h"

#include "base/error.h"
#include "document/planning.h"

const ScuExportOptions scu_default_export_options = {.depth = 8};

const ScuField scu_export_fields[] = {
    {"depth", SCU_FIELD_INT, "Bits a channel, 8 or 16, in formats that have the choice.",
     .fallback = "8", .min = 8, .max = 16, .offset = offsetof(ScuExportOptions, depth)},
    {"quality", SCU_FIELD_INT,
     "For JPEG (92 by default), MP4 (80) and WebP, which is lossless unless this is given.",
     .min = 1, .max = 100, .offset = offsetof(ScuExportOptions, quality)},
    {"pages", SCU_FIELD_CHOICE, "What a PDF holds: the picture, or a page for each visible layer.",
     .fallback = "\"picture\"", .choices = (const char *const[]){"picture", "layers", NULL},
     .offset = offsetof(ScuExportOptions, pages)},
    {"backend", SCU_FIELD_CHOICE, "What composes the picture.", .fallback = "\"cpu\"",
     .choices = (const char *const[]){"cpu", "gpu", NULL},
     .offset = offsetof(ScuExportOptions, backend)},
    {0},
};

void scu_note(GPtrArray *notes, const char *sentence, ...)
{
    if (!notes)
        return;
    va_list arguments;
    va_start(arguments, sentence);
    g_autofree char *note = g_strdup_vprintf(_(sentence), arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
        g_ptr_array_add(notes, g_steal_pointer(&note));
}

ScuImage *scu_image_of_document(const ScuDocument *document, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(document, SCU_PLAN_PICTURE);
    g_autoptr(ScuImage) image = g_new(ScuImage, 1);
    *image = (ScuImage){
        .rect = scu_document_rect(document),
        .profile = document->canvas.profile ? g_bytes_ref(document->canvas.profile) : NULL,
        .dpi = document->canvas.dpi,
    };
    ScuPicture picture = {.rect = image->rect, .plan = plan};
    return scu_picture_tiles(&picture, &image->tiles, progress, error) ? g_steal_pointer(&image)
                                                                       : NULL;
}

ScuPicture scu_export_picture(const ScuExport *export, const ScuPlan *plan)
{
    return (ScuPicture){
        .rect = scu_document_rect(export->document),
        .plan = plan,
        .composer = export->composer,
        .profile = export->document->canvas.profile,
        .dpi = export->document->canvas.dpi,
    };
}

bool scu_export_check(const ScuExport *export, GError **error)
{
    return export->options.depth == 8 || export->options.depth == 16 ||
           scu_fail(error, SCU_ERROR_INVALID, "The depth must be 8 or 16, not %d",
                    export->options.depth);
}
