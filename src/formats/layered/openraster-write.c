#include "base/progress.h"
#include "document/blending-options.h"
#include "formats/flat.h"
#include "formats/layered/background.h"
#include "formats/layered/baking.h"
#include "formats/layered/blend-names.h"
#include "formats/layered/openraster.h"
#include "formats/layered/sheets.h"
#include "formats/png.h"
#include "formats/profile.h"
#include "io/xml.h"
#include "look/look.h"

#include <string.h>

enum { THUMBNAIL_SIDE = 256 };

typedef struct {
    const ScuExport *export;
    GString *xml;
    int indent;
    GPtrArray *images; /* of Image */
    double pixels;     /* in all of them */
    GBytes *merged;    /* the last of them, once it is encoded */
    bool has_knockout;
} Writing;

typedef struct {
    const Writing *writing;
    char *name;
    ScuSheet sheet;
    const ScuComposer *composer;
    double pixels_before;
} Image;

static void image_free(void *data)
{
    Image *image = data;
    scu_sheet_clear(&image->sheet);
    g_free(image->name);
    g_free(image);
}

/* Takes the sheet. Files are numbered, so no layer's name can collide or escape. */
static Image *add_image(Writing *writing, ScuSheet sheet, const char *name)
{
    if (scu_rect_is_empty(sheet.rect))
        sheet.rect = (ScuRect){0, 0, 1, 1};
    Image image = {writing,
                   name ? g_strdup(name) : g_strdup_printf("data/%u.png", writing->images->len),
                   sheet, .pixels_before = writing->pixels};
    writing->pixels += (double)scu_rect_area(sheet.rect);
    g_ptr_array_add(writing->images, g_memdup2(&image, sizeof image));
    return writing->images->pdata[writing->images->len - 1];
}

static GBytes *encode_image(void *context, GError **error)
{
    const Image *image = context;
    const ScuExport *export = image->writing->export;
    double total = image->writing->pixels;
    double pixels_after = image->pixels_before + (double)scu_rect_area(image->sheet.rect);
    g_autoptr(ScuProgress) stage =
        scu_progress_stage(export->progress, image->pixels_before / total, pixels_after / total);
    ScuPicture picture = scu_sheet_picture(&image->sheet, export);
    picture.composer = image->composer;
    /* Krita takes a 16-bit PNG with no whole profile to be linear, or stops to ask. */
    if (export->options.depth == 16)
        picture.profile = scu_profile_to_embed(picture.profile);
    return scu_png_encode(&picture, export->options.depth, stage, error);
}

/* Elements */

static void start_element(Writing *writing, const char *element, const char *name)
{
    g_string_append_printf(writing->xml, "%*s<%s", 2 * writing->indent, "", element);
    scu_xml_put_text(writing->xml, "name", name);
}

static void enter_stack(Writing *writing, bool isolated)
{
    scu_xml_put_text(writing->xml, "isolation", isolated ? "isolate" : "auto");
    g_string_append(writing->xml, ">\n");
    writing->indent++;
}

static void leave_stack(Writing *writing)
{
    g_string_append_printf(writing->xml, "%*s</stack>\n", 2 * --writing->indent, "");
}

/* Takes the sheet. */
static void put_image(Writing *writing, ScuSheet sheet, const char *key, const char *x_key,
                      const char *y_key)
{
    const Image *image = add_image(writing, sheet, NULL);
    scu_xml_put_text(writing->xml, key, image->name);
    if (x_key) {
        scu_xml_put_number(writing->xml, x_key, image->sheet.rect.x);
        scu_xml_put_number(writing->xml, y_key, image->sheet.rect.y);
    }
}

static void end_layer(Writing *writing, ScuSheet sheet)
{
    put_image(writing, sheet, "src", "x", "y");
    g_string_append(writing->xml, "/>\n");
}

static void put_blending(Writing *writing, const ScuLayerProps *props, bool clipped)
{
    GString *xml = writing->xml;
    const char *mode = scu_blend_to_foreign(props->blend, SCU_NAMING_OPENRASTER);
    bool atop = clipped && strcmp(mode, "svg:src-over") == 0;
    scu_xml_put_text(xml, "composite-op", atop ? "svg:src-atop" : mode);
    scu_xml_put_number(xml, "opacity", props->opacity * props->fill_opacity);
    scu_xml_put_text(xml, "visibility", props->visible ? "visible" : "hidden");
}

static void put_own_properties(Writing *writing, ScuLayerProps props, bool clipped)
{
    props.clip = clipped; /* or the background would become a base */
    ScuLayerProps defaults = scu_default_layer_props;
    defaults.name = props.name;
    g_autoptr(json_object) json = scu_fields_write(scu_layer_fields, &props, &defaults);
    scu_xml_put_text(writing->xml, ORA_PROPERTIES, scu_json_text(json));
}

