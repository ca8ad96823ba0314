#include "formats/palette.h"

#include "formats/format.h"

/* Valid UTF-8 on one line. */
static char *tidy_name(const char *name)
{
    return g_strstrip(g_strdelimit(g_utf8_make_valid(name ? name : "", -1), "\r\n\t", ' '));
}

static void clear_swatch(void *swatch)
{
    g_free(((ScuSwatch *)swatch)->name);
}

ScuPalette *scu_palette_new(const char *name)
{
    ScuPalette *palette = g_new(ScuPalette, 1);
    *palette = (ScuPalette){tidy_name(name), g_array_new(false, false, sizeof(ScuSwatch))};
    g_array_set_clear_func(palette->swatches, clear_swatch);
    return palette;
}

void scu_palette_free(ScuPalette *palette)
{
    if (!palette)
        return;
    g_free(palette->name);
    g_array_unref(palette->swatches);
    g_free(palette);
}

/* NaN becomes 0. */
static double in_range(double value)
{
    return fmin(fmax(value, 0), 1);
}

void scu_palette_add(ScuPalette *palette, ScuColor color, const char *name)
{
    ScuSwatch swatch = {{in_range(color.r), in_range(color.g), in_range(color.b), 1},
                        tidy_name(name)};
    g_array_append_val(palette->swatches, swatch);
}

ScuPalette *scu_palette_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = scu_file_read(path, error);
    if (!bytes)
        return NULL;
    g_autofree char *name = scu_file_stem(path);
    ScuPalette *palette = scu_palette_decode(bytes, name, error);
    if (!palette)
        scu_name_file_in_error(error, path, bytes, SCU_FILE_PALETTE);
    return palette;
}

bool scu_palette_write(const ScuPalette *palette, const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *title = tidy_name(palette->name);
    g_string_printf(text, "GIMP Palette\nName: %s\n#\n", title);
    for (guint i = 0; i < palette->swatches->len; i++) {
        const ScuSwatch *swatch = &g_array_index(palette->swatches, ScuSwatch, i);
        g_autofree char *name = tidy_name(swatch->name);
        g_string_append_printf(text, "%3ld %3ld %3ld%s%s\n", lrint(swatch->color.r * 255),
                               lrint(swatch->color.g * 255), lrint(swatch->color.b * 255),
                               *name ? "\t" : "", name);
    }
    return scu_file_write(path, text->str, text->len, error);
}
