#include "base/fonts-pango.h"

#include "base/error.h"

#include <pango/pangofc-fontmap.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FcPattern, FcPatternDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FcFontSet, FcFontSetDestroy)

/* A configuration that other threads are reading cannot take more fonts, so it is replaced. */
static struct {
    GMutex lock;
    FcConfig *config; /* NULL for the system's */
    unsigned revision;
} shared;

bool scu_typesetter_use_fonts(const ScuFontFace *faces, int count, G_GNUC_UNUSED GError **error)
{
    FcConfig *config = count > 0 ? FcInitLoadConfigAndFonts() : NULL;
    for (int i = 0; config && i < count; i++) {
        if (i == 0 || !g_str_equal(faces[i].path, faces[i - 1].path))
            FcConfigAppFontAddFile(config, (const FcChar8 *)faces[i].path);
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared.lock);
    shared.revision += config != shared.config;
    g_clear_pointer(&shared.config, FcConfigDestroy);
    shared.config = config;
    return true;
}

typedef struct {
    PangoFontMap *map;
    GHashTable *named; /* of Named */
    unsigned revision;
} Fonts;

typedef struct {
    PangoFontDescription *font;
    bool is_installed;
} Named;

static void free_named(void *data)
{
    pango_font_description_free(((Named *)data)->font);
    g_free(data);
}

static void free_fonts(void *data)
{
    Fonts *fonts = data;
    g_hash_table_unref(fonts->named);
    g_object_unref(fonts->map);
    g_free(fonts);
}

static Fonts *fonts_of_thread(void)
{
    static GPrivate key = G_PRIVATE_INIT(free_fonts);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared.lock);
    Fonts *fonts = g_private_get(&key);
    if (fonts && fonts->revision == shared.revision)
        return fonts;
    fonts = g_new(Fonts, 1);
    *fonts = (Fonts){pango_cairo_font_map_new(),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_named),
                     shared.revision};
    if (shared.config)
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(fonts->map), shared.config);
    g_private_replace(&key, fonts);
    return fonts;
}

PangoContext *scu_pango_context_new(void)
{
    PangoContext *context = pango_font_map_create_context(fonts_of_thread()->map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    return context;
}

/* Names */

/* The first installed face with that property, or NULL. */
static PangoFontDescription *find_face(const Fonts *fonts, const char *property, const char *value)
{
    g_autoptr(FcPattern) wanted = FcPatternBuild(NULL, property, FcTypeString, value, NULL);
    g_autoptr(FcFontSet) faces =
        FcFontList(pango_fc_font_map_get_config(PANGO_FC_FONT_MAP(fonts->map)), wanted, NULL);
    return faces && faces->nfont > 0 ? pango_fc_font_description_from_pattern(*faces->fonts, false)
                                     : NULL;
}

static bool has_family(const Fonts *fonts, const char *family)
{
    static const char *const generic[] = {"sans",    "sans-serif", "serif", "monospace", "mono",
                                          "cursive", "fantasy",    "emoji", "system-ui", NULL};
    g_autofree char *lower_case = g_ascii_strdown(family, -1);
    g_autoptr(PangoFontDescription) face = find_face(fonts, FC_FAMILY, family);
    return face || g_strv_contains(generic, lower_case);
}

/* Pango would read the end of "Times New Roman" or "Arial Black" as a style. */
static PangoFontDescription *parse_name(const Fonts *fonts, const char *name)
{
    PangoFontDescription *font = pango_font_description_from_string(name);
    const char *family = pango_font_description_get_family(font);
    size_t shortest = family ? strlen(family) : 0;
    for (size_t length = strlen(name); length > shortest; length--) {
        if (name[length] != ' ' && name[length] != '\0')
            continue;
        g_autofree char *longer = g_strndup(name, length);
        if (g_str_has_suffix(longer, " Roman") || has_family(fonts, longer)) {
            g_autofree char *marked = g_strconcat(longer, ",", name + length, NULL);
            pango_font_description_free(font);
            return pango_font_description_from_string(marked);
        }
    }
    return font;
}

static const Named *look_up(const char *name)
{
    Fonts *fonts = fonts_of_thread();
    Named *named = g_hash_table_lookup(fonts->named, name);
    if (named)
        return named;
    named = g_new(Named, 1);
    *named = (Named){parse_name(fonts, name)};
    const char *list = pango_font_description_get_family(named->font);
    g_auto(GStrv) families = g_strsplit(list ? list : "sans", ",", -1);
    for (char **family = families; *family; family++)
        named->is_installed |= has_family(fonts, g_strstrip(*family));
    PangoFontDescription *face =
        named->is_installed ? NULL : find_face(fonts, FC_POSTSCRIPT_NAME, name);
    if (face) {
        pango_font_description_free(named->font);
        *named = (Named){face, true};
    }
    g_hash_table_insert(fonts->named, g_strdup(name), named);
    return named;
}

PangoFontDescription *scu_pango_font_new(const ScuTextStyle *style)
{
    PangoFontDescription *font = pango_font_description_copy(look_up(style->font)->font);
    pango_font_description_unset_fields(font, PANGO_FONT_MASK_GRAVITY);
    if (style->bold && pango_font_description_get_weight(font) < PANGO_WEIGHT_BOLD)
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    if (style->italic)
        pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
    return font;
}

static void copy_property(FcPattern *pattern, const char *property, char *to)
{
    FcChar8 *value = NULL;
    FcPatternGetString(pattern, property, 0, &value);
    g_strlcpy(to, value ? (const char *)value : "", SCU_FONT_NAME_SIZE);
    g_utf8_validate(to, -1, (const char **)&to);
    *to = '\0';
}

bool scu_typesetter_find_font(const ScuTextStyle *style, ScuFoundFont *found, GError **error)
{
    g_autoptr(PangoFontDescription) wanted = scu_pango_font_new(style);
    pango_font_description_set_absolute_size(wanted, 16 * PANGO_SCALE);
    PangoContext *context = scu_pango_context_new();
    g_autoptr(PangoFont) font = pango_context_load_font(context, wanted);
    g_object_unref(context);
    if (!font)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "No fonts are installed");
    FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
    found->is_installed = look_up(style->font)->is_installed;
    copy_property(pattern, FC_FAMILY, found->family);
    copy_property(pattern, FC_POSTSCRIPT_NAME, found->postscript_name);
    return true;
}
