#include "formats/format.h"

#include "base/error.h"
#include "document/planning.h"

const ScuExportOptions scu_default_export_options = {
    .depth = 8, .colors.threshold = 0.5, .scale = 1};

#define AT(member) .offset = offsetof(ScuExportOptions, member)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

const ScuField scu_export_fields[] = {
    {"pages", SCU_FIELD_CHOICE, "What a PDF holds: the picture, or a page for each visible layer.",
     .fallback = "\"picture\"", CHOICES("picture", "layers"), AT(pages)},
    {"backend", SCU_FIELD_CHOICE, "Whether the CPU or the GPU composites the picture.",
     .fallback = "\"cpu\"", CHOICES("cpu", "gpu"), AT(backend)},
    {"depth", SCU_FIELD_INT,
     "Bits per channel: 8 or 16 where the format allows, or 1 for black and white.",
     .fallback = "8", .min = 1, .max = 16, AT(depth)},
    {"quality", SCU_FIELD_INT,
     "The quality of a JPEG (92 by default), an MP4 (80) or a WebP, which is otherwise lossless.",
     .min = 1, .max = 100, AT(quality)},
    {"profile", SCU_FIELD_TEXT,
     "The profile to convert to: srgb, display-p3, gray, coated, uncoated, cmyk (the painting's "
     "press, or else coated), or an RGB, grey or CMYK ICC file.",
     AT(profile_name)},
    {"intent", SCU_FIELD_CHOICE, "The rendering intent of that conversion.",
     .fallback = "\"relative\"", CHOICES("relative", "perceptual", "saturation", "absolute"),
     AT(colors.rendering.intent)},
    {"clip_black", SCU_FIELD_BOOL, "Turns black point compensation off.",
     AT(colors.rendering.clips_black)},
    {"black", SCU_FIELD_CHOICE,
     "How black is separated in CMYK. Rich black is mixed as the profile says. Pure keeps black, "
     "its edges and greys on the black plate. Trapped also spreads colours a little under the "
     "black.",
     .fallback = "\"rich\"", CHOICES("rich", "pure", "trapped"), AT(colors.black)},
    {"threshold", SCU_FIELD_NUMBER, "At a depth of 1, greys darker than this are black.",
     .fallback = "0.5", .min = 0.01, .max = 0.99, AT(colors.threshold)},
    {"dither", SCU_FIELD_BOOL, "At a depth of 1, turns greys into scattered dots instead.",
     AT(colors.dither)},
    {"area", SCU_FIELD_CHOICE,
     "What is written: by default the canvas, and in a CBZ or a strip the trimmed page.",
     CHOICES("canvas", "bleed", "trim"), AT(area)},
    {"scale", SCU_FIELD_NUMBER,
     "Multiplies the sides and the `dpi`. Screentones are drawn anew at that resolution.",
     .fallback = "1", .min = 0.01, .max = 16, AT(scale)},
    {"width", SCU_FIELD_INT, "Scales the picture to this width in pixels, in place of `scale`.",
     .min = 1, .max = SCU_MAX_SIDE, AT(width)},
    {"title", SCU_FIELD_TEXT, "The title that a PDF or a CBZ shows.", AT(title)},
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

GBytes *scu_export_profile(const ScuExport *export)
{
    return export->colors ? export->colors->profile : export->document->canvas.profile;
}

ScuPicture scu_export_picture(const ScuExport *export, const ScuPlan *plan)
{
    return (ScuPicture){
        .rect = scu_document_rect(export->document),
        .plan = plan,
        .composer = export->composer,
        .profile = scu_export_profile(export),
        .dpi = export->document->canvas.dpi,
        .colors = export->colors,
    };
}

bool scu_export_check(const ScuExport *export, GError **error)
{
    int depth = export->options.depth;
    return depth == 1 || depth == 8 || depth == 16 ||
           scu_fail(error, SCU_ERROR_INVALID, "The depth must be 1, 8 or 16, not %d", depth);
}
