#include "io/file-kinds.h"

#include "io/reader.h"

#include <string.h>

#define AS_PSD "Export it from there as PSD"
#define TIP_AS_PNG "Export its tip as PNG, and use that as a brush's tip"

enum { KRITA_PRESET, CLIP_STUDIO_BRUSH, SNIFFED_SIZE = 1 << 16 };

static const ScuFileKind kinds[] = {
    [KRITA_PRESET] = {"a Krita brush preset", TIP_AS_PNG ", or import the tip as .gbr or .gih",
                      "kpp", .holds_brushes = true},
    [CLIP_STUDIO_BRUSH] = {"a Clip Studio Paint brush", TIP_AS_PNG, "sut sutg",
                           .holds_brushes = true},
    {"an Affinity brush set", TIP_AS_PNG, "afbrushes", .holds_brushes = true},
    {"a Corel Painter brush", TIP_AS_PNG, "brushvariant brushcategory brushlibrary",
     .holds_brushes = true},
    {"a generated GIMP brush", "Paint one dab with it in GIMP, and export that as .gbr", "vbr",
     "GIMP-VBR", .holds_brushes = true},
    {"a Photoshop tool preset", "Convert it to a brush in Photoshop, and export that as .abr",
     "tpl", "8BTP", .holds_brushes = true},

    {"a Clip Studio Paint file", AS_PSD, "clip lip cmc", "CSFCHUNK"},
    {"a GIMP painting", AS_PSD " or OpenRaster (.ora)",
     "xcf xcf.gz xcf.bz2 xcf.xz xcfgz xcfbz2 xcfxz", "gimp xcf "},
    {"a PaintTool SAI painting", AS_PSD, "sai sai2", "SAI-CANVAS"},
    {"a MediBang or FireAlpaca painting", AS_PSD, "mdp", "mdipack"},
    {"an Affinity document", AS_PSD, "afphoto afdesign afpub af"},
    {"a Corel Painter painting", AS_PSD, "rif riff"},
    {"an ibisPaint painting", AS_PSD, "ipv"},
    {"a Rebelle painting", AS_PSD, "reb"},
    {"an ArtRage painting", AS_PSD, "ptg"},
    {"a PaintShop Pro image", AS_PSD, "pspimage psp"},
    {"a Pixelmator document", AS_PSD, "pxd pxm"},
    {"a TVPaint project", AS_PSD, "tvpp"},
    {"a Paint.NET image", "Export it from there as PNG", "pdn", "PDN3"},
    {"an Aseprite sprite", "Export it from there as PNG or GIF", "aseprite"},
    {"a vector drawing or document", "Export it as PNG at the size that you need",
     "svg svgz ai eps pdf"},
    {"a camera's raw photo", "Develop it, and export it as TIFF",
     "arw cr2 cr3 dng nef orf raf rw2"},
    {"an image in an uncommon format", "Convert it to PNG or TIFF", "bmp dds exr hdr jp2 jxl tga"},

    {"a Krita palette", "Export it from there as .gpl", "kpl"},
    {"a Clip Studio Paint colour set", "Export it from there as .aco", "cls"},

    {"a picture", "Open it, or use it as a brush's tip or grain",
     "png jpg jpeg tif tiff webp gif heic psd psb ora kra procreate", .use = SCU_FILE_PICTURE},
    {"a file of brushes", "Import it into the brush library",
     "abr brush brushset bundle gbr gih myb scumblebrush", .use = SCU_FILE_BRUSHES},
    {"a palette", "Import it as one", "aco gpl swatches", .use = SCU_FILE_PALETTE},
};

static bool has_extension_of(const char *lower_case_path, const ScuFileKind *kind)
{
    size_t length = strlen(lower_case_path);
    for (const char *each = kind->extensions; *each; each += strspn(each, " ")) {
        size_t size = strcspn(each, " ");
        if (length > size && lower_case_path[length - size - 1] == '.' &&
            memcmp(lower_case_path + length - size, each, size) == 0)
            return true;
        each += size;
    }
    return false;
}

const ScuFileKind *scu_file_kind_by_name(const char *path, ScuFileUse use)
{
    g_autofree char *lower_case = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (kinds[i].use != use && has_extension_of(lower_case, &kinds[i]))
            return &kinds[i];
    }
    return NULL;
}

bool scu_file_kind_fail(const ScuFileKind *kind, GError **error)
{
    return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                    kind->use == SCU_FILE_UNREADABLE ? "It is %s, which Scumble cannot read. %s"
                                                     : "It is %s. %s",
                    kind->name, kind->advice);
}

/* It is a PNG of the preset's icon, with the settings in a text chunk. */
static bool is_krita_preset(ScuReader file)
{
    static const char keyword[] = "preset";
    if (!scu_read_tag(&file, "\x89PNG\r\n\x1a\n"))
        return false;
    while (file.left > 0) {
        ScuReader chunk = scu_read_part(&file, scu_read_u32(&file) + UINT64_C(8));
        bool is_text = scu_read_tag(&chunk, "tEXt") || scu_read_tag(&chunk, "zTXt") ||
                       scu_read_tag(&chunk, "iTXt");
        if (is_text && chunk.left > sizeof keyword &&
            memcmp(chunk.at, keyword, sizeof keyword) == 0)
            return true;
    }
    return false;
}

/* It is an SQLite database, whose schema comes early. */
static bool is_clip_studio_brush(ScuReader file)
{
    static const char column[] = "NodeVariantID";
    return scu_read_tag(&file, "SQLite format 3") &&
           memmem(file.at, MIN(file.left, SNIFFED_SIZE), column, strlen(column));
}

bool scu_file_check_readable(GBytes *bytes, GError **error)
{
    ScuReader file = scu_reader_of(bytes);
    if (is_krita_preset(file))
        return scu_file_kind_fail(&kinds[KRITA_PRESET], error);
    if (is_clip_studio_brush(file))
        return scu_file_kind_fail(&kinds[CLIP_STUDIO_BRUSH], error);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (kinds[i].signature && scu_read_tag(&file, kinds[i].signature))
            return scu_file_kind_fail(&kinds[i], error);
    }
    return true;
}
