#include "document/paper.h"

#include "base/error.h"
#include "base/mix.h"

#include <xxhash.h>

#define NAME "paper"

const char *const scu_paper_names[] = {"smooth", "cold-press", "rough", "canvas", "image", NULL};

typedef struct {
    ScuPaperSettings settings;
    int width, height; /* of its image */
    double digest[2];  /* of that, as two numbers of 32 bits */
} Description;

static const Description plain = {{SCU_PAPER_COLD_PRESS, 1, 1}};

#define AT(member) .offset = offsetof(Description, member)

const ScuField scu_paper_fields[] = {
    {"kind", SCU_FIELD_CHOICE, "The surface. An image needs a `path`.", .choices = scu_paper_names,
     AT(settings.kind)},
    {"scale", SCU_FIELD_NUMBER, "The size of its grain, which also follows the painting's DPI.",
     .min = 0.25, .max = 4, AT(settings.scale)},
    {"tooth", SCU_FIELD_NUMBER, "The depth of its grain: 1 is the kind's own, and 0 is flat.",
     .max = 2, AT(settings.tooth)},
    {0},
};

static const ScuField image_fields[] = {
    {"width", SCU_FIELD_INT, .max = SCU_MAX_PAPER_IMAGE_SIDE, AT(width)},
    {"height", SCU_FIELD_INT, .max = SCU_MAX_PAPER_IMAGE_SIDE, AT(height)},
    {"digest", SCU_FIELD_TUPLE, .count = 2, .max = UINT32_MAX, AT(digest)},
    {0},
};

static void *parse(json_object *value, GError **error)
{
    const ScuField *const tables[] = {scu_paper_fields, image_fields, NULL};
    if (!scu_fields_check(tables, value, "paper setting", error))
        return NULL;
    Description description = plain;
    scu_fields_read(scu_paper_fields, value, &description);
    scu_fields_read(image_fields, value, &description);
    if (description.settings.kind == SCU_PAPER_IMAGE &&
        description.width * description.height == 0) {
        scu_set_error(error, SCU_ERROR_INVALID, "To use an image as the paper, give its \"path\"");
        return NULL;
    }
    return g_memdup2(&description, sizeof description);
}

const ScuMemberKind scu_paper_member = {NAME, .parse = parse, .free = g_free};

static Description description_of(const ScuDocument *document)
{
    const Description *kept = scu_extras_parsed(&document->extras, &scu_paper_member);
    return kept ? *kept : plain;
}

static bool describe(ScuDocument *draft, const Description *description, GError **error)
{
    g_autoptr(json_object) value = scu_fields_write(scu_paper_fields, description, &plain);
    if (description->settings.kind == SCU_PAPER_IMAGE) {
        g_autoptr(json_object) image = scu_fields_write(image_fields, description, NULL);
        json_object_object_foreach(image, name, member)
            json_object_object_add(value, name, json_object_get(member));
    } else {
        scu_extras_attach(&draft->extras, NAME, NULL, SCU_ATTACHED_ALWAYS);
    }
    return scu_extras_set(&draft->extras, NAME, json_object_object_length(value) ? value : NULL,
                          error);
}

ScuPaperSettings scu_document_paper_settings(const ScuDocument *document)
{
    return description_of(document).settings;
}

bool scu_document_set_paper(ScuDocument *draft, ScuPaperSettings settings, GError **error)
{
    Description description = description_of(draft);
    description.settings = settings;
    return describe(draft, &description, error);
}

bool scu_document_set_paper_image(ScuDocument *draft, GBytes *lightness, int width, int height,
                                  GError **error)
{
    Description description = {scu_document_paper_settings(draft), width, height};
    description.settings.kind = SCU_PAPER_IMAGE;
    XXH64_hash_t digest =
        XXH3_64bits(g_bytes_get_data(lightness, NULL), g_bytes_get_size(lightness));
    description.digest[0] = (uint32_t)(digest >> 32);
    description.digest[1] = (uint32_t)digest;
    scu_extras_attach(&draft->extras, NAME, lightness, SCU_ATTACHED_ALWAYS);
    return describe(draft, &description, error);
}

uint64_t scu_document_paper_signature(const ScuDocument *document)
{
    Description description = description_of(document);
    const double numbers[] = {description.settings.scale * scu_dpi_scale(document->canvas.dpi),
                              description.settings.tooth, description.width, description.digest[0],
                              description.digest[1]};
    return scu_mix(description.settings.kind, XXH3_64bits(numbers, sizeof numbers));
}

static ScuPaper *make_paper(const ScuDocument *document, GError **error)
{
    Description description = description_of(document);
    ScuPaperSettings settings = description.settings;
    ScuPaperRecipe recipe = {settings.kind,
                             settings.scale * scu_dpi_scale(document->canvas.dpi),
                             settings.tooth,
                             {NULL, description.width, description.height}};
    if (settings.kind != SCU_PAPER_IMAGE)
        return scu_paper_new(&recipe);

    ScuAttachment *image = scu_extras_attachment(&document->extras, NAME);
    if (!image || image->size != (uint64_t)description.width * description.height) {
        scu_set_error(error, SCU_ERROR_DAMAGED,
                      "The image of the painting's paper is missing. Choose a paper again");
        return NULL;
    }
    g_autoptr(GBytes) lightness = scu_attachment_read(image, error);
    if (!lightness)
        return NULL;
    recipe.image.lightness = g_bytes_get_data(lightness, NULL);
    return scu_paper_new(&recipe);
}

typedef struct {
    uint64_t signature;
    ScuPaper *paper;
} Cached;

enum { CACHE_SIZE = 6 };

static GMutex lock;
static Cached cache[CACHE_SIZE]; /* the latest first */

/* Gives a new reference to the cached paper, which becomes `taken` if there was none. Either may be
 * NULL. */
static ScuPaper *look_up(uint64_t signature, ScuPaper *taken)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    int place = 0;
    while (place < CACHE_SIZE - 1 && cache[place].signature != signature)
        place++;
    Cached found = cache[place];
    if (found.paper && found.signature == signature) {
        scu_paper_unref(taken);
    } else if (taken) {
        scu_paper_unref(found.paper);
        found = (Cached){signature, taken};
    } else {
        return NULL;
    }
    memmove(cache + 1, cache, place * sizeof *cache);
    cache[0] = found;
    return scu_paper_ref(found.paper);
}

/* It is made outside the lock, so that a thumbnail of another paper never holds up a stroke. */
ScuPaper *scu_document_paper(const ScuDocument *document, GError **error)
{
    uint64_t signature = scu_document_paper_signature(document);
    ScuPaper *paper = look_up(signature, NULL);
    if (paper)
        return paper;
    paper = make_paper(document, error);
    return paper ? look_up(signature, paper) : NULL;
}
