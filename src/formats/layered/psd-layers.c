/* From a PSD file's records to layers, naming what each one loses on the way. */
#include "formats/layered/descriptor.h"
#include "formats/layered/psd-pixels.h"

#include <string.h>

typedef struct {
    const PsdFile *file;
    ScuAssembly *assembly;
    GArray *pictures;
    const PsdRecord *record;
    ScuLayer *layer;
} Builder;

static ScuReader block(const Builder *builder, const char *keys)
{
    return scu_psd_block(builder->file, builder->record->blocks, keys);
}

static bool has_block(const Builder *builder, const char *keys)
{
    return !block(builder, keys).failed;
}

static int byte_in_block(const Builder *builder, const char *key, int fallback)
{
    ScuReader data = block(builder, key);
    return data.left > 0 ? scu_read_u8(&data) : fallback;
}

/* NULL if there is none. It follows that many bytes of version numbers. */
static json_object *descriptor_in_block(const Builder *builder, const char *keys, int skipped)
{
    ScuReader data = block(builder, keys);
    return scu_read_bytes(&data, skipped) ? scu_descriptor_read(&data, NULL) : NULL;
}

static void lose(const Builder *builder, const char *what)
{
    scu_assembly_lose(builder->assembly, builder->layer, "%s", what);
}

static bool add_picture(const Builder *builder, PsdPicture picture, GError **error)
{
    if (scu_rect_is_empty(picture.rect))
        return true;
    g_array_append_val(builder->pictures, picture);
    size_t pixels = scu_rect_area(scu_tiles_touching(picture.rect)) * SCU_TILE_AREA;
    return scu_assembly_reserve(builder->assembly, pixels, error);
}

static void read_properties(const Builder *builder, ScuReader section)
{
    const PsdRecord *record = builder->record;
    ScuLayerProps *props = &builder->layer->props;
    props->opacity = record->opacity / 255.0;
    props->fill_opacity = byte_in_block(builder, "iOpa", 255) / 255.0;
    props->visible = !(record->flags & PSD_LAYER_HIDDEN);
    props->clip = record->clipping != 0;
    ScuReader protection = block(builder, "lspf");
    uint32_t locks = scu_read_u32(&protection);
    props->locked = locks & (PSD_LOCK_ALL | PSD_LOCK_PAINT);
    props->alpha_lock = builder->layer->kind == SCU_LAYER_PAINT &&
                        (record->flags & PSD_LAYER_ALPHA_LOCKED || locks & PSD_LOCK_ALPHA);

    char blend[sizeof record->blend];
    memcpy(blend, record->blend, sizeof blend);
    if (scu_read_tag(&section, "8BIM") && section.left >= 4)
        memcpy(blend, section.at, 4);
    scu_assembly_set_blend(builder->assembly, builder->layer, blend, SCU_NAMING_PSD);
}

/* Masks */

typedef struct {
    int channel;
    ScuRect rect;
    uint8_t outside, flags;
    double density, feather;
} Mask;

typedef struct {
    Mask whole, painted;
    double vector_density, vector_feather;
} Masks;

static bool parse_masks(const Builder *builder, Masks *masks, GError **error)
{
    enum { SIZE_WITH_TWO = 36 };
    ScuReader data = builder->record->mask;
    bool has_two =
        data.left >= SIZE_WITH_TWO && !scu_psd_channel(builder->record, PSD_PAINTED_MASK).failed;
    *masks = (Masks){{PSD_MASK, scu_psd_read_rect(&data), .density = 1}, .vector_density = 1};
    masks->whole.outside = scu_read_u8(&data);
    masks->whole.flags = scu_read_u8(&data);
    if (has_two) {
        masks->painted = (Mask){PSD_PAINTED_MASK, .flags = scu_read_u8(&data), .density = 1};
        masks->painted.outside = scu_read_u8(&data);
        masks->painted.rect = scu_psd_read_rect(&data);
    }
    if (!scu_reader_check(&data, "A layer's mask", error))
        return false;

    Mask *painted = masks->whole.flags & PSD_MASK_RENDERED ? &masks->painted : &masks->whole;
    int settings = masks->whole.flags & PSD_MASK_HAS_SETTINGS ? scu_read_u8(&data) : 0;
    if (settings & PSD_MASK_DENSITY)
        painted->density = scu_read_u8(&data) / 255.0;
    if (settings & PSD_MASK_FEATHER)
        painted->feather = scu_read_f64(&data);
    if (settings & PSD_VECTOR_DENSITY)
        masks->vector_density = scu_read_u8(&data) / 255.0;
    if (settings & PSD_VECTOR_FEATHER)
        masks->vector_feather = scu_read_f64(&data);
    return true;
}

static bool has_vector_mask(const Builder *builder)
{
    enum { DISABLED = 4 };
    ScuReader data = block(builder, "vmsk|vsms");
    return scu_read_bytes(&data, 4) && !(scu_read_u32(&data) & DISABLED);
}

