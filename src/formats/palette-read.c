/* The palettes of GIMP and Krita (.gpl), Photoshop (.aco), Illustrator (.ase) and Procreate. */
#include "base/json.h"
#include "formats/palette.h"
#include "formats/profile.h"
#include "io/file-kinds.h"
#include "io/reader.h"
#include "io/values.h"
#include "io/zip-file.h"

enum { MAX_FILE_SIZE = 16 << 20, MAX_PROCREATE_SWATCHES = 1024 };

typedef struct {
    ScuPalette *palette;
    ScuConverter *from_lab; /* made when it is first needed */
} Parser;

static bool add(Parser *parser, ScuColor color, const char *name, GError **error)
{
    if (parser->palette->swatches->len == SCU_MAX_SWATCHES) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A palette can have at most %d colours",
                        SCU_MAX_SWATCHES);
    }
    scu_palette_add(parser->palette, color, name);
    return true;
}

static void set_name(Parser *parser, const char *name)
{
    g_autoptr(ScuPalette) named = scu_palette_new(name);
    if (*named->name) {
        g_free(parser->palette->name);
        parser->palette->name = g_steal_pointer(&named->name);
    }
}

/* All from 0 to 1. */
static ScuColor from_hsb(double hue, double saturation, double brightness)
{
    double channels[3];
    for (int channel = 0; channel < 3; channel++) {
        double turns_from_primary = fabs(remainder(hue - channel / 3.0, 1));
        channels[channel] = brightness * (1 - saturation * CLAMP(turns_from_primary * 6 - 1, 0, 1));
    }
    return (ScuColor){channels[0], channels[1], channels[2], 1};
}

/* A palette names no press, so its inks are taken as ideal. */
static ScuColor from_inks(double cyan, double magenta, double yellow, double black)
{
    return (ScuColor){(1 - cyan) * (1 - black), (1 - magenta) * (1 - black),
                      (1 - yellow) * (1 - black), 1};
}

/* Lightness is from 0 to 1. */
static ScuColor from_lab(Parser *parser, double lightness, double a, double b)
{
    if (!parser->from_lab)
        parser->from_lab = scu_converter_new(SCU_MODEL_LAB, NULL, NULL);
    uint16_t lab[] = {scu_sample16(lightness), scu_sample16((a + 128) / 255),
                      scu_sample16((b + 128) / 255), UINT16_MAX};
    uint16_t rgba[SCU_CHANNELS];
    scu_converter_run(parser->from_lab, lab, rgba, 1);
    return (ScuColor){rgba[0] / 65535.0, rgba[1] / 65535.0, rgba[2] / 65535.0, 1};
}

/* Three numbers, perhaps a fourth that is ignored, and the rest of the line is the name. */
static bool read_gpl_color(Parser *parser, char *line, int columns, int number, GError **error)
{
    double values[4];
    for (int i = 0; i < columns; i++) {
        char *end;
        values[i] = (double)g_ascii_strtoll(line, &end, 10) / 255;
        if (end == line || (*end && !g_ascii_isspace(*end)))
            return scu_fail(error, SCU_ERROR_DAMAGED, "Line %d is not a colour", number);
        line = end;
    }
    return add(parser, (ScuColor){values[0], values[1], values[2], 1}, line, error);
}

static bool read_gpl(Parser *parser, ScuReader reader, GError **error)
{
    g_autofree char *text = g_strndup((const char *)reader.at, reader.left);
    int columns = 3, number = 1;
    for (char *next = text; *next; number++) {
        char *line = next;
        next += strcspn(next, "\r\n");
        size_t ending = next[0] == '\r' && next[1] == '\n' ? 2 : *next != '\0';
        *next = '\0';
        next += ending;
        g_strstrip(line);
        if (number == 1 || !*line || *line == '#' || g_str_has_prefix(line, "Columns:"))
            continue;
        if (g_str_has_prefix(line, "Name:"))
            set_name(parser, line + strlen("Name:"));
        else if (g_str_has_prefix(line, "Channels:"))
            columns = strstr(line, "RGBA") ? 4 : 3; /* Aseprite's extension */
        else if (!read_gpl_color(parser, line, columns, number, error))
            return false;
    }
    return true;
}

/* False for the colours of a printed book, such as Pantone's, which the file only names. */
static bool read_aco_color(Parser *parser, ScuReader *reader, ScuColor *color)
{
    enum { RGB, HSB, CMYK, LAB = 7, GRAY, WIDE_CMYK };
    unsigned space = scu_read_u16(reader);
    uint16_t raw[4];
    double part[4];
    for (int i = 0; i < 4; i++) {
        raw[i] = scu_read_u16(reader);
        part[i] = raw[i] / (space >= LAB ? 10000.0 : 65535.0);
    }
    switch (space) {
    case RGB:
        *color = (ScuColor){part[0], part[1], part[2], 1};
        return true;
    case HSB:
        *color = from_hsb(part[0], part[1], part[2]);
        return true;
    case CMYK:
        *color = from_inks(1 - part[0], 1 - part[1], 1 - part[2], 1 - part[3]);
        return true;
    case LAB:
        *color = from_lab(parser, part[0], (int16_t)raw[1] / 100.0, (int16_t)raw[2] / 100.0);
        return true;
    case GRAY:
        *color = from_inks(0, 0, 0, part[0]);
        return true;
    case WIDE_CMYK:
        *color = from_inks(part[0], part[1], part[2], part[3]);
        return true;
    default:
        return false;
    }
}