static bool standard_attributes_suffice(const ScuLayerProps *props)
{
    return !props->has_mask && !props->clip && props->fill_opacity == 1 && !props->alpha_lock &&
           !props->reference && props->hold == 0 &&
           (props->blend != SCU_BLEND_PASS_THROUGH || props->opacity == 1);
}

/* Layers */

typedef enum { ROLE_PLAIN, ROLE_BASE, ROLE_CLIPPED } Role;

static bool put_children(Writing *writing, const ScuLayer *group, GError **error);

static void note_difference(const Writing *writing, const ScuLayer *layer, const char *what)
{
    scu_note(writing->export->notes,
             "Layer \"%s\" may look different in other programs: OpenRaster has no %s.",
             layer->props.name, what);
}

static bool put_group(Writing *writing, const ScuLayer *group, Role role, GError **error)
{
    bool masked = scu_layer_is_masked(group);
    bool passes = group->props.blend == SCU_BLEND_PASS_THROUGH && role == ROLE_PLAIN;
    if (role == ROLE_PLAIN && (masked || group->props.opacity < 1) && scu_blends_through(group))
        note_difference(writing, group, "mask or opacity for pass-through groups");
    enter_stack(writing, !passes || masked);
    if (masked) {
        start_element(writing, "layer", "Mask");
        scu_xml_put_text(writing->xml, "composite-op", "svg:dst-in");
        scu_xml_put_text(writing->xml, ORA_HELPER, "mask");
        end_layer(writing, scu_sheet_of_stencil(writing->export, group));
    }
    if (!put_children(writing, group, error))
        return false;
    leave_stack(writing);
    return true;
}

static bool put_paint(Writing *writing, const ScuLayer *layer, GError **error)
{
    g_auto(ScuSheet) sheet = {0};
    if (scu_layer_is_masked(layer)) {
        if (!scu_sheet_of_paint(&sheet, writing->export, layer, false, error))
            return false;
        put_image(writing, scu_sheet_steal(&sheet), ORA_PAINT, NULL, NULL);
    }
    if (!scu_sheet_of_paint(&sheet, writing->export, layer, true, error))
        return false;
    end_layer(writing, scu_sheet_steal(&sheet));
    return true;
}

static bool put_layer(Writing *writing, const ScuLayer *layer, Role role, bool hidden,
                      GError **error)
{
    const ScuLayerProps *props = &layer->props;
    bool is_group = layer->kind == SCU_LAYER_GROUP;
    start_element(writing, is_group ? "stack" : "layer", props->name);
    ScuLayerProps shown = role == ROLE_BASE ? scu_default_layer_props : *props;
    shown.visible &= !hidden;
    put_blending(writing, &shown, role == ROLE_CLIPPED);
    if (props->fill_opacity < 1 && scu_blend_has_special_fill(props->blend))
        note_difference(writing, layer, "fill opacity");
    const ScuMember *options = scu_extras_member(&layer->extras, scu_blending_member.name);
    if (options) {
        note_difference(writing, layer, "blending options");
        scu_xml_put_text(writing->xml, ORA_BLENDING, options->text);
        writing->has_knockout |= scu_layer_blending_options(layer)->knockout;
    }
    if (props->locked)
        scu_xml_put_text(writing->xml, "edit-locked", "true");
    if (layer->id == writing->export->document->active)
        scu_xml_put_text(writing->xml, "selected", "true");
    if (role != ROLE_PLAIN || !standard_attributes_suffice(props))
        put_own_properties(writing, *props, role == ROLE_CLIPPED);
    if (props->has_mask && layer->mask) {
        g_auto(ScuSheet) mask = {0};
        if (!scu_sheet_of_mask(&mask, writing->export, layer, error))
            return false;
        put_image(writing, scu_sheet_steal(&mask), ORA_MASK, ORA_MASK_X, ORA_MASK_Y);
    }
    return is_group ? put_group(writing, layer, role, error) : put_paint(writing, layer, error);
}

/* A base and the layers clipped to it become a stack that is blended as the base was. */
static bool put_clipping_run(Writing *writing, const ScuLayer *group, int base, int top,
                             GError **error)
{
    const ScuLayerProps *props = &scu_layer_child(group, base)->props;
    start_element(writing, "stack", props->name);
    put_blending(writing, props, false);
    scu_xml_put_text(writing->xml, ORA_HELPER, "clipping");
    enter_stack(writing, true);
    bool blends = false;
    for (int i = top; i > base; i--) {
        const ScuLayerProps *clipped = &scu_layer_child(group, i)->props;
        blends |= clipped->visible && clipped->blend != SCU_BLEND_NORMAL &&
                  clipped->blend != SCU_BLEND_PASS_THROUGH;
    }
    if (blends) {
        scu_note(writing->export->notes,
                 "Layer \"%s\": OpenRaster can only clip in normal mode, so other programs show it "
                 "merged with its clipped layers, and have the originals hidden.",
                 props->name);
        g_autofree char *name = g_strconcat(props->name, ", merged", NULL);
        start_element(writing, "layer", name);
        scu_xml_put_text(writing->xml, ORA_HELPER, "merged");
        end_layer(writing, scu_sheet_of_clipping(writing->export, group, base, top - base + 1));
    }
    for (int i = top; i >= base; i--) {
        if (!put_layer(writing, scu_layer_child(group, i), i > base ? ROLE_CLIPPED : ROLE_BASE,
                       blends, error))
            return false;
    }
    leave_stack(writing);
    return true;
}

