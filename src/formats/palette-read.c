/* The palettes of GIMP and Krita (.gpl), Photoshop (.aco), Illustrator (.ase) and Procreate. */
#include "base/json.h"
#include "formats/color-models.h"
#include "formats/palette.h"
#include "formats/profile.h"
#include "io/file-kinds.h"
#include "io/reader.h"
#include "io/values.h"
#include "io/zip-file.h"

enum { MAX_FILE_SIZE = 16 << 20, MAX_PROCREATE_SWATCHES = 1024 };

static bool add(ScuPalette *palette, ScuColor color, const char *name, GError **error)
{
    if (palette->swatches->len == SCU_MAX_SWATCHES) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A palette can have at most %d colours",
                        SCU_MAX_SWATCHES);
    }
    scu_palette_add(palette, color, name);
    return true;
}

static void set_name(ScuPalette *palette, const char *name)
{
    g_autoptr(ScuPalette) named = scu_palette_new(name);
    if (*named->name) {
        g_free(palette->name);
        palette->name = g_steal_pointer(&named->name);
    }
}

/* Three numbers, perhaps a fourth that is ignored, and the rest of the line is the name. */
static bool read_gpl_color(ScuPalette *palette, char *line, int columns, int number, GError **error)
{
    double values[4];
    for (int i = 0; i < columns; i++) {
        char *end;
        values[i] = (double)g_ascii_strtoll(line, &end, 10) / 255;
        if (end == line || (*end && !g_ascii_isspace(*end)))
            return scu_fail(error, SCU_ERROR_DAMAGED, "Line %d is not a colour", number);
        line = end;
    }
    return add(palette, (ScuColor){values[0], values[1], values[2], 1}, line, error);
}

static bool read_gpl(ScuPalette *palette, ScuReader reader, GError **error)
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
            set_name(palette, line + strlen("Name:"));
        else if (g_str_has_prefix(line, "Channels:"))
            columns = strstr(line, "RGBA") ? 4 : 3; /* Aseprite's extension */
        else if (!read_gpl_color(palette, line, columns, number, error))
            return false;
    }
    return true;
}

/* A list of version 1 is usually followed by the same of version 2, which has names. */
static bool read_aco(ScuPalette *palette, ScuReader reader, GError **error)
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
        bool known = scu_read_photoshop_color(&reader, &color);
        g_autofree char *name =
            version == 2 ? scu_read_utf16(&reader, scu_read_u32(&reader)) : NULL;
        if (known && !add(palette, color, name, error))
            return false;
    }
    return scu_reader_check(&reader, "The palette", error);
}

static bool read_ase_color(ScuPalette *palette, ScuReader block, GError **error)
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
        return add(palette, (ScuColor){part[0], part[1], part[2], 1}, name, error);
    case 'C':
        return add(palette, scu_color_from_inks(part[0], part[1], part[2], part[3]), name, error);
    case 'L':
        return add(palette, scu_color_from_lab(part[0], part[1], part[2]), name, error);
    case 'G':
        return add(palette, (ScuColor){part[0], part[0], part[0], 1}, name, error);
    default:
        return scu_fail(error, SCU_ERROR_DAMAGED, "A colour is of no known kind");
    }
}

/* The other blocks start and end groups, whose colours simply follow one another here. */
static bool read_ase(ScuPalette *palette, ScuReader reader, GError **error)
{
    enum { COLOR_BLOCK = 1 };
    scu_read_u32(&reader); /* the version */
    for (uint32_t left = scu_read_u32(&reader); left > 0 && !reader.failed; left--) {
        unsigned type = scu_read_u16(&reader);
        ScuReader block = scu_read_part(&reader, scu_read_u32(&reader));
        if (type == COLOR_BLOCK && !read_ase_color(palette, block, error))
            return false;
    }
    return scu_reader_check(&reader, "The palette", error);
}

/* Procreate's colours are sRGB or Display P3; a later form also embeds those two profiles. */
static bool read_swatch_list(ScuPalette *palette, json_object *described, GError **error)
{
    enum { DISPLAY_P3 = 1 };
    json_object *swatches = scu_member(described, "swatches");
    if (scu_json_length(swatches) > MAX_PROCREATE_SWATCHES) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A Procreate palette can have at most %d colours",
                        MAX_PROCREATE_SWATCHES);
    }
    set_name(palette, scu_member_text(described, "name", NULL));
    for (int i = 0; i < scu_json_length(swatches); i++) {
        json_object *swatch = scu_item(swatches, i);
        if (!scu_member(swatch, "brightness"))
            continue; /* an empty slot */
        ScuColor color = scu_color_from_hsv((ScuHsv){scu_member_number(swatch, "hue", 0),
                                                     scu_member_number(swatch, "saturation", 0),
                                                     scu_member_number(swatch, "brightness", 0)});
        if (scu_member_number(swatch, "colorSpace", 0) == DISPLAY_P3)
            color = scu_color_convert(color, scu_profile_named(SCU_PROFILE_DISPLAY_P3), NULL);
        if (!add(palette, color, scu_member_text(swatch, "name", NULL), error))
            return false;
    }
    return true;
}

static bool read_swatches(ScuPalette *palette, GBytes *bytes, GError **error)
{
    enum { MAX_JSON_SIZE = 1 << 20 };
    g_autoptr(ScuZip) zip = scu_zip_open(bytes, error);
    g_autoptr(GBytes) text = zip ? scu_zip_read(zip, "Swatches.json", MAX_JSON_SIZE, error) : NULL;
    if (!text)
        return false;
    g_autoptr(json_object) top =
        scu_json_parse(g_bytes_get_data(text, NULL) ?: "", (gssize)g_bytes_get_size(text), error);
    return top &&
           read_swatch_list(palette, scu_json_length(top) > 0 ? scu_item(top, 0) : top, error);
}

static bool read_any(ScuPalette *palette, GBytes *bytes, GError **error)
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
        return read_aco(palette, reader, error);
    if (scu_is_zip(bytes))
        return read_swatches(palette, bytes, error);
    if (scu_read_tag(&reader, "ASEF"))
        return read_ase(palette, reader, error);
    scu_read_tag(&reader, "\xef\xbb\xbf");
    if (scu_read_tag(&reader, "GIMP Palette"))
        return read_gpl(palette, reader, error);
    return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                    "The file is not a .gpl, .aco, .ase or .swatches palette");
}

ScuPalette *scu_palette_decode(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(ScuPalette) palette = scu_palette_new(name);
    return read_any(palette, bytes, error) ? g_steal_pointer(&palette) : NULL;
}
