#include "text/font-file.h"

#include "io/reader.h"

enum { MAX_FACES = 256 };

/* The ids of the "name" table. */
enum { FAMILY = 1, POSTSCRIPT_NAME = 6, TYPOGRAPHIC_FAMILY = 16 };

static void clear_face(void *data)
{
    ScuFontFace *face = data;
    g_free(face->path);
    g_free(face->family);
    g_free(face->postscript_name);
}

GArray *scu_font_faces_new(void)
{
    GArray *faces = g_array_new(false, false, sizeof(ScuFontFace));
    g_array_set_clear_func(faces, clear_face);
    return faces;
}

static ScuReader part_at(ScuReader whole, uint64_t offset, uint64_t size)
{
    scu_read_bytes(&whole, offset);
    return scu_read_part(&whole, size);
}

/* `directory` starts with the count of its tables. */
static ScuReader find_table(ScuReader file, ScuReader directory, const char *tag)
{
    int count = scu_read_u16(&directory);
    scu_read_bytes(&directory, 6);
    for (; count > 0 && !directory.failed; count--) {
        ScuReader entry = scu_read_part(&directory, 16);
        if (scu_read_tag(&entry, tag) && scu_read_bytes(&entry, 4)) {
            uint32_t offset = scu_read_u32(&entry);
            return part_at(file, offset, scu_read_u32(&entry));
        }
    }
    return (ScuReader){.failed = true};
}

/* In American English if it has that. NULL if it has none. */
static char *read_name(ScuReader table, int id)
{
    enum { MACINTOSH = 1, AMERICAN = 0x409 };
    ScuReader records = table;
    scu_read_u16(&records);
    int count = scu_read_u16(&records), strings = scu_read_u16(&records), best_rank = 0;
    ScuReader best = {0};
    for (; count > 0 && !records.failed; count--) {
        int platform = scu_read_u16(&records);
        scu_read_u16(&records);
        int language = scu_read_u16(&records), name = scu_read_u16(&records);
        int size = scu_read_u16(&records);
        ScuReader text = part_at(table, strings + scu_read_u16(&records), size);
        int rank = platform == MACINTOSH ? 1 : 2 + (language == AMERICAN);
        if (name == id && text.left > 0 && text.left < SCU_FONT_NAME_SIZE && rank > best_rank) {
            best = text;
            best_rank = rank;
        }
    }
    if (best_rank == 0)
        return NULL;
    return best_rank == 1 ? g_utf8_make_valid((const char *)best.at, (gssize)best.left)
                          : scu_read_utf16(&best, best.left / 2);
}

static bool add_face(ScuReader file, uint32_t offset, const char *path, GArray *faces)
{
    ScuReader directory = file;
    scu_read_bytes(&directory, offset);
    if (!scu_read_tag(&directory, "OTTO") && !scu_read_tag(&directory, "true") &&
        scu_read_u32(&directory) != 1 << 16)
        return false;
    ScuReader names = find_table(file, directory, "name");
    ScuReader weight = part_at(find_table(file, directory, "OS/2"), 4, 2);
    ScuReader style = part_at(find_table(file, directory, "head"), 44, 2);
    enum { BOLD = 1, ITALIC = 2 };
    int flags = scu_read_u16(&style);
    int stated = weight.failed ? (flags & BOLD ? 700 : 400) : scu_read_u16(&weight);
    ScuFontFace face = {g_strdup(path), read_name(names, TYPOGRAPHIC_FAMILY),
                        read_name(names, POSTSCRIPT_NAME), CLAMP(stated, 1, 1000), flags & ITALIC};
    if (!face.family)
        face.family = read_name(names, FAMILY);
    if (!face.postscript_name)
        face.postscript_name = g_strdup("");
    g_array_append_val(faces, face);

    /* A file that is cut short has lost one of these. */
    static const char *const pictures[] = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"};
    bool has_glyphs = false;
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++)
        has_glyphs |= !find_table(file, directory, pictures[i]).failed;
    return face.family && *face.family && has_glyphs && !style.failed &&
           !find_table(file, directory, "cmap").failed;
}

bool scu_font_file_read(GBytes *file, const char *path, GArray *faces, GError **error)
{
    ScuReader whole = scu_reader_of(file), header = whole;
    if (scu_read_tag(&header, "wOFF") || scu_read_tag(&header, "wOF2"))
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "It is a web font. Import the .ttf or .otf that it was made from");
    bool is_collection = scu_read_tag(&header, "ttcf") && scu_read_bytes(&header, 4);
    uint32_t count = is_collection ? scu_read_u32(&header) : 1;
    guint before = faces->len;
    bool is_sound = count > 0 && count <= MAX_FACES;
    for (; is_sound && count > 0; count--)
        is_sound = add_face(whole, is_collection ? scu_read_u32(&header) : 0, path, faces);
    if (is_sound)
        return true;
    g_array_set_size(faces, before);
    return scu_fail(error, SCU_ERROR_INVALID,
                    "It is not a TrueType or OpenType font, or it is damaged");
}