static bool put_children(Writing *writing, const ScuLayer *group, GError **error)
{
    for (int top = scu_layer_child_count(group) - 1, base; top >= 0; top = base - 1) {
        for (base = top; scu_child_is_clipped(group, base);)
            base--;
        if (base < top ? !put_clipping_run(writing, group, base, top, error)
                       : !put_layer(writing, scu_layer_child(group, top), ROLE_PLAIN, false, error))
            return false;
    }
    return true;
}

static bool put_document(Writing *writing, GError **error)
{
    const ScuDocument *document = writing->export->document;
    GString *xml = writing->xml;
    g_string_append(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<image xmlns:scumble=\"urn:scumble:openraster\" version=\"0.0.5\"");
    scu_xml_put_number(xml, "w", document->canvas.width);
    scu_xml_put_number(xml, "h", document->canvas.height);
    scu_xml_put_number(xml, "xres", MAX(rint(document->canvas.dpi), 1));
    scu_xml_put_number(xml, "yres", MAX(rint(document->canvas.dpi), 1));
    g_string_append(xml, ">\n  <stack>\n");
    writing->indent = 2;
    if (!put_children(writing, document->root, error))
        return false;
    if (document->canvas.background.a > 0) {
        start_element(writing, "layer", SCU_BACKGROUND_NAME);
        scu_xml_put_text(xml, ORA_BACKGROUND, "true");
        put_blending(writing, &scu_default_layer_props, false);
        if (writing->has_knockout)
            scu_xml_put_text(xml, ORA_BLENDING, "{\"stops_knockouts\":true}");
        end_layer(writing, scu_sheet_of_background(writing->export));
    }
    leave_stack(writing);
    g_string_append(xml, "</image>\n");
    return true;
}

static GBytes *encode_merged(void *context, GError **error)
{
    Writing *writing = context;
    writing->merged = encode_image(writing->images->pdata[writing->images->len - 1], error);
    return writing->merged ? g_bytes_ref(writing->merged) : NULL;
}

/* From the merged picture, which is less work than going through every layer again. */
static GBytes *encode_thumbnail(void *context, GError **error)
{
    const Writing *writing = context;
    const ScuDocument *document = writing->export->document;
    bool can_decode = scu_rect_area(scu_document_rect(document)) <= SCU_MAX_IMAGE_PIXELS;
    g_autoptr(ScuDocument) flat = can_decode
                                      ? scu_png_read(&(ScuImport){writing->merged, "Merged"}, error)
                                      : scu_document_ref(document);
    g_auto(ScuLookImage) thumbnail = {0};
    if (!flat ||
        !scu_look_take(flat, NULL, (ScuLook){.max_side = THUMBNAIL_SIDE}, &thumbnail, NULL, error))
        return NULL;
    return scu_png_encode(&(ScuPicture){thumbnail.rect, .tiles = thumbnail.tiles}, 8, NULL, error);
}

bool scu_openraster_write(const ScuExport *export, ScuOutput *output, GError **error)
{
    g_autoptr(ScuDocument) baked = scu_bake_described_layers(export, error);
    if (!baked)
        return false;
    ScuExport of_paint = *export;
    of_paint.document = baked;
    g_autoptr(GString) xml = g_string_new(NULL);
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func(image_free);
    Writing writing = {&of_paint, xml, .images = images};
    if (!put_document(&writing, error))
        return false;
    scu_note_unwritten(export);
    Image *merged = add_image(&writing, scu_sheet_of_merged(export), "mergedimage.png");
    merged->composer = export->composer;

    g_autoptr(ScuZipWriter) zip = scu_zip_writer_new();
    g_autoptr(GBytes) media_type = g_bytes_new_static(ORA_MEDIA_TYPE, strlen(ORA_MEDIA_TYPE));
    g_autoptr(GBytes) stack = g_bytes_new_static(xml->str, xml->len);
    scu_zip_writer_add(zip, "mimetype", media_type, false);
    scu_zip_writer_add(zip, "stack.xml", stack, true);
    for (guint i = 0; i + 1 < images->len; i++) {
        Image *image = images->pdata[i];
        scu_zip_writer_add_later(zip, image->name, encode_image, image);
    }
    scu_zip_writer_add_later(zip, merged->name, encode_merged, &writing);
    scu_zip_writer_add_later(zip, "Thumbnails/thumbnail.png", encode_thumbnail, &writing);
    bool done = scu_zip_writer_finish(zip, output, error);
    g_bytes_unref(writing.merged);
    return done;
}