/* A list of version 1 is usually followed by the same of version 2, which has names. */
static bool read_aco(Parser *parser, ScuReader reader, GError **error)
{
    enum { COLOR_SIZE = 10 };
    unsigned version = scu_read_u16(&reader), count = scu_read_u16(&reader);
    ScuReader after = reader;
    scu_read_bytes(&after, count * COLOR_SIZE);
    if (version == 1 && scu_read_u16(&after) == 2) {
        version = 2;
        count = scu_read_u16(&after);
        reader = after;
    }
    for (unsigned i = 0; i < count && !reader.failed; i++) {
        ScuColor color;
        bool known = read_aco_color(parser, &reader, &color);
        g_autofree char *name =
            version == 2 ? scu_read_utf16(&reader, scu_read_u32(&reader)) : NULL;
        if (known && !add(parser, color, name, error))
            return false;
    }
    return scu_reader_check(&reader, "The palette", error);
}

static bool read_ase_color(Parser *parser, ScuReader block, GError **error)
{
    g_autofree char *name = scu_read_utf16(&block, scu_read_u16(&block));
    const uint8_t *tag = scu_read_bytes(&block, 4);
    char model = tag ? g_ascii_toupper((char)tag[0]) : '?';
    double part[4];
    for (int i = 0; i < (model == 'C' ? 4 : model == 'G' ? 1 : 3); i++)
        part[i] = scu_read_f32(&block);
    if (!scu_reader_check(&block, "The palette", error))
        return false;
    switch (model) {
    case 'R':
        return add(parser, (ScuColor){part[0], part[1], part[2], 1}, name, error);
    case 'C':
        return add(parser, from_inks(part[0], part[1], part[2], part[3]), name, error);
    case 'L':
        return add(parser, from_lab(parser, part[0], part[1], part[2]), name, error);
    case 'G':
        return add(parser, (ScuColor){part[0], part[0], part[0], 1}, name, error);
    default:
        return scu_fail(error, SCU_ERROR_DAMAGED, "A colour is of no known kind");
    }
}

/* The other blocks start and end groups, whose colours simply follow one another here. */
static bool read_ase(Parser *parser, ScuReader reader, GError **error)
{
    enum { COLOR_BLOCK = 1 };
    scu_read_u32(&reader); /* the version */
    for (uint32_t left = scu_read_u32(&reader); left > 0 && !reader.failed; left--) {
        unsigned type = scu_read_u16(&reader);
        ScuReader block = scu_read_part(&reader, scu_read_u32(&reader));
        if (type == COLOR_BLOCK && !read_ase_color(parser, block, error))
            return false;
    }
    return scu_reader_check(&reader, "The palette", error);
}

/* Procreate's colours are sRGB or Display P3; a later form also embeds those two profiles. */
static bool read_swatch_list(Parser *parser, json_object *palette, GError **error)
{
    enum { DISPLAY_P3 = 1 };
    json_object *swatches = scu_member(palette, "swatches");
    if (scu_item_count(swatches) > MAX_PROCREATE_SWATCHES) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A Procreate palette can have at most %d colours",
                        MAX_PROCREATE_SWATCHES);
    }
    set_name(parser, scu_member_text(palette, "name", NULL));
    for (size_t i = 0; i < scu_item_count(swatches); i++) {
        json_object *swatch = scu_item(swatches, i);
        if (!scu_member(swatch, "brightness"))
            continue; /* an empty slot */
        ScuColor color = from_hsb(scu_member_number(swatch, "hue", 0),
                                  scu_member_number(swatch, "saturation", 0),
                                  scu_member_number(swatch, "brightness", 0));
        if (scu_member_number(swatch, "colorSpace", 0) == DISPLAY_P3)
            color = scu_color_convert(color, scu_profile_named(SCU_PROFILE_DISPLAY_P3), NULL);
        if (!add(parser, color, scu_member_text(swatch, "name", NULL), error))
            return false;
    }
    return true;
}

static bool read_swatches(Parser *parser, GBytes *bytes, GError **error)
{
    enum { MAX_JSON_SIZE = 1 << 20 };
    g_autoptr(ScuZip) zip = scu_zip_open(bytes, error);
    g_autoptr(GBytes) text = zip ? scu_zip_read(zip, "Swatches.json", MAX_JSON_SIZE, error) : NULL;
    if (!text)
        return false;
    g_autoptr(json_object) top =
        scu_json_parse(g_bytes_get_data(text, NULL) ?: "", (gssize)g_bytes_get_size(text), error);
    return top && read_swatch_list(parser, scu_item_count(top) > 0 ? scu_item(top, 0) : top, error);
}

static bool read_any(Parser *parser, GBytes *bytes, GError **error)
{
    ScuReader reader = scu_reader_of(bytes), start = reader;
    if (reader.left > MAX_FILE_SIZE) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A palette's file can be at most %d MB",
                        MAX_FILE_SIZE >> 20);
    }
    if (!scu_file_check_readable(bytes, error))
        return false;
    unsigned aco_version = scu_read_u16(&start);
    if (aco_version == 1 || aco_version == 2)
        return read_aco(parser, reader, error);
    if (scu_is_zip(bytes))
        return read_swatches(parser, bytes, error);
    if (scu_read_tag(&reader, "ASEF"))
        return read_ase(parser, reader, error);
    scu_read_tag(&reader, "\xef\xbb\xbf");
    if (scu_read_tag(&reader, "GIMP Palette"))
        return read_gpl(parser, reader, error);
    return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                    "The file is not a .gpl, .aco, .ase or .swatches palette");
}

ScuPalette *scu_palette_decode(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(ScuPalette) palette = scu_palette_new(name);
    Parser parser = {palette};
    bool read = read_any(&parser, bytes, error);
    scu_converter_free(parser.from_lab);
    return read ? g_steal_pointer(&palette) : NULL;
}