static bool is_fill(const Builder *builder)
{
    return has_block(builder, "SoCo|GdFl|PtFl|vscg");
}

static bool read_mask(const Builder *builder, GError **error)
{
    const PsdRecord *record = builder->record;
    Masks masks = {0};
    if (record->mask.left > 0 && !parse_masks(builder, &masks, error))
        return false;
    /* A shape's stored pixels are already cut to its outline. */
    bool is_cut = is_fill(builder) && !scu_rect_is_empty(record->rect);
    bool is_rendered = masks.whole.flags & PSD_MASK_RENDERED;
    if (has_vector_mask(builder) && !is_cut && !is_rendered)
        lose(builder, "vector mask");
    else if (is_rendered && (masks.vector_density < 1 || masks.vector_feather > 0))
        lose(builder, "vector mask's density and feather");

    Mask mask = is_rendered && is_cut ? masks.painted : masks.whole;
    if (mask.channel == 0)
        return true;
    ScuLayerProps *props = &builder->layer->props;
    props->has_mask = true;
    props->mask_enabled = !(mask.flags & PSD_MASK_OFF);
    props->mask_linked = !(mask.flags & PSD_MASK_UNLINKED);
    props->mask_unpainted = mask.outside / 255.0;
    props->mask_density = mask.density;
    if (props->mask_enabled && (mask.feather > 0 || masks.painted.feather > 0))
        lose(builder, "mask's feather");
    if (mask.channel == PSD_MASK && masks.painted.channel && masks.painted.density < 1)
        lose(builder, "mask's density");
    ScuReader data = scu_psd_channel(record, mask.channel);
    return data.failed ||
           add_picture(builder, (PsdPicture){mask.rect, true, {data}, &builder->layer->mask},
                       error);
}

/* Paint */

/* Photoshop may store no pixels for a layer that it can draw again. */
static bool draw_fill(const Builder *builder, GError **error)
{
    g_autoptr(json_object) fill = descriptor_in_block(builder, "SoCo", 4);
    json_object *color = scu_member(fill, "Clr ");
    bool is_shape = has_vector_mask(builder);
    if (is_shape || !scu_member(color, "Rd  ") || builder->file->depth == 32) {
        lose(builder, is_shape ? "shape" : "fill");
        return true;
    }
    double rgb[3];
    const char *const keys[] = {"Rd  ", "Grn ", "Bl  "};
    for (size_t i = 0; i < G_N_ELEMENTS(rgb); i++)
        rgb[i] = CLAMP(scu_member_number(color, keys[i], 0) / 255, 0, 1);
    return scu_assembly_fill(builder->assembly, &builder->layer->pixels,
                             scu_document_rect(builder->assembly->document),
                             scu_pixel_from_color((ScuColor){rgb[0], rgb[1], rgb[2], 1}), error);
}

static bool read_paint(const Builder *builder, GError **error)
{
    const PsdRecord *record = builder->record;
    if (scu_rect_is_empty(record->rect))
        return !is_fill(builder) || draw_fill(builder, error);
    PsdPicture picture = {record->rect, .tiles = &builder->layer->pixels};
    for (int i = 0; i < scu_psd_color_count(builder->file); i++)
        picture.channels[i] = scu_psd_channel(record, i);
    picture.channels[PSD_ALPHA_SLOT] = scu_psd_channel(record, PSD_ALPHA);
    bool has_data = picture.channels[0].left > 0 || picture.channels[PSD_ALPHA_SLOT].left > 0;
    return !has_data || add_picture(builder, picture, error);
}

/* What has no counterpart here */

