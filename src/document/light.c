#include "document/light.h"

#include "base/mix.h"
#include "document/planning.h"
#include "document/relief-kernels.h"

static const ScuLight default_light = {.angle = 125, .altitude = 40, .depth = 1, .gloss = 1};

#define NUMBER(member, least, most)                                                                \
    G_STRINGIFY(member), SCU_FIELD_NUMBER, .min = (least), .max = (most),                          \
                                           .offset = offsetof(ScuLight, member)

const ScuField scu_light_fields[] = {
    {NUMBER(angle, -360, 360),
     .help = "Where the light comes from, in degrees anticlockwise from the right; 125 at first."},
    {NUMBER(altitude, 10, 80), .help = "Its height above the canvas, in degrees; 40 at first."},
    {NUMBER(depth, 0, 3), .help = "Scales the paint's height. At 0 the paint looks flat."},
    {NUMBER(gloss, 0, 3), .help = "Scales the highlights. At 0 all paint is matt."},
    {0},
};

static void *parse(json_object *object, GError **error)
{
    if (!scu_fields_check((const ScuField *[]){scu_light_fields, NULL}, object, "light setting",
                          error))
        return NULL;
    ScuLight light = default_light;
    scu_fields_read(scu_light_fields, object, &light);
    return g_memdup2(&light, sizeof light);
}

const ScuMemberKind scu_light_member = {"light", .is_required = true, parse, g_free};

static const ScuLight *light_of(const ScuExtras *extras)
{
    const ScuLight *light = scu_extras_parsed(extras, &scu_light_member);
    return light ? light : &default_light;
}

static void set_light(ScuExtras *extras, const ScuLight *light)
{
    if (scu_fields_equal(scu_light_fields, light, light_of(extras)))
        return;
    g_autoptr(json_object) changed = scu_fields_write(scu_light_fields, light, &default_light);
    scu_extras_set(extras, scu_light_member.name,
                   json_object_object_length(changed) > 0 ? changed : NULL, NULL);
}

const ScuLight *scu_document_light(const ScuDocument *document)
{
    return light_of(&document->extras);
}

const ScuLight *scu_layer_light(const ScuLayer *layer)
{
    return light_of(&layer->extras);
}

void scu_layer_set_light(ScuLayer *layer, const ScuLight *light)
{
    set_light(&layer->extras, light);
}

/* A new array of the ids of those with height. */
static GArray *thick_layers(const ScuDocument *document)
{
    GArray *ids = g_array_new(false, false, sizeof(ScuLayerId));
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        if (layer->height)
            g_array_append_vals(ids, &layer->id, 1);
    }
    return ids;
}

void scu_document_set_light(ScuDocument *draft, const ScuLight *light)
{
    set_light(&draft->extras, light);
    g_autoptr(GArray) ids = thick_layers(draft);
    for (guint i = 0; i < ids->len; i++)
        scu_layer_set_light(scu_document_edit_layer(draft, g_array_index(ids, ScuLayerId, i)),
                            light);
}

static void draw_lit(const void *light, const ScuNeighborhood *source, ScuPixels *pixels)
{
    SCU_KERNELS(scu_relief_kernels)->light(light, source, pixels);
}

/* A new reference. */
static ScuTileMap *lit_paint(const ScuLayer *layer)
{
    static const ScuDerivationKind kind = {.draw = draw_lit, .free_settings = g_free};
    const ScuLight *light = scu_layer_light(layer);
    if (light->depth == 0)
        return scu_tile_map_ref(layer->pixels);
    uint64_t words[sizeof *light / sizeof(uint64_t)], signature = (uintptr_t)&kind;
    memcpy(words, light, sizeof words);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        signature = scu_mix(signature, words[i]);
    return scu_derive_on(
        layer->derived, SCU_SLOT_RELIEF, layer->height, layer->pixels,
        (ScuDerivation){&kind, g_memdup2(light, sizeof *light), signature, SCU_RELIEF_REACH});
}

const ScuTileMap *scu_plan_lit_paint(ScuPlan *plan, const ScuLayer *layer)
{
    return layer->height ? scu_plan_own_map(plan, lit_paint(layer)) : layer->pixels;
}

void scu_document_bake_light(ScuDocument *draft)
{
    g_autoptr(GArray) ids = thick_layers(draft);
    for (guint i = 0; i < ids->len; i++) {
        ScuLayer *layer = scu_document_edit_layer(draft, g_array_index(ids, ScuLayerId, i));
        scu_tile_map_replace(&layer->pixels, lit_paint(layer));
        scu_tile_map_replace(&layer->height, NULL);
    }
}
