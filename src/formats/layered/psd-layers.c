#include "formats/layered/psd-layers.h"

#include "document/blending-options.h"
#include "document/text-layer.h"
#include "formats/layered/psd-adjustments.h"
#include "formats/layered/psd-blending.h"
#include "formats/layered/psd-effects.h"
#include "formats/layered/psd-gradients.h"
#include "formats/layered/psd-mask-path.h"
#include "formats/layered/psd-originals.h"
#include "formats/layered/psd-patterns.h"
#include "formats/layered/psd-text.h"
#include "io/values.h"

#include <string.h>

typedef struct {
    const PsdReading *reading;
    const PsdRecord *record;
    json_object *text_frames;
    ScuLayer *layer;
} Builder;

static void lose(const Builder *builder, const char *what)
{
    scu_assembly_lose(builder->reading->assembly, builder->layer, "%s", what);
}

static bool add_picture(const Builder *builder, PsdPicture picture, GError **error)
{
    picture.deferred.pixels = scu_tiled_area(picture.rect);
    return scu_rect_is_empty(picture.rect) ||
           scu_assembly_defer(builder->reading->assembly, &picture.deferred, error);
}

static void read_properties(const Builder *builder, ScuReader section)
{
    const PsdRecord *record = builder->record;
    ScuLayerProps *props = &builder->layer->props;
    props->opacity = record->opacity / 255.0;
    props->fill_opacity = scu_psd_block_byte(builder->record, "iOpa", 255) / 255.0;
    props->visible = !(record->flags & PSD_LAYER_HIDDEN);
    props->clip = record->clipping != 0;
    ScuReader protection = scu_psd_block(builder->record->blocks, "lspf");
    uint32_t locks = scu_read_u32(&protection);
    props->locked = locks & (PSD_LOCK_ALL | PSD_LOCK_PAINT);
    props->alpha_lock = builder->layer->kind == SCU_LAYER_PAINT &&
                        (record->flags & PSD_LAYER_ALPHA_LOCKED || locks & PSD_LOCK_ALPHA);

    char blend[sizeof record->blend];
    memcpy(blend, record->blend, sizeof blend);
    if (scu_read_tag(&section, "8BIM") && section.left >= 4)
        memcpy(blend, section.at, 4);
    scu_assembly_set_blend(builder->reading->assembly, builder->layer, blend, SCU_NAMING_PSD);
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
    bool has_two = data.left >= SIZE_WITH_TWO;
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

static bool has_outline(const PsdRecord *record)
{
    ScuReader data = scu_psd_block(record->blocks, "vmsk|vsms");
    return scu_read_bytes(&data, 4) && !(scu_read_u32(&data) & PSD_OUTLINE_OFF);
}

static bool is_fill(const PsdRecord *record)
{
    return scu_psd_has_block(record, "SoCo|GdFl|PtFl|vscg");
}

static bool add_stroke(const Builder *builder, json_object *stroke, PsdOutline *outline)
{
    json_object *color = scu_member(scu_member(stroke, "strokeStyleContent"), "Clr ");
    if (!scu_psd_described_color(builder->reading->colors, color, &outline->stroke_color))
        return false;
    outline->stroke_color.a =
        CLAMP(scu_member_number(stroke, "strokeStyleOpacity", 100) / 100, 0, 1);
    return scu_psd_outline_add_stroke(outline, stroke);
}

/* With a "vstk" descriptor's stroke, unless that is NULL. False if it cannot be drawn. */
static bool add_outline(const Builder *builder, ScuColor color, json_object *stroke,
                        ScuTileMap **tiles)
{
    ScuAssembly *assembly = builder->reading->assembly;
    PsdPicture picture = {{tiles}};
    ScuReader block = scu_psd_block(builder->record->blocks, "vmsk|vsms");
    if (!scu_psd_outline_parse(&picture.outline, block, scu_document_rect(assembly->document)))
        return false;
    picture.outline.color = color;
    if (stroke && !add_stroke(builder, stroke, &picture.outline))
        lose(builder, "shape's stroke");
    picture.deferred.pixels = scu_tiled_area(picture.outline.rect);
    assembly->approximate = true; /* edges are smoothed a little differently */
    return scu_assembly_defer(assembly, &picture.deferred, NULL);
}

static bool use_mask(const Builder *builder, Mask mask, GError **error)
{
    ScuLayerProps *props = &builder->layer->props;
    props->has_mask = true;
    props->mask_enabled = !(mask.flags & PSD_MASK_OFF);
    props->mask_linked = !(mask.flags & PSD_MASK_UNLINKED);
    props->mask_unpainted = mask.outside / 255.0;
    props->mask_density = mask.density;
    props->mask_feather = fmin(fmax(mask.feather, 0), SCU_MAX_MASK_FEATHER);
    if (props->mask_enabled && mask.feather > SCU_MAX_MASK_FEATHER)
        lose(builder, "mask's feather");
    ScuReader data = scu_psd_channel(builder->record, mask.channel);
    return mask.channel == 0 || data.failed ||
           add_picture(builder, (PsdPicture){{&builder->layer->mask}, mask.rect, true, {data}},
                       error);
}

static double sound_feather(double feather)
{
    const double most = 1000;
    return fmin(fmax(feather, 0), most);
}

/* A shape of one colour can be drawn again, uncut, so that its outline can be soft too. */
static bool can_soften_shape(const Builder *builder, ScuColor *color)
{
    g_autoptr(json_object) fill = scu_psd_block_descriptor(builder->record, "SoCo", 4);
    g_autoptr(json_object) stroke = scu_psd_block_descriptor(builder->record, "vstk", 4);
    return !scu_member_flag(stroke, "strokeEnabled", false) &&
           scu_psd_described_color(builder->reading->colors, scu_member(fill, "Clr "), color);
}

/* Sets `is_done` if the masks have a feather or two densities, are not stored together or are on an
 * artboard, and could be made one. */
static bool soften_masks(const Builder *builder, const Masks *masks, Mask painted, bool *is_done,
                         GError **error)
{
    const PsdRecord *record = builder->record;
    ScuAssembly *assembly = builder->reading->assembly;
    ScuLayer *layer = builder->layer;
    ScuRect canvas = scu_document_rect(assembly->document);
    if (painted.channel == 0)
        painted = (Mask){.outside = UINT8_MAX};
    PsdSoftMask soft = {.unpainted = painted.outside / 255.0,
                        .painted = {sound_feather(painted.feather), painted.density},
                        .vector = {sound_feather(masks->vector_feather), masks->vector_density}};
    bool outline_is_soft =
        has_outline(record) && (soft.vector.feather > 0 || soft.vector.density < 1);
    ScuColor color;
    bool redraws = is_fill(record) && outline_is_soft && can_soften_shape(builder, &color);
    bool joins = has_outline(record) && (redraws || !is_fill(record));
    bool both_hide = joins && (painted.outside == 0 || !scu_rect_is_empty(painted.rect));
    double feather = MAX(soft.painted.feather, joins ? soft.vector.feather : 0);
    ScuRect artboard;
    bool is_cut = painted.channel != 0 && scu_psd_artboard_rect(record, canvas, &artboard) &&
                  !scu_rect_is_empty(artboard);
    bool is_needed = is_cut || redraws || feather > SCU_MAX_MASK_FEATHER ||
                     (both_hide && (feather > 0 || soft.vector.density < 1 || painted.density < 1 ||
                                    !(masks->whole.flags & PSD_MASK_RENDERED)));
    if (!is_needed || painted.flags & PSD_MASK_OFF || (outline_is_soft && !joins) ||
        (joins &&
         !scu_psd_outline_parse(&soft.outline, scu_psd_block(record->blocks, "vmsk|vsms"), canvas)))
        return true;
    soft.outline.color = (ScuColor){1, 1, 1, 1};
    soft.rect = scu_rect_intersect(
        scu_rect_union(scu_psd_feathered_rect(painted.rect, soft.painted.feather),
                       scu_psd_feathered_rect(soft.outline.rect, soft.vector.feather)),
        canvas);
    if (is_cut)
        soft.rect = artboard;
    if (scu_rect_area(soft.rect) > PSD_MAX_SOFT_MASK_PIXELS)
        return true;

    *is_done = true;
    layer->props.has_mask = true;
    layer->props.mask_linked = !(painted.flags & PSD_MASK_UNLINKED);
    layer->props.mask_unpainted = is_cut ? 0 : scu_psd_soft_mask_outside(&soft);
    assembly->approximate = true;
    scu_note(assembly->import->notes,
             "Layer \"%s\": its masks, with their feather and density, became one painted mask.",
             layer->props.name);
    PsdPicture picture = {{&layer->mask, scu_tiled_area(painted.rect) + scu_tiled_area(soft.rect)},
                          .is_mask = true,
                          .soft = soft};
    ScuReader data = scu_psd_channel(record, painted.channel);
    if (painted.channel != 0 && !data.failed && !scu_rect_is_empty(painted.rect)) {
        picture.rect = painted.rect;
        picture.channels[0] = data;
    }
    return scu_assembly_defer(assembly, &picture.deferred, error) &&
           (!redraws || scu_assembly_fill(assembly, &layer->pixels, canvas,
                                          scu_pixel_from_color(color), error));
}

static bool use_vector_mask(const Builder *builder, Mask mask, GError **error)
{
    if (!use_mask(builder, mask, error))
        return false;
    if (has_outline(builder->record))
        scu_psd_keep_mask_path(builder->record,
                               scu_document_rect(builder->reading->assembly->document),
                               builder->layer);
    return true;
}

/* A layer has one mask here, and up to two in the file: a painted one and an outline. */
static bool read_mask(const Builder *builder, GError **error)
{
    const PsdRecord *record = builder->record;
    Masks masks = {.vector_density = 1};
    if (record->mask.left > 0 && !parse_masks(builder, &masks, error))
        return false;
    bool is_rendered = masks.whole.flags & PSD_MASK_RENDERED;
    Mask painted = is_rendered ? masks.painted : masks.whole;
    bool is_done = false;
    if (!soften_masks(builder, &masks, painted, &is_done, error))
        return false;
    if (is_done)
        return true;
    bool outline_is_soft = masks.vector_density < 1 || masks.vector_feather > 0;
    /* A shape's pixels are already cut to its outline. */
    if (is_fill(record) || !(has_outline(record) || is_rendered)) {
        if (outline_is_soft && has_outline(record))
            lose(builder, "outline's density and feather");
        return painted.channel == 0 || use_mask(builder, painted, error);
    }
    if (is_rendered) {
        bool both_hide =
            painted.channel && (painted.outside == 0 || !scu_rect_is_empty(painted.rect));
        if (both_hide && (masks.vector_density < 1 || painted.density < 1))
            lose(builder, "two masks' densities");
        masks.whole.density = both_hide ? 1 : masks.vector_density;
        masks.whole.feather =
            both_hide ? MAX(masks.vector_feather, painted.feather) : masks.vector_feather;
        return (both_hide ? use_mask : use_vector_mask)(builder, masks.whole, error);
    }
    if (painted.channel == 0 &&
        add_outline(builder, (ScuColor){1, 1, 1, 1}, NULL, &builder->layer->mask))
        return use_vector_mask(
            builder, (Mask){.density = masks.vector_density, .feather = masks.vector_feather},
            error);
    lose(builder, "vector mask");
    return painted.channel == 0 || use_mask(builder, painted, error);
}

/* Paint */

/* A gradient or a pattern within an outline, which becomes the mask. False if it cannot be drawn.
 */
static bool draw_masked_fill(const Builder *builder, json_object *described)
{
    ScuAssembly *assembly = builder->reading->assembly;
    ScuLayer *layer = builder->layer;
    ScuRect canvas = scu_document_rect(assembly->document);
    PsdOutline outline;
    if (layer->props.has_mask || !has_outline(builder->record) ||
        !scu_psd_outline_parse(&outline, scu_psd_block(builder->record->blocks, "vmsk|vsms"),
                               canvas))
        return false;
    ScuRect box = scu_member_flag(described, "Algn", true) ? outline.rect : canvas;
    g_autoptr(json_object) description =
        scu_member(described, "Grad")
            ? scu_psd_read_gradient_fill(builder->reading->colors, described, box)
            : scu_psd_read_pattern(builder->reading, builder->record, described);
    if (description && !scu_member(description, "kind"))
        json_object_object_add(description, "kind", json_object_new_string("pattern"));
    g_autoptr(ScuFill) fill = description ? scu_fill_new(description, NULL) : NULL;
    return fill && scu_assembly_reserve(assembly, scu_tiled_area(outline.rect), NULL) &&
           add_outline(builder, (ScuColor){1, 1, 1, 1}, NULL, &layer->mask) &&
           use_mask(builder, (Mask){.density = 1}, NULL) &&
           scu_fill_draw(fill, outline.rect, &layer->pixels, NULL, NULL);
}

/* Photoshop may store no pixels for a layer that it can draw again. */
static bool draw_fill(const Builder *builder, GError **error)
{
    const PsdRecord *record = builder->record;
    g_autoptr(json_object) fill = scu_psd_has_block(record, "SoCo|GdFl|PtFl")
                                      ? scu_psd_block_descriptor(record, "SoCo|GdFl|PtFl", 4)
                                      : scu_psd_block_descriptor(record, "vscg", 8);
    g_autoptr(json_object) stroke = scu_psd_block_descriptor(record, "vstk", 4);
    bool is_stroked = scu_member_flag(stroke, "strokeEnabled", false);
    ScuAssembly *assembly = builder->reading->assembly;
    ScuColor color = {0};
    if (scu_member_flag(stroke, "fillEnabled", true) &&
        !scu_psd_described_color(builder->reading->colors, scu_member(fill, "Clr "), &color)) {
        if (scu_member(fill, "Clr ") || !draw_masked_fill(builder, fill))
            lose(builder, "fill");
        if (is_stroked)
            lose(builder, "shape's stroke");
    } else if (!has_outline(record)) {
        return scu_assembly_fill(assembly, &builder->layer->pixels,
                                 scu_document_rect(assembly->document), scu_pixel_from_color(color),
                                 error);
    } else if (!add_outline(builder, color, is_stroked ? stroke : NULL, &builder->layer->pixels)) {
        lose(builder, "shape");
    }
    return true;
}

static bool read_paint(const Builder *builder, GError **error)
{
    const PsdRecord *record = builder->record;
    if (scu_rect_is_empty(record->rect))
        return !is_fill(record) || draw_fill(builder, error);
    PsdPicture picture = {{&builder->layer->pixels}, record->rect};
    for (int i = 0; i < scu_psd_color_count(builder->reading->file); i++)
        picture.channels[i] = scu_psd_channel(record, i);
    picture.channels[PSD_ALPHA_SLOT] = scu_psd_channel(record, PSD_ALPHA);
    bool has_data = picture.channels[0].left > 0 || picture.channels[PSD_ALPHA_SLOT].left > 0;
    return !has_data || add_picture(builder, picture, error);
}

static bool wants_only_picture(const PsdReading *reading)
{
    return reading->assembly->import->flat || reading->assembly->import->merged;
}

/* Text that ours cannot stand for stays as its pixels. */
static void read_text(const Builder *builder)
{
    const PsdReading *reading = builder->reading;
    g_ptr_array_add(reading->assembly->text_layers, builder->layer);
    if (builder->layer->kind != SCU_LAYER_PAINT || wants_only_picture(reading))
        return;
    g_autoptr(ScuText) text = scu_psd_read_text(scu_psd_block(builder->record->blocks, "TySh"),
                                                builder->text_frames, reading->colors);
    if (text)
        scu_layer_set_text(builder->layer, text, NULL);
}

static bool takes_stored_pixels(const ScuLayer *layer)
{
    return scu_layer_has_plane(layer, SCU_PLANE_PAINT) && !layer->pixels;
}

/* An open group, and its latest layer that others could be clipped to. */
typedef struct {
    ScuLayer *group;
    const ScuLayer *base;
} Level;

static void name_clipping_losses(const Builder *builder, const Level *level)
{
    const ScuLayer *base = level->base;
    bool all_normal = base->props.blend == SCU_BLEND_NORMAL && base->props.fill_opacity == 1 &&
                      builder->layer->props.blend == SCU_BLEND_NORMAL;
    if (!scu_layer_blending_options(base)->clips_as_group && !all_normal &&
        (base->kind == SCU_LAYER_ADJUSTMENT || builder->layer->children))
        lose(builder, "blending apart from the layer that it is clipped to");
}

static bool fill_layer(const Builder *builder, Level *level, ScuReader section, GError **error)
{
    if (!scu_psd_read_adjustment(builder->reading, builder->record, builder->layer, error))
        return false;
    read_properties(builder, section);
    scu_psd_read_effects(builder->reading, builder->record, builder->layer);
    scu_psd_name_losses(builder->reading, builder->record, builder->layer);
    if (scu_psd_has_block(builder->record, "TySh"))
        read_text(builder);
    if (!builder->layer->props.clip) {
        level->base = builder->layer;
    } else if (level->base) {
        name_clipping_losses(builder, level);
    }
    return read_mask(builder, error) &&
           (!takes_stored_pixels(builder->layer) || read_paint(builder, error)) &&
           scu_psd_read_blending(builder->reading, builder->record, builder->layer, error);
}

bool scu_psd_build_layers(const PsdReading *reading, GError **error)
{
    const PsdFile *file = reading->file;
    ScuAssembly *assembly = reading->assembly;
    Level levels[SCU_MAX_GROUP_DEPTH + 1] = {{assembly->document->root}};
    int depth = 0;
    g_autoptr(PsdKeeper) keeper = scu_psd_keeper_new(reading);
    g_autoptr(json_object) text_frames =
        wants_only_picture(reading) ? NULL
                                    : scu_psd_read_text_frames(scu_psd_block(file->blocks, "Txt2"));
    for (guint i = 0; i < file->records->len; i++) {
        Builder builder = {reading, &g_array_index(file->records, PsdRecord, i), text_frames};
        ScuReader section = scu_psd_block(builder.record->blocks, "lsdk");
        if (section.failed)
            section = scu_psd_block(builder.record->blocks, "lsct");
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
        scu_psd_keep_layer(keeper, builder.record, builder.layer);
    }
    scu_psd_keep_file(keeper);
    return true;
}