static void name_adjustment(const Builder *builder)
{
    static const char *const adjustments[][2] = {
        {"blwh", "Black & White"},
        {"brit", "Brightness/Contrast"},
        {"mixr", "Channel Mixer"},
        {"blnc", "Color Balance"},
        {"clrL", "Color Lookup"},
        {"curv", "Curves"},
        {"expA", "Exposure"},
        {"grdm", "Gradient Map"},
        {"hue2|hue ", "Hue/Saturation"},
        {"nvrt", "Invert"},
        {"levl", "Levels"},
        {"phfl", "Photo Filter"},
        {"post", "Posterize"},
        {"selc", "Selective Color"},
        {"thrs", "Threshold"},
        {"vibA", "Vibrance"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(adjustments); i++) {
        if (has_block(builder, adjustments[i][0]))
            scu_assembly_lose(builder->assembly, builder->layer, "%s adjustment",
                              adjustments[i][1]);
    }
}

static bool any_effect_is_on(json_object *effects)
{
    json_object_object_foreach(effects, key, effect) {
        (void)key;
        bool is_on = scu_member_flag(effect, "enab", false);
        for (size_t i = 0; i < scu_item_count(effect); i++)
            is_on |= scu_member_flag(scu_item(effect, i), "enab", false);
        if (is_on)
            return true;
    }
    return false;
}

static bool has_effects(const Builder *builder)
{
    g_autoptr(json_object) effects = descriptor_in_block(builder, "lmfx", 8);
    if (!effects)
        effects = descriptor_in_block(builder, "lfx2|lfxs", 8);
    if (!effects)
        return has_block(builder, "lmfx|lfx2|lfxs|lrFX");
    return scu_member_flag(effects, "masterFXSwitch", true) && any_effect_is_on(effects);
}

static bool has_blend_ranges(const PsdRecord *record)
{
    /* Two black points and two white ones. Some writers leave all four at 0. */
    const uint32_t whole_range = 0x0000ffff;
    for (ScuReader ranges = record->blend_ranges; ranges.left >= 4;) {
        uint32_t range = scu_read_u32(&ranges);
        if (range != whole_range && range != 0)
            return true;
    }
    return false;
}

static void name_losses(const Builder *builder)
{
    const PsdFile *file = builder->file;
    const ScuLayerProps *props = &builder->layer->props;
    name_adjustment(builder);
    /* Photoshop gives the edges of text a gamma of their own. */
    builder->assembly->approximate |= has_block(builder, "TySh");
    if (has_effects(builder))
        lose(builder, "layer effects");
    if (has_blend_ranges(builder->record))
        lose(builder, "Blend If ranges");
    if (byte_in_block(builder, "knko", 0) != 0)
        lose(builder, "knockout");
    if (block(builder, "brst").left > 0)
        lose(builder, "choice of channels");
    if (byte_in_block(builder, "tsly", 1) == 0 && scu_blend_has_special_fill(props->blend))
        lose(builder, "Transparency Shapes Layer setting");
    if (has_block(builder, "artb|artd|abdd"))
        lose(builder, "artboard");
    if (props->fill_opacity < 1 && scu_blends_through(builder->layer))
        lose(builder, "fill opacity, as a pass-through group,");
    bool mixes = props->blend != SCU_BLEND_NORMAL && props->blend != SCU_BLEND_PASS_THROUGH;
    if (mixes && (file->mode == PSD_CMYK || file->mode == PSD_LAB || file->depth == 32))
        lose(builder, file->mode == PSD_CMYK  ? "blending in CMYK"
                      : file->mode == PSD_LAB ? "blending in Lab"
                                              : "blending in linear light");
}

/* An open group, and its latest layer that others could be clipped to. */
typedef struct {
    ScuLayer *group;
    const ScuLayer *base;
    bool base_blends_as_group, base_blends_through;
} Level;

static void name_clipping_losses(const Builder *builder, const Level *level)
{
    const ScuLayer *base = level->base;
    bool all_normal = base->props.blend == SCU_BLEND_NORMAL && base->props.fill_opacity == 1 &&
                      builder->layer->props.blend == SCU_BLEND_NORMAL;
    if (level->base_blends_through)
        lose(builder, "clipping to a pass-through group");
    else if (!level->base_blends_as_group && !all_normal)
        lose(builder, "blending apart from the layer that it is clipped to");
}

static bool fill_layer(const Builder *builder, Level *level, ScuReader section, GError **error)
{
    read_properties(builder, section);
    name_losses(builder);
    if (!builder->layer->props.clip) {
        level->base = builder->layer;
        level->base_blends_through = scu_blends_through(builder->layer);
        level->base_blends_as_group = byte_in_block(builder, "clbl", 1) != 0;
    } else if (level->base) {
        name_clipping_losses(builder, level);
    }
    return (builder->layer->kind == SCU_LAYER_GROUP || read_paint(builder, error)) &&
           read_mask(builder, error);
}

bool scu_psd_build_layers(const PsdFile *file, ScuAssembly *assembly, GArray *pictures,
                          GError **error)
{
    Level levels[SCU_MAX_GROUP_DEPTH + 1] = {{assembly->document->root}};
    int depth = 0;
    for (guint i = 0; i < file->records->len; i++) {
        Builder builder = {file, assembly, pictures, &g_array_index(file->records, PsdRecord, i)};
        ScuReader section = block(&builder, "lsdk");
        if (section.failed)
            section = block(&builder, "lsct");
        uint32_t role = scu_read_u32(&section);
        bool ends_group = role == PSD_OPEN_GROUP || role == PSD_CLOSED_GROUP;
        if (ends_group && depth > 0) {
            builder.layer = levels[depth--].group;
        } else {
            ScuLayerKind kind =
                ends_group || role == PSD_GROUP_START ? SCU_LAYER_GROUP : SCU_LAYER_PAINT;
            builder.layer =
                scu_assembly_add(assembly, levels[depth].group, depth, kind, NULL, error);
            if (!builder.layer)
                return false;
        }
        if (role == PSD_GROUP_START) {
            builder.layer->props.blend = SCU_BLEND_PASS_THROUGH; /* in case it never ends */
            levels[++depth] = (Level){builder.layer};
            continue;
        }
        scu_layer_rename(builder.layer, builder.record->name);
        if (!fill_layer(&builder, &levels[depth], section, error))
            return false;
    }
    return true;
}
