/* Reading and writing other programs' files, beside Krita, which runs under xvfb-run:
 *
 *     build/bench/bench-exchange [--no-krita] [SIDE [LAYERS]]
 *
 * Each program writes from its own native file, and reading ends in a flat PNG. */
#include "formats/layered/beside-krita.h"

/* Gives our time. */
static double compare(const Arena *arena, const char *work, const char *our_source,
                      const char *krita_source, const char *extension)
{
    g_autofree char *ours = g_strconcat("scumble.", extension, NULL);
    g_autofree char *theirs = g_strconcat("krita.", extension, NULL);
    double our_ms = arena_scumble(arena, "convert", our_source, ours);
    double their_ms = arena_krita(arena, krita_source, theirs);
    g_autofree char *label = g_strdup_printf("%s (%.0f MB)", work, arena_size(arena, ours));
    arena_row(arena, label, our_ms, theirs, their_ms);
    return our_ms;
}

int main(int count, char **arguments)
{
    g_autoptr(Arena) arena = arena_new("Other programs' files", 8, count, arguments);
    arena_scumble(arena, "convert", "dense.psd", "dense.scumble");
    arena_krita(arena, "dense.psd", "dense.kra");

    double psd_ms = compare(arena, "Write PSD", "dense.scumble", "dense.kra", "psd");
    arena_disk_row(arena, "scumble.psd", psd_ms);
    compare(arena, "Write PNG", "dense.scumble", "dense.kra", "png");
    compare(arena, "Write OpenRaster", "dense.scumble", "dense.kra", "ora");
    compare(arena, "Read PSD, write PNG", "dense.psd", "dense.psd", "png");
    if (!arena->has_krita)
        return 0;
    compare(arena, "Read OpenRaster, write PNG", "krita.ora", "krita.ora", "png");
    compare(arena, "Read Krita's file, write PNG", "dense.kra", "dense.kra", "png");
    return 0;
}
