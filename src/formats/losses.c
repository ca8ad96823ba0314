#include "formats/losses.h"

#include "document/animation.h"

#define SOURCE_DEPTH "source_depth"

int scu_document_source_depth(const ScuDocument *document)
{
    g_autoptr(json_object) bits = scu_extras_to_json(&document->extras, SOURCE_DEPTH);
    return MAX(json_object_get_int(bits), 8);
}

void scu_document_add_source_depth(ScuDocument *draft, int bits)
{
    if (bits <= scu_document_source_depth(draft))
        return;
    g_autoptr(json_object) value = json_object_new_int(bits);
    scu_extras_set(&draft->extras, SOURCE_DEPTH, value, NULL);
}

void scu_note_floats(GPtrArray *notes, int bits)
{
    scu_note(
        notes,
        "Its %d-bit floating-point colours were converted to 16-bit RGB, and clipped at white.",
        bits);
}

void scu_note_unread_pictures(GPtrArray *notes, int count)
{
    if (count > 1)
        scu_note(notes, "The file holds %d pictures or frames, and only the first was read.",
                 count);
}

void scu_note_unread_timeline(GPtrArray *notes, size_t frame_count)
{
    if (frame_count > 1)
        scu_note(notes, "Its layers came in without its timeline of %zu frames.", frame_count);
}

void scu_note_unshown_frames(GPtrArray *notes, const ScuDocument *document)
{
    g_autoptr(GPtrArray) frames =
        document->canvas.animation.enabled ? scu_animation_frames(document) : NULL;
    if (frames && frames->len > 1)
        scu_note(notes, "Only the active one of the animation's %u frames was kept.", frames->len);
}

void scu_note_live_layer(GPtrArray *notes, const ScuLayer *layer)
{
    if (layer->kind == SCU_LAYER_TEXT)
        scu_note(notes, "Layer \"%s\": its text was turned into pixels.", layer->props.name);
    else if (layer->kind == SCU_LAYER_SHAPES)
        scu_note(notes, "Layer \"%s\": its shapes were turned into pixels.", layer->props.name);
    else if (layer->kind == SCU_LAYER_LINES)
        scu_note(notes, "Layer \"%s\": its lines were turned into pixels.", layer->props.name);
}

void scu_note_unwritten_depth(const ScuExport *export, const ScuFormatInfo *format)
{
    int source = scu_document_source_depth(export->document);
    bool wants_16 = export->options.depth == 16;
    if (!(format->abilities & SCU_FORMAT_DEPTH)) {
        if (wants_16 || source > 8)
            scu_note(export->notes, "%s has only 8 bits a channel.", format->name);
    } else if (export->options.depth == 8 && source > 8) {
        scu_note(export->notes,
                 "The picture came with %d bits a channel and was written with 8: give a depth of "
                 "16 to keep more.",
                 source);
    }
}
