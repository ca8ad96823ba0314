#include "formats/press.h"

#include "base/error.h"
#include "formats/lcms.h"
#include "formats/press-model.h"
#include "io/file.h"

enum { SRGB, DISPLAY_P3, CMYK, COATED, UNCOATED, GRAY, GREY, NAME_COUNT };
static const char *const names[] = {"srgb",     "display-p3", "cmyk", "coated",
                                    "uncoated", "gray",       "grey"};

static int find_name(const char *name)
{
    int index = 0;
    while (index < NAME_COUNT && g_ascii_strcasecmp(name, names[index]) != 0)
        index++;
    return index;
}

bool scu_is_profile_name(const char *name)
{
    return find_name(name) < NAME_COUNT;
}

static GBytes *own_or(const ScuDocument *document, ScuColorModel wanted, GError **error)
{
    ScuAttachment *attachment = scu_document_own_press(document);
    g_autoptr(GBytes) own = attachment ? scu_attachment_read(attachment, error) : NULL;
    ScuColorModel model;
    if (attachment && !(own && scu_profile_check_output(own, &model, error)))
        return NULL;
    if (own && model == wanted)
        return g_steal_pointer(&own);
    return g_bytes_ref(wanted == SCU_MODEL_CMYK ? scu_press_profile(SCU_PRESS_COATED)
                                                : scu_gray_profile());
}

static GBytes *read_profile(const char *path, GError **error)
{
    g_autofree char *shown = g_filename_display_name(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        scu_set_error(error, SCU_ERROR_NOT_FOUND,
                      "\"%s\" is neither a file nor a built-in profile (srgb, display-p3, cmyk, "
                      "coated, uncoated or gray)",
                      shown);
        return NULL;
    }
    g_autoptr(GBytes) file = scu_file_read(path, error);
    ScuColorModel model;
    if (!file)
        return NULL;
    if (!scu_profile_check_output(file, &model, error)) {
        g_prefix_error(error, "\"%s\": ", shown);
        return NULL;
    }
    /* A copy, since the file is only mapped. */
    return g_bytes_new(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

GBytes *scu_profile_choose(const ScuDocument *document, const char *name, GError **error)
{
    switch (find_name(name)) {
    case SRGB:
        return g_bytes_ref(scu_profile_to_embed(NULL));
    case DISPLAY_P3:
        return g_bytes_ref(scu_profile_named(SCU_PROFILE_DISPLAY_P3));
    case CMYK:
        return own_or(document, SCU_MODEL_CMYK, error);
    case COATED:
        return g_bytes_ref(scu_press_profile(SCU_PRESS_COATED));
    case UNCOATED:
        return g_bytes_ref(scu_press_profile(SCU_PRESS_UNCOATED));
    case GRAY:
    case GREY:
        return own_or(document, SCU_MODEL_GRAY, error);
    default:
        return read_profile(name, error);
    }
}

ScuAttachment *scu_document_own_press(const ScuDocument *document)
{
    return scu_extras_attachment(&document->extras, SCU_PRESS_ATTACHMENT);
}

GBytes *scu_document_press(const ScuDocument *document, GError **error)
{
    ScuAttachment *own = scu_document_own_press(document);
    return own ? scu_attachment_read(own, error) : g_bytes_ref(scu_press_profile(SCU_PRESS_COATED));
}

bool scu_document_set_press(ScuDocument *draft, GBytes *profile, GError **error)
{
    ScuColorModel model = SCU_MODEL_CMYK;
    if (profile && !scu_profile_check_output(profile, &model, error))
        return false;
    if (model == SCU_MODEL_RGB)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A press's profile must be CMYK or grey, not RGB");
    scu_extras_attach(&draft->extras, SCU_PRESS_ATTACHMENT, profile, SCU_ATTACHED_ALWAYS);
    return true;
}

void scu_document_remember_inks(ScuDocument *draft, GBytes *embedded)
{
    g_autoptr(ScuOpenProfile) open = draft && embedded ? scu_profile_open(embedded) : NULL;
    if (open && cmsGetColorSpace(open) == cmsSigCmykData)
        scu_document_set_press(draft, embedded, NULL);
}
