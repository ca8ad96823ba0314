#include "document/document.h"

#include "base/error.h"
#include "document/guides.h"

const ScuCanvas scu_default_canvas = {
    .dpi = 300,
    .animation = {.frame_rate = 12,
                  .onion_count = 2,
                  .onion_opacity = 0.4,
                  .onion_before = {0.9, 0.2, 0.2, 0.8},
                  .onion_after = {0.2, 0.7, 0.3, 0.8}},
    .guides = SCU_DEFAULT_GUIDES,
};

#define CANVAS(member, type, ...)                                                                  \
    {                                                                                              \
#member, SCU_FIELD_##type, __VA_ARGS__, .offset = offsetof(ScuCanvas, member)              \
    }
#define ANIMATION(member, type, ...)                                                               \
    {                                                                                              \
#member, SCU_FIELD_##type, __VA_ARGS__, .offset = offsetof(ScuAnimation, member)           \
    }

const ScuField scu_canvas_fields[] = {
    CANVAS(width, INT, "In pixels.", .required = true, .min = 1, .max = SCU_MAX_SIDE),
    CANVAS(height, INT, "In pixels.", .required = true, .min = 1, .max = SCU_MAX_SIDE),
    CANVAS(background, COLOR, "The colour under all layers, or null for none.",
           .fallback = "\"#ffffff\""),
    CANVAS(dpi, NUMBER, "The print resolution, in pixels per inch.", .fallback = "300", .min = 0.01,
           .max = 1e6),
    CANVAS(linear_light, BOOL, "Whether layers blend in linear light.", .fallback = "false"),
    {0},
};

const ScuField scu_animation_fields[] = {
    ANIMATION(enabled, BOOL, "Whether top-level layers and groups are frames."),
    ANIMATION(frame_rate, NUMBER, "The frame rate, in ticks per second.", .min = 0.01, .max = 1000),
    ANIMATION(playback, CHOICE, "What follows the last frame.",
              .choices = (const char *const[]){"loop", "ping-pong", "once", NULL}),
    ANIMATION(fixed_background, BOOL, "Whether the lowest layer shows under every frame."),
    ANIMATION(fixed_foreground, BOOL, "Whether the highest layer shows over every frame."),
    ANIMATION(onion_count, INT, "How many onion-skin frames show on either side.", .max = 12),
    ANIMATION(onion_opacity, NUMBER, "The opacity of the nearest onion skins.", .max = 1),
    ANIMATION(onion_before, COLOR, "The tint of earlier frames; alpha is its strength."),
    ANIMATION(onion_after, COLOR, "The tint of later frames."),
    {0},
};

bool scu_canvas_check_size(int64_t width, int64_t height, GError **error)
{
    if (width >= 1 && height >= 1 && width <= SCU_MAX_SIDE && height <= SCU_MAX_SIDE)
        return true;
    return scu_fail(error, SCU_ERROR_LIMIT,
                    "A canvas of %jd × %jd pixels is not possible: each side must be from 1 to %d",
                    (intmax_t)width, (intmax_t)height, SCU_MAX_SIDE);
}

void scu_canvas_assign(ScuCanvas *canvas, const ScuCanvas *from)
{
    g_autoptr(GBytes) old_profile = canvas->profile;
    *canvas = *from;
    if (canvas->profile)
        g_bytes_ref(canvas->profile);
}

void scu_document_set_canvas(ScuDocument *draft, const ScuCanvas *canvas)
{
    scu_canvas_assign(&draft->canvas, canvas);
}

ScuDocument *scu_document_new(int64_t width, int64_t height, GError **error)
{
    if (!scu_canvas_check_size(width, height, error))
        return NULL;
    ScuDocument *document = g_new0(ScuDocument, 1);
    g_atomic_ref_count_init(&document->references);
    document->canvas = scu_default_canvas;
    document->canvas.width = (int)width;
    document->canvas.height = (int)height;
    document->root = scu_layer_new(SCU_LAYER_GROUP, "");
    document->root->id = SCU_ROOT_ID;
    document->saved_selections = scu_layer_new(SCU_LAYER_GROUP, "");
    document->saved_selections->id = SCU_SAVED_SELECTIONS_ID;
    document->next_id = SCU_FIRST_LAYER_ID;
    return document;
}

ScuDocument *scu_document_copy(const ScuDocument *document)
{
    /* Member by member: another thread may be changing the count. */
    ScuDocument *copy = g_new(ScuDocument, 1);
    *copy = (ScuDocument){
        .root = scu_layer_ref(document->root),
        .saved_selections = scu_layer_ref(document->saved_selections),
        .has_selection = document->has_selection,
        .selection = scu_tile_map_ref(document->selection),
        .active = document->active,
        .mask_active = document->mask_active,
        .next_id = document->next_id,
        .coarseness = document->coarseness,
    };
    g_atomic_ref_count_init(&copy->references);
    scu_document_set_canvas(copy, &document->canvas);
    scu_extras_assign(&copy->extras, &document->extras);
    return copy;
}

ScuDocument *scu_document_ref(const ScuDocument *document)
{
    ScuDocument *held = (ScuDocument *)document;
    g_atomic_ref_count_inc(&held->references);
    return held;
}

void scu_document_unref(ScuDocument *document)
{
    if (!document || !g_atomic_ref_count_dec(&document->references))
        return;
    g_bytes_unref(document->canvas.profile);
    scu_extras_clear(&document->extras);
    scu_layer_unref(document->root);
    scu_layer_unref(document->saved_selections);
    scu_tile_map_unref(document->selection);
    g_free(document);
}

const ScuCanvas *scu_document_canvas(const ScuDocument *document)
{
    return &document->canvas;
}

const ScuLayer *scu_document_root(const ScuDocument *document)
{
    return document->root;
}

const ScuLayer *scu_document_saved_selections(const ScuDocument *document)
{
    return document->saved_selections;
}

ScuLayerId scu_document_active(const ScuDocument *document)
{
    return document->active;
}

bool scu_document_mask_is_active(const ScuDocument *document)
{
    return document->mask_active;
}

bool scu_document_has_selection(const ScuDocument *document)
{
    return document->has_selection;
}
