/* Reading and writing other programs' files, beside Krita, which runs under xvfb-run:
 *
 *     build/bench/bench-exchange [SIDE [LAYERS]]
 *
 * Each program writes from its own native file, and reading ends in a flat PNG. */
#include "formats/layered/beside-krita.h"

#include <stdio.h>

/* Gives our time. */
static double compare(const Arena *arena, const char *work, const char *our_source,
                      const char *krita_source, const char *extension)
{
    g_autofree char *ours = g_strconcat("scumble.", extension, NULL);
    g_autofree char *theirs = g_strconcat("krita.", extension, NULL);
    double our_ms = arena_scumble(arena, "convert", our_source, ours);
    double their_ms = arena_krita(arena, krita_source, theirs);
    g_autofree char *label = g_strdup_printf("%s (%.0f MB)", work, arena_size(arena, ours));
    g_autofree char *peer = g_strdup_printf("Krita (%.0f MB)", arena_size(arena, theirs));
    bench_row(label, our_ms, peer, their_ms);
    return our_ms;
}

int main(int count, char **arguments)
{
    g_autoptr(Arena) arena = arena_new("Other programs' files", 8, count, arguments);
    arena_scumble(arena, "convert", "dense.psd", "dense.scumble");
    arena_krita(arena, "dense.psd", "dense.kra");

    double psd_ms = compare(arena, "Write PSD", "dense.scumble", "dense.kra", "psd");
    bench_row(
        "The same", psd_ms, "plain file",
        bench_plain_write_ms(arena->folder, (size_t)(1e6 * arena_size(arena, "scumble.psd"))));
    compare(arena, "Write PNG", "dense.scumble", "dense.kra", "png");
    compare(arena, "Write OpenRaster", "dense.scumble", "dense.kra", "ora");
    compare(arena, "Read PSD, write PNG", "dense.psd", "dense.psd", "png");
    compare(arena, "Read OpenRaster, write PNG", "krita.ora", "krita.ora", "png");
    compare(arena, "Read Krita's file, write PNG", "dense.kra", "dense.kra", "png");
    printf("\nKrita's start-up, left out of its times: %.0f ms\n", arena->krita_start_ms);
    return 0;
}
