#include "formats/layered/baking.h"
#include "formats/layered/descriptor.h"
#include "formats/layered/layered.h"
#include "formats/layered/psd-patterns.h"
#include "formats/losses.h"
#include "formats/press.h"

static bool has_version(GBytes *bytes, int version)
{
    ScuReader reader = scu_reader_of(bytes);
    return scu_read_tag(&reader, "8BPS") && scu_read_u16(&reader) == version;
}

static bool is_psd(GBytes *bytes)
{
    return has_version(bytes, 1);
}

static bool is_psb(GBytes *bytes)
{
    return has_version(bytes, 2);
}

/* Without Maximize Compatibility, Photoshop stores a blank picture and says so. SketchBook says so
 * of a real one. */
static bool has_real_merged(const PsdFile *file)
{
    ScuReader version = scu_psd_resource(file, PSD_RESOURCE_VERSION);
    scu_read_u32(&version);
    bool is_real = scu_read_u8(&version) != 0;
    g_autofree char *writer = scu_read_utf16(&version, scu_read_u32(&version));
    return is_real || !g_str_has_prefix(writer, "Adobe") || file->records->len == 0;
}

/* Some scripts write sound layers, but misstate their length and so the merged picture's place. A
 * merged picture that is merely cut short is an error, as the whole file may be a bad copy. */
static bool merged_is_garbled(const PsdFile *file)
{
    ScuReader start = file->merged;
    bool zeros_precede = scu_read_unsigned(&start, 8) == PSD_PACKBITS;
    return file->records->len > 0 && zeros_precede && !scu_psd_check_merged(file, NULL);
}

/* Photoshop stores a timeline of one frame in files that were never animated. */
static size_t count_frames(const PsdFile *file)
{
    ScuReader reader = scu_psd_resource(file, PSD_RESOURCE_ANIMATION);
    if (!scu_read_tag(&reader, "maniIRFR") || !scu_read_u32(&reader) ||
        !scu_read_tag(&reader, "8BIMAnDs"))
        return 0;
    scu_read_bytes(&reader, 4 + 4); /* a length and a version */
    g_autoptr(json_object) timeline = scu_descriptor_read(&reader, NULL);
    return scu_json_length(scu_member(timeline, "FrIn"));
}

static void note_conversions(const PsdFile *file, ScuAssembly *assembly)
{
    GPtrArray *notes = assembly->import->notes;
    const char *from = file->mode == PSD_CMYK           ? "CMYK"
                       : file->mode == PSD_LAB          ? "Lab"
                       : file->mode == PSD_MULTICHANNEL ? "multichannel"
                       : file->depth == 32              ? "32-bit"
                                                        : NULL;
    /* Even in normal mode, soft edges mix differently there. */
    assembly->approximate |= from != NULL;
    assembly->lossy |=
        (file->mode == PSD_CMYK || file->mode == PSD_LAB) && assembly->layer_count > 1;
    if (from)
        scu_note(notes, "Its %s colours were converted to 16-bit RGB.", from);
    scu_note_unread_timeline(notes, count_frames(file));
    if (file->mode == PSD_DUOTONE)
        scu_note(notes, "Its duotone inks could not be kept; the picture is gray.");
    if (file->channel_count > scu_psd_color_count(file) + file->merged_has_alpha)
        scu_note(notes, "Its saved selections and spot channels could not be kept.");
}

static bool decode_layers(void *context, GArray *pictures, ScuProgress *progress, GError **error)
{
    const PsdReading *reading = context;
    return scu_psd_decode_layers(reading->file, reading->colors, pictures, progress, error);
}

static bool decode_merged(void *context, ScuTileMap **tiles, ScuProgress *progress, GError **error)
{
    const PsdReading *reading = context;
    const PsdFile *file = reading->file;
    return scu_assembly_reserve(reading->assembly, file->width * file->height, error) &&
           scu_psd_decode_merged(file, reading->colors, tiles, progress, error);
}

static ScuDocument *read_psd(const ScuImport *import, GError **error)
{
    g_auto(PsdFile) file = {0};
    g_auto(ScuAssembly) assembly = {0};
    if (!scu_psd_parse(import->bytes, &file, error) ||
        !scu_assembly_start(&assembly, import, file.width, file.height, sizeof(PsdPicture), error))
        return NULL;
    bool garbled = merged_is_garbled(&file);
    if (garbled ? !scu_assembly_reserve(&assembly, file.width * file.height, error)
                : !scu_psd_check_merged(&file, error))
        return NULL;
    ScuReader resolution = scu_psd_resource(&file, PSD_RESOURCE_RESOLUTION);
    scu_assembly_set_dpi(&assembly, scu_read_u32(&resolution) / 65536.0);
    scu_document_add_source_depth(assembly.document, file.depth);
    assembly.document->canvas.linear_light = file.depth == 32;
    g_auto(PsdColors) colors = {0};
    assembly.document->canvas.profile = scu_psd_colors_init(&colors, &file);
    ScuReader profile = scu_psd_resource(&file, PSD_RESOURCE_PROFILE);
    g_autoptr(GBytes) embedded = g_bytes_new_static(profile.at, profile.left);
    scu_document_remember_inks(assembly.document, embedded);
    scu_psd_index_patterns(&file);
    PsdReading reading = {&file, &colors, &assembly};
    if (!scu_psd_build_layers(&reading, error))
        return NULL;
    note_conversions(&file, &assembly);
    ScuReader mark = scu_psd_resource(&file, PSD_RESOURCE_BACKGROUND);
    assembly.has_background = scu_read_tag(&mark, PSD_BACKGROUND_MARK) && assembly.layer_count > 0;
    bool has_merged = !garbled && has_real_merged(&file);
    return scu_assembly_finish(
        &assembly, (ScuDecoders){decode_layers, has_merged ? decode_merged : NULL, &reading},
        error);
}

static bool write_baked(const ScuExport *export, bool large, ScuOutput *output, GError **error)
{
    g_autoptr(ScuDocument) baked = scu_bake_toned_layers(export, error);
    ScuExport possible = *export;
    possible.document = baked;
    return baked && scu_psd_write(&possible, large, output, error);
}

static bool write_psd(const ScuExport *export, ScuOutput *output, GError **error)
{
    return write_baked(export, false, output, error);
}

static bool write_psb(const ScuExport *export, ScuOutput *output, GError **error)
{
    return write_baked(export, true, output, error);
}

enum {
    ABILITIES = SCU_FORMAT_READS | SCU_FORMAT_WRITES | SCU_FORMAT_LAYERS | SCU_FORMAT_ALPHA |
                SCU_FORMAT_DEPTH,
};

const ScuFormat scu_psd_format = {
    {"Photoshop", {"psd"}, "image/vnd.adobe.photoshop", ABILITIES}, is_psd, read_psd, write_psd};
const ScuFormat scu_psb_format = {
    {"Photoshop large document", {"psb"}, "image/vnd.adobe.photoshop", ABILITIES},
    is_psb,
    read_psd,
    write_psb};
